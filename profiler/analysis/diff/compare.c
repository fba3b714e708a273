// Measuring each pair of jobs, and judging the whole.
#include "profiler/analysis/diff/compare.h"

#include "profiler/analysis/diff/doubts.h"

// No smaller change in CPU time is listed, unless it is over the limit.
static const double LEAST_CHANGE = 0.10;

static const JobTotals NO_JOBS = {0, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN};

typedef struct {
    Comparison *result;
    Scope scope;
    NoiseSample sample;
    double least_change;
    JobThresholds change_towards[SIDE_COUNT];
    JobThresholds over_limit;
    Ranking rankings[CHANGE_COUNT]; // Of pairs.
    size_t counts[CHANGE_COUNT];
    // Of the jobs that only this side has.
    bool judges_own_jobs[SIDE_COUNT];
    int64_t own_cpu_us[SIDE_COUNT];
    size_t own_failures[SIDE_COUNT];
    size_t own_successes[SIDE_COUNT];
} Comparer;

// ---- Preparing ----

// Pairs are in the order of a hash, so the first are a fair sample.
static void measure_noise(Comparer *comparer)
{
    const Scope *scope = &comparer->scope;
    NoiseSample *sample = &comparer->sample;
    sample->coarse_clock = scope->coarse_clock;
    bool wanted = true;
    for (size_t i = 0; wanted && i < scope->matching.pair_count; i++) {
        JobCost costs[SIDE_COUNT];
        scope_measure(scope, i, costs);
        wanted = scope->standings[i] != PAIR_COMPARED || noise_observe(sample, costs);
    }
    Noise noise = comparer->result->noise = noise_estimate(sample);
    double limit = comparer->result->options.cpu_limit;
    comparer->least_change = limit >= 0 && limit < LEAST_CHANGE ? limit : LEAST_CHANGE;
    comparer->over_limit = noise_job_thresholds(sample, noise, NEW, limit);
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        comparer->change_towards[side] =
            noise_job_thresholds(sample, noise, side, comparer->least_change);
    }
}

// A job that a side did not rebuild is neither a saving nor a growth. A new side that only lacks
// jobs may have left any number of them alone.
static void choose_own_jobs(Comparer *comparer)
{
    const ScopeCounts *counts = &comparer->scope.counts;
    comparer->judges_own_jobs[OLD] =
        !scope_is_partial(counts, NEW) && counts->jobs.sides[NEW] > counts->jobs.both;
    comparer->judges_own_jobs[NEW] = !scope_is_partial(counts, OLD);
}

// ---- One pair ----

static void record_change(Comparer *comparer, Change change, int64_t size, size_t pair)
{
    comparer->counts[change]++;
    ranking_offer(&comparer->rankings[change], figure_max(size, 0), pair);
}

// A lower bound can show growth, but is neither a baseline nor an improvement.
static void list_change(Comparer *comparer, size_t pair, const JobCost costs[SIDE_COUNT], Side to)
{
    JobCost low = costs[side_other(to)];
    JobCost high = costs[to];
    if (!low.cut_short && noise_job_cpu_rose(comparer->change_towards[to], low, high)) {
        record_change(comparer, to == NEW ? CHANGE_SLOWER : CHANGE_FASTER, high.cpu_us - low.cpu_us,
                      pair);
    }
    if (!low.cut_short && noise_memory_rose(low, high, 0)) {
        record_change(comparer, to == NEW ? CHANGE_LARGER : CHANGE_SMALLER,
                      high.memory_kib - low.memory_kib, pair);
    }
}

static void judge_job(const Comparer *comparer, JobCost before, JobCost after)
{
    Comparison *result = comparer->result;
    const CompareOptions *options = &result->options;
    if (before.cut_short || options->gate == GATE_TOTAL) {
        return;
    }
    if (options->cpu_limit >= 0) {
        result->cpu.jobs_over_limit += noise_job_cpu_rose(comparer->over_limit, before, after);
    }
    if (options->memory_limit >= 0) {
        result->memory.jobs_over_limit += noise_memory_rose(before, after, options->memory_limit);
        result->unsure_memory_count += noise_memory_is_unsure(before, after, options->memory_limit);
    }
}

