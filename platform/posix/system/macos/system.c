// macOS's ways with processes and memory.
#include "platform/posix/system.h"

#include <errno.h>
#include <libproc.h>
#include <mach/mach.h>
#include <sys/select.h>
#include <unistd.h>

enum {
    MAX_CHILDREN = 256, // Of one process; any more go uncounted.
};

static const char *program_of(Arena *arena, pid_t pid)
{
    char path[PROC_PIDPATHINFO_MAXSIZE];
    return proc_pidpath(pid, path, sizeof path) > 0 ? arena_string(arena, slice_of(path)) : NULL;
}

const char *os_own_program(Arena *arena)
{
    return program_of(arena, getpid());
}

OsError os_own_identity(OsIdentity *identity)
{
    char path[PROC_PIDPATHINFO_MAXSIZE];
    OsFileInfo info = {0};
    bool found = proc_pidpath(getpid(), path, sizeof path) > 0;
    OsError error = found ? os_path_info(path, &info) : ENOENT;
    *identity = info.identity;
    return error;
}

const char *os_process_program(Arena *arena, int64_t id)
{
    return program_of(arena, (pid_t)id);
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

int64_t system_peak_kib(const struct rusage *used)
{
    return used->ru_maxrss / 1024; // macOS counts bytes.
}

int64_t system_changed_us(const struct stat *status)
{
    return (int64_t)status->st_ctimespec.tv_sec * 1000000 + status->st_ctimespec.tv_nsec / 1000;
}

int64_t system_modified_us(const struct stat *status)
{
    return (int64_t)status->st_mtimespec.tv_sec * 1000000 + status->st_mtimespec.tv_nsec / 1000;
}

// macOS has no ppoll. A descriptor that pselect cannot watch is tried every few milliseconds.
int system_poll(struct pollfd *watched, nfds_t count, const struct timespec *timeout,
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
            if (children[k] > 0 && !pids_contain(&tree->members, children[k])) {
                pids_append(&tree->members, children[k]);
            }
        }
    }
}
