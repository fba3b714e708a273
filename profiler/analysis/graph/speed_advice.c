// Each kind of advice looks for its evidence, and simulates the build with that one change.
#include "profiler/analysis/graph/speed_advice.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/support/units.h"

enum {
    // Less than either is within the difference between two runs of one build.
    LEAST_SAVING_PERCENT = 3,
    LEAST_SAVING_US = 100000,
};

typedef struct {
    Arena *arena;
    Arena scratch;
    Evidence evidence;
    const Build *build;
    const Graph *graph;
    Simulator *simulator;
    int64_t span_us; // With no change.
    AdviceList list;
} Adviser;

// ---- Trying a change ----

static int64_t saving_us(Adviser *adviser, Scenario scenario)
{
    scenario.slots = scenario.slots ? scenario.slots : adviser->graph->slots;
    return adviser->span_us - simulate(adviser->simulator, scenario);
}

// The sentence is `change`, the saving, and `reason`.
static void offer(Adviser *adviser, int64_t saves_us, const char *change, const char *reason)
{
    if (saves_us < LEAST_SAVING_US || saves_us < adviser->span_us / 100 * LEAST_SAVING_PERCENT) {
        return;
    }
    Arena *arena = adviser->arena;
    Advice advice = {arena_format(arena, "%s would save about %s (%s)%s.", change,
                                  units_time(arena, saves_us),
                                  units_share(arena, saves_us, adviser->span_us), reason),
                     saves_us};
    AdviceList *list = &adviser->list;
    for (size_t i = 0; i < list->count; i++) {
        if (advice.saves_us > list->items[i].saves_us) {
            Advice displaced = list->items[i];
            list->items[i] = advice;
            advice = displaced;
        }
    }
    if (list->count < MOST_ADVICE) {
        list->items[list->count++] = advice;
    }
}

static int64_t *no_cuts(Adviser *adviser)
{
    return arena_array(&adviser->scratch, adviser->graph->node_count, sizeof(int64_t));
}

static bool compiles_a_source(const Job *job)
{
    return job->context->kind == ROW_COMPILE && *job_source(job);
}

// A person changes a source, and not its object file.
static const char *subject_of(Adviser *adviser, const Job *job)
{
    if (!compiles_a_source(job)) {
        return job_name_copy(adviser->arena, job);
    }
    Buffer scratch = {0};
    const char *name =
        arena_string(adviser->arena, job_path(job, slice_of(job_source(job)), &scratch));
    buffer_free(&scratch);
    return name;
}

static bool is_longer(const Build *build, size_t job, uint32_t other)
{
    return other == NO_INDEX || build->jobs[job].wall_us > build->jobs[other].wall_us;
}

// ---- The kinds of advice ----

// Of the jobs that the end of the build waited for, the longest that had to wait for a slot. The
// simulator must hold the times of the build with no change.
static void start_sooner(Adviser *adviser)
{
    const Graph *graph = adviser->graph;
    const NodeTimes *times = adviser->simulator->times;
    uint32_t late = NO_INDEX;
    for (uint32_t node = adviser->simulator->last; node != NO_INDEX; node = times[node].cause) {
        uint32_t task = graph->nodes[node].task;
        if (task != NO_INDEX && times[node].start_us > times[node].ready_us &&
            is_longer(adviser->build, graph->tree.processes[task].last_job, late)) {
            late = graph->tree.processes[task].last_job;
        }
    }
    if (late == NO_INDEX) {
        return;
    }
    Arena *arena = adviser->arena;
    const Job *job = &adviser->build->jobs[late];
    uint32_t node = graph_node_of_job(graph, late);
    const char *reason = arena_format(
        arena, ": it takes %s, and waited %s for a free slot", units_time(arena, job->wall_us),
        units_time(arena, times[node].start_us - times[node].ready_us));
    offer(adviser, saving_us(adviser, (Scenario){.favoured = node}),
          arena_join(arena, "Starting ", subject_of(adviser, job), " first"), reason);
}

static uint32_t longest_critical(const Adviser *adviser, bool is_compile)
{
    uint32_t longest = NO_INDEX;
    for (size_t i = 0; i < adviser->build->job_count; i++) {
        if (adviser->evidence.critical[i] &&
            compiles_a_source(&adviser->build->jobs[i]) == is_compile &&
            is_longer(adviser->build, i, longest)) {
            longest = (uint32_t)i;
        }
    }
    return longest;
}

// A source can be split, which leaves the work as it was. A link or a generator must get faster.
static void shorten_critical_job(Adviser *adviser, bool is_compile)
{
    uint32_t index = longest_critical(adviser, is_compile);
    if (index == NO_INDEX) {
        return;
    }
    Arena *arena = adviser->arena;
    const Job *job = &adviser->build->jobs[index];
    uint32_t node = graph_node_of_job(adviser->graph, index);
    const char *name = subject_of(adviser, job);
    const char *reason =
        arena_join(arena, ": it takes ", units_time(arena, job->wall_us), " on the critical path");
    if (is_compile) {
        // rustc's source is only the root of what it compiles.
        bool is_crate = slice_ends_with(slice_of(job_source(job)), ".rs");
        offer(
            adviser, saving_us(adviser, (Scenario){.split = node, .split_us = job->wall_us / 2}),
            arena_join(arena, is_crate ? "Splitting the crate at " : "Splitting ", name, " in two"),
            reason);
        return;
    }
    int64_t *cut_us = no_cuts(adviser);
    cut_us[node] = job->wall_us / 2;
    offer(adviser, saving_us(adviser, (Scenario){.cut_us = cut_us}),
          arena_join(arena, job->context->kind == ROW_LINK ? "Linking " : "Making ", name,
                     " twice as fast"),
          reason);
}

