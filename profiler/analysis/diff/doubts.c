// A gate must not pass because nothing was measured, nor blame a change for a poor baseline.
#include "profiler/analysis/diff/doubts.h"

#include "base/format.h"
#include "profiler/analysis/notes.h"
#include "profiler/support/message.h"
#include "profiler/support/shell.h"
#include "profiler/support/units.h"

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
    if (has_limit && totals->failed_count) {
        return arena_format(arena, "%s failed in %s, so its figures are too low.",
                            units_count(arena, totals->failed_count, "job"), name);
    }
    const Run *run = build_latest(build);
    if (totals->run_count <= 1 && run_lacks_rows(run)) {
        return arena_format(arena, "the build in %s %s, so its figures are too low.", name,
                            run->incomplete ? "is incomplete" : "has not finished");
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
    if (!comparison->scope.jobs.both) {
        return comparison->scope.uses[PAIR_AMBIGUOUS]
                   ? "no name has as many rows on one side as on the other."
               : comparison->scope.uses[PAIR_TOO_SHORT]
                   ? "the jobs are too short for sampling to measure. Name the wrapper as the "
                     "compiler: CC=procstat-cc."
                   : "--ignore leaves no job that both builds have.";
    }
    if (options->cpu_limit >= 0 && (before->cpu_us == OS_UNKNOWN || after->cpu_us == OS_UNKNOWN)) {
        return "no job has its CPU time on both sides.";
    }
    if (options->input_limit >= 0 && (before->unknown_inputs || after->unknown_inputs)) {
        return "--fail-input needs every header of every compile. Record both sides with "
               "`" PROGRAM_NAME " run --headers`.";
    }
    return comparison->most_is_unjudged && (options->cpu_limit >= 0 || options->memory_limit >= 0)
               ? "most of the build's time is in jobs that could not be judged."
               : NULL;
}

