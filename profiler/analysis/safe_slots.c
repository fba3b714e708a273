// Filling memory with the largest jobs first, which is the worst that a build can do.
#include "profiler/analysis/safe_slots.h"

#include "base/format.h"
#include "profiler/analysis/notes.h"
#include "profiler/analysis/run_totals.h"
#include "profiler/model/incremental.h"
#include "profiler/model/same_job.h"
#include "profiler/support/memory.h"
#include "profiler/support/units.h"

#include <stdlib.h>

// The reasons why the build may need more memory than its log shows. Those that count jobs leave
// out any that another run measured in full.
typedef struct {
    size_t unknown;    // Jobs with no figure for their memory.
    size_t cache_hits; // Jobs that only ever came from a cache.
    size_t launched;   // The other jobs behind a launcher.
    size_t sampled;
    size_t stopped;         // Jobs that failed or were killed when last tried.
    size_t unfinished_runs; // Those that left jobs running, and the latest run if it has no end.
    size_t going_runs;      // Those of them that are still going.
    size_t incomplete_runs;
    bool has_daemons;
} MemoryDoubts;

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

static void note_unfinished(Arena *arena, PeakFinder *finder, SafeSlots *slots)
{
    const Build *build = finder->build;
    MemoryDoubts *doubts = &finder->doubts;
    size_t count = finder->totals.unfinished_job_count;
    bool *left_jobs = arena_array(arena, build->run_count, sizeof *left_jobs);
    slots->unfinished = arena_array(arena, count, sizeof(const Job *));
    for (size_t i = 0; i < count; i++) {
        const Job *job = finder->totals.unfinished_jobs[i];
        if (finder->is_unresolved[i]) {
            slots->unfinished[slots->unfinished_count++] = job;
            left_jobs[job->context->run - build->runs] = true;
        }
    }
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
    SafeSlots slots = {.job_count = finder->peak_count};
    while (slots.count < slots.job_count && slots.count < limits.cores &&
           slots.sum_kib - peaks[slots.count].value <= limits.memory_kib) {
        slots.sum_kib -= peaks[slots.count++].value;
    }
    slots.next_kib = slots.count < slots.job_count ? -peaks[slots.count].value : OS_UNKNOWN;
    slots.is_short_of_memory = slots.count < limits.cores && slots.count < slots.job_count;
    size_t named = limits.named < slots.job_count ? limits.named : slots.job_count;
    slots.largest = arena_array(arena, named, sizeof(const Job *));
    for (size_t i = 0; i < named; i++) {
        slots.largest[i] = row_at(finder, peaks[i].index);
    }
    return slots;
}

// The reasons for doubt that the build's own notes do not give.
static Words list_doubts(Arena *arena, const PeakFinder *finder, size_t unfinished_count)
{
    const MemoryDoubts *doubts = &finder->doubts;
    Words notes = {0};
    units_add_note(arena, &notes, "", doubts->unfinished_runs - doubts->going_runs, "run",
                   " never finished, as happens when memory runs out.");
    units_add_note(arena, &notes, "", doubts->incomplete_runs, "run", " lost some rows.");
    units_add_note(arena, &notes, "", doubts->going_runs, "run", " is still going.");
    units_add_note(arena, &notes, "", unfinished_count, "job",
                   " had not ended, and may need more than was last seen.");
    units_add_note(arena, &notes, "", doubts->cache_hits, "job",
                   " only ever came from a cache, and will need more to compile.");
    units_add_note(arena, &notes, "", doubts->stopped, "job",
                   " failed, and may have stopped early.");
    units_add_note(arena, &notes, "", build_count_unseen_objects(finder->build), "object file",
                   " came from a build that is not in the log. Record one from a clean tree.");
    if (build_only_failed(finder->build) && !doubts->stopped) {
        words_append(arena, &notes, "The build failed, so the log may lack its later jobs.");
    }
    if (finder->totals.much_unaccounted_cpu_us) {
        words_format(arena, &notes,
                     "%s of CPU time is in no job, so that work's memory is unknown.",
                     units_time(arena, finder->totals.much_unaccounted_cpu_us));
    }
    return notes;
}

static const char *find_lack(Arena *arena, const MemoryDoubts *doubts, size_t job_count)
{
    if (!job_count) {
        return doubts->unfinished_runs ? "the run never finished, and logged no job's memory"
                                       : "no job in the log has a figure for its memory";
    }
    if (doubts->cache_hits * 2 < job_count) {
        return NULL;
    }
    return arena_format(arena,
                        "%s of the %s came from a cache or a server, so the log cannot show what "
                        "they need; record a build without it, as with CCACHE_DISABLE=1",
                        units_number(arena, doubts->cache_hits),
                        units_count(arena, job_count, "job"));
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
    SafeSlots slots = fill_memory(arena, &finder, limits);
    free(finder.peaks);
    note_unfinished(arena, &finder, &slots);
    const MemoryDoubts *doubts = &finder.doubts;
    slots.lack = find_lack(arena, doubts, slots.job_count);
    slots.notes = list_doubts(arena, &finder, slots.unfinished_count);
    slots.is_sure = !slots.notes.count && !doubts->unknown && !doubts->launched &&
                    !doubts->sampled && !doubts->has_daemons;
    words_append_all(arena, &slots.notes, notes_make(arena, build, NOTES_FOR_MEMORY).items);
    return slots;
}
