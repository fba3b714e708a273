// Asking the simulation for the critical path and for predictions, and judging the recording.
#include "profiler/analysis/graph/forecast.h"

#include "base/format.h"
#include "profiler/analysis/graph/adviser.h"
#include "profiler/support/units.h"

enum {
    // Each figure costs a replay of the whole build, so few are made for more slots than these.
    MOST_PREDICTED_SLOTS = 128,
    MOST_SEARCHED_SLOTS = 1024,
    MOST_PREDICTIONS = 10,
    // Of the work in the graph, and of the time of all cores.
    UNSEEN_PERCENT = 20,
    OTHER_WORK_PERCENT = 25,
};

static bool most_jobs_tell_of_waits(const Build *build)
{
    size_t silent_left = (build->job_count + 1) / 2;
    for (size_t i = 0; silent_left && i < build->job_count; i++) {
        const JobFacts *facts = build->jobs[i].facts;
        silent_left -= !(*facts->ancestors || *facts->inputs || *facts->outputs) ||
                       !job_is_timed(&build->jobs[i]);
    }
    return silent_left;
}

static bool has_graph_rows(const Build *build)
{
    for (size_t i = 0; i < build->side_row_count; i++) {
        if (build->side_rows[i].row.context->kind == ROW_GRAPH) {
            return true;
        }
    }
    return false;
}

static const char *find_lack(Arena *arena, const Analysis *analysis)
{
    const Build *build = analysis->build;
    if (!most_jobs_tell_of_waits(build) &&
        !(analysis->timeline.event_count && has_graph_rows(build))) {
        if (build->job_count && strcmp(build->jobs->context->watch, WATCH_NINJA) == 0) {
            return "No critical path, prediction or advice: those need build.ninja, which is not "
                   "beside this log.";
        }
        return "No critical path, prediction or advice: this log does not say what each job waited "
               "for. `procstat-build run` records that.";
    }
    if (build->run_count > 1 || build_hosts(arena, build).count > 1) {
        return "No critical path, prediction or advice: they need one run on one host.";
    }
    return NULL;
}

// Within a task, each job waited for the one that ended last before it started.
static void find_path(Arena *arena, Forecast *forecast, const Build *build, Simulator *simulator)
{
    const Graph *graph = simulator->graph;
    forecast->path_us = simulate(simulator, (Scenario){.slots = UNLIMITED_SLOTS});
    bool *critical = arena_array(arena, build->job_count, sizeof *critical);
    size_t *jobs = arena_array(arena, build->job_count, sizeof *jobs);
    int64_t *parts_us = arena_array(arena, build->job_count, sizeof *parts_us);
    size_t first = build->job_count;
    int64_t next_us = forecast->path_us;
    for (uint32_t node = simulator->last; node != NO_INDEX;
         node = simulation_predecessor(simulator, node)) {
        int64_t overlap_us = simulator->times[node].end_us - next_us;
        next_us = simulator->times[node].start_us;
        int64_t limit_us = INT64_MAX;
        for (uint32_t index = graph_last_job(graph, node); index != NO_INDEX;
             index = graph->tree.earlier_job[index]) {
            const Job *job = &build->jobs[index];
            if (job_end_us(job) <= limit_us) {
                limit_us = job->start_us;
                critical[index] = true;
                jobs[--first] = index;
                parts_us[first] = figure_max(job->wall_us - overlap_us, 0);
                overlap_us = figure_max(overlap_us - job->wall_us, 0);
            }
        }
    }
    forecast->path = jobs + first;
    forecast->path_parts_us = parts_us + first;
    forecast->path_count = build->job_count - first;
    forecast->critical = critical;
}

// The answer lies between the work divided by the critical path, and the most that ran at once with
// no limit. The simulator must hold that replay.
static size_t find_useful_slots(Simulator *simulator, int64_t path_us)
{
    const Graph *graph = simulator->graph;
    int64_t enough_us = figure_add(path_us, path_us / 100 + 1);
    int64_t most_us = 0; // Under one limit.
    for (uint32_t i = 0, limit = NO_INDEX; i < graph->node_count; i++) {
        uint32_t slots = graph->nodes[i].slots;
        limit = limit == NO_INDEX && slots != NO_INDEX && graph->limits.items[slots].follows_j
                    ? slots
                    : limit;
        most_us = slots == limit && limit != NO_INDEX ? figure_add(most_us, graph->nodes[i].work_us)
                                                      : most_us;
    }
    size_t too_few = (size_t)(figure_max(most_us - 1, 0) / enough_us);
    size_t enough = simulator->most_at_once > too_few ? simulator->most_at_once : too_few + 1;
    while (enough - too_few > 1 && too_few < MOST_SEARCHED_SLOTS) {
        size_t middle = too_few + (enough - too_few) / 2;
        middle = middle > too_few * 2 + 1 ? too_few * 2 + 1 : middle;
        bool suffices = simulate(simulator, (Scenario){.slots = middle}) <= enough_us;
        *(suffices ? &enough : &too_few) = middle;
    }
    return enough;
}

