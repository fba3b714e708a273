// Adding up the runs' own figures, and comparing them with the jobs'.
#include "profiler/analysis/run_totals.h"

#include "profiler/support/order.h"

enum {
    NOTABLE_CPU_US = 250000,
    NOTABLE_SHARE = 10, // One part in so many.
};

static void add_runs(RunTotals *totals, const Build *build)
{
    bool all_timed = true;
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        totals->watched_count += run->state != RUN_UNWATCHED;
        totals->unfinished_count += run_is_unfinished(run);
        totals->going_count += run->state == RUN_GOING;
        totals->unfinished_job_count += run->unfinished_count;
        totals->elapsed_us = build->run_count == 1 ? run->elapsed_us : OS_UNKNOWN;
        totals->command_cpu_us = figure_add(totals->command_cpu_us, run->cpu_us);
        totals->memory_kib = figure_max(totals->memory_kib, run->memory_kib);
        totals->budget_kib = figure_max(totals->budget_kib, run->budget_kib);
        all_timed &= run->cpu_us != OS_UNKNOWN;
    }
    if (!all_timed) {
        totals->command_cpu_us = OS_UNKNOWN;
    }
    if (totals->watched_count < build->run_count) {
        totals->memory_kib = OS_UNKNOWN;
    }
}

static void add_jobs(RunTotals *totals, const Build *build)
{
    int64_t cpu_us = 0;
    totals->held_us = totals->retries = totals->budget_kib == OS_UNKNOWN ? OS_UNKNOWN : 0;
    for (size_t i = 0; i < build->job_count; i++) {
        const Job *job = &build->jobs[i];
        cpu_us = figure_add(cpu_us, job_cpu_us(job));
        totals->held_us = figure_add(totals->held_us, job->facts->held_us);
        totals->retries = figure_add(totals->retries, job->facts->retries);
        totals->held_job_count += job->facts->held_us > 0;
        totals->sampled_job_count += job_is_sampled(job);
    }
    // The jobs may have used more, where a daemon ran them through the wrapper.
    totals->unaccounted_cpu_us = totals->command_cpu_us == OS_UNKNOWN
                                     ? OS_UNKNOWN
                                     : figure_max(totals->command_cpu_us - cpu_us, 0);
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
    RunTotals totals = {.elapsed_us = OS_UNKNOWN,
                        .command_cpu_us = OS_UNKNOWN,
                        .memory_kib = OS_UNKNOWN,
                        .budget_kib = OS_UNKNOWN};
    add_runs(&totals, build);
    add_jobs(&totals, build);
    list_unfinished(arena, &totals, build);
    return totals;
}

bool run_totals_much_is_unaccounted(const RunTotals *totals, int64_t probes_cpu_us)
{
    int64_t cpu_us = totals->unaccounted_cpu_us - figure_max(probes_cpu_us, 0);
    return cpu_us >= NOTABLE_CPU_US && cpu_us >= totals->command_cpu_us / NOTABLE_SHARE;
}
