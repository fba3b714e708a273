// The two clocks, and sleeping.
#include "platform/posix/posix.h"

#include <time.h>

int64_t clock_read_us(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return timespec_us(now);
}

int64_t os_monotonic_us(void)
{
    return clock_read_us(CLOCK_MONOTONIC);
}

int64_t os_utc_us(void)
{
    return clock_read_us(CLOCK_REALTIME);
}

void os_sleep_us(int64_t duration_us)
{
    struct timespec duration = clock_timespec(duration_us);
    nanosleep(&duration, NULL);
}

struct timespec clock_timespec(int64_t time_us)
{
    return (struct timespec){.tv_sec = (time_t)(time_us / 1000000),
                             .tv_nsec = (long)(time_us % 1000000 * 1000)};
}
