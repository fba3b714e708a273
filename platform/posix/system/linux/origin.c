// A process's origin, from /proc/PID/stat.
#include "platform/origin.h"
#include "platform/posix/system/linux/linux.h"

#include <time.h>

static int64_t boot_time_us(void)
{
    struct timespec up;
    clock_gettime(CLOCK_BOOTTIME, &up);
    return os_utc_us() - ((int64_t)up.tv_sec * 1000000 + up.tv_nsec / 1000);
}

bool os_process_origin(int64_t id, OsOrigin *origin)
{
    LinuxStat stat;
    if (!linux_process_stat((pid_t)id, &stat)) {
        return false;
    }
    origin->id = id;
    origin->parent = stat.parent;
    origin->start_us = boot_time_us() + stat.start_us;
    os_origin_set_name(origin, slice_of(stat.name));
    return true;
}
