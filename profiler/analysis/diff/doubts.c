// A gate must not pass because nothing was measured, nor blame a change for a poor baseline.
#include "profiler/analysis/diff/doubts.h"

#include "base/format.h"
#include "profiler/analysis/notes.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"

static bool has_unfinished_run(const Build *build)
{
    bool unfinished = false;
    for (uint32_t i = 0; i < build->run_count; i++) {
        unfinished |= run_is_unfinished(&build->runs[i]);
    }
    return unfinished;
}

// Why the side's figures are lower than its build's, or NULL. Without a limit, only a comparison
// that would mislead is refused.
static const char *find_low_figures(Arena *arena, const Comparison *comparison, const Build *build,
                                    Side side)
{
    const char *name = comparison->options.names[side];
    const SideTotals *totals = &comparison->sides[side];
    bool has_limit = comparison_has_limit(comparison);
    size_t hits = comparison->scope.hits[side];
    if (comparison->scope.unlike[side] || (hits && has_limit)) {
        return arena_format(arena,
                            "%s in %s came from a cache or a server, so the compiler was not "
                            "measured. Build both sides without it, as with CCACHE_DISABLE=1.",
                            units_count(arena, hits, "job"), name);
    }
    for (uint32_t i = 0; i < build->run_count; i++) {
        if (build->runs[i].incomplete) {
            return arena_format(
                arena, "the run in %s is incomplete: some rows could not be written.", name);
        }
    }
    if (has_limit && totals->failed_count) {
        return arena_format(arena, "%s failed in %s, so its figures are too low.",
                            units_count(arena, totals->failed_count, "job"), name);
    }
    if (has_limit && totals->run_count <= 1 && has_unfinished_run(build)) {
        return arena_format(arena, "the build in %s has not finished, so its figures are too low.",
                            name);
    }
    const Overlap *jobs = &comparison->scope.jobs;
    if (has_limit && jobs->both < jobs->sides[side_other(side)] && build_only_failed(build)) {
        return arena_format(arena, "the build in %s failed, and lacks jobs that the other has.",
                            name);
    }
    return NULL;
}

static const char *find_nothing_to_judge(const Comparison *comparison)
{
    const CompareOptions *options = &comparison->options;
    const JobTotals *before = &comparison->sides[OLD].judged;
    const JobTotals *after = &comparison->sides[NEW].judged;
    if (!comparison->matched_count) {
        return "the two builds have no job in common.";
    }
    if (!comparison->scope.jobs.both && comparison->scope.standings[PAIR_AMBIGUOUS]) {
        return "no name has as many rows on one side as on the other.";
    }
    if (!comparison->scope.jobs.both) {
        return comparison->scope.standings[PAIR_TOO_SHORT]
                   ? "the jobs are too short for sampling to measure. Name the wrapper as the "
                     "compiler: CC=procstat-cc."
                   : "--ignore leaves no job that both builds have.";
    }
    if (options->cpu_limit >= 0 && (before->cpu_us == OS_UNKNOWN || after->cpu_us == OS_UNKNOWN)) {
        return "no job has its CPU time on both sides.";
    }
    return NULL;
}

static const char *find_partial_baseline(Arena *arena, const Comparison *comparison)
{
    const ScopeCounts *scope = &comparison->scope;
    if (!scope_is_partial(scope, OLD)) {
        return NULL;
    }
    return arena_format(
        arena,
        "%s has only %s of the %s in %s, as after an incremental build. Record a "
        "full build as the baseline, or take earlier runs with --old-run ID or all. If the build "
        "has really grown that much, it needs a new baseline.",
        comparison->options.names[OLD], units_number(arena, scope->jobs.both),
        units_count(arena, scope->jobs.sides[NEW], "job"), comparison->options.names[NEW]);
}

static const char *find_obstacle(Arena *arena, const Comparison *comparison,
                                 const Build *const builds[SIDE_COUNT])
{
    const char *obstacle = find_low_figures(arena, comparison, builds[OLD], OLD);
    const char *partial = find_partial_baseline(arena, comparison);
    // A new side that is over a limit even with figures that are too low has failed.
    if (!obstacle && (partial || !comparison_fails(comparison))) {
        obstacle = find_low_figures(arena, comparison, builds[NEW], NEW);
    }
    if (!obstacle) {
        obstacle = partial;
    }
    if (!obstacle && comparison_has_limit(comparison)) {
        obstacle = find_nothing_to_judge(comparison);
    }
    return obstacle;
}

