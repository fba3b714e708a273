// A process's origin, from sysctl.
#include "platform/origin.h"

#include <sys/types.h>

#include <sys/sysctl.h>
#include <sys/user.h>

bool os_process_origin(int64_t id, OsOrigin *origin)
{
    struct kinfo_proc info;
    size_t size = sizeof info;
    int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, (int)id};
    if (sysctl(name, 4, &info, &size, NULL, 0) != 0 || size != sizeof info) {
        return false;
    }
    origin->id = id;
    origin->parent = info.ki_ppid;
    origin->start_us = (int64_t)info.ki_start.tv_sec * 1000000 + info.ki_start.tv_usec;
    os_origin_set_name(origin, slice_of(info.ki_comm));
    return true;
}