static void add_job(JobTotals *totals, JobCost cost)
{
    totals->job_count++;
    totals->cpu_us = figure_add(totals->cpu_us, cost.cpu_us);
    totals->memory_kib = figure_max(totals->memory_kib, cost.memory_kib);
    totals->peak_kib = figure_max(totals->peak_kib, cost.peak_kib);
}

static void note_outcome(Comparer *comparer, Pair pair, Side side, const JobCost costs[SIDE_COUNT])
{
    Side other = side_other(side);
    bool is_own = !pair_has(pair, other);
    JobCost cost = costs[side];
    if (cost.killed || (cost.cut_short && !is_own && !costs[other].cut_short)) {
        comparer->result->sides[side].failed_count++;
    } else if (is_own) {
        comparer->own_failures[side] += cost.cut_short;
        comparer->own_successes[side] += !cost.cut_short;
    }
}

static bool lacks_a_needed_figure(const CompareOptions *options, const JobCost costs[SIDE_COUNT])
{
    bool lacks_time = costs[NEW].cpu_us == OS_UNKNOWN;
    bool lacks_memory = costs[OLD].memory_kib == OS_UNKNOWN || costs[NEW].memory_kib == OS_UNKNOWN;
    return (lacks_time && lacks_memory) || (lacks_time && options->cpu_limit >= 0) ||
           (lacks_memory && options->memory_limit >= 0);
}

static void compare_matched(Comparer *comparer, size_t pair, JobCost costs[SIDE_COUNT])
{
    comparer->result->unmeasured_count += lacks_a_needed_figure(&comparer->result->options, costs);
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        add_job(&comparer->result->sides[side].judged, costs[side]);
        list_change(comparer, pair, costs, side);
    }
    judge_job(comparer, costs[OLD], costs[NEW]);
}

static void compare_own(Comparer *comparer, size_t pair, Side side, JobCost cost)
{
    record_change(comparer, side == NEW ? CHANGE_APPEARED : CHANGE_VANISHED, cost.cpu_us, pair);
    if (comparer->judges_own_jobs[side]) {
        add_job(&comparer->result->sides[side].judged, cost);
        comparer->own_cpu_us[side] = figure_add(comparer->own_cpu_us[side], cost.cpu_us);
    }
}

static void compare_pair(Comparer *comparer, size_t index)
{
    Comparison *result = comparer->result;
    Pair pair = comparer->scope.matching.pairs[index];
    Standing standing = comparer->scope.standings[index];
    bool is_matched = pair_has(pair, OLD) && pair_has(pair, NEW);
    JobCost costs[SIDE_COUNT];
    scope_measure(&comparer->scope, index, costs);
    // A time that only one side knows would pass for a change in the total.
    if (is_matched && (costs[OLD].cpu_us == OS_UNKNOWN || costs[NEW].cpu_us == OS_UNKNOWN)) {
        costs[OLD].cpu_us = costs[NEW].cpu_us = OS_UNKNOWN;
    }
    result->matched_count += is_matched;
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        if (pair_has(pair, side)) {
            add_job(&result->sides[side].all, costs[side]);
            note_outcome(comparer, pair, side, costs);
        }
    }
    int64_t most_kib = result->options.most_memory_kib;
    if (most_kib && costs[NEW].memory_kib > most_kib && standing != PAIR_IGNORED) {
        record_change(comparer, CHANGE_TOO_LARGE, costs[NEW].memory_kib, index);
    }
    if (standing == PAIR_COMPARED && is_matched) {
        compare_matched(comparer, index, costs);
    } else if (standing == PAIR_COMPARED) {
        Side side = pair_has(pair, OLD) ? OLD : NEW;
        compare_own(comparer, index, side, costs[side]);
    }
}

// ---- The whole ----

// A build may shrug off a failure, but one that then lacks the other side's jobs has stopped.
static void count_failures_that_stopped_a_build(const Comparer *comparer)
{
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        if (comparer->own_successes[side_other(side)]) {
            comparer->result->sides[side].failed_count += comparer->own_failures[side];
        }
    }
}