// Adds "Not judged: 2 jobs that..." unless the count is 0.
static void note_unjudged(Arena *arena, Comparison *comparison, size_t count, const char *which)
{
    if (count) {
        words_append(arena, &comparison->notes,
                     arena_join(arena, "Not judged: ", units_count(arena, count, "job"), which));
    }
}

static void note_scope(Arena *arena, Comparison *comparison)
{
    const size_t *standings = comparison->scope.standings;
    note_unjudged(arena, comparison, standings[PAIR_IGNORED], " that --ignore names.");
    note_unjudged(arena, comparison, standings[PAIR_CACHED], " that came from a cache.");
    note_unjudged(arena, comparison, standings[PAIR_TOO_SHORT],
                  " of under a second, which sampling sees only in part.");
    note_unjudged(arena, comparison, standings[PAIR_UNRECORDED],
                  " of a kind that the other side did not record, such as generators. Record both "
                  "with this version's `" PROGRAM_NAME " run`.");
    note_unjudged(arena, comparison, standings[PAIR_AMBIGUOUS],
                  " with more rows on one side than on the other. Five columns cannot tell a "
                  "rebuild from another file of that name, so start each side with an empty log.");
    note_unjudged(arena, comparison, comparison->unsure_memory_count,
                  " whose memory grew only in samples, by no more than chance can explain.");
    Words globs = comparison->scope.unused_globs;
    for (size_t i = 0; i < globs.count; i++) {
        words_append(arena, &comparison->notes,
                     arena_join(arena, "No job matches --ignore ", globs.items[i], ""));
    }
}

static void add_notes(Arena *arena, Comparison *comparison, const Build *const builds[SIDE_COUNT])
{
    Words *notes = &comparison->notes;
    double shift = comparison->noise.shift;
    if (!comparison->matched_count) {
        words_append(arena, notes, "The two builds have no job in common.");
    }
    if (shift != 1) {
        words_append(
            arena, notes,
            arena_format(arena,
                         "Not judged: nearly every job took at least %.0f%% %s time with the same "
                         "memory. The machine is the likely cause, but a flag can do that too.",
                         100 * (shift > 1 ? shift - 1 : 1 - shift), shift > 1 ? "more" : "less"));
    }
    if (comparison->noise.machine_was_unsteady) {
        words_append(arena, notes,
                     arena_format(arena,
                                  "Not judged: jobs that took up to %.0f%% more time with the same "
                                  "memory. The machine's own speed changed while they ran.",
                                  100 * comparison->noise.group[NEW]));
    }
    note_scope(arena, comparison);
    if (comparison->user_only) {
        words_append(arena, notes,
                     "A side has no system time, so this compares user time, which is noisier.");
    }
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        Words own = notes_make(arena, builds[side], NOTES_FOR_DIFF);
        for (size_t i = 0; i < own.count; i++) {
            words_append(arena, notes,
                         arena_join(arena, side == OLD ? "Old: " : "New: ", own.items[i], ""));
        }
    }
}

void doubts_add(Arena *arena, Comparison *comparison, const Build *const builds[SIDE_COUNT])
{
    add_notes(arena, comparison, builds);
    const char *obstacle = find_obstacle(arena, comparison, builds);
    if (!obstacle) {
        return;
    }
    comparison->cpu = (Verdict){.total_changed = comparison->cpu.total_changed};
    comparison->memory = (Verdict){.total_changed = comparison->memory.total_changed};
    // --max-memory needs no baseline.
    if (comparison_count(comparison, CHANGE_TOO_LARGE)) {
        words_append(arena, &comparison->notes,
                     arena_join(arena, "No verdict on growth: ", obstacle, ""));
    } else {
        comparison->no_verdict = arena_join(arena, "No verdict: ", obstacle, "");
    }
}
