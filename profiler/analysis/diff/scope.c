// Finding how each side was recorded, and setting aside the pairs that would mislead.
#include "profiler/analysis/diff/scope.h"

#include "profiler/model/incremental.h"

enum {
    SHORTEST_SAMPLED_US = 1000000, // From here on, sampling is within 5%.
};

// How one side was recorded.
typedef struct {
    bool watched; // By `run`, which sees generators and every other tool.
    bool sampled;
    bool launched;
    bool from_windows;
    bool lacks_system_time;
    bool warm_cache;
} Recording;

typedef struct {
    Scope *scope;
    Recording sides[SIDE_COUNT];
    Words globs;
    bool *glob_was_used;
    Buffer scratch;
} Sorter;

static Recording describe(const Build *build)
{
    Recording recording = {.sampled = build_count(build, JOBS_SAMPLED_COMPILES),
                           .launched = build_count(build, JOBS_LAUNCHED),
                           .lacks_system_time = build_count(build, JOBS_FIVE_COLUMNS) ||
                                                build_count(build, JOBS_WITHOUT_CPU) +
                                                        build_count(build, JOBS_FROM_NINJA) ==
                                                    build->job_count};
    for (size_t i = 0; i < build->context_count; i++) {
        const JobContext *context = build->contexts[i];
        recording.watched |= *context->watch || context->run->state != RUN_UNWATCHED;
        recording.from_windows |= context->from_windows;
    }
    return recording;
}

void scope_measure(const Scope *scope, size_t pair, JobCost costs[SIDE_COUNT])
{
    const Matching *matching = &scope->matching;
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        SameJob same = matching_rows(matching, matching->pairs[pair], side);
        costs[side] = cost_of(&scope->bases[side], same);
    }
}

static bool may_be_cache_hit(const Job *job)
{
    return *job->context->launcher && job->context->kind != ROW_LINK;
}

// A cache may run the preprocessor to find its hit, and then one hit looks like a small compile.
// They show when most jobs take under a third of the other side's time.
static bool has_warm_cache(const Scope *scope, Side side)
{
    size_t compared = 0;
    size_t quick = 0;
    for (size_t i = 0; i < scope->matching.pair_count; i++) {
        Pair pair = scope->matching.pairs[i];
        if (pair_is_matched(pair) && may_be_cache_hit(matching_job(&scope->matching, pair, side))) {
            JobCost costs[SIDE_COUNT];
            scope_measure(scope, i, costs);
            compared++;
            quick +=
                costs[side].cpu_us >= 0 && costs[side].cpu_us < costs[side_other(side)].cpu_us / 3;
        }
    }
    return quick * 2 > compared;
}

static bool is_ignored(Sorter *sorter, const Job *job)
{
    bool ignored = false;
    for (size_t i = 0; job && i < sorter->globs.count; i++) {
        if (job_matches(job, slice_of(sorter->globs.items[i]), &sorter->scratch)) {
            ignored = sorter->glob_was_used[i] = true;
        }
    }
    return ignored;
}

// Counts the hits.
static bool has_cache_hit(const Sorter *sorter, size_t pair, const Job *const jobs[SIDE_COUNT])
{
    if (!sorter->sides[OLD].launched && !sorter->sides[NEW].launched) {
        return false;
    }
    JobCost costs[SIDE_COUNT];
    scope_measure(sorter->scope, pair, costs);
    bool hits[SIDE_COUNT];
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        hits[side] = jobs[side] && (costs[side].cache_hit || (sorter->sides[side].warm_cache &&
                                                              may_be_cache_hit(jobs[side])));
    }
    ScopeCounts *counts = &sorter->scope->counts;
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        Side other = side_other(side);
        counts->hits[side] += hits[side];
        counts->unlike[side] +=
            hits[side] && !hits[other] && costs[other].memory_kib > LARGEST_CACHE_HIT_KIB;
    }
    return hits[OLD] || hits[NEW];
}

static bool is_too_short(const Sorter *sorter, const Job *const jobs[SIDE_COUNT])
{
    bool sampled = false;
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        if (jobs[side] && jobs[side]->wall_us >= SHORTEST_SAMPLED_US) {
            return false;
        }
        sampled |= jobs[side] ? job_is_sampled(jobs[side]) : sorter->sides[side].sampled;
    }
    return sampled;
}

// A wrapper sees only the tools that it stands in front of, which are the compilers at least.
static bool is_unrecorded(const Sorter *sorter, const Job *const jobs[SIDE_COUNT])
{
    Side side = jobs[OLD] ? OLD : NEW;
    Side other = side_other(side);
    return !jobs[other] && sorter->sides[side].watched && !sorter->sides[other].watched &&
           jobs[side]->context->kind != ROW_COMPILE;
}

