// Which rows are the same job done again: in another run, on another host, or in another checkout.
#ifndef PROFILER_MODEL_SAME_JOB_H
#define PROFILER_MODEL_SAME_JOB_H

#include "profiler/model/build.h"
#include "profiler/support/order.h"

// The rows of one job, in the order of the logs. Their `index` is in Build.jobs, and their `value`
// is the job's key.
typedef struct {
    const SortItem *rows;
    size_t count;
} SameJob;

// A 63-bit hash of a name, and of what sets apart two jobs that write the same file. Among a
// million names, two share a key about once in twenty million builds.
int64_t job_key(const Job *job, Slice name);

// Every job, in order of its key. The array is for `free`.
SortItem *same_job_sort(const Build *build);

// Those of some sorted rows that are the same job as this one, which may be of any build.
SameJob same_job_find(SameJob rows, const Job *job);

// Removes the first job's rows from some sorted rows, which must not be empty.
SameJob same_job_take(SameJob *rows);

#endif
