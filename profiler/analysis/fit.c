// Filling memory with the largest jobs first, which is the worst that a build can do.
#include "profiler/analysis/fit.h"

#include "profiler/analysis/run_totals.h"
#include "profiler/model/same_job.h"
#include "profiler/support/memory.h"
#include "record/timed_list.h"
#include "toolchain/files/job_files.h"

#include <stdlib.h>

// Its rows are the build's jobs, and then the jobs that never ended.
typedef struct {
    const Build *build;
    RunTotals totals;
    FitDoubts doubts;
    bool *is_unresolved; // For each job that never ended: no later run finished it.
    size_t *rows_in_run; // All 0 between targets.
    SortItem *peaks;     // The rows that count, by their peak.
    size_t peak_count;
} Fitter;

static const Job *row_at(const Fitter *fitter, size_t index)
{
    size_t jobs = fitter->build->job_count;
    return index < jobs ? &fitter->build->jobs[index]
                        : fitter->totals.unfinished_jobs[index - jobs];
}

static SameJob sort_rows(const Fitter *fitter, SortItem *rows, size_t count)
{
    Buffer scratch = {0};
    for (size_t i = 0; i < count; i++) {
        // By name alone, since ar and ranlib cannot write one archive at the same time.
        rows[i] = (SortItem){(int64_t)(names_hash(job_name(row_at(fitter, i), &scratch)) >> 1), i};
    }
    buffer_free(&scratch);
    order_sort(rows, count);
    return (SameJob){rows, count};
}

// Rows of one name may be jobs that run side by side: a generator's, or those of five columns.
static bool name_may_be_shared(const Job *job)
{
    return !*job->context->directory || !*job->output || job->context->kind == ROW_OTHER ||
           job->context->kind == ROW_RUNNING;
}

// How many of the target's jobs can run at once: 1, or as many as share its name in any one run.
static size_t count_copies(const Fitter *fitter, SameJob target)
{
    size_t copies = 1;
    for (size_t i = 0; i < target.count; i++) {
        const Job *job = row_at(fitter, target.rows[i].index);
        size_t *count = &fitter->rows_in_run[job->context->run - fitter->build->runs];
        *count += name_may_be_shared(job);
        copies = *count > copies ? *count : copies;
    }
    for (size_t i = 0; i < target.count; i++) {
        fitter->rows_in_run[row_at(fitter, target.rows[i].index)->context->run -
                            fitter->build->runs] = 0;
    }
    return copies;
}

static void add_peaks(Fitter *fitter, SameJob target)
{
    SortItem *peaks = fitter->peaks + fitter->peak_count;
    size_t count = 0;
    for (size_t i = 0; i < target.count; i++) {
        int64_t peak_kib = job_memory_kib(row_at(fitter, target.rows[i].index));
        if (peak_kib != OS_UNKNOWN) {
            peaks[count++] = (SortItem){-peak_kib, target.rows[i].index};
        }
    }
    order_sort(peaks, count);
    size_t copies = count_copies(fitter, target);
    fitter->peak_count += copies < count ? copies : count;
    fitter->doubts.unknown += !count;
}

static void note_doubts(Fitter *fitter, SameJob target)
{
    size_t jobs = fitter->build->job_count;
    int64_t last_success_us = INT64_MIN;
    size_t successes = 0;
    size_t hits = 0;
    size_t launched = 0;
    size_t sampled = 0;
    for (size_t i = 0; i < target.count && target.rows[i].index < jobs; i++) {
        const Job *job = row_at(fitter, target.rows[i].index);
        if (!job->context->failed) {
            successes++;
            hits += job_is_cache_hit(job);
            launched += *job->context->launcher && job->context->kind != ROW_LINK;
            sampled += job_is_sampled(job);
            last_success_us = job->start_us > last_success_us ? job->start_us : last_success_us;
        }
    }
    bool stopped = false;
    for (size_t i = 0; i < target.count; i++) {
        size_t index = target.rows[i].index;
        const Job *job = row_at(fitter, index);
        if (index >= jobs) {
            fitter->is_unresolved[index - jobs] = job->start_us >= last_success_us;
        } else if (job->context->failed) {
            stopped |= !successes || (job->start_us >= last_success_us && run_job_was_killed(job));
        }
    }
    FitDoubts *doubts = &fitter->doubts;
    doubts->stopped += stopped;
    doubts->cache_hits += successes && hits == successes;
    doubts->launched += hits < successes && launched == successes;
    doubts->sampled += successes && sampled == successes;
}

