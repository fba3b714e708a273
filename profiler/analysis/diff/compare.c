// Measuring each pair of jobs, and judging the whole.
#include "profiler/analysis/diff/compare.h"

#include "profiler/analysis/diff/doubts.h"
#include "profiler/analysis/diff/growth.h"
#include "profiler/analysis/rebuilds/changes.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

enum {
    GROUP_SHARE = 5, // "Many jobs" is one in so many.
};

static const JobTotals NO_JOBS = {0, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, 0};

enum {
    IS_FASTER = OLD,
    IS_SLOWER = NEW,
    IS_OVER_LIMIT,
    QUESTION_COUNT,
};

typedef struct {
    Comparison *result;
    Scope scope;
    Question questions[QUESTION_COUNT];
    Projection projections[SIDE_COUNT]; // Of the judged jobs.
    JobCost largest; // The new side's peaks, with an unchanged job's as they were.
    double unjudged_us;
    Ranking rankings[CHANGE_COUNT]; // Of pairs.
    size_t counts[CHANGE_COUNT];
    ARRAY(ChangedJob) changed;
    // Of the jobs that only this side has.
    bool judges_own_jobs[SIDE_COUNT];
    size_t own_failures[SIDE_COUNT];
    size_t own_successes[SIDE_COUNT];
} Comparer;

// ---- Preparing ----

// False unless both sides have the pair, and it is compared.
static bool measure_matched(const Scope *scope, size_t index, JobCost costs[SIDE_COUNT])
{
    if (scope->uses[index] != PAIR_COMPARED || !pair_is_matched(scope->matching.pairs[index])) {
        return false;
    }
    scope_measure(scope, index, costs);
    return true;
}

static void prepare(Comparer *comparer)
{
    const Scope *scope = &comparer->scope;
    JobCost costs[SIDE_COUNT];
    size_t compared = 0;
    MachineSample sample = {.coarse_clock = scope->coarse_clock};
    for (size_t i = 0; i < scope->matching.pair_count; i++) {
        if (measure_matched(scope, i, costs)) {
            compared++;
            machine_observe(&sample, costs, work_of(costs[OLD], costs[NEW]) == WORK_UNCHANGED);
        }
    }
    const Machine machine = comparer->result->machine = machine_estimate(&sample);
    double limit = comparer->result->options.cpu_limit;
    double least_change = limit >= 0 && limit < LEAST_CHANGE ? limit : LEAST_CHANGE;
    Question *questions = comparer->questions;
    questions[IS_FASTER] = (Question){OLD, least_change, false};
    questions[IS_SLOWER] = (Question){NEW, least_change, false};
    questions[IS_OVER_LIMIT] = (Question){NEW, limit, false};
    size_t grown[QUESTION_COUNT] = {0};
    for (size_t i = 0; i < scope->matching.pair_count; i++) {
        if (measure_matched(scope, i, costs)) {
            for (size_t j = 0; j < QUESTION_COUNT; j++) {
                grown[j] += growth_as_one_of_many(&machine, questions[j], costs);
            }
        }
    }
    for (size_t j = 0; j < QUESTION_COUNT; j++) {
        questions[j].is_common = grown[j] > 1 && grown[j] * GROUP_SHARE >= compared;
    }
    // A job that a side did not rebuild is neither a saving nor a growth. A new side that only
    // lacks jobs may have left any number of them alone.
    const ScopeCounts *counts = &scope->counts;
    comparer->judges_own_jobs[OLD] =
        !counts->partial[NEW] && counts->jobs.sides[NEW] > counts->jobs.both;
    comparer->judges_own_jobs[NEW] = !counts->partial[OLD];
}

// ---- One pair ----

static void record_change(Comparer *comparer, Change change, int64_t size, size_t pair)
{
    comparer->counts[change]++;
    ranking_offer(&comparer->rankings[change], figure_max(size, 0), pair);
}

