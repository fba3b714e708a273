// Matching a run's jobs with an earlier run's, and replaying the rest of that.
#include "profiler/analysis/progress/plan.h"

#include "profiler/support/files.h"
#include "profiler/support/memory.h"
#include "toolchain/ancestors.h"

#include <stdlib.h>

enum {
    // An estimate is good to about a tenth, so that much of the work may be in doubt.
    DOUBT_SHARE = 10,
    // The machine's pace is taken from the jobs that are done, as if this share of all the work had
    // been done first at the earlier pace.
    STEADYING_SHARE = 20,
};

void plan_make(Plan *plan, const Build *build, const Run *run)
{
    *plan = (Plan){.history = build,
                   .by_key = same_job_sort(build),
                   .start_us = run->start_us,
                   .arena = memory_arena()};
    const Run *earlier = NULL;
    for (const Run *other = build->runs; other < run; other++) {
        bool shares_goals = runs_may_share_goals(other, run);
        if (run_is_full(other) && !other->counts[JOBS_FROM_NINJA] &&
            (shares_goals || !plan->shares_goals)) {
            earlier = other;
            plan->shares_goals = shares_goals;
        }
    }
    if (!earlier) {
        return;
    }
    Arena *arena = &plan->arena;
    Build alone = build_of_run(build, earlier);
    Timeline timeline = timeline_make(&alone);
    Graph *graph = arena_array(arena, 1, sizeof *graph);
    if (timeline.event_count) {
        *graph = graph_make(arena, &alone, &timeline);
    }
    plan->first_start_us = timeline.start_us;
    plan->span_us = timeline.span_us;
    timeline_free(&timeline);
    if (!graph->node_count) {
        return;
    }
    plan->earlier = earlier;
    plan->jobs = arena_array(arena, earlier->job_count, sizeof *plan->jobs);
    plan->cut_us = arena_array(arena, graph->node_count, sizeof(int64_t));
    plan->node_work_us = arena_array(arena, graph->node_count, sizeof(int64_t));
    plan->simulator = simulator_make(arena, graph);
    plan->replayed_us = simulate(&plan->simulator, (Scenario){.slots = graph->slots});
    for (size_t i = 0; i < earlier->job_count; i++) {
        uint32_t node = graph_node_of_job(graph, i);
        if (node != NO_INDEX) {
            plan->node_work_us[node] += earlier->jobs[i].wall_us;
            plan->work_us = figure_add(plan->work_us, earlier->jobs[i].wall_us);
        }
    }
}

void plan_free(Plan *plan)
{
    free(plan->by_key);
    arena_free(&plan->arena);
}

// ---- Matching ----

static SameJob find_records(const Plan *plan, const Job *job)
{
    return same_job_find((SameJob){plan->by_key, plan->history->job_count}, job);
}

const Job *plan_last_record(const Plan *plan, const Run *run, const Job *job,
                            const PlannedJob *planned)
{
    for (SameJob records = find_records(plan, job); records.count--;) {
        const Job *record = &plan->history->jobs[records.rows[records.count].index];
        if (record->context->run < run) {
            return record;
        }
    }
    return planned ? &plan->earlier->jobs[planned - plan->jobs] : NULL;
}

static PlannedJob *take_if_free(Plan *plan, const Job *record)
{
    PlannedJob *planned = &plan->jobs[record - plan->earlier->jobs];
    if (planned->is_taken) {
        return NULL;
    }
    planned->is_taken = true;
    return planned;
}

PlannedJob *plan_take(Plan *plan, const Job *job)
{
    if (!plan->earlier) {
        return NULL;
    }
    PlannedJob *planned = NULL;
    SameJob records = find_records(plan, job);
    for (size_t i = 0; !planned && i < records.count; i++) {
        const Job *record = &plan->history->jobs[records.rows[i].index];
        planned = record->context->run == plan->earlier ? take_if_free(plan, record) : NULL;
    }
    // Until a generator has ended, only its program is known.
    bool is_running = job->context->kind == ROW_RUNNING;
    for (size_t i = 0; is_running && !planned && i < plan->earlier->job_count; i++) {
        const Job *record = &plan->earlier->jobs[i];
        planned =
            strcmp(record->context->tool, job->output) == 0 ? take_if_free(plan, record) : NULL;
    }
    return planned;
}

