// Adding up the runs' own figures, and comparing them with the jobs'.
#include "profiler/analysis/run_totals.h"

#include "profiler/support/memory.h"
#include "profiler/support/order.h"

enum {
    NOTABLE_CPU_US = 250000,
    NOTABLE_SHARE = 10, // One part in so many.
};

static void add_runs(RunTotals *totals, const Build *build)
{
    int64_t jobs_cpu_us = 0;
    int64_t unaccounted_us = 0;
    size_t timed_count = 0;
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        totals->watched_count += run->state != RUN_UNWATCHED;
        totals->unfinished_count += run_is_unfinished(run);
        totals->going_count += run->state == RUN_GOING;
        totals->incomplete_count += run->incomplete;
        totals->unfinished_job_count += run->unfinished_count;
        totals->command_cpu_us = figure_add(totals->command_cpu_us, run->cpu_us);
        totals->memory_kib = figure_max(totals->memory_kib, run->memory_kib);
        jobs_cpu_us = figure_add(jobs_cpu_us, run->jobs_cpu_us);
        unaccounted_us = figure_add(unaccounted_us, run->unaccounted_cpu_us);
        timed_count += run->cpu_us != OS_UNKNOWN;
    }
    if (unaccounted_us >= figure_max(NOTABLE_CPU_US, totals->command_cpu_us / NOTABLE_SHARE)) {
        totals->much_unaccounted_cpu_us = unaccounted_us;
    }
    totals->elapsed_us = build->run_count == 1 ? build->runs->elapsed_us : OS_UNKNOWN;
    totals->unaccounted_cpu_us = figure_max(totals->command_cpu_us - jobs_cpu_us, 0);
    if (timed_count < build->run_count) {
        totals->command_cpu_us = totals->unaccounted_cpu_us = OS_UNKNOWN;
    }
    if (totals->watched_count < build->run_count) {
        totals->memory_kib = OS_UNKNOWN;
    }
}

static void add_budgets(RunTotals *totals, const Build *build)
{
    size_t count = 0;
    totals->budget_kib = build->runs->budget_kib;
    totals->held_us = totals->retries = OS_UNKNOWN;
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        totals->budget_kib = run->budget_kib == totals->budget_kib ? run->budget_kib : OS_UNKNOWN;
        if (run->budget_kib != OS_UNKNOWN) {
            totals->only_run_with_budget = !count++ && build->run_count > 1 ? run : NULL;
            totals->held_us = figure_max(totals->held_us, 0);
            totals->retries = figure_max(totals->retries, 0);
        }
        for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
            totals->held_us = figure_add(totals->held_us, job->facts->held_us);
            totals->retries = figure_add(totals->retries, job->facts->retries);
        }
    }
}

static void list_overheads(Arena *arena, RunTotals *totals, const Build *build)
{
    TABLE(SortItem) sums = {0}; // Of CPU time, negated.
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        for (Slice rest = run->end ? run->end->overhead : SLICE(""); rest.size;) {
            Slice item = slice_split(&rest, ' ');
            int64_t cpu_us;
            if (slice_to_integer(slice_split(&item, ':'), &cpu_us)) {
                SortItem *sum = TABLE_AT(&sums, item, (SortItem){0, sums.count});
                sum->value = -figure_add(-sum->value, cpu_us);
            }
        }
    }
    order_sort(sums.items, sums.count);
    Overhead *overheads = arena_array(arena, sums.count, sizeof *overheads);
    for (size_t i = 0; i < sums.count; i++) {
        Slice name = names_text(&sums.names, (uint32_t)sums.items[i].index);
        overheads[i] = (Overhead){arena_string(arena, name), -sums.items[i].value};
    }
    totals->overheads = overheads;
    totals->overhead_count = sums.count;
    TABLE_FREE(&sums);
}

static void list_unfinished(Arena *arena, RunTotals *totals, const Build *build)
{
    const Job **jobs = arena_array(arena, totals->unfinished_job_count, sizeof(const Job *));
    size_t count = 0;
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        for (size_t i = 0; i < run->unfinished_count; i++) {
            jobs[count++] = &run->unfinished[i];
        }
    }
    totals->unfinished_jobs = jobs_largest_first(arena, jobs, count);
}

RunTotals run_totals_make(Arena *arena, const Build *build)
{
    RunTotals totals = {.command_cpu_us = OS_UNKNOWN, .memory_kib = OS_UNKNOWN};
    add_runs(&totals, build);
    add_budgets(&totals, build);
    list_overheads(arena, &totals, build);
    list_unfinished(arena, &totals, build);
    return totals;
}
