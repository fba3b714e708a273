// What Linux, macOS and FreeBSD each do their own way. Each system's folder also implements
// processes.h, os_own_program, os_process_program and os_available_memory_kib.
#ifndef PLATFORM_POSIX_SYSTEM_H
#define PLATFORM_POSIX_SYSTEM_H

#include "platform/posix/posix.h"
#include "platform/process_lists.h"

#include <poll.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#define vfork fork // It is deprecated there, and is fork in all but name.
#define ppoll macos_ppoll
#define MAXRSS_PER_KIB 1024

// For input only. An entry with no events is for POLLERR, which macOS never gives.
int macos_ppoll(struct pollfd *watched, nfds_t count, const struct timespec *timeout,
                const sigset_t *mask);
#else
#define MAXRSS_PER_KIB 1
#endif

// In a new child: asks to be killed when the parent dies, where the system can. Safe after vfork.
void system_die_with_parent(void);

// Asks to become the parent of descendants whose own parents exit. False if the system cannot.
bool system_adopt_orphans(void);

// What a system remembers between two samples of one tree. Starts zeroed, but for `child`.
typedef struct {
    pid_t child;
    OsProcessIds members;
    OsProcessIds seen; // In rising order.
} Descendants;

// Adds to `members` those descendants of ours that it lacks. The caller removes the ones that end.
void system_find_descendants(Descendants *tree);

#endif
