// A trace's events, fitted inside one another and inside their job.
//
// A viewer drops an event that overlaps another on its lane without nesting. clang 19's headers do:
// the parser looks ahead, so a declaration may end just inside the header that follows it.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_NESTING_H
#define PROFILER_ANALYSIS_TIME_TRACE_NESTING_H

#include "profiler/model/time_trace/reader.h"

// Sorts the events by their starts, the outer first, and trims them to lie between 0 and `limit_us`
// and to nest. Where a header and something else overlap, the header keeps its length.
void nesting_fit(TraceEvent *events, size_t count, int64_t limit_us);

#endif
