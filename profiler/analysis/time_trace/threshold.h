// How long an event must be to appear on the build's timeline, if the file is to stay small.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_THRESHOLD_H
#define PROFILER_ANALYSIS_TIME_TRACE_THRESHOLD_H

#include "profiler/model/time_trace/reader.h"

enum {
    THRESHOLD_STEPS = 24, // 0, and then 1, 2, 5, 10 and so on from 100 us to about half an hour.
};

// About how many bytes the events of each range of lengths would take. Zeroed, it is empty.
typedef struct {
    uint64_t bytes[THRESHOLD_STEPS];
} EventSizes;

void threshold_add_event(EventSizes *sizes, const TraceEvent *event);
void threshold_add_sizes(EventSizes *sizes, const EventSizes *more);

// The lowest threshold at which the events fit in `budget` bytes, or the highest that there is.
int64_t threshold_choose_us(const EventSizes *sizes, uint64_t budget);

#endif
