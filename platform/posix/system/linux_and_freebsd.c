// What Linux and FreeBSD do alike, and macOS does not.
#include "platform/posix/system.h"

int64_t system_peak_kib(const struct rusage *used)
{
    return used->ru_maxrss;
}

int64_t system_changed_us(const struct stat *status)
{
    return (int64_t)status->st_ctim.tv_sec * 1000000 + status->st_ctim.tv_nsec / 1000;
}

int64_t system_modified_us(const struct stat *status)
{
    return (int64_t)status->st_mtim.tv_sec * 1000000 + status->st_mtim.tv_nsec / 1000;
}

int system_poll(struct pollfd *watched, nfds_t count, const struct timespec *timeout,
                const sigset_t *mask)
{
    return ppoll(watched, count, timeout, mask);
}