static void note_unfinished(Arena *arena, Fitter *fitter)
{
    const Build *build = fitter->build;
    FitDoubts *doubts = &fitter->doubts;
    size_t count = fitter->totals.unfinished_job_count;
    bool *left_jobs = arena_array(arena, build->run_count, sizeof *left_jobs);
    doubts->unfinished = arena_array(arena, count, sizeof(const Job *));
    for (size_t i = 0; i < count; i++) {
        const Job *job = fitter->totals.unfinished_jobs[i];
        if (fitter->is_unresolved[i]) {
            doubts->unfinished[doubts->unfinished_count++] = job;
            left_jobs[job->context->run - build->runs] = true;
        }
    }
    doubts->only_failed_runs = build_only_failed(build);
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        if (left_jobs[run - build->runs] ||
            (run == build_latest(build) && run_is_unfinished(run))) {
            doubts->unfinished_runs++;
            doubts->going_runs += run->state == RUN_GOING;
        }
        doubts->has_daemons |= *run->daemons != '\0';
    }
}

// In a tree that was built before, the log has only the jobs that an edit caused.
static size_t count_unseen_objects(const Build *build)
{
    Names objects = {0};
    for (size_t i = 0; i < build->job_count; i++) {
        Slice list = slice_of(build->jobs[i].facts->inputs);
        for (TimedItem input = {0}; timed_list_next(&list, &input);) {
            if (slice_accept(&input.tag, OLD_OBJECT)) {
                names_add(&objects, input.tag);
            }
        }
    }
    Names seen = {0};
    for (size_t i = 0; objects.count && i < build->job_count; i++) {
        Slice list = slice_of(build->jobs[i].facts->outputs);
        for (TimedItem output = {0}; timed_list_next(&list, &output);) {
            if (names_find(&objects, output.tag) != NAME_NOT_FOUND) {
                names_add(&seen, output.tag);
            }
        }
    }
    size_t count = objects.count - seen.count;
    names_free(&objects);
    names_free(&seen);
    return count;
}

// Over the runs that know their own CPU time.
static int64_t find_much_unaccounted(const Build *build)
{
    RunTotals totals = {0};
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        totals.command_cpu_us = figure_add(totals.command_cpu_us, run->cpu_us);
        totals.unaccounted_cpu_us = figure_add(totals.unaccounted_cpu_us, run->unaccounted_cpu_us);
    }
    return run_totals_much_is_unaccounted(&totals, 0) ? totals.unaccounted_cpu_us : 0;
}

static Fit fill_memory(Arena *arena, const Fitter *fitter, FitLimits limits)
{
    const SortItem *peaks = fitter->peaks;
    Fit fit = {.job_count = fitter->peak_count, .doubts = fitter->doubts};
    while (fit.count < fit.job_count && fit.count < limits.cores &&
           fit.sum_kib - peaks[fit.count].value <= limits.memory_kib) {
        fit.sum_kib -= peaks[fit.count++].value;
    }
    fit.next_kib = fit.count < fit.job_count ? -peaks[fit.count].value : OS_UNKNOWN;
    size_t named = limits.named < fit.job_count ? limits.named : fit.job_count;
    fit.largest = arena_array(arena, named, sizeof(const Job *));
    for (size_t i = 0; i < named; i++) {
        fit.largest[i] = row_at(fitter, peaks[i].index);
    }
    return fit;
}

Fit fit_jobs(Arena *arena, const Build *build, FitLimits limits)
{
    Fitter fitter = {.build = build, .totals = run_totals_make(arena, build)};
    size_t count = build->job_count + fitter.totals.unfinished_job_count;
    fitter.is_unresolved = arena_array(arena, fitter.totals.unfinished_job_count, sizeof(bool));
    fitter.rows_in_run = arena_array(arena, build->run_count, sizeof(size_t));
    SortItem *rows = memory_array(count, sizeof *rows);
    SameJob rest = sort_rows(&fitter, rows, count);
    fitter.peaks = memory_array(count, sizeof *fitter.peaks);
    while (rest.count) {
        SameJob target = same_job_take(&rest);
        add_peaks(&fitter, target);
        note_doubts(&fitter, target);
    }
    order_sort_using(fitter.peaks, fitter.peak_count, rows);
    free(rows);
    note_unfinished(arena, &fitter);
    fitter.doubts.unaccounted_cpu_us = find_much_unaccounted(build);
    fitter.doubts.unseen_objects = count_unseen_objects(build);
    Fit fit = fill_memory(arena, &fitter, limits);
    free(fitter.peaks);
    return fit;
}

bool fit_is_sure(const Fit *fit)
{
    const FitDoubts *doubts = &fit->doubts;
    return !doubts->unknown && !doubts->cache_hits && !doubts->launched && !doubts->sampled &&
           !doubts->stopped && !doubts->unfinished_runs && !doubts->unaccounted_cpu_us &&
           !doubts->has_daemons && !doubts->unseen_objects && !doubts->only_failed_runs;
}
