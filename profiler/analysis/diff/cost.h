// What one job costs, from all the times that a side has done it.
#ifndef PROFILER_ANALYSIS_DIFF_COST_H
#define PROFILER_ANALYSIS_DIFF_COST_H

#include "profiler/model/same_job.h"

// Each is the median of the runs, or OS_UNKNOWN.
typedef struct {
    int64_t cpu_us;
    int64_t memory_kib;   // The larger of the two peaks.
    int64_t peak_kib;     // The largest process alone, which is never a mere sample.
    int64_t cpu_range_us; // From its fastest run to its slowest; 0 with one run.
    int64_t pace_ns;      // The higher, the slower the machine was.
    bool cut_short;       // The job failed when it was last tried, so the figures are lower bounds.
    bool killed;
    bool cache_hit; // In every run.
} JobCost;

// How one side's rows are read.
typedef struct {
    const Build *build;
    size_t build_count; // From cost_count_builds.
    bool latest_only;   // Of the rows with no run, only each log's last build counts.
    bool user_only;     // User time stands in for CPU time.
} CostBasis;

// How many builds the rows with no run and no directory are taken for: as many as the median name
// has rows. `sorted` is from same_job_sort.
size_t cost_count_builds(const Build *build, const SortItem *sorted);

// How many of the target's rows with no run and no directory are added up in one build. 0 if it has
// no such rows.
size_t cost_count_namesakes(const CostBasis *basis, SameJob target);

JobCost cost_of(const CostBasis *basis, SameJob target);

#endif
