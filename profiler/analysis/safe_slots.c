// Filling memory with the largest jobs first, which is the worst that a build can do.
#include "profiler/analysis/safe_slots.h"

#include "profiler/analysis/run_totals.h"
#include "profiler/model/incremental.h"
#include "profiler/model/same_job.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

// Its rows are the build's jobs, and then the jobs that never ended.
typedef struct {
    const Build *build;
    RunTotals totals;
    MemoryDoubts doubts;
    bool *is_unresolved; // For each job that never ended: no later run finished it.
    size_t *rows_in_run; // All 0 between jobs.
    SortItem *peaks;     // The rows that count, by their peak.
    size_t peak_count;
} PeakFinder;

static const Job *row_at(const PeakFinder *finder, size_t index)
{
    size_t jobs = finder->build->job_count;
    return index < jobs ? &finder->build->jobs[index]
                        : finder->totals.unfinished_jobs[index - jobs];
}

static SameJob sort_rows(const PeakFinder *finder, SortItem *rows, size_t count)
{
    Buffer scratch = {0};
    for (size_t i = 0; i < count; i++) {
        // By name alone, since ar and ranlib cannot write one archive at the same time.
        rows[i] = (SortItem){(int64_t)(names_hash(job_name(row_at(finder, i), &scratch)) >> 1), i};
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

// How many of the jobs of one name can run at once: 1, or as many as share its name in any one run.
static size_t count_copies(const PeakFinder *finder, SameJob same)
{
    size_t copies = 1;
    for (size_t i = 0; i < same.count; i++) {
        const Job *job = row_at(finder, same.rows[i].index);
        size_t *count = &finder->rows_in_run[job->context->run - finder->build->runs];
        *count += name_may_be_shared(job);
        copies = *count > copies ? *count : copies;
    }
    for (size_t i = 0; i < same.count; i++) {
        const Run *run = row_at(finder, same.rows[i].index)->context->run;
        finder->rows_in_run[run - finder->build->runs] = 0;
    }
    return copies;
}

static void add_peaks(PeakFinder *finder, SameJob same)
{
    SortItem *peaks = finder->peaks + finder->peak_count;
    size_t count = 0;
    for (size_t i = 0; i < same.count; i++) {
        int64_t peak_kib = job_memory_kib(row_at(finder, same.rows[i].index));
        if (peak_kib != OS_UNKNOWN) {
            peaks[count++] = (SortItem){-peak_kib, same.rows[i].index};
        }
    }
    order_sort(peaks, count);
    size_t copies = count_copies(finder, same);
    finder->peak_count += copies < count ? copies : count;
    finder->doubts.unknown += !count;
}

static void note_doubts(PeakFinder *finder, SameJob same)
{
    size_t jobs = finder->build->job_count;
    int64_t last_success_us = INT64_MIN;
    size_t successes = 0;
    size_t hits = 0;
    size_t launched = 0;
    size_t sampled = 0;
    for (size_t i = 0; i < same.count && same.rows[i].index < jobs; i++) {
        const Job *job = row_at(finder, same.rows[i].index);
        if (!job->context->failed) {
            successes++;
            hits += job_is_cache_hit(job);
            launched += *job->context->launcher && job->context->kind != ROW_LINK;
            sampled += job_is_sampled(job);
            last_success_us = job->start_us > last_success_us ? job->start_us : last_success_us;
        }
    }
    bool stopped = false;
    for (size_t i = 0; i < same.count; i++) {
        size_t index = same.rows[i].index;
        const Job *job = row_at(finder, index);
        if (index >= jobs) {
            finder->is_unresolved[index - jobs] = job->start_us >= last_success_us;
        } else if (job->context->failed) {
            stopped |= !successes || (job->start_us >= last_success_us && run_job_was_killed(job));
        }
    }
    MemoryDoubts *doubts = &finder->doubts;
    doubts->stopped += stopped;
    doubts->cache_hits += successes && hits == successes;
    doubts->launched += hits < successes && launched == successes;
    doubts->sampled += successes && sampled == successes;
}

static void note_unfinished(Arena *arena, PeakFinder *finder)
{
    const Build *build = finder->build;
    MemoryDoubts *doubts = &finder->doubts;
    size_t count = finder->totals.unfinished_job_count;
    bool *left_jobs = arena_array(arena, build->run_count, sizeof *left_jobs);
    doubts->unfinished = arena_array(arena, count, sizeof(const Job *));
    for (size_t i = 0; i < count; i++) {
        const Job *job = finder->totals.unfinished_jobs[i];
        if (finder->is_unresolved[i]) {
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
        doubts->incomplete_runs += run->incomplete;
        doubts->has_daemons |= *run->daemons != '\0';
    }
}

static SafeSlots fill_memory(Arena *arena, const PeakFinder *finder, SlotLimits limits)
{
    const SortItem *peaks = finder->peaks;
    SafeSlots slots = {.job_count = finder->peak_count, .doubts = finder->doubts};
    while (slots.count < slots.job_count && slots.count < limits.cores &&
           slots.sum_kib - peaks[slots.count].value <= limits.memory_kib) {
        slots.sum_kib -= peaks[slots.count++].value;
    }
    slots.next_kib = slots.count < slots.job_count ? -peaks[slots.count].value : OS_UNKNOWN;
    size_t named = limits.named < slots.job_count ? limits.named : slots.job_count;
    slots.largest = arena_array(arena, named, sizeof(const Job *));
    for (size_t i = 0; i < named; i++) {
        slots.largest[i] = row_at(finder, peaks[i].index);
    }
    return slots;
}

SafeSlots safe_slots_find(Arena *arena, const Build *build, SlotLimits limits)
{
    PeakFinder finder = {.build = build, .totals = run_totals_make(arena, build)};
    size_t count = build->job_count + finder.totals.unfinished_job_count;
    finder.is_unresolved = arena_array(arena, finder.totals.unfinished_job_count, sizeof(bool));
    finder.rows_in_run = arena_array(arena, build->run_count, sizeof(size_t));
    SortItem *rows = memory_array(count, sizeof *rows);
    SameJob rest = sort_rows(&finder, rows, count);
    finder.peaks = memory_array(count, sizeof *finder.peaks);
    while (rest.count) {
        SameJob same = same_job_take(&rest);
        add_peaks(&finder, same);
        note_doubts(&finder, same);
    }
    order_sort_using(finder.peaks, finder.peak_count, rows);
    free(rows);
    note_unfinished(arena, &finder);
    finder.doubts.unaccounted_cpu_us = finder.totals.much_unaccounted_cpu_us;
    finder.doubts.unseen_objects = build_count_unseen_objects(build);
    SafeSlots slots = fill_memory(arena, &finder, limits);
    free(finder.peaks);
    return slots;
}

bool safe_slots_are_sure(const SafeSlots *slots)
{
    const MemoryDoubts *doubts = &slots->doubts;
    return !doubts->unknown && !doubts->cache_hits && !doubts->launched && !doubts->sampled &&
           !doubts->stopped && !doubts->unfinished_runs && !doubts->unaccounted_cpu_us &&
           !doubts->has_daemons && !doubts->incomplete_runs && !doubts->unseen_objects &&
           !doubts->only_failed_runs;
}
