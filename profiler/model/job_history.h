// When each job ran before. Two rows are the same job if their job_key is.
#ifndef PROFILER_MODEL_JOB_HISTORY_H
#define PROFILER_MODEL_JOB_HISTORY_H

#include "profiler/model/same_job.h"

typedef struct {
    const Job *jobs; // Of the build with its earlier runs.
    size_t count;
    SortItem *by_key;
} JobHistory;

// Covers the build's runs and those before them. Takes linear time.
JobHistory job_history_make(const Build *build);
void job_history_free(JobHistory *history);

// All the records that have the key of `job`, which may be of any build.
SameJob job_history_records(const JobHistory *history, const Job *job);

// The latest record, in a run before `run`, of a job that is not in its `jobs`: one that is still
// running, say. Or NULL.
const Job *job_history_find(const JobHistory *history, const Job *job, const Run *run);

#endif
