// Summing a job's rows within each run, and taking the median of the runs.
#include "profiler/analysis/diff/cost.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

enum {
    MAX_COUNTED_BUILDS = 1000,
};

static const JobCost UNKNOWN_COST = {
    .cpu_us = OS_UNKNOWN, .memory_kib = OS_UNKNOWN, .peak_kib = OS_UNKNOWN, .pace_ns = OS_UNKNOWN};

static JobCost cost_of_row(const Job *job, bool user_only)
{
    return (JobCost){.cpu_us = user_only ? job->user_us : job_cpu_us(job),
                     .memory_kib = job_memory_kib(job),
                     .peak_kib = job->peak_kib,
                     .pace_ns = job->facts->pace_ns,
                     .cut_short = job->context->failed,
                     .cache_hit = job_is_cache_hit(job)};
}

// With neither a run nor a directory, rows of one name may be one job done again, or different
// jobs.
static bool is_ambiguous(const JobContext *context)
{
    return !*context->run->id && !*context->directory;
}

static size_t count_rows_of_tool(const Build *build, SameJob target, size_t example)
{
    const char *tool = build->jobs[target.rows[example].index].context->tool;
    size_t count = 0;
    for (size_t i = 0; i < target.count; i++) {
        const JobContext *context = build->jobs[target.rows[i].index].context;
        count += is_ambiguous(context) && strcmp(context->tool, tool) == 0;
    }
    return count;
}

// The steps of one job share its name. Its first tool may run for each source, or its last for each
// output, but hardly both.
static size_t count_repeats(const Build *build, SameJob target)
{
    size_t first = count_rows_of_tool(build, target, 0);
    size_t last = count_rows_of_tool(build, target, target.count - 1);
    return first < last ? first : last;
}

size_t cost_count_builds(const Build *build, const SortItem *sorted)
{
    size_t names_by_repeats[MAX_COUNTED_BUILDS + 1] = {0};
    size_t names = 0;
    for (SameJob rest = {sorted, build->job_count}; rest.count;) {
        size_t repeats = count_repeats(build, same_job_take(&rest));
        names_by_repeats[repeats < MAX_COUNTED_BUILDS ? repeats : MAX_COUNTED_BUILDS]++;
        names += repeats > 0;
    }
    size_t median = 1;
    for (size_t seen = names_by_repeats[1]; seen * 2 < names;) {
        seen += names_by_repeats[++median];
    }
    return median;
}

size_t cost_count_namesakes(const CostBasis *basis, SameJob target)
{
    return (count_repeats(basis->build, target) + basis->build_count - 1) / basis->build_count;
}

// Its position among the rows. By the clock where there is one, since a spreadsheet may have sorted
// them.
static size_t find_last_try(const Build *build, SameJob target)
{
    size_t last = 0;
    for (size_t i = 1; i < target.count; i++) {
        int64_t start_us = build->jobs[target.rows[i].index].start_us;
        int64_t last_us = build->jobs[target.rows[last].index].start_us;
        last = start_us == OS_UNKNOWN || start_us >= last_us ? i : last;
    }
    return last;
}

