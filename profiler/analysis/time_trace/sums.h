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

// The `limit` costliest, copied into the arena.
CostList cost_sums_list(const CostSums *sums, CostKind kind, Arena *arena, size_t limit);

// As TraceSummary.header_times.
CostList cost_sums_header_times(const CostSums *sums, Arena *arena);

Precompilable cost_sums_precompilable(const CostSums *sums, Arena *arena);

#endif