// With more input or memory as a second sign, a job is listed on less evidence than it fails on.
static void list_change(Comparer *comparer, size_t pair, const JobCost costs[SIDE_COUNT], Side to)
{
    JobCost low = costs[side_other(to)];
    JobCost high = costs[to];
    const Machine *machine = &comparer->result->machine;
    Question question = comparer->questions[to];
    if (growth_is_beyond_doubt(machine, question, costs) ||
        (work_of(low, high) == WORK_HEAVIER &&
         growth_of_time(machine, question, costs, machine->group_noise, machine->floor_us))) {
        record_change(comparer, to == NEW ? CHANGE_SLOWER : CHANGE_FASTER, high.cpu_us - low.cpu_us,
                      pair);
    }
    if (!low.cut_short && growth_of_memory(low, high, 0)) {
        record_change(comparer, to == NEW ? CHANGE_LARGER : CHANGE_SMALLER,
                      high.memory_kib - low.memory_kib, pair);
    }
}

static void judge_job(const Comparer *comparer, const JobCost costs[SIDE_COUNT], Work work)
{
    Comparison *result = comparer->result;
    const CompareOptions *options = &result->options;
    if (costs[OLD].cut_short || options->gate == GATE_TOTAL) {
        return;
    }
    if (options->cpu_limit >= 0) {
        result->cpu.jobs_over_limit +=
            growth_is_beyond_doubt(&result->machine, comparer->questions[IS_OVER_LIMIT], costs);
        double unseen = growth_unseen(&result->machine, work, options->cpu_limit);
        result->unseen_growth = unseen > result->unseen_growth ? unseen : result->unseen_growth;
    }
    if (options->memory_limit >= 0) {
        result->memory.jobs_over_limit +=
            growth_of_memory(costs[OLD], costs[NEW], options->memory_limit);
        result->unsure_memory_count +=
            growth_of_memory_is_unsure(costs[OLD], costs[NEW], options->memory_limit);
    }
}

static void add_job(JobTotals *totals, JobCost cost)
{
    totals->job_count++;
    totals->cpu_us = figure_add(totals->cpu_us, cost.cpu_us);
    totals->memory_kib = figure_max(totals->memory_kib, cost.memory_kib);
    totals->peak_kib = figure_max(totals->peak_kib, cost.peak_kib);
    RowKind kind = cost.job->context->kind;
    totals->unknown_inputs +=
        !cost.knows_input && (kind == ROW_COMPILE || kind == ROW_KIND_UNKNOWN);
    totals->input_bytes =
        totals->unknown_inputs
            ? OS_UNKNOWN
            : figure_add(totals->input_bytes, cost.knows_input ? cost.input_bytes : OS_UNKNOWN);
}

// Adds a job to what the verdict on the whole build rests on.
static void add_judged(Comparer *comparer, Side side, const JobCost costs[SIDE_COUNT], Work work)
{
    JobCost cost = costs[side];
    JobCost other = costs[side_other(side)];
    const Machine *machine = &comparer->result->machine;
    add_job(&comparer->result->sides[side].judged, cost);
    if (side == NEW) {
        JobCost counted = work == WORK_UNCHANGED ? other : cost;
        comparer->largest.memory_kib = figure_max(comparer->largest.memory_kib, counted.memory_kib);
        comparer->largest.peak_kib = figure_max(comparer->largest.peak_kib, counted.peak_kib);
    }
    Projection *projection = &comparer->projections[side];
    if (work == WORK_UNCHANGED) {
        projection->estimate_us += (double)figure_max(other.cpu_us, 0);
        projection->least_us += (double)figure_max(other.cpu_us, 0);
    } else if (cost.cpu_us != OS_UNKNOWN) {
        double noise = machine->total_noise / (work == WORK_HEAVIER ? 2 : 1);
        Projection own = growth_project(machine, costs, side, work, noise);
        projection->estimate_us += own.estimate_us;
        projection->least_us += own.least_us;
    }
}

