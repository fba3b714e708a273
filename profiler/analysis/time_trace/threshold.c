// How long an event must be to appear on the build's timeline, if the file is to stay small.
#include "profiler/analysis/time_trace/threshold.h"

enum {
    EVENT_FRAME_BYTES = 100, // An event as it is written, less its name and detail.
    DEMANGLED_GROWTH = 3,    // About what googletest's symbols grow by.
};

static const int64_t STEPS_US[THRESHOLD_STEPS] = {
    0,        100,      200,      500,       1000,      2000,      5000,       10000,
    20000,    50000,    100000,   200000,    500000,    1000000,   2000000,    5000000,
    10000000, 20000000, 50000000, 100000000, 200000000, 500000000, 1000000000, 2000000000,
};

void threshold_add_event(EventSizes *sizes, const TraceEvent *event)
{
    size_t step = 0;
    while (step + 1 < THRESHOLD_STEPS && event->end_us - event->start_us >= STEPS_US[step + 1]) {
        step++;
    }
    Slice detail = event->detail;
    bool mangled = slice_starts_with(detail, "_Z") || slice_starts_with(detail, "(_Z");
    sizes->bytes[step] +=
        EVENT_FRAME_BYTES + event->name.size + detail.size * (mangled ? DEMANGLED_GROWTH : 1);
}

void threshold_add_sizes(EventSizes *sizes, const EventSizes *more)
{
    for (size_t step = 0; step < THRESHOLD_STEPS; step++) {
        sizes->bytes[step] += more->bytes[step];
    }
}

int64_t threshold_choose_us(const EventSizes *sizes, uint64_t budget)
{
    size_t step = THRESHOLD_STEPS - 1;
    uint64_t bytes = sizes->bytes[step];
    while (step > 0 && bytes + sizes->bytes[step - 1] <= budget) {
        bytes += sizes->bytes[--step];
    }
    return STEPS_US[step];
}