static bool source_was_edited(const Job *record)
{
    return *job_source(record) &&
           file_modified_us(record->context->directory, job_source(record)) > record->start_us;
}

void plan_note_done(Plan *plan, PlannedJob *planned, const Job *job)
{
    Slice ancestors = slice_of(job->facts->ancestors);
    for (Ancestor ancestor = {0}; ancestors_next(&ancestors, &ancestor);) {
        plan->slots = figure_max(plan->slots, ancestor.slots);
    }
    int64_t wall_us = figure_max(job->wall_us, 0);
    if (!planned) {
        plan->unplanned_us = figure_add(plan->unplanned_us, wall_us);
        return;
    }
    *planned = (PlannedJob){.is_taken = true, .is_done = true};
    plan->done_count++;
    const Job *record = &plan->earlier->jobs[planned - plan->jobs];
    if (graph_node_of_job(plan->simulator.graph, (size_t)(planned - plan->jobs)) == NO_INDEX) {
        return;
    }
    plan->done_now_us = figure_add(plan->done_now_us, wall_us);
    plan->done_then_us = figure_add(plan->done_then_us, record->wall_us);
    if (!plan->all_are_due && record->context->kind == ROW_COMPILE && !source_was_edited(record)) {
        plan->unedited_count++;
    }
}

size_t plan_count_left(const Plan *plan)
{
    return plan->earlier->job_count - plan->done_count;
}

// ---- Whether the rest will run ----

// The log does not name every generator's output, and most links follow from their compiles.
static bool can_be_checked(const Job *record)
{
    return *record->output && record->context->kind != ROW_OTHER && job_is_timed(record);
}

// Each output is missing, as after `make clean`, or its source has been edited.
static bool files_show_that_all_are_due(Plan *plan)
{
    int64_t due_us = 0;
    int64_t doubt_us = 0;
    for (size_t i = 0; i < plan->earlier->job_count; i++) {
        const Job *record = &plan->earlier->jobs[i];
        PlannedJob *planned = &plan->jobs[i];
        if (!can_be_checked(record)) {
            continue;
        }
        // Once a job has begun, its files no longer show why.
        if (planned->is_taken && !plan->shares_goals) {
            continue;
        }
        if (!planned->is_taken && !planned->is_due) {
            int64_t made_us = file_modified_us(record->context->directory, record->output);
            planned->is_due =
                made_us == OS_UNKNOWN || made_us >= plan->start_us || source_was_edited(record);
        }
        int64_t *sum_us = planned->is_taken || planned->is_due ? &due_us : &doubt_us;
        *sum_us = figure_add(*sum_us, record->wall_us);
        if (doubt_us > plan->work_us / DOUBT_SHARE) {
            return false;
        }
    }
    return plan->shares_goals ? due_us > plan->work_us / 2 : due_us > doubt_us;
}

// As under `make -B`, or after a change of flags: jobs run in the earlier order with none left out,
// although their own sources are as they were.
static bool order_shows_that_all_are_due(const Plan *plan)
{
    const Run *earlier = plan->earlier;
    int64_t reached_us = 0;
    int64_t begun_us = 0;
    bool has_compiles = false;
    for (size_t i = 0; i < earlier->job_count; i++) {
        has_compiles |= earlier->jobs[i].context->kind == ROW_COMPILE;
        if (plan->jobs[i].is_taken) {
            reached_us = figure_max(reached_us, earlier->jobs[i].start_us);
            begun_us = figure_add(begun_us, earlier->jobs[i].wall_us);
        }
    }
    int64_t passed_over_us = 0;
    for (size_t i = 0; i < earlier->job_count; i++) {
        const Job *record = &earlier->jobs[i];
        if (!plan->jobs[i].is_taken && job_end_us(record) < reached_us) {
            passed_over_us = figure_add(passed_over_us, record->wall_us);
        }
    }
    bool has_evidence = has_compiles ? plan->unedited_count >= 2 : plan->done_then_us > 0;
    return has_evidence && begun_us > plan->work_us / DOUBT_SHARE &&
           passed_over_us <= begun_us / DOUBT_SHARE;
}