// The powers of two until one has passed the useful -j, with that and the recorded -j among them.
static ForecastOptions choose_slots(Arena *arena, const Forecast *forecast)
{
    size_t *slots = arena_array(arena, MOST_PREDICTIONS, sizeof *slots);
    size_t count = 0;
    size_t marks[] = {forecast->recorded_slots, forecast->useful_slots};
    for (size_t last = 0, power = 1; last <= marks[1] || last < marks[0];) {
        size_t next = power > MOST_PREDICTED_SLOTS ? SIZE_MAX : power;
        for (size_t i = 0; i < 2; i++) {
            next = marks[i] > last && marks[i] < next ? marks[i] : next;
        }
        if (next == SIZE_MAX) {
            break;
        }
        power *= next == power ? 2 : 1;
        slots[count++] = last = next;
    }
    return (ForecastOptions){slots, count};
}

// With `most_at_once` slots, nothing waits for one.
static void predict(Arena *arena, Forecast *forecast, Simulator *simulator, ForecastOptions options,
                    size_t most_at_once)
{
    forecast->predictions_were_asked_for = options.slot_count;
    if (!options.slot_count) {
        options = choose_slots(arena, forecast);
    }
    Prediction *predictions = arena_array(arena, options.slot_count, sizeof *predictions);
    for (size_t i = 0; i < options.slot_count; i++) {
        size_t slots = options.slots[i];
        predictions[i] = (Prediction){slots, slots >= most_at_once
                                                 ? forecast->path_us
                                                 : simulate(simulator, (Scenario){.slots = slots})};
    }
    forecast->predictions = predictions;
    forecast->prediction_count = options.slot_count;
}

static bool is_over(int64_t part, int percent, double whole)
{
    return (double)part * 100 > whole * percent;
}

static Words find_doubts(Arena *arena, const Analysis *analysis, const Graph *graph)
{
    const Run *run = analysis->build->runs;
    Words doubts = {0};
    if (!graph->is_declared) {
        words_append(arena, &doubts,
                     arena_join(arena, graph->problem ? graph->problem : "",
                                graph->problem ? " " : "",
                                run->state == RUN_UNWATCHED
                                    ? "The critical path is an estimate, from what the wrappers "
                                      "saw. `procstat-build run` sees every command, and reads the "
                                      "graphs of Ninja and Cargo."
                                    : "The critical path is an estimate, and may be longer: it has "
                                      "only the waits that this recording shows."));
    }
    if (run->failed || run_is_unfinished(run)) {
        words_append(arena, &doubts,
                     "The build failed or is unfinished, so the predictions cover only what ran.");
    }
    if (build_count(analysis->build, JOBS_HELD)) {
        words_append(
            arena, &doubts,
            "The predictions leave out the memory budget, and the time that jobs waited for it.");
    }
    if (!graph->is_declared && graph->slots == 1 && analysis->jobs.count > 1) {
        words_append(arena, &doubts,
                     "The predictions are rough: with one job at a time, the recording cannot show "
                     "every wait. Record with -j2 or more.");
    }
    if (is_over(graph->unseen_us, UNSEEN_PERCENT, (double)graph->work_us)) {
        words_format(
            arena, &doubts,
            "The predictions are rough: %s of the build's work was between the recorded jobs.",
            units_share(arena, graph->unseen_us, graph->work_us));
    }
    if (run->cores > 0 && run->elapsed_us > 0 && run->cpu_us >= 0 &&
        is_over(run->machine_cpu_us - run->cpu_us, OTHER_WORK_PERCENT,
                (double)run->cores * (double)run->elapsed_us)) {
        words_append(
            arena, &doubts,
            "The predictions are rough: the machine was busy with other work, which slowed "
            "the jobs.");
    } else if (run->cores > 0 &&
               (int64_t)analysis->timeline.parallelism > run->cores + run->cores / 4) {
        words_append(
            arena, &doubts,
            "The predictions are rough: more jobs ran at once than there were cores, which "
            "slowed each one.");
    }
    return doubts;
}

Forecast forecast_make(Arena *arena, const Analysis *analysis, ForecastOptions options)
{
    Forecast forecast = {.lack = find_lack(arena, analysis)};
    if (forecast.lack) {
        return forecast;
    }
    Arena scratch = memory_arena();
    Graph graph = graph_make(&scratch, analysis->build, &analysis->timeline);
    if (!graph.is_declared && !most_jobs_tell_of_waits(analysis->build)) {
        forecast.lack = arena_join(arena, "No critical path, prediction or advice. ",
                                   graph.problem ? graph.problem : "Most jobs have no waits.", "");
    } else if (graph.node_count) {
        forecast.is_declared = graph.is_declared;
        forecast.is_bound = !graph.is_declared && analysis->build->runs[0].state != RUN_UNWATCHED;
        Simulator simulator = simulator_make(&scratch, &graph);
        find_path(arena, &forecast, analysis->build, &simulator);
        size_t most_at_once = simulator.most_at_once;
        forecast.recorded_slots = graph.slots;
        forecast.useful_slots = find_useful_slots(&simulator, forecast.path_us);
        predict(arena, &forecast, &simulator, options, most_at_once);
        forecast.doubts = find_doubts(arena, analysis, &graph);
        advice_make(arena, analysis, &forecast, &simulator);
    } else {
        forecast.lack = "No critical path, prediction or advice: no compiler or generator ran.";
    }
    arena_free(&scratch);
    return forecast;
}
