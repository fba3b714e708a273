// Fitting a trace's events to the build's timeline.
#include "profiler/analysis/time_trace/fitting.h"

#include "profiler/support/memory.h"
#include "profiler/support/order.h"

#include <stdlib.h>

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

int64_t threshold_choose_us(const EventSizes *sizes, uint64_t budget)
{
    size_t step = THRESHOLD_STEPS - 1;
    uint64_t bytes = sizes->bytes[step];
    while (step > 0 && bytes + sizes->bytes[step - 1] <= budget) {
        bytes += sizes->bytes[--step];
    }
    return STEPS_US[step];
}

static bool is_header(const TraceEvent *event)
{
    return slice_equals(event->name, SLICE("Source"));
}

static int64_t clamp(int64_t time_us, int64_t limit_us)
{
    return time_us < 0 ? 0 : time_us > limit_us ? limit_us : time_us;
}

// Of two events with the same times, clang writes the outer one later.
static void sort_outer_first(TraceEvent *events, size_t count)
{
    SortItem *order = memory_array(count, sizeof *order);
    TraceEvent *copies = memory_array(count, sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        copies[i] = events[i];
        order[i] = (SortItem){INT64_MAX - events[count - 1 - i].end_us, count - 1 - i};
    }
    order_sort(order, count);
    for (size_t i = 0; i < count; i++) {
        order[i].value = copies[order[i].index].start_us;
    }
    order_sort(order, count);
    for (size_t i = 0; i < count; i++) {
        events[i] = copies[order[i].index];
    }
    free(copies);
    free(order);
}

void nesting_fit(TraceEvent *events, size_t count, int64_t limit_us)
{
    for (size_t i = 0; i < count; i++) {
        events[i].start_us = clamp(events[i].start_us, limit_us);
        events[i].end_us = clamp(events[i].end_us, limit_us);
    }
    sort_outer_first(events, count);
    size_t *open = memory_array(count, sizeof *open);
    size_t depth = 0;
    for (size_t i = 0; i < count; i++) {
        TraceEvent *event = &events[i];
        while (depth && events[open[depth - 1]].end_us < event->end_us) {
            TraceEvent *outer = &events[open[depth - 1]];
            if (outer->end_us <= event->start_us) {
                depth--;
            } else if (is_header(event) && !is_header(outer)) {
                outer->end_us = event->start_us;
            } else {
                event->end_us = outer->end_us;
            }
        }
        open[depth++] = i;
    }
    free(open);
}
