// Noticing the end of a process that has been let go, and learning how it ended.
#include "platform/posix/system/linux/trace/trace.h"

#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    PIDFD_OPEN_CALL = 434,  // On every architecture that traces. Linux 5.3 has it.
    INFO_EXIT = 1 << 3,     // PIDFD_INFO_EXIT, of Linux 6.15.
    SPARE_DESCRIPTORS = 16, // For the log, and for /proc.
};

// The first version of struct pidfd_info, which older headers lack.
typedef struct {
    uint64_t mask;
    uint64_t control_group;
    uint32_t ids[11];
    int32_t wait_status;
} PidfdInfo;

int untraced_watch(pid_t pid)
{
    int pidfd = (int)syscall(PIDFD_OPEN_CALL, (long)pid, 0L);
    if (pidfd >= 0 &&
        (pidfd + SPARE_DESCRIPTORS > sysconf(_SC_OPEN_MAX) || !waiting_add(pidfd, pid))) {
        close(pidfd);
        return -1;
    }
    return pidfd;
}

bool untraced_has_ended(pid_t pid)
{
    LinuxStat stat;
    return !linux_process_stat(pid, &stat) || stat.figures.has_ended;
}

static int64_t status_from_pidfd(int pidfd)
{
    PidfdInfo info = {.mask = INFO_EXIT};
    bool told = syscall(SYS_ioctl, (long)pidfd, (long)_IOWR(0xFF, 11, PidfdInfo), &info) == 0;
    return told && info.mask & INFO_EXIT ? info.wait_status : OS_UNKNOWN;
}

// /proc has the status until the parent collects the process, and the pidfd has it from then on.
OsProcessEnd untraced_end(pid_t pid, int pidfd)
{
    LinuxStat stat;
    int64_t status = linux_process_stat(pid, &stat) ? stat.wait_status : OS_UNKNOWN;
    if (status == OS_UNKNOWN && pidfd >= 0) {
        status = status_from_pidfd(pidfd);
    }
    return status == OS_UNKNOWN
               ? (OsProcessEnd){0}
               : (OsProcessEnd){.ending_is_known = true, .ending = process_ending((int)status)};
}
