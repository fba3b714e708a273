// What one job costs, from all the times that a side has done it.
#ifndef REPORT_DIFF_COST_H
#define REPORT_DIFF_COST_H

#include "report/model/targets.h"

// Each is the median of the runs, or OS_UNKNOWN.
typedef struct {
    int64_t cpu_us;
    int64_t memory_kib; // The larger of the two peaks.
    int64_t peak_kib;   // The largest process alone, which is never a mere sample.
    bool cut_short;     // The job failed when it was last tried, so the figures are lower bounds.
    bool killed;
} JobCost;

// With `user_only`, user time stands in for CPU time.
JobCost cost_of(const Build *build, Target target, bool user_only);

// Reorders the values. OS_UNKNOWN if there are none.
int64_t cost_median(SortItem *values, size_t count);

#endif