// ---- The replay ----

// `pace` is how many times as long jobs take now.
static void cut_what_is_done(Plan *plan, double pace, int64_t now_us)
{
    const Graph *graph = plan->simulator.graph;
    int64_t *cut_us = memset(plan->cut_us, 0, graph->node_count * sizeof(int64_t));
    for (size_t i = 0; i < plan->earlier->job_count; i++) {
        const PlannedJob *planned = &plan->jobs[i];
        uint32_t node = graph_node_of_job(graph, i);
        if (node == NO_INDEX || (!planned->is_done && !planned->running_since_us)) {
            continue;
        }
        double done_us = (double)plan->earlier->jobs[i].wall_us;
        double age_us = (double)figure_max(now_us - planned->running_since_us, 0) / pace;
        done_us = planned->is_done || age_us > done_us ? done_us : age_us;
        // A node also has the time between its jobs.
        cut_us[node] += 1 + (int64_t)(done_us * (double)graph->nodes[node].work_us /
                                      (double)figure_max(plan->node_work_us[node], 1));
    }
    // Work that has no row is done once something after it has begun.
    for (uint32_t node = graph->node_count; node--;) {
        uint32_t end = plan->node_work_us[node] ? 0 : graph->nodes[node + 1].first_edge;
        for (uint32_t i = graph->nodes[node].first_edge; i < end; i++) {
            cut_us[node] =
                cut_us[graph->edges[i].to] ? graph->nodes[node].work_us + 1 : cut_us[node];
        }
    }
}

int64_t plan_time_left_us(Plan *plan, int64_t now_us)
{
    const Run *earlier = plan->earlier;
    if (!earlier || plan->work_us <= 0 || plan->unplanned_us > plan->work_us / DOUBT_SHARE) {
        return OS_UNKNOWN;
    }
    plan->all_are_due = plan->all_are_due || files_show_that_all_are_due(plan);
    // With other goals, a missing output may be one that is not wanted.
    if (plan->all_are_due ? !plan->shares_goals : !order_shows_that_all_are_due(plan)) {
        return OS_UNKNOWN;
    }
    double steadying_us = (double)plan->work_us / (double)STEADYING_SHARE;
    double pace =
        ((double)plan->done_now_us + steadying_us) / ((double)plan->done_then_us + steadying_us);
    cut_what_is_done(plan, pace, now_us);
    size_t slots = plan->slots > 0 && plan->slots < INT32_MAX ? (size_t)plan->slots
                                                              : plan->simulator.graph->slots;
    double left_us =
        (double)simulate(&plan->simulator, (Scenario){.slots = slots, .cut_us = plan->cut_us});
    // What the replay leaves out, such as waiting for memory, is taken to be spread evenly.
    left_us *= (double)plan->span_us / (double)figure_max(plan->replayed_us, 1);
    int64_t before_us = plan->first_start_us - earlier->start_us;
    int64_t after_us = earlier->end_us - plan->first_start_us - plan->span_us;
    if (!plan->done_now_us) {
        left_us += (double)figure_max(before_us - (now_us - plan->start_us), 0);
    }
    left_us = pace * (left_us + (double)figure_max(after_us, 0));
    return left_us < (double)INT64_MAX / 2 ? (int64_t)left_us : OS_UNKNOWN;
}
