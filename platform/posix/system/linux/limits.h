// The memory and the processors that Linux lets this process have.
#ifndef PLATFORM_POSIX_SYSTEM_LINUX_LIMITS_H
#define PLATFORM_POSIX_SYSTEM_LINUX_LIMITS_H

#include <stdint.h>

// `root` is the folder that holds proc/ and sys/: "" but in tests. Both may give OS_UNKNOWN.
int64_t linux_available_memory_kib(const char *root);
int64_t linux_processor_quota(const char *root);

#endif