// Whether the whole of side `to` takes more CPU time than the other, beyond noise and the limit.
static bool total_cpu_rose(const Comparer *comparer, Side to, double limit)
{
    const Comparison *result = comparer->result;
    Side from = side_other(to);
    int64_t from_us = result->sides[from].judged.cpu_us;
    Threshold threshold =
        noise_threshold(&comparer->sample, result->noise.shift, result->noise.total, to, limit);
    // Added jobs are more work on any machine, so if they are enough by themselves, no noise is
    // taken off.
    double added_us = (double)comparer->own_cpu_us[to] - (double)comparer->own_cpu_us[from];
    if (added_us >
        (double)from_us * limit + (double)comparer->own_cpu_us[from] * result->noise.job) {
        threshold.noise = 0;
    }
    return noise_cpu_rose(threshold, from_us, result->sides[to].judged.cpu_us);
}

static bool total_memory_rose(const Comparison *result, Side to, double limit)
{
    JobTotals low = result->sides[side_other(to)].judged;
    JobTotals high = result->sides[to].judged;
    return noise_memory_rose((JobCost){.memory_kib = low.memory_kib, .peak_kib = low.peak_kib},
                             (JobCost){.memory_kib = high.memory_kib, .peak_kib = high.peak_kib},
                             limit);
}

static void judge_totals(const Comparer *comparer)
{
    Comparison *result = comparer->result;
    const CompareOptions *options = &result->options;
    for (Side to = OLD; to < SIDE_COUNT; to++) {
        result->cpu.total_changed |= total_cpu_rose(comparer, to, comparer->least_change);
        result->memory.total_changed |= total_memory_rose(result, to, 0);
    }
    if (options->gate != GATE_JOBS) {
        result->cpu.total_over_limit =
            options->cpu_limit >= 0 && total_cpu_rose(comparer, NEW, options->cpu_limit);
        result->memory.total_over_limit =
            options->memory_limit >= 0 && total_memory_rose(result, NEW, options->memory_limit);
    }
}

static ChangedJobs list_changes(Arena *arena, Comparer *comparer, Change change)
{
    const Matching *matching = &comparer->scope.matching;
    Ranking *ranking = &comparer->rankings[change];
    ranking_finish(ranking);
    ChangedJobs jobs = {arena_array(arena, ranking->count, sizeof(ChangedJob)), ranking->count,
                        comparer->counts[change] - ranking->count};
    for (size_t i = 0; i < ranking->count; i++) {
        size_t pair = ranking->items[i].index;
        const Job *job =
            matching_job(matching, matching->pairs[pair], change == CHANGE_VANISHED ? OLD : NEW);
        jobs.items[i].name = job_name_copy(arena, job);
        scope_measure(&comparer->scope, pair, jobs.items[i].costs);
    }
    return jobs;
}

static SideTotals start_side(const Build *build)
{
    SideTotals side = {.all = NO_JOBS, .judged = NO_JOBS};
    for (size_t i = 0; i < build->run_count; i++) {
        side.run_count += build->runs[i].job_count > 0;
    }
    return side;
}

Comparison comparison_make(Arena *arena, const Build *old_build, const Build *new_build,
                           CompareOptions options)
{
    Scope scope = scope_make(arena, old_build, new_build, options.scope);
    Comparison result = {
        .options = options,
        .user_only = scope.bases[OLD].user_only,
        .sides = {start_side(old_build), start_side(new_build)},
        .scope = scope.counts,
    };
    Comparer comparer = {.result = &result, .scope = scope};
    size_t pair_count = scope.matching.pair_count;
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        comparer.rankings[change] =
            ranking_start(arena, options.top < pair_count ? options.top : pair_count);
    }
    measure_noise(&comparer);
    choose_own_jobs(&comparer);
    for (size_t i = 0; i < pair_count; i++) {
        compare_pair(&comparer, i);
    }
    count_failures_that_stopped_a_build(&comparer);
    judge_totals(&comparer);
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        result.changes[change] = list_changes(arena, &comparer, change);
    }
    doubts_add(arena, &result, scope.matching.builds);
    buffer_free(&comparer.sample.pairs);
    matching_free(&scope.matching);
    return result;
}