// Gives each row its run as its value. A row with no run is a run of its own, unless it is
// ambiguous: those are dealt out in order to the builds. Such runs are negative.
static void number_runs(const CostBasis *basis, SameJob target, SortItem *rows)
{
    const Job *jobs = basis->build->jobs;
    bool dealt = target.count > basis->build_count;
    for (size_t i = 0; i < target.count; i++) {
        dealt &= is_ambiguous(jobs[target.rows[i].index].context);
    }
    for (size_t i = 0; i < target.count; i++) {
        const JobContext *context = jobs[target.rows[i].index].context;
        int64_t run =
            *context->run->id
                ? (int64_t)(context->run - basis->build->runs) << 32 | context->host_number
                : -1 - (int64_t)(dealt ? (uint64_t)i * basis->build_count / target.count : i);
        rows[i] = (SortItem){run, target.rows[i].index};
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

// Sorts the rows that count by their run, and returns how many they are.
static size_t sort_by_run(const CostBasis *basis, SameJob target, SortItem *rows)
{
    number_runs(basis, target, rows);
    size_t count =
        basis->latest_only ? keep_last_builds(basis->build, rows, target.count) : target.count;
    count = keep_whole_work(basis->build, rows, count);
    order_sort(rows, count);
    return count;
}

static JobCost cost_of_run(const Build *build, SameJob run, bool user_only)
{
    JobCost sum = UNKNOWN_COST;
    for (size_t i = 0; i < run.count; i++) {
        JobCost cost = cost_of_row(&build->jobs[run.rows[i].index], user_only);
        sum.cpu_us = figure_add(sum.cpu_us, cost.cpu_us);
        sum.memory_kib = figure_max(sum.memory_kib, cost.memory_kib);
        sum.peak_kib = figure_max(sum.peak_kib, cost.peak_kib);
        sum.pace_ns = figure_max(sum.pace_ns, cost.pace_ns);
        sum.cache_hit |= cost.cache_hit;
    }
    return sum;
}

static void add_if_known(Buffer *values, int64_t value)
{
    if (value != OS_UNKNOWN) {
        *(SortItem *)memory_push(values, sizeof(SortItem)) = (SortItem){.value = value};
    }
}

// Sorts the values. OS_UNKNOWN if there are none.
static int64_t median_of(Buffer *values)
{
    SortItem *items = (SortItem *)values->data;
    size_t count = values->size / sizeof *items;
    if (!count) {
        return OS_UNKNOWN;
    }
    order_sort(items, count);
    int64_t low = items[(count - 1) / 2].value;
    return low + (items[count / 2].value - low) / 2;
}

static int64_t range_of(const Buffer *sorted)
{
    const SortItem *items = (const SortItem *)sorted->data;
    return sorted->size ? items[sorted->size / sizeof *items - 1].value - items[0].value : 0;
}

static JobCost median_of_runs(const CostBasis *basis, SameJob target)
{
    SortItem *rows = memory_array(target.count, sizeof *rows);
    Buffer cpu = {0};
    Buffer memory = {0};
    Buffer peak = {0};
    Buffer pace = {0};
    JobCost median = {0};
    for (SameJob rest = {rows, sort_by_run(basis, target, rows)}; rest.count;) {
        JobCost cost = cost_of_run(basis->build, same_job_take(&rest), basis->user_only);
        add_if_known(&cpu, cost.cpu_us);
        add_if_known(&memory, cost.memory_kib);
        add_if_known(&peak, cost.peak_kib);
        add_if_known(&pace, cost.pace_ns);
        median.cache_hit |= cost.cache_hit;
    }
    median.cpu_us = median_of(&cpu);
    median.cpu_range_us = range_of(&cpu);
    median.memory_kib = median_of(&memory);
    median.peak_kib = median_of(&peak);
    median.pace_ns = median_of(&pace);
    buffer_free(&pace);
    buffer_free(&cpu);
    buffer_free(&memory);
    buffer_free(&peak);
    free(rows);
    return median;
}

JobCost cost_of(const CostBasis *basis, SameJob target)
{
    const Build *build = basis->build;
    if (!target.count) {
        return UNKNOWN_COST;
    }
    size_t last = target.rows[find_last_try(build, target)].index;
    JobCost cost = cost_of_row(&build->jobs[last], basis->user_only);
    cost.killed = cost.cut_short && run_job_was_killed(&build->jobs[last]);
    if (target.count == 1) {
        return cost;
    }
    JobCost median = median_of_runs(basis, target);
    if (!cost.cut_short) {
        return median;
    }
    // What it had used when it stopped may already be more than it used to need.
    cost.cpu_us = figure_max(cost.cpu_us, median.cpu_us);
    cost.memory_kib = figure_max(cost.memory_kib, median.memory_kib);
    cost.peak_kib = figure_max(cost.peak_kib, median.peak_kib);
    return cost;
}
