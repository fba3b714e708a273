// What Linux, macOS and FreeBSD each do their own way. Each system's file also implements
// os_own_program, os_own_identity, os_process_program and os_available_memory_kib.
#ifndef PLATFORM_POSIX_SYSTEM_H
#define PLATFORM_POSIX_SYSTEM_H

#include "base/array.h"
#include "base/buffer.h"
#include "platform/posix/posix.h"

#include <poll.h>

int64_t system_peak_kib(const struct rusage *used);
int64_t system_modified_us(const struct stat *status);
int64_t system_changed_us(const struct stat *status);

// ppoll, for input only. An entry with no events is for POLLERR, which macOS never gives.
int system_poll(struct pollfd *watched, nfds_t count, const struct timespec *timeout,
                const sigset_t *mask);

// In a new child: asks to be killed when the parent dies, where the system can. Safe after vfork.
void system_die_with_parent(void);

// Asks to become the parent of descendants whose own parents exit. False if the system cannot.
bool system_adopt_orphans(void);

typedef ARRAY(pid_t) Pids;

// What a system remembers between two samples of one tree. Starts zeroed, but for `child`.
typedef struct {
    pid_t child;
    Pids members;
    Pids seen; // In rising order.
} Descendants;

// Adds to `members` those descendants of ours that it lacks. The caller removes the ones that end.
void system_find_descendants(Descendants *tree);

// One that there is no memory for is left out.
static inline void pids_append(Pids *pids, pid_t pid)
{
    (void)ARRAY_TRY_PUSH(pids, pid);
}

static inline bool pids_contain(const Pids *pids, pid_t pid)
{
    for (size_t i = 0; i < pids->count; i++) {
        if (pids->items[i] == pid) {
            return true;
        }
    }
    return false;
}

#endif
