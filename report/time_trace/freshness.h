// Telling a job's own trace from one that an earlier or a later build left in its place.
#ifndef REPORT_TIME_TRACE_FRESHNESS_H
#define REPORT_TIME_TRACE_FRESHNESS_H

#include "report/time_trace/events.h"

// `modified_us` is the date of the trace's file.
bool freshness_fits_job(const Job *job, const TraceFacts *trace, int64_t modified_us);

#endif
