// Advice on one job that the build waited for.
#include "profiler/analysis/graph/adviser.h"

#include "base/format.h"
#include "profiler/support/units.h"
#include "toolchain/files/includes.h"

enum {
    // A source's own text seldom takes longer: this is 20 s for a thousand lines.
    SLOWEST_US_PER_BYTE = 500,
};

// Of the jobs that the end of the build waited for, the longest that had to wait for a slot. Only a
// declared graph shows that it was ready.
void advise_starting_sooner(Adviser *adviser)
{
    const Graph *graph = adviser->graph;
    const NodeTimes *times = adviser->times;
    uint32_t late = NO_INDEX;
    for (uint32_t node = adviser->last; node != NO_INDEX; node = times[node].cause) {
        uint32_t job = graph_last_job(graph, node);
        if (job != NO_INDEX && graph->nodes[node].can_be_moved &&
            times[node].start_us > times[node].ready_us) {
            late = longer_job(adviser, job, late);
        }
    }
    if (late == NO_INDEX) {
        return;
    }
    Arena *arena = adviser->arena;
    const Job *job = &adviser->build->jobs[late];
    uint32_t node = graph_node_of_job(graph, late);
    advice_offer(
        adviser, (Scenario){.favoured = node},
        (Wording){.change = arena_join(arena, "Starting ", advice_subject(adviser, late), " first"),
                  .reason =
                      arena_format(arena, ": it takes %s, and waited %s for a free slot",
                                   units_time(arena, job->wall_us),
                                   units_time(arena, times[node].start_us - times[node].ready_us)),
                  .remedy = "Ninja goes by the order of its manifest, so list it and its target "
                            "first."});
}

static const Node *node_of(const Adviser *adviser, uint32_t job)
{
    return &adviser->graph->nodes[graph_node_of_job(adviser->graph, job)];
}

static bool is_crate(const Job *job)
{
    return slice_ends_with(slice_of(job_source(job)), ".rs");
}

// Of those that are the project's own. Without Cargo's graph, nothing tells whose a crate is.
static uint32_t longest_critical(const Adviser *adviser, bool is_compile)
{
    uint32_t longest = NO_INDEX;
    for (uint32_t i = 0; i < adviser->build->job_count; i++) {
        const Job *job = &adviser->build->jobs[i];
        if (adviser->forecast->critical[i] && compiles_a_source(job) == is_compile &&
            !node_of(adviser, i)->is_third_party &&
            (node_of(adviser, i)->is_declared || !is_crate(job))) {
            longest = longer_job(adviser, i, longest);
        }
    }
    return longest;
}

static const char *takes_on_path(Arena *arena, const Job *job)
{
    return arena_join(arena, ": it takes ", units_time(arena, job->wall_us),
                      " on the critical path");
}

static void offer_cut(Adviser *adviser, uint32_t job, int64_t cut_us, Wording wording)
{
    int64_t *cuts_us = advice_per_node(adviser, sizeof *cuts_us);
    cuts_us[graph_node_of_job(adviser->graph, job)] = cut_us;
    advice_offer(adviser, (Scenario){.cut_us = cuts_us}, wording);
}

// Not if a script, a recipe or a serial make would compile one half after the other.
static bool would_run_side_by_side(const Adviser *adviser, uint32_t job)
{
    const ProcessTree *tree = &adviser->graph->tree;
    const TreeProcess *task = &tree->processes[tree->task_of_job[job]];
    uint32_t earlier = tree->earlier_job[task->last_job];
    // libtool's one recipe compiles a source twice.
    bool has_many_jobs = earlier != NO_INDEX && tree->earlier_job[earlier] != NO_INDEX;
    return !has_many_jobs && node_of(adviser, job)->slots != NO_INDEX &&
           !adviser->is_serial_make[task->parent] &&
           tree->processes[task->parent].kind == PROCESS_SCHEDULER;
}

// Such a source can be split among those.
static bool includes_sources(const FileVersion *source)
{
    Slice includes = slice_of(source ? source->includes : "");
    for (Include include = {0}; includes_next(&includes, &include);) {
        if (list_has(".c .cc .cpp .cxx",
                     slice_skip(include.name, slice_find_last_byte(include.name, '.')))) {
            return true;
        }
    }
    return false;
}

