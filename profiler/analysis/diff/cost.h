// What one job costs, from all the times that a side has done it.
#ifndef PROFILER_ANALYSIS_DIFF_COST_H
#define PROFILER_ANALYSIS_DIFF_COST_H

#include "profiler/model/fingerprints/fingerprint.h"
#include "profiler/model/same_job.h"

// Each is the median of the runs, or OS_UNKNOWN.
typedef struct {
    int64_t cpu_us;
    int64_t user_us;
    int64_t memory_kib;  // The larger of the two peaks.
    int64_t peak_kib;    // The largest process alone, which is never a mere sample.
    int64_t input_bytes; // Perhaps only a part.
    int64_t pace_ns;     // The higher, the slower the machine was.
    bool cut_short;      // The job failed when it was last tried, so the figures are lower bounds.
    bool killed;
    bool cache_hit;   // In every run.
    bool knows_input; // It is a compile, and `input_bytes` is the whole.
    // Each is 0 unless it is known, and the same in every run.
    uint64_t fingerprint;     // Only if it is complete.
    uint64_t command;         // Of the tool, the options and which kinds of input are listed.
    const Job *job;           // Its last try,
    const Fingerprint *print; // and that one's record; or NULL.
} JobCost;

// Which of a job's rows count.
typedef enum {
    ROWS_OF_ALL_RUNS,
    ROWS_OF_LAST_BUILDS, // Of the rows with no run, only each log's last build.
    ROWS_OF_LAST_RUN,    // Only those of the last run in which it did all its work.
} RowChoice;

// How one side's rows are read.
typedef struct {
    const Build *build;
    size_t build_count; // From cost_count_builds.
    RowChoice rows;
    const FileTable *table;
    const Fingerprint *prints; // For each of its jobs; or NULL if none has one.
    bool user_only;            // User time stands in for CPU time.
} CostBasis;

// How many builds the rows with no run and no directory are taken for: as many as the median name
// has rows. `sorted` is from same_job_sort.
size_t cost_count_builds(const Build *build, const SortItem *sorted);

// How many of the job's rows with no run and no directory are added up in one build. 0 if it has
// no such rows.
size_t cost_count_namesakes(const CostBasis *basis, SameJob same);

JobCost cost_of(const CostBasis *basis, SameJob same);

#endif
