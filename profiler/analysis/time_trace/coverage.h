// The time that a stream of intervals covers, counting each moment once.
//
// Intervals arrive in the order in which they end, so any of them may turn out to enclose earlier
// ones, and those must be remembered. To keep memory bounded, the coverages of one trace share an
// allowance. Once it is spent, neighbouring old intervals are remembered as one, and an interval
// that begins between two such neighbours may be credited with too little, never too much.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_COVERAGE_H
#define PROFILER_ANALYSIS_TIME_TRACE_COVERAGE_H

#include "base/arena.h"

typedef struct Span Span;

// A zeroed Coverage is empty.
typedef struct {
    Span *spans;
    uint32_t count;
    uint32_t capacity;
} Coverage;

typedef struct {
    Arena *arena;     // Must have an `exhausted` handler.
    size_t allowance; // In intervals. Each coverage can hold a few without it.
} CoverageMemory;

// Returns how much of the interval was not yet covered. One that ends before an earlier one did
// adds nothing.
int64_t coverage_add(Coverage *coverage, CoverageMemory *memory, int64_t start_us, int64_t end_us);

#endif
