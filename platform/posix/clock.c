// The two clocks, and sleeping.
#include "platform/posix/posix.h"

#include <time.h>

static int64_t read_us(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t os_monotonic_us(void)
{
    return read_us(CLOCK_MONOTONIC);
}

int64_t os_utc_us(void)
{
    return read_us(CLOCK_REALTIME);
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

int64_t clock_cpu_us(void)
{
    return read_us(CLOCK_PROCESS_CPUTIME_ID);
}
