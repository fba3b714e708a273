// The time that a stream of intervals covers, counting each moment once.
#include "profiler/analysis/time_trace/coverage.h"

enum {
    FREE_CAPACITY = 16,
};

// A coverage's spans are in order and do not overlap.
struct Span {
    int64_t start_us;
    int64_t end_us;
    int64_t covered_us; // Less than its length if it stands for several intervals.
};

// The newer half is left alone: most intervals reach back only a little.
static void merge_older_half(Coverage *coverage)
{
    Span *spans = coverage->spans;
    size_t pairs = coverage->count / 4;
    for (size_t i = 0; i < pairs; i++) {
        Span first = spans[2 * i];
        Span second = spans[2 * i + 1];
        spans[i] = (Span){first.start_us, second.end_us, first.covered_us + second.covered_us};
    }
    memmove(spans + pairs, spans + 2 * pairs, (coverage->count - 2 * pairs) * sizeof(Span));
    coverage->count -= (uint32_t)pairs;
}

static void make_room(Coverage *coverage, CoverageMemory *memory)
{
    uint32_t capacity = coverage->capacity ? coverage->capacity * 2 : 1;
    if (capacity > FREE_CAPACITY) {
        if (capacity > memory->allowance) {
            merge_older_half(coverage);
            return;
        }
        memory->allowance -= capacity;
    }
    Span *spans = arena_allocate(memory->arena, capacity * sizeof(Span));
    if (coverage->count) {
        memcpy(spans, coverage->spans, coverage->count * sizeof(Span));
    }
    coverage->spans = spans;
    coverage->capacity = capacity;
}

// Forgets what lies after `start_us`, and returns how much of it was covered.
static int64_t remove_after(Coverage *coverage, int64_t start_us)
{
    int64_t removed_us = 0;
    while (coverage->count && coverage->spans[coverage->count - 1].start_us >= start_us) {
        removed_us += coverage->spans[--coverage->count].covered_us;
    }
    Span *last = coverage->count ? &coverage->spans[coverage->count - 1] : NULL;
    if (last && last->end_us > start_us) {
        int64_t overlap_us = last->end_us - start_us;
        overlap_us = overlap_us < last->covered_us ? overlap_us : last->covered_us;
        last->end_us = start_us;
        last->covered_us -= overlap_us;
        removed_us += overlap_us;
    }
    return removed_us;
}

int64_t coverage_add(Coverage *coverage, CoverageMemory *memory, int64_t start_us, int64_t end_us)
{
    if (coverage->count && end_us < coverage->spans[coverage->count - 1].end_us) {
        return 0;
    }
    int64_t covered_us = remove_after(coverage, start_us);
    if (coverage->count == coverage->capacity) {
        make_room(coverage, memory);
    }
    coverage->spans[coverage->count++] = (Span){start_us, end_us, end_us - start_us};
    return end_us - start_us - covered_us;
}
