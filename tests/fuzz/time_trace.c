// Any bytes as a time trace: read whole and in pieces, summed, and fitted to a timeline.
#include "profiler/analysis/time_trace/fitting.h"
#include "profiler/analysis/time_trace/sums.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Slice rest;
    size_t piece_size;
    Arena *arena;
    ARRAY(TraceEvent) events;
} Reading;

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

static size_t read_piece(void *context, char *bytes, size_t capacity)
{
    Reading *reading = context;
    size_t size = 0;
    for (; size < capacity && size < reading->piece_size && size < reading->rest.size; size++) {
        bytes[size] = reading->rest.data[size];
    }
    reading->rest = slice_skip(reading->rest, size);
    return size;
}

static void keep_event(void *context, const TraceEvent *event)
{
    Reading *reading = context;
    require(event->start_us >= 0 && event->start_us <= event->end_us);
    ARRAY_PUSH(&reading->events, *event);
    TraceEvent *copy = &reading->events.items[reading->events.count - 1];
    copy->name.data = arena_string(reading->arena, event->name);
    copy->detail.data = arena_string(reading->arena, event->detail);
}

static TraceStatus read_all(Reading *reading)
{
    return trace_read((JsonSource){read_piece, reading}, (EventVisitor){keep_event, reading})
        .status;
}

// No moment is counted twice, so nothing costs more than the trace is long.
static void check_sums(Arena *arena, const TraceEvent *events, size_t count)
{
    CostSums *sums = cost_sums_new();
    int64_t length_us = 0;
    for (size_t i = 0; i < count; i++) {
        cost_sums_add_event(sums, &events[i], ".");
        length_us = figure_max(length_us, events[i].end_us);
    }
    cost_sums_end_trace(sums, "a.cpp");
    TraceSummary summary = {0};
    cost_sums_summarize(sums, arena, count, &summary);
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        CostList list = summary.lists[kind];
        int64_t self_us = 0;
        for (size_t i = 0; i < list.count; i++) {
            require(list.costs[i].self_us >= 0 && list.costs[i].total_us <= length_us);
            self_us += list.costs[i].self_us;
        }
        require(self_us <= length_us);
    }
    cost_sums_free(sums);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = memory_arena();
    Reading whole = {{(const char *)data, size}, SIZE_MAX, &arena, {0}};
    Reading cut = {whole.rest, size % 7 + 1, &arena, {0}};
    require(read_all(&whole) == read_all(&cut) && whole.events.count == cut.events.count);

    TraceEvent *events = whole.events.items;
    const TraceEvent *others = cut.events.items;
    size_t count = whole.events.count;
    for (size_t i = 0; i < count; i++) {
        require(slice_equals(events[i].name, others[i].name) &&
                slice_equals(events[i].detail, others[i].detail) &&
                events[i].end_us == others[i].end_us);
    }
    check_sums(&arena, events, count);
    nesting_fit(events, count, 1000);

    ARRAY_FREE(&whole.events);
    ARRAY_FREE(&cut.events);
    arena_free(&arena);
    return 0;
}
