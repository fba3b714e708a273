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
        totals->sampled_job_count += run->sampled_count;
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
            totals->held_job_count += job->facts->held_us > 0;
        }
    }
}

static void list_overheads(Arena *arena, RunTotals *totals, const Build *build)
{
    Names names = {0};
    ARRAY(int64_t) sums_us = {0};
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        for (Slice rest = run->end ? run->end->overhead : SLICE(""); rest.size;) {
            Slice item = slice_split(&rest, ' ');
            int64_t cpu_us;
            if (slice_to_integer(slice_split(&item, ':'), &cpu_us)) {
                uint32_t number = names_add(&names, item);
                while (number >= sums_us.count) {
                    ARRAY_PUSH(&sums_us, 0);
                }
                sums_us.items[number] = figure_add(sums_us.items[number], cpu_us);
            }
        }
    }
    Ranking ranking = ranking_start(arena, sums_us.count);
    for (size_t i = 0; i < sums_us.count; i++) {
        ranking_offer(&ranking, sums_us.items[i], i);
    }
    ranking_finish(&ranking);
    Overhead *overheads = arena_array(arena, ranking.count, sizeof *overheads);
    for (size_t i = 0; i < ranking.count; i++) {
        Slice name = names_text(&names, (uint32_t)ranking.items[i].index);
        overheads[i] = (Overhead){arena_string(arena, name), ranking.items[i].value};
    }
    totals->overheads = overheads;
    totals->overhead_count = ranking.count;
    names_free(&names);
    ARRAY_FREE(&sums_us);
}

static void list_unfinished(Arena *arena, RunTotals *totals, const Build *build)
{
    size_t count = totals->unfinished_job_count;
    const Job **jobs = arena_array(arena, count, sizeof(const Job *));
    Ranking ranking = ranking_start(arena, count);
    size_t next = 0;
    for (size_t run = 0; run < build->run_count; run++) {
        for (size_t i = 0; i < build->runs[run].unfinished_count; i++, next++) {
            jobs[next] = &build->runs[run].unfinished[i];
            ranking_offer(&ranking, figure_max(jobs[next]->peak_kib, 0), next);
        }
    }
    ranking_finish(&ranking);
    totals->unfinished_jobs = arena_array(arena, count, sizeof(const Job *));
    for (size_t i = 0; i < count; i++) {
        totals->unfinished_jobs[i] = jobs[ranking.items[i].index];
    }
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