// `before` has no job if only the new side has this one.
static void note_for_causes(Comparer *comparer, JobCost before, JobCost after)
{
    if (after.print && (before.print || !before.job)) {
        double after_us = (double)figure_max(after.cpu_us, 0) / comparer->result->machine.shift;
        double growth_us = after_us - (double)figure_max(before.cpu_us, 0);
        ARRAY_PUSH(&comparer->changed,
                   (ChangedJob){after.job, before.print, after.print,
                                (int64_t)(growth_us < 1e15 ? growth_us : 1e15)});
    }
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

// Lists of inputs that were made in different ways differ even for the same code.
static bool may_differ(const Fingerprint *before, const Fingerprint *after)
{
    return before && after && before->hash != after->hash &&
           (!((before->unseen ^ after->unseen) & UNSEEN_INPUTS) ||
            !slice_equals(before->command, after->command));
}

// A fingerprint also differs where one log lacks the job that made an input, or a file's content.
// So a matched job counts as changed only if the difference can be named.
static size_t count_changed(const Comparer *comparer)
{
    size_t count = 0;
    for (size_t i = 0; i < comparer->result->causes.count; i++) {
        count += comparer->result->causes.items[i].count;
    }
    for (size_t i = 0; i < comparer->changed.count; i++) {
        count -= !comparer->changed.items[i].before;
    }
    return count;
}

static void compare_matched(Comparer *comparer, size_t pair, const JobCost costs[SIDE_COUNT])
{
    Comparison *result = comparer->result;
    Work work = work_of(costs[OLD], costs[NEW]);
    add_judged(comparer, NEW, costs, work);
    add_judged(comparer, OLD, costs,
               work == WORK_UNCHANGED ? work : work_of(costs[NEW], costs[OLD]));
    if (work == WORK_UNCHANGED) {
        result->unchanged_count++;
        return;
    }
    if (may_differ(costs[OLD].print, costs[NEW].print)) {
        note_for_causes(comparer, costs[OLD], costs[NEW]);
    }
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        list_change(comparer, pair, costs, side);
    }
    judge_job(comparer, costs, work);
}

static void compare_own(Comparer *comparer, size_t pair, Side side, const JobCost costs[SIDE_COUNT])
{
    record_change(comparer, side == NEW ? CHANGE_APPEARED : CHANGE_VANISHED, costs[side].cpu_us,
                  pair);
    if (comparer->judges_own_jobs[side]) {
        add_judged(comparer, side, costs, WORK_HEAVIER);
        note_for_causes(comparer, costs[OLD], costs[NEW]);
    }
}

