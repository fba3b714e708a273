// Clocks, in microseconds.
#include "platform/win32/win32.h"

enum {
    STEPS_PER_US = 10,
};

static const int64_t FROM_1601_TO_1970_US = INT64_C(11644473600000000);

int64_t clock_duration_us(FILETIME time)
{
    return (int64_t)(((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / STEPS_PER_US);
}

int64_t clock_date_us(FILETIME time)
{
    return clock_duration_us(time) - FROM_1601_TO_1970_US;
}

FILETIME clock_file_time(int64_t date_us)
{
    uint64_t steps = (uint64_t)(date_us + FROM_1601_TO_1970_US) * STEPS_PER_US;
    return (FILETIME){.dwLowDateTime = (DWORD)steps, .dwHighDateTime = (DWORD)(steps >> 32)};
}

int64_t os_monotonic_us(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    // In two parts, since the plain product overflows after ten days of uptime.
    return ticks.QuadPart / per_second.QuadPart * 1000000 +
           ticks.QuadPart % per_second.QuadPart * 1000000 / per_second.QuadPart;
}

int64_t os_utc_us(void)
{
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return clock_date_us(now);
}

void os_sleep_us(int64_t duration_us)
{
    Sleep((DWORD)((figure_max(duration_us, 0) + 999) / 1000));
}
