// Sorting by key puts each job's records side by side, in the order of their runs.
#include "profiler/model/job_history.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

static void link_records(JobHistory *history, SameJob records)
{
    size_t earlier = 0; // The first record of the run before,
    size_t first = 0;   // and of this one.
    for (size_t i = 1; i < records.count; i++) {
        if (history->jobs[records.rows[i].index].context->run !=
            history->jobs[records.rows[first].index].context->run) {
            earlier = first;
            first = i;
        }
        if (first) {
            size_t match = earlier + (i - first) < first ? earlier + (i - first) : first - 1;
            history->before[records.rows[i].index] = (uint32_t)records.rows[match].index + 1;
        }
    }
}

JobHistory job_history_make(const Build *build)
{
    Build all = build_with_earlier(build);
    JobHistory history = {all.jobs, all.job_count, same_job_sort(&all),
                          memory_array(all.job_count, sizeof(uint32_t))};
    for (SameJob rest = {history.by_key, history.count}; rest.count;) {
        link_records(&history, same_job_take(&rest));
    }
    return history;
}

void job_history_free(JobHistory *history)
{
    free(history->by_key);
    free(history->before);
    *history = (JobHistory){0};
}

const Job *job_history_before(const JobHistory *history, const Job *job)
{
    uint32_t before = history->before[job - history->jobs];
    return before ? &history->jobs[before - 1] : NULL;
}

SameJob job_history_records(const JobHistory *history, const Job *job)
{
    Buffer scratch = {0};
    int64_t key = job_key(job, job_identity(job, &scratch));
    buffer_free(&scratch);
    const SortItem *rows = history->by_key;
    size_t low = 0;
    for (size_t high = history->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rows[middle].value < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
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
