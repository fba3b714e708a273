// Telling a job's own trace from one that an earlier or a later build left in its place.
#ifndef PROFILER_MODEL_TIME_TRACE_FRESHNESS_H
#define PROFILER_MODEL_TIME_TRACE_FRESHNESS_H

#include "profiler/model/build.h"
#include "profiler/model/time_trace/reader.h"

// `modified_us` is the date of the trace's file.
bool freshness_fits_job(const Job *job, const TraceFacts *trace, int64_t modified_us);

#endif
