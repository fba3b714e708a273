// Reading the kernel's small text files under /proc and /sys.
#ifndef PLATFORM_POSIX_SYSTEM_LINUX_LINUX_H
#define PLATFORM_POSIX_SYSTEM_LINUX_LINUX_H

#include "platform/posix/system.h"

// As much of the file as fits in `space`; empty if it cannot be read.
Slice linux_read(const char *path, char *space, size_t capacity);

// Replaces the contents of `path` with /proc/PID/NAME, and returns that.
const char *linux_process_file(Buffer *path, pid_t pid, const char *name);

// The word at `index` among words separated by single spaces, as a number; or OS_UNKNOWN.
int64_t linux_number_at(Slice words, size_t index);

#endif