static const char *find_partial_baseline(Arena *arena, const Comparison *comparison)
{
    const ScopeCounts *scope = &comparison->scope;
    if (!scope->partial[OLD]) {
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

static const char *find_doubtful_total(Arena *arena, const Comparison *comparison)
{
    if (comparison->cpu.total_in_doubt) {
        bool lacks_prints = comparison->changed_count + comparison->unchanged_count <
                            comparison->matched_count / 2 + 1;
        return arena_format(
            arena,
            "the build's time is estimated to have grown by %.0f%%, but noise could explain that. "
            "%s",
            100 * comparison->estimated_growth,
            lacks_prints ? "Record both sides with `" PROGRAM_NAME
                           " run --headers`, which shows what changed."
                         : "Record the new side twice more into its log, and add --run all.");
    }
    return comparison->memory.total_in_doubt
               ? "the build's peak grew only in samples, by no more than chance can explain. "
                 "Record the new side twice more into its log, and add --run all."
               : NULL;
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
    obstacle = obstacle ? obstacle : partial;
    if (!obstacle && comparison_has_limit(comparison) &&
        (!comparison_fails(comparison) || !comparison->scope.jobs.both)) {
        obstacle = find_nothing_to_judge(comparison);
    }
    return obstacle;
}

// Adds "Not judged: 2 jobs that..." unless the count is 0.
static void note_unjudged(Arena *arena, Comparison *comparison, size_t count, const char *which)
{
    units_add_note(arena, &comparison->notes, "Not judged: ", count, "job", which);
}

static void note_scope(Arena *arena, Comparison *comparison)
{
    const size_t *uses = comparison->scope.uses;
    note_unjudged(arena, comparison, uses[PAIR_IGNORED], " that --ignore names.");
    note_unjudged(arena, comparison, uses[PAIR_CACHED], " that came from a cache.");
    note_unjudged(arena, comparison, uses[PAIR_TOO_SHORT],
                  " of under a second, which sampling sees only in part.");
    note_unjudged(arena, comparison, uses[PAIR_UNRECORDED],
                  " of a kind that the other side did not record, such as generators. Record both "
                  "with this version's `" PROGRAM_NAME " run`.");
    note_unjudged(arena, comparison, uses[PAIR_AMBIGUOUS],
                  " with more rows on one side than on the other. Five columns cannot tell a "
                  "rebuild from another file of that name, so start each side with an empty log.");
    note_unjudged(arena, comparison, comparison->unsure_memory_count,
                  " whose memory grew only in samples, by no more than chance can explain.");
    Words globs = comparison->scope.unused_globs;
    for (size_t i = 0; i < globs.count; i++) {
        words_format(arena, &comparison->notes, "No job matches --ignore %s", globs.items[i]);
    }
}

// Medians of a build that has been growing lie halfway up the slope.
static void note_creep(Arena *arena, Comparison *comparison, const Build *const builds[SIDE_COUNT])
{
    const Run *first = builds[OLD]->runs;
    const Run *last = build_latest(builds[NEW]);
    while (first < build_latest(builds[OLD]) &&
           !(run_measures_project(first) && first->job_count)) {
        first++;
    }
    double growth = (double)last->jobs_cpu_us / (double)figure_max(first->jobs_cpu_us, 1) - 1;
    double limit = comparison->options.cpu_limit;
    if (comparison->options.scope.rows[OLD] == ROWS_OF_ALL_RUNS &&
        first < build_latest(builds[OLD]) && first->jobs_cpu_us > 0 && run_measures_project(last) &&
        growth > (limit >= 0 ? limit : LEAST_CHANGE)) {
        const char *name = *first->label ? first->label : first->id;
        words_format(arena, &comparison->notes,
                     "CPU time has grown by %.0f%% since the first full build. "
                     "`--old-run %s` holds the gate to that one.",
                     100 * growth, shell_quote(arena, name));
    }
}

static void add_notes(Arena *arena, Comparison *comparison, const Build *const builds[SIDE_COUNT])
{
    Words *notes = &comparison->notes;
    if (!comparison->matched_count) {
        words_append(arena, notes, "The two builds have no job in common.");
    }
    note_creep(arena, comparison, builds);
    note_scope(arena, comparison);
    if (comparison->user_only) {
        words_append(arena, notes,
                     "A side has no system time, so this compares user time, which is noisier.");
    }
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        // Of earlier runs, only some rows count.
        Words own =
            comparison->options.scope.rows[side] == ROWS_OF_LAST_RUN && builds[side]->run_count > 1
                ? (Words){0}
                : notes_make(arena, builds[side], NOTES_FOR_DIFF);
        for (size_t i = 0; i < own.count; i++) {
            words_format(arena, notes, "%s: %s", side == OLD ? "Old" : "New", own.items[i]);
        }
    }
}

void doubts_add(Arena *arena, Comparison *comparison, const Build *const builds[SIDE_COUNT])
{
    if (comparison->sides[NEW].run_count <= 1 && build_latest(builds[NEW])->state == RUN_GOING) {
        *comparison = (Comparison){
            .options = comparison->options, .machine = {.shift = 1}, .still_going = true};
        comparison->no_verdict = arena_join(arena, "No verdict: the build in ",
                                            comparison->options.names[NEW], " is still going.");
        return;
    }
    add_notes(arena, comparison, builds);
    const char *obstacle = find_obstacle(arena, comparison, builds);
    if (!obstacle) {
        const char *doubt =
            comparison_fails(comparison) ? NULL : find_doubtful_total(arena, comparison);
        comparison->no_verdict = doubt ? arena_join(arena, "No verdict: ", doubt, "") : NULL;
        return;
    }
    comparison->cpu = (Verdict){.total_changed = comparison->cpu.total_changed};
    comparison->memory = (Verdict){.total_changed = comparison->memory.total_changed};
    comparison->input = (Verdict){.total_changed = comparison->input.total_changed};
    // --max-memory needs no baseline.
    if (comparison_count(comparison, CHANGE_TOO_LARGE)) {
        words_format(arena, &comparison->notes, "No verdict on growth: %s", obstacle);
    } else {
        comparison->no_verdict = arena_join(arena, "No verdict: ", obstacle, "");
    }
}
