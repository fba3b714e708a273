// Summing a job's rows within each run, and taking the median of the runs.
#include "profiler/analysis/diff/cost.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

static const JobCost UNKNOWN_COST = {.cpu_us = OS_UNKNOWN,
                                     .user_us = OS_UNKNOWN,
                                     .memory_kib = OS_UNKNOWN,
                                     .peak_kib = OS_UNKNOWN,
                                     .input_bytes = OS_UNKNOWN,
                                     .pace_ns = OS_UNKNOWN};

// A compile with no list of headers may have read anything.
static uint64_t hash_command(const FileTable *table, const Fingerprint *print)
{
    if (print->unseen & UNSEEN_HEADERS) {
        return 0;
    }
    const FileVersion *tool =
        print->program == NO_VERSION ? NULL : &table->versions.items[print->program];
    uint64_t facts[] = {names_hash(print->command), print->unseen,
                        !tool          ? 0
                        : tool->origin ? tool->origin
                                       : (uint64_t)tool->size};
    return names_hash(BYTES_OF(facts)) | 1;
}

static JobCost cost_of_row(const CostBasis *basis, size_t index)
{
    const Job *job = &basis->build->jobs[index];
    JobCost cost = {.cpu_us = basis->user_only ? job->user_us : job_cpu_us(job),
                    .user_us = job->user_us,
                    .memory_kib = job_memory_kib(job),
                    .peak_kib = job->peak_kib,
                    .input_bytes = OS_UNKNOWN,
                    .pace_ns = job->facts->pace_ns,
                    .cut_short = job->context->failed,
                    .cache_hit = job_is_cache_hit(job),
                    .job = job};
    if (basis->prints && basis->prints[index].recorded) {
        const Fingerprint *print = cost.print = &basis->prints[index];
        cost.input_bytes = print->input_bytes;
        cost.knows_input = job->context->kind == ROW_COMPILE && fingerprint_knows_input(print);
        cost.fingerprint = print->complete ? print->hash : 0;
        cost.command = hash_command(basis->table, print);
    }
    return cost;
}

// With neither a run nor a directory, rows of one name may be one job done again, or different
// jobs.
static bool is_ambiguous(const JobContext *context)
{
    return !*context->run->id && !*context->directory;
}

static size_t count_rows_of_tool(const Build *build, SameJob same, size_t example)
{
    const char *tool = build->jobs[same.rows[example].index].context->tool;
    size_t count = 0;
    for (size_t i = 0; i < same.count; i++) {
        const JobContext *context = build->jobs[same.rows[i].index].context;
        count += is_ambiguous(context) && strcmp(context->tool, tool) == 0;
    }
    return count;
}

// The steps of one job share its name. Its first tool may run for each source, or its last for each
// output, but hardly both.
static size_t count_repeats(const Build *build, SameJob same)
{
    size_t first = count_rows_of_tool(build, same, 0);
    size_t last = count_rows_of_tool(build, same, same.count - 1);
    return first < last ? first : last;
}

size_t cost_count_builds(const Build *build, const SortItem *sorted)
{
    ARRAY(SortItem) repeats = {0};
    for (SameJob rest = {sorted, build->job_count}; rest.count;) {
        size_t count = count_repeats(build, same_job_take(&rest));
        if (count) {
            ARRAY_PUSH(&repeats, (SortItem){.value = (int64_t)count});
        }
    }
    order_sort(repeats.items, repeats.count);
    size_t median = repeats.count ? (size_t)repeats.items[(repeats.count - 1) / 2].value : 1;
    ARRAY_FREE(&repeats);
    return median;
}

size_t cost_count_namesakes(const CostBasis *basis, SameJob same)
{
    return (count_repeats(basis->build, same) + basis->build_count - 1) / basis->build_count;
}

// Its position among the rows. By the clock where there is one, since a spreadsheet may have sorted
// them.
static size_t find_last_try(const Build *build, SameJob same)
{
    size_t last = 0;
    for (size_t i = 1; i < same.count; i++) {
        int64_t start_us = build->jobs[same.rows[i].index].start_us;
        int64_t last_us = build->jobs[same.rows[last].index].start_us;
        last = start_us == OS_UNKNOWN || start_us >= last_us ? i : last;
    }
    return last;
}

// Gives each row its run as its value. A row with no run is a run of its own, unless it is
// ambiguous: those are dealt out in order to the builds. Such runs are negative.
static void number_runs(const CostBasis *basis, SameJob same, SortItem *rows)
{
    const Job *jobs = basis->build->jobs;
    bool dealt = same.count > basis->build_count;
    for (size_t i = 0; i < same.count; i++) {
        dealt &= is_ambiguous(jobs[same.rows[i].index].context);
    }
    for (size_t i = 0; i < same.count; i++) {
        const JobContext *context = jobs[same.rows[i].index].context;
        int64_t run =
            *context->run->id
                ? (int64_t)(context->run - basis->build->runs) << 32 | context->host_number
                : -1 - (int64_t)(dealt ? (uint64_t)i * basis->build_count / same.count : i);
        rows[i] = (SortItem){run, same.rows[i].index};
    }
}