static void compare_pair(Comparer *comparer, size_t index)
{
    Comparison *result = comparer->result;
    Pair pair = comparer->scope.matching.pairs[index];
    PairUse use = comparer->scope.uses[index];
    bool is_matched = pair_is_matched(pair);
    JobCost costs[SIDE_COUNT];
    scope_measure(&comparer->scope, index, costs);
    if (is_matched && use != PAIR_IGNORED) {
        bool is_measured = !lacks_a_needed_figure(&result->options, costs) &&
                           (costs[OLD].cpu_us != OS_UNKNOWN || result->options.cpu_limit < 0);
        double old_us = (double)figure_max(costs[OLD].cpu_us, 0);
        result->unmeasured_count += use == PAIR_COMPARED && !is_measured;
        comparer->unjudged_us += use == PAIR_COMPARED && is_measured ? -old_us : old_us;
    }
    // A figure that only one side knows would pass for a change in the total.
    if (is_matched && (costs[OLD].cpu_us == OS_UNKNOWN || costs[NEW].cpu_us == OS_UNKNOWN)) {
        costs[OLD].cpu_us = costs[NEW].cpu_us = OS_UNKNOWN;
    }
    if (is_matched && costs[NEW].memory_kib == OS_UNKNOWN) {
        costs[OLD].memory_kib = costs[OLD].peak_kib = OS_UNKNOWN;
    }
    result->matched_count += is_matched;
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        if (pair_has(pair, side)) {
            add_job(&result->sides[side].all, costs[side]);
            note_outcome(comparer, pair, side, costs);
        }
    }
    int64_t most_kib = result->options.most_memory_kib;
    if (most_kib && costs[NEW].memory_kib > most_kib && use != PAIR_IGNORED) {
        record_change(comparer, CHANGE_TOO_LARGE, costs[NEW].memory_kib, index);
    }
    if (use == PAIR_COMPARED && is_matched) {
        compare_matched(comparer, index, costs);
    } else if (use == PAIR_COMPARED) {
        compare_own(comparer, index, pair_has(pair, OLD) ? OLD : NEW, costs);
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

static bool total_grew(const Comparer *comparer, Question question)
{
    const Comparison *result = comparer->result;
    return growth_exceeds(result->sides[side_other(question.to)].judged.cpu_us,
                          comparer->projections[question.to], question.share,
                          result->machine.floor_us);
}

static void judge_total_time(const Comparer *comparer)
{
    Comparison *result = comparer->result;
    double limit = result->options.cpu_limit;
    double old_us = (double)result->sides[OLD].judged.cpu_us;
    double new_us = comparer->projections[NEW].estimate_us;
    result->estimated_growth = old_us > 0 ? new_us / old_us - 1 : 0;
    result->cpu.total_changed = total_grew(comparer, comparer->questions[IS_FASTER]) ||
                                total_grew(comparer, comparer->questions[IS_SLOWER]);
    if (limit >= 0 && result->options.gate != GATE_JOBS) {
        result->cpu.total_over_limit = total_grew(comparer, comparer->questions[IS_OVER_LIMIT]);
        result->cpu.total_in_doubt =
            !result->cpu.total_over_limit &&
            growth_exceeds(result->sides[OLD].judged.cpu_us, (Projection){new_us, new_us}, limit,
                           result->machine.tick_us);
    }
}

static void judge_total_memory(const Comparer *comparer)
{
    Comparison *result = comparer->result;
    double limit = result->options.memory_limit;
    const JobTotals *old_side = &result->sides[OLD].judged;
    JobCost before = {.memory_kib = old_side->memory_kib, .peak_kib = old_side->peak_kib};
    result->memory.total_changed = growth_of_memory(before, comparer->largest, 0) ||
                                   growth_of_memory(comparer->largest, before, 0);
    if (limit >= 0 && result->options.gate != GATE_JOBS) {
        result->memory.total_over_limit = growth_of_memory(before, comparer->largest, limit);
        result->memory.total_in_doubt =
            growth_of_memory_is_unsure(before, comparer->largest, limit);
    }
}

static void judge_input(Comparison *result)
{
    int64_t before = result->sides[OLD].judged.input_bytes;
    int64_t after = result->sides[NEW].judged.input_bytes;
    double limit = result->options.input_limit;
    result->input.total_changed = before >= 0 && after >= 0 && llabs(after - before) > before / 100;
    result->input.total_over_limit =
        limit >= 0 && before >= 0 && (double)(after - before) > (double)before * limit;
}

static ListedJobs list_changes(Arena *arena, Comparer *comparer, Change change)
{
    const Matching *matching = &comparer->scope.matching;
    Ranking *ranking = &comparer->rankings[change];
    ranking_finish(ranking);
    ListedJobs jobs = {arena_array(arena, ranking->count, sizeof(ListedJob)), ranking->count,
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
    Comparer comparer = {.result = &result,
                         .scope = scope,
                         .largest = {.memory_kib = OS_UNKNOWN, .peak_kib = OS_UNKNOWN}};
    size_t pair_count = scope.matching.pair_count;
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        comparer.rankings[change] =
            ranking_start(arena, options.top < pair_count ? options.top : pair_count);
    }
    prepare(&comparer);
    for (size_t i = 0; i < pair_count; i++) {
        compare_pair(&comparer, i);
    }
    result.most_is_unjudged = comparer.unjudged_us > 0;
    count_failures_that_stopped_a_build(&comparer);
    judge_total_time(&comparer);
    judge_total_memory(&comparer);
    judge_input(&result);
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        result.changes[change] = list_changes(arena, &comparer, change);
    }
    result.causes =
        causes_of_changes(arena, scope.table, comparer.changed.items, comparer.changed.count);
    result.changed_count = count_changed(&comparer);
    doubts_add(arena, &result, scope.matching.builds);
    ARRAY_FREE(&comparer.changed);
    scope_free(&scope);
    return result;
}
