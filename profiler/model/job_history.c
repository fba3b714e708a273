// Sorting by key puts each job's records side by side, in the order of their runs.
#include "profiler/model/job_history.h"

#include <stdlib.h>

JobHistory job_history_make(const Build *build)
{
    Build all = build_with_earlier(build);
    return (JobHistory){all.jobs, all.job_count, same_job_sort(&all)};
}

void job_history_free(JobHistory *history)
{
    free(history->by_key);
    *history = (JobHistory){0};
}

SameJob job_history_records(const JobHistory *history, const Job *job)
{
    Buffer scratch = {0};
    int64_t key = job_key(job, job_identity(job, &scratch));
    buffer_free(&scratch);
    const SortItem *rows = history->by_key;
    size_t low = order_count_below(rows, history->count, key);
    if (low == history->count || rows[low].value != key) {
        return (SameJob){0};
    }
    return same_job_take(&(SameJob){rows + low, history->count - low});
}

const Job *job_history_find(const JobHistory *history, const Job *job, const Run *run)
{
    SameJob records = job_history_records(history, job);
    while (records.count--) {
        const Job *record = &history->jobs[records.rows[records.count].index];
        if (record->context->run < run) {
            return record;
        }
    }
    return NULL;
}
