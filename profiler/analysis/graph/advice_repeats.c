// Advice on work that the build does more than once.
#include "profiler/analysis/graph/adviser.h"

#include "base/format.h"
#include "profiler/support/units.h"

// Some compiles that repeat others, and the build without them.
typedef struct {
    int64_t *cut_us;
    uint32_t *shared_with;
    size_t source_count;
    uint32_t longest;
} Repeats;

typedef struct {
    uint32_t first_job;
    uint32_t last_node; // The latest of those that compiled it in a command of their own.
    bool is_repeated;
    bool is_libtools;
} CompiledSource;

static void note_repeat(Adviser *adviser, Repeats *repeats, uint32_t job, bool *is_counted)
{
    uint32_t node = graph_node_of_job(adviser->graph, job);
    repeats->cut_us[node] = figure_add(repeats->cut_us[node], adviser->build->jobs[job].wall_us);
    repeats->source_count += !*is_counted;
    *is_counted = true;
    repeats->longest = longer_job(adviser, job, repeats->longest);
}

// In one command, libtool compiles an object for the shared library into .libs, and then another.
static bool is_second_of_libtool(const Adviser *adviser, uint32_t index)
{
    const Job *jobs = adviser->build->jobs;
    uint32_t earlier = adviser->graph->tree.earlier_job[index];
    return earlier != NO_INDEX && jobs[earlier].context->kind == ROW_COMPILE &&
           strcmp(job_source(&jobs[earlier]), job_source(&jobs[index])) == 0 &&
           slice_ends_with(os_path_folder(slice_of(jobs[earlier].output)), ".libs");
}

// Two compilers, or two compiles to one output, do not repeat each other's work.
static void find_repeats(Adviser *adviser, Repeats *of_libtool, Repeats *others)
{
    const Graph *graph = adviser->graph;
    const Timeline *timeline = &adviser->analysis->timeline;
    TABLE(CompiledSource) sources = {0};
    Buffer scratch = BUFFER_ON(&adviser->scratch);
    Buffer key = BUFFER_ON(&adviser->scratch);
    for (size_t i = 0; i < timeline->event_count; i++) {
        uint32_t index = timeline->events[i].job;
        const Job *job = &adviser->build->jobs[index];
        uint32_t node = timeline->events[i].is_end ? NO_INDEX : graph_node_of_job(graph, index);
        if (node == NO_INDEX || !compiles_a_source(job) || strcmp(job_source(job), "-") == 0 ||
            slice_ends_with(slice_of(job_source(job)), ".rs")) {
            continue;
        }
        buffer_clear(&key);
        buffer_append(&key, (Slice){job->context->tool, strlen(job->context->tool) + 1});
        buffer_append(&key, job_path(job, slice_of(job_source(job)), &scratch));
        CompiledSource *source = TABLE_AT(&sources, buffer_slice(&key),
                                          (CompiledSource){.first_job = index, .last_node = node});
        if (source->first_job == index) {
            continue;
        }
        if (is_second_of_libtool(adviser, index)) {
            note_repeat(adviser, of_libtool, index, &source->is_libtools);
        } else if (!slice_equals(job_name(job, &scratch),
                                 job_name(&adviser->build->jobs[source->first_job], &key))) {
            note_repeat(adviser, others, index, &source->is_repeated);
            // A wait across two owners of slots could hold a slot that the other needs.
            if (node > source->last_node && !others->shared_with[source->last_node] &&
                graph->nodes[node].slots == graph->nodes[source->last_node].slots) {
                others->shared_with[source->last_node] = node;
                source->last_node = node;
            }
        }
    }
    TABLE_FREE(&sources);
}

// Cargo compiles a crate twice on purpose: for build scripts and for the target, or for its tests.
void advise_compiling_once(Adviser *adviser)
{
    Arena *arena = adviser->arena;
    Repeats of_libtool = {advice_per_node(adviser, sizeof(int64_t)), NULL, 0, NO_INDEX};
    Repeats others = {advice_per_node(adviser, sizeof(int64_t)),
                      advice_per_node(adviser, sizeof(uint32_t)), 0, NO_INDEX};
    find_repeats(adviser, &of_libtool, &others);
    if (of_libtool.source_count) {
        advice_offer(
            adviser, (Scenario){.cut_us = of_libtool.cut_us},
            (Wording){.change = "Configuring with --disable-static",
                      .reason = arena_format(
                          arena, ", if you need no static library: libtool compiled %s twice",
                          units_count(arena, of_libtool.source_count, "source"))});
    }
    if (!others.source_count) {
        return;
    }
    size_t more = others.source_count - 1;
    const Job *longest = &adviser->build->jobs[others.longest];
    advice_offer(
        adviser, (Scenario){.cut_us = others.cut_us, .shared_with = others.shared_with},
        (Wording){.change = arena_format(
                      arena, "Compiling %s%s%s only once", advice_subject(adviser, others.longest),
                      more ? " and " : "", more ? units_count(arena, more, "other source") : ""),
                  .reason = ", if the targets can share the object files",
                  .remedy = strstr(longest->output, "CMakeFiles")
                                ? "Put the sources in an OBJECT library."
                                : "Put the sources in one library that they all link."});
}

void advise_precompiling(Adviser *adviser)
{
    const PrecompileAdvice *precompile = &adviser->analysis->precompile;
    if (!precompile->count) {
        return;
    }
    int64_t *cut_us = advice_per_node(adviser, sizeof *cut_us);
    for (size_t i = 0; i < adviser->build->job_count; i++) {
        uint32_t node = graph_node_of_job(adviser->graph, i);
        if (node != NO_INDEX) {
            cut_us[node] = figure_add(cut_us[node], precompile->cut_us[i]);
        }
    }
    advice_offer(adviser, (Scenario){.cut_us = cut_us},
                 (Wording){precompile->change, precompile->reason, .paste = precompile->paste});
}
