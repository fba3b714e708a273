// macOS's ways with processes and memory.
#include "platform/posix/system.h"

#include <libproc.h>
#include <mach/mach.h>
#include <sys/select.h>

enum {
    MAX_CHILDREN = 256, // Of one process; any more go uncounted.
};

const char *os_own_program(Arena *arena)
{
    return os_process_program(arena, getpid());
}

int64_t os_available_memory_kib(void)
{
    vm_statistics64_data_t pages;
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    if (host_statistics64(mach_host_self(), HOST_VM_INFO64, (host_info64_t)&pages, &count) !=
        KERN_SUCCESS) {
        return OS_UNKNOWN;
    }
    return ((int64_t)pages.free_count + pages.inactive_count) * (getpagesize() / 1024);
}

// macOS has no ppoll. A descriptor that pselect cannot watch is tried every few milliseconds.
int macos_ppoll(struct pollfd *watched, nfds_t count, const struct timespec *timeout,
                const sigset_t *mask)
{
    struct timespec soon = {.tv_nsec = 5000000};
    fd_set ready;
    FD_ZERO(&ready);
    for (nfds_t i = 0; i < count; i++) {
        if (watched[i].fd >= FD_SETSIZE) {
            timeout = &soon;
        } else if (watched[i].fd >= 0 && watched[i].events) {
            FD_SET(watched[i].fd, &ready);
        }
    }
    if (pselect(FD_SETSIZE, &ready, NULL, NULL, timeout, mask) < 0) {
        return -1;
    }
    int found = 0;
    for (nfds_t i = 0; i < count; i++) {
        int descriptor = watched[i].fd;
        if (descriptor >= FD_SETSIZE || (descriptor >= 0 && FD_ISSET(descriptor, &ready))) {
            watched[i].revents = POLLIN;
            found++;
        }
    }
    return found;
}

void system_die_with_parent(void)
{
    // macOS has no such request.
}

bool system_adopt_orphans(void)
{
    return false;
}

void system_find_descendants(Descendants *tree)
{
    for (size_t i = 0; i < tree->members.count; i++) {
        uint32_t parent = (uint32_t)tree->members.items[i];
        pid_t children[MAX_CHILDREN];
        int size = proc_listpids(PROC_PPID_ONLY, parent, children, sizeof children);
        for (int k = 0; k < size / (int)sizeof(pid_t); k++) {
            if (children[k] > 0) {
                process_ids_add(&tree->members, (uint64_t)children[k]);
            }
        }
    }
}