// Each half parses all the headers.
void advise_splitting(Adviser *adviser)
{
    uint32_t index = longest_critical(adviser, true);
    if (index == NO_INDEX) {
        return;
    }
    Arena *arena = adviser->arena;
    const Job *job = &adviser->build->jobs[index];
    const char *name = advice_subject(adviser, index);
    const Compiles *compiles = adviser->analysis->headers.compiles;
    Compile compile = compiles_describe(compiles, index);
    const FileVersion *source =
        compile.source == NO_VERSION ? NULL : &compiles->files.versions.items[compile.source];
    bool is_unity = includes_sources(source);
    int64_t headers_us = is_unity ? OS_UNKNOWN : compiles_header_us(compiles, &compile);
    headers_us = headers_us < job->wall_us ? headers_us : job->wall_us;
    if (headers_us > job->wall_us / 2) {
        offer_cut(adviser, index, headers_us / 2,
                  (Wording){.change = arena_join(arena, "Halving what ", name, " includes"),
                            .reason = arena_format(arena, "%s, and its headers about %s of that",
                                                   takes_on_path(arena, job),
                                                   units_time(arena, headers_us)),
                            .remedy = "Remove the includes that it does not need."});
        return;
    }
    // Its size shows that its own text is not the cost, but not what is.
    if (!is_unity && source && *source->includes && source->size >= 0 &&
        source->size < job->wall_us / 2 / SLOWEST_US_PER_BYTE) {
        offer_cut(adviser, index, job->wall_us / 2,
                  (Wording){.change = arena_join(arena, "Compiling ", name, " twice as fast"),
                            .reason = takes_on_path(arena, job),
                            .remedy = "It is short, so the time goes to its headers, templates or "
                                      "constant expressions. -ftime-report or clang's "
                                      "-ftime-trace tells which."});
        return;
    }
    uint32_t node = graph_node_of_job(adviser->graph, index);
    int64_t part_us =
        adviser->graph->nodes[node].work_us - (job->wall_us - figure_max(headers_us, 0)) / 2;
    Wording wording = {.change = arena_join(arena, "Splitting ", name, " in two"),
                       .reason = takes_on_path(arena, job),
                       .is_bound = true};
    if (is_crate(job)) {
        // rustc's source is only the root of what it compiles.
        wording.change = arena_join(arena, "Splitting the crate at ", name, " in two");
        wording.remedy = "Move modules that the rest does not use into a crate of their own.";
    } else if (headers_us == OS_UNKNOWN) {
        wording.remedy = "Both halves parse its headers, whose share is unknown.";
    }
    if (part_us > 0 && would_run_side_by_side(adviser, index)) {
        advice_offer(adviser, (Scenario){.split = node, .part_count = 2, .part_us = part_us},
                     wording);
    }
}

void advise_speeding_up(Adviser *adviser)
{
    uint32_t index = longest_critical(adviser, false);
    if (index == NO_INDEX) {
        return;
    }
    Arena *arena = adviser->arena;
    const Job *job = &adviser->build->jobs[index];
    // A step of a script, such as configuring, and a test are not the build's to divide.
    const ProcessTree *tree = &adviser->graph->tree;
    const TreeProcess *parent = &tree->processes[tree->processes[tree->task_of_job[index]].parent];
    if (job->context->kind == ROW_OTHER &&
        (parent->kind != PROCESS_SCHEDULER || parent->role == ROLE_TEST_RUNNER ||
         node_of(adviser, index)->slots == NO_INDEX)) {
        return;
    }
    // A command that compiles and links is a link with a source.
    bool links = job->context->kind == ROW_LINK && !*job_source(job);
    const char *remedy =
        links ? "Try a faster linker, such as lld or mold, or -gsplit-dwarf."
        : *job_source(job)
            ? "Compile its sources with -c, each in its own command."
            : "Speed up its program, or divide it into commands that can run side by side.";
    offer_cut(adviser, index, job->wall_us / 2,
              (Wording){.change = arena_join(arena, links ? "Linking " : "Making ",
                                             job_name_copy(arena, job), " twice as fast"),
                        .reason = takes_on_path(arena, job),
                        .remedy = remedy});
}
