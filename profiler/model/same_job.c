// Grouping rows by sorting their keys, which takes less memory than a table of names.
#include "profiler/model/same_job.h"

#include "profiler/support/memory.h"

int64_t job_key(const Job *job, Slice name)
{
    return (int64_t)(names_hash(name) >> 1 ^ job_indexes_archive(job));
}

SortItem *same_job_sort(const Build *build)
{
    SortItem *rows = memory_array(build->job_count, sizeof *rows);
    Buffer scratch = {0};
    for (size_t i = 0; i < build->job_count; i++) {
        const Job *job = &build->jobs[i];
        rows[i] = (SortItem){job_key(job, job_identity(job, &scratch)), i};
    }
    buffer_free(&scratch);
    order_sort(rows, build->job_count);
    return rows;
}

SameJob same_job_take(SameJob *rows)
{
    SameJob first = {rows->rows, 1};
    while (first.count < rows->count && first.rows[first.count].value == first.rows[0].value) {
        first.count++;
    }
    rows->rows += first.count;
    rows->count -= first.count;
    return first;
}

SameJob same_job_find(SameJob rows, const Job *job)
{
    Buffer scratch = {0};
    int64_t key = job_key(job, job_identity(job, &scratch));
    buffer_free(&scratch);
    size_t low = order_count_below(rows.rows, rows.count, key);
    return low < rows.count && rows.rows[low].value == key
               ? same_job_take(&(SameJob){rows.rows + low, rows.count - low})
               : (SameJob){0};
}
