// Fitting a trace's events to the build's timeline: few enough for the file to stay small, and
// inside one another and their job.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_FITTING_H
#define PROFILER_ANALYSIS_TIME_TRACE_FITTING_H

#include "profiler/model/time_trace/reader.h"

enum {
    THRESHOLD_STEPS = 24, // 0, and then 1, 2, 5, 10 and so on from 100 us to about half an hour.
};

// About how many bytes the events of each range of lengths would take. Zeroed, it is empty.
typedef struct {
    uint64_t bytes[THRESHOLD_STEPS];
} EventSizes;

void threshold_add_event(EventSizes *sizes, const TraceEvent *event);

// The lowest threshold at which the events fit in `budget` bytes, or the highest that there is.
int64_t threshold_choose_us(const EventSizes *sizes, uint64_t budget);

// A viewer drops an event that overlaps another on its lane without nesting. clang 19's headers do:
// the parser looks ahead, so a declaration may end just inside the header that follows it.
//
// Sorts the events by their starts, the outer first, and trims them to lie between 0 and `limit_us`
// and to nest. Where a header and something else overlap, the header keeps its length.
void nesting_fit(TraceEvent *events, size_t count, int64_t limit_us);

#endif
