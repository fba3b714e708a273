// The running cost of each header, template and function, over many traces.
//
// Whether a trace is whole, and of this build, shows only at its end. So its events are held as
// pending amounts, which are then either kept or dropped.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_SUMS_H
#define PROFILER_ANALYSIS_TIME_TRACE_SUMS_H

#include "profiler/analysis/time_trace/summary.h"

typedef struct CostSums CostSums;

CostSums *cost_sums_new(void);
void cost_sums_free(CostSums *sums);

// `directory` is where the compiler ran, from which the paths of headers start.
void cost_sums_add_event(CostSums *sums, const TraceEvent *event, const char *directory);

// `source` is the file that was compiled, and is borrowed. NULL drops the trace.
void cost_sums_end_trace(CostSums *sums, const char *source);

// Sets the summary's `lists`, of the `top` costliest, its `precompile` and its `header_times`. They
// live in the arena.
void cost_sums_summarize(const CostSums *sums, Arena *arena, size_t top, TraceSummary *summary);

#endif