// Only as far as the machine has cores, and not if jobs were already waiting for memory.
static void raise_slots(Adviser *adviser)
{
    int64_t cores = adviser->build->runs[0].cores;
    size_t useful = adviser->evidence.useful_slots;
    size_t slots = cores < (int64_t)useful ? (size_t)figure_max(cores, 0) : useful;
    if (slots > adviser->graph->slots && !adviser->evidence.analysis->runs.held_job_count) {
        Arena *arena = adviser->arena;
        offer(adviser, saving_us(adviser, (Scenario){.slots = slots}),
              arena_format(arena, "Building with -j%zu", slots),
              arena_format(arena, ": this build ran %s at a time on %s",
                           units_count(arena, adviser->graph->slots, "job"),
                           units_count(arena, (size_t)cores, "core")));
    }
}

// Two compilers, or two compiles to one output, do not repeat each other's work.
static void compile_once(Adviser *adviser)
{
    const Build *build = adviser->build;
    const Timeline *timeline = &adviser->evidence.analysis->timeline;
    int64_t *cut_us = no_cuts(adviser);
    uint32_t *shares_with =
        arena_array(&adviser->scratch, adviser->graph->node_count, sizeof(uint32_t));
    uint32_t *first_job = arena_array(&adviser->scratch, build->job_count, sizeof(uint32_t));
    bool *repeated = arena_array(&adviser->scratch, build->job_count, sizeof(bool));
    Names sources = {0};
    Buffer scratch = {0};
    Buffer key = {0};
    size_t repeated_count = 0;
    uint32_t longest = NO_INDEX;
    for (size_t i = 0; i < timeline->event_count; i++) {
        uint32_t index = timeline->events[i].job;
        const Job *job = &build->jobs[index];
        uint32_t node = graph_node_of_job(adviser->graph, index);
        if (timeline->events[i].is_end || node == NO_INDEX || !compiles_a_source(job) ||
            strcmp(job_source(job), "-") == 0) {
            continue;
        }
        buffer_clear(&key);
        buffer_append(&key, (Slice){job->context->tool, strlen(job->context->tool) + 1});
        buffer_append(&key, job_path(job, slice_of(job_source(job)), &scratch));
        uint32_t known = sources.count;
        uint32_t source = names_add(&sources, memory_checked(&key));
        if (source == known) {
            first_job[source] = index;
            continue;
        }
        const Job *first = &build->jobs[first_job[source]];
        if (slice_equals(job_name(job, &scratch), job_name(first, &key))) {
            continue;
        }
        cut_us[node] = figure_add(cut_us[node], job->wall_us);
        shares_with[node] = graph_node_of_job(adviser->graph, first_job[source]);
        repeated_count += !repeated[source];
        repeated[source] = true;
        longest = is_longer(build, index, longest) ? index : longest;
    }
    names_free(&sources);
    buffer_free(&scratch);
    buffer_free(&key);
    if (!repeated_count) {
        return;
    }
    Arena *arena = adviser->arena;
    const char *others =
        repeated_count > 1
            ? arena_join(arena, " and ", units_count(arena, repeated_count - 1, "other source"), "")
            : "";
    offer(adviser, saving_us(adviser, (Scenario){.cut_us = cut_us, .shares_with = shares_with}),
          arena_format(arena, "Compiling %s%s only once",
                       subject_of(adviser, &build->jobs[longest]), others),
          ", if the targets can share the object files");
}

// Only clang's traces say how long a header takes to parse. They are summed over the build, so the
// gain is divided among the jobs by the time that each spent in the front end.
static void precompile_header(Adviser *adviser)
{
    const TraceSummary *traces = adviser->evidence.traces;
    const Precompilable *header = &traces->precompile;
    if (!header->name || traces->front_end_us <= 0) {
        return;
    }
    double share = header->saves_us < traces->front_end_us
                       ? (double)header->saves_us / (double)traces->front_end_us
                       : 1;
    int64_t *cut_us = no_cuts(adviser);
    for (size_t i = 0; i < traces->read; i++) {
        const JobTrace *trace = &traces->traces[i];
        uint32_t node = graph_node_of_job(adviser->graph, trace->job);
        if (node != NO_INDEX) {
            cut_us[node] =
                figure_add(cut_us[node], (int64_t)(share * (double)trace->phases.front_end_us));
        }
    }
    Arena *arena = adviser->arena;
    offer(adviser, saving_us(adviser, (Scenario){.cut_us = cut_us}),
          arena_join(arena, "Precompiling ", header->name, ""),
          arena_join(arena, ": it was parsed by ", units_count(arena, header->jobs, "job"), ""));
}

AdviceList advice_make(Arena *arena, Evidence evidence, Simulator *simulator)
{
    // What a failed build needs first is its error fixed.
    if (evidence.analysis->failed_count || evidence.analysis->build->runs[0].failed) {
        return (AdviceList){0};
    }
    Adviser adviser = {
        .arena = arena,
        .scratch = memory_arena(),
        .evidence = evidence,
        .build = evidence.analysis->build,
        .graph = simulator->graph,
        .simulator = simulator,
        .span_us = simulate(simulator, (Scenario){.slots = simulator->graph->slots}),
    };
    start_sooner(&adviser);
    shorten_critical_job(&adviser, true);
    shorten_critical_job(&adviser, false);
    raise_slots(&adviser);
    compile_once(&adviser);
    precompile_header(&adviser);
    arena_free(&adviser.scratch);
    return adviser.list;
}
