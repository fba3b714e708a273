// What the page and the trace draw: every job in a lane, with those that never ended.
#ifndef PROFILER_OUTPUT_CHART_H
#define PROFILER_OUTPUT_CHART_H

#include "profiler/analysis/report/report.h"

typedef struct {
    // The report's jobs at their own indexes, and then those of RunTotals.unfinished_jobs. Each of
    // these has a wall time that reaches to its run's `end_us`.
    Build build;
    size_t ended_count;
    Timeline timeline;
    Lanes lanes;
} Chart;

// The result lives in the report's arena and points into the report; free it first.
Chart chart_make(const Report *report);
void chart_free(Chart *chart);

#endif
