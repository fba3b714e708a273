// How fast the machine is while a job runs. On a shared or hyperthreaded processor the same compile
// can take half as much CPU time again, and `diff` must not take that for a regression.
#ifndef WRAPPER_PACE_H
#define WRAPPER_PACE_H

#include <stdint.h>

// Starts zeroed.
typedef struct {
    int64_t due_us;
    int64_t interval_us;
    int64_t sum_us;
    int64_t count;
} Pace;

// Call it when the job starts, and again after the microseconds that it returns, or sooner.
int64_t pace_tick(Pace *pace);

// The mean time of a fixed loop, in nanoseconds. OS_UNKNOWN if the job ended before any sample.
int64_t pace_finish_ns(Pace *pace);

#endif