static bool is_ambiguous(const Scope *scope, Pair pair)
{
    if (!pair_is_matched(pair)) {
        return false;
    }
    size_t counts[SIDE_COUNT];
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        counts[side] =
            cost_count_namesakes(&scope->bases[side], matching_rows(&scope->matching, pair, side));
    }
    return counts[OLD] && counts[NEW] && counts[OLD] != counts[NEW];
}

static PairUse find_use(Sorter *sorter, size_t index)
{
    const Matching *matching = &sorter->scope->matching;
    Pair pair = matching->pairs[index];
    const Job *jobs[SIDE_COUNT];
    bool ignored = false;
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        jobs[side] = pair_has(pair, side) ? matching_job(matching, pair, side) : NULL;
        ignored |= is_ignored(sorter, jobs[side]);
    }
    return ignored                              ? PAIR_IGNORED
           : is_unrecorded(sorter, jobs)        ? PAIR_UNRECORDED
           : is_ambiguous(sorter->scope, pair)  ? PAIR_AMBIGUOUS
           : is_too_short(sorter, jobs)         ? PAIR_TOO_SHORT
           : has_cache_hit(sorter, index, jobs) ? PAIR_CACHED
                                                : PAIR_COMPARED;
}

static void add_to_overlap(Overlap *overlap, Pair pair)
{
    overlap->both += pair_is_matched(pair);
    overlap->sides[OLD] += pair_has(pair, OLD);
    overlap->sides[NEW] += pair_has(pair, NEW);
}

static void count_pair(Scope *scope, Pair pair, PairUse use)
{
    scope->counts.uses[use]++;
    if (use == PAIR_COMPARED || use == PAIR_CACHED) {
        add_to_overlap(&scope->counts.jobs, pair);
        const Job *job = matching_job(&scope->matching, pair, pair_has(pair, NEW) ? NEW : OLD);
        RowKind kind = job->context->kind;
        if (kind == ROW_COMPILE) {
            add_to_overlap(&scope->counts.compiles, pair);
        }
    }
}

// In the run that reused fewest.
static size_t count_reused(const Build *build)
{
    size_t count = SIZE_MAX;
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        count = run->job_count && run->reused_count < count ? run->reused_count : count;
    }
    return count;
}

static bool is_partial(const Scope *scope, Side side)
{
    const ScopeCounts *counts = &scope->counts;
    const Build *const *builds = scope->matching.builds;
    Side other = side_other(side);
    BuildSize part = {counts->jobs.both, counts->compiles.both, count_reused(builds[side])};
    BuildSize whole = {counts->jobs.sides[other], counts->compiles.sides[other],
                       count_reused(builds[other])};
    return (part.jobs && is_incremental_beside(part, whole)) ||
           (side == NEW && run_lacks_rows(build_latest(builds[NEW])));
}

static const Fingerprint *read_prints(Arena *arena, FileTable *table, const Build *build)
{
    Build all = build_with_earlier(build);
    return fingerprints_exist(build)
               ? fingerprints_read(arena, table, &all) + (build->jobs - all.jobs)
               : NULL;
}

void scope_free(Scope *scope)
{
    matching_free(&scope->matching);
    file_table_free(scope->table);
}

Scope scope_make(Arena *arena, const Build *old_build, const Build *new_build, ScopeOptions options)
{
    Scope scope = {.matching = matching_make(old_build, new_build),
                   .table = arena_array(arena, 1, sizeof(FileTable))};
    Sorter sorter = {.scope = &scope,
                     .sides = {describe(old_build), describe(new_build)},
                     .globs = options.ignored,
                     .glob_was_used = arena_array(arena, options.ignored.count, sizeof(bool))};
    bool user_only = sorter.sides[OLD].lacks_system_time || sorter.sides[NEW].lacks_system_time;
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        const Build *build = scope.matching.builds[side];
        scope.bases[side] = (CostBasis){build,
                                        cost_count_builds(build, scope.matching.rows[side]),
                                        options.rows[side],
                                        scope.table,
                                        read_prints(arena, scope.table, build),
                                        user_only};
        // Ticks also decide how time is split between user and system.
        scope.coarse_clock |= user_only || sorter.sides[side].from_windows;
    }
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        sorter.sides[side].warm_cache = sorter.sides[side].launched && has_warm_cache(&scope, side);
    }
    scope.uses = arena_array(arena, scope.matching.pair_count, sizeof *scope.uses);
    for (size_t i = 0; i < scope.matching.pair_count; i++) {
        PairUse use = find_use(&sorter, i);
        scope.uses[i] = (uint8_t)use;
        count_pair(&scope, scope.matching.pairs[i], use);
    }
    for (size_t i = 0; i < options.ignored.count; i++) {
        if (!sorter.glob_was_used[i]) {
            words_append(arena, &scope.counts.unused_globs, options.ignored.items[i]);
        }
    }
    scope.counts.partial[OLD] = is_partial(&scope, OLD);
    scope.counts.partial[NEW] = is_partial(&scope, NEW);
    buffer_free(&sorter.scratch);
    return scope;
}