// Loading has chosen each log's latest run, but could not tell apart the builds that have no id.
static size_t keep_last_builds(const Build *build, SortItem *rows, size_t count)
{
    size_t kept = 0;
    for (size_t start = 0, end = 0; start < count; start = end) {
        const char *log = build->jobs[rows[start].index].context->log;
        while (end < count && build->jobs[rows[end].index].context->log == log) {
            end++;
        }
        int64_t last =
            rows[start + find_last_try(build, (SameJob){rows + start, end - start})].value;
        for (size_t i = start; i < end; i++) {
            if (rows[i].value >= 0 || rows[i].value == last) {
                rows[kept++] = rows[i];
            }
        }
    }
    return kept;
}

// A job that failed or came from a cache did only some of its work, so it counts only if no run did
// all of it.
static size_t keep_whole_work(const Build *build, SortItem *rows, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Job *job = &build->jobs[rows[i].index];
        if (!job->context->failed && !job_is_cache_hit(job)) {
            rows[kept++] = rows[i];
        }
    }
    return kept ? kept : count;
}

// Sorts the rows that count by their run.
static SameJob choose_rows(const CostBasis *basis, SameJob same, SortItem *rows)
{
    number_runs(basis, same, rows);
    size_t count = basis->rows == ROWS_OF_ALL_RUNS
                       ? same.count
                       : keep_last_builds(basis->build, rows, same.count);
    count = keep_whole_work(basis->build, rows, count);
    order_sort(rows, count);
    size_t first = basis->rows == ROWS_OF_LAST_RUN ? count - 1 : 0;
    while (first && rows[first - 1].value == rows[first].value) {
        first--;
    }
    return (SameJob){rows + first, count - first};
}

static JobCost cost_of_run(const CostBasis *basis, SameJob run)
{
    JobCost sum = cost_of_row(basis, run.rows[0].index);
    for (size_t i = 1; i < run.count; i++) {
        JobCost cost = cost_of_row(basis, run.rows[i].index);
        sum.cpu_us = figure_add(sum.cpu_us, cost.cpu_us);
        sum.user_us = figure_add(sum.user_us, cost.user_us);
        sum.memory_kib = figure_max(sum.memory_kib, cost.memory_kib);
        sum.peak_kib = figure_max(sum.peak_kib, cost.peak_kib);
        sum.input_bytes = figure_add(sum.input_bytes, cost.input_bytes);
        sum.pace_ns = figure_max(sum.pace_ns, cost.pace_ns);
        sum.cache_hit |= cost.cache_hit;
        sum.knows_input &= cost.knows_input;
        sum.fingerprint =
            sum.fingerprint && cost.fingerprint ? sum.fingerprint + cost.fingerprint : 0;
        sum.command = sum.command && cost.command ? sum.command + cost.command : 0;
    }
    return sum;
}

// Of the figure at that offset in each cost. OS_UNKNOWN if none has it.
static int64_t median_of(const JobCost *costs, size_t count, size_t offset, SortItem *values)
{
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(&values[known].value, (const char *)&costs[i] + offset, sizeof(int64_t));
        known += values[known].value != OS_UNKNOWN;
    }
    return known ? order_median(values, known) : OS_UNKNOWN;
}

static JobCost median_of_runs(const CostBasis *basis, SameJob same)
{
    SortItem *rows = memory_array(same.count, sizeof *rows);
    JobCost *costs = memory_array(same.count, sizeof *costs);
    size_t count = 0;
    for (SameJob rest = choose_rows(basis, same, rows); rest.count;) {
        costs[count++] = cost_of_run(basis, same_job_take(&rest));
    }
    JobCost median = costs[count - 1];
    for (size_t i = 0; i < count; i++) {
        median.cache_hit |= costs[i].cache_hit;
        median.knows_input &= costs[i].knows_input;
        median.fingerprint = costs[i].fingerprint == median.fingerprint ? median.fingerprint : 0;
        median.command = costs[i].command == median.command ? median.command : 0;
    }
    median.cpu_us = median_of(costs, count, offsetof(JobCost, cpu_us), rows);
    median.user_us = median_of(costs, count, offsetof(JobCost, user_us), rows);
    median.memory_kib = median_of(costs, count, offsetof(JobCost, memory_kib), rows);
    median.peak_kib = median_of(costs, count, offsetof(JobCost, peak_kib), rows);
    median.input_bytes = median_of(costs, count, offsetof(JobCost, input_bytes), rows);
    median.pace_ns = median_of(costs, count, offsetof(JobCost, pace_ns), rows);
    free(costs);
    free(rows);
    return median;
}

JobCost cost_of(const CostBasis *basis, SameJob same)
{
    const Build *build = basis->build;
    if (!same.count) {
        return UNKNOWN_COST;
    }
    size_t last = same.rows[find_last_try(build, same)].index;
    JobCost cost = cost_of_row(basis, last);
    cost.killed = cost.cut_short && run_job_was_killed(&build->jobs[last]);
    if (same.count == 1) {
        return cost;
    }
    JobCost median = median_of_runs(basis, same);
    if (!cost.cut_short || (basis->rows == ROWS_OF_LAST_RUN && !median.cut_short)) {
        median.cut_short = false;
        return median;
    }
    // What it had used when it stopped may already be more than it used to need.
    cost.cpu_us = figure_max(cost.cpu_us, median.cpu_us);
    cost.memory_kib = figure_max(cost.memory_kib, median.memory_kib);
    cost.peak_kib = figure_max(cost.peak_kib, median.peak_kib);
    return cost;
}
