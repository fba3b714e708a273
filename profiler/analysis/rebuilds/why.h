// Why a run did each of its jobs, and which of them it need not have done.
#ifndef PROFILER_ANALYSIS_REBUILDS_WHY_H
#define PROFILER_ANALYSIS_REBUILDS_WHY_H

#include "base/words.h"
#include "profiler/analysis/rebuilds/causes.h"
#include "profiler/analysis/rebuilds/records.h"

typedef struct JobStory JobStory;

struct JobStory {
    const Job *job;
    const Cause *cause;    // NULL if it wrote no known file, and nothing that it read changed.
    const JobStory *after; // The job whose output made it run; or NULL if the cause itself did.
    size_t other_triggers; // Further inputs that would have made it run.
    bool wasted;
};

typedef struct {
    const Run *run;
    Causes causes;
    const JobStory **stories; // In the order in which the jobs started.
    size_t job_count;
    size_t recorded_count; // Those that have a fingerprint. With none, nothing is known.
    size_t wasted_count;
    int64_t cpu_us;
    int64_t wasted_us; // A lower bound.
    Words notes;
} Why;

// The jobs that --job chose.
typedef struct {
    const JobStory **items; // NULL without that option.
    size_t count;
} ChosenJobs;

// For one of the runs of the records' build. The result lives in the arena and points into the
// build, but not into the records.
Why why_explain(Arena *arena, Records *records, const Run *run);

ChosenJobs why_choose_jobs(Arena *arena, const Why *why, Slice glob);

// Whether a build of one run has jobs with fingerprints, and did not make everything anew.
bool why_can_explain(const Build *build);

// The cause that wasted most, or NULL if none wasted any time.
const Cause *why_most_wasteful(const Why *why);

#endif
