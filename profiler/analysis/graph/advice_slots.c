// Advice on what kept jobs from running side by side.
#include "profiler/analysis/graph/adviser.h"

#include "base/format.h"
#include "profiler/support/units.h"

enum {
    // Two compiles in a row may be chance, or libtool's.
    COMPILES_OF_SERIAL_STEP = 3,
};

// Only as far as the machine has cores, and not if jobs were already waiting for memory.
void advise_more_slots(Adviser *adviser)
{
    int64_t cores = adviser->build->runs[0].cores;
    size_t useful = adviser->forecast->useful_slots;
    size_t slots = cores < (int64_t)useful ? (size_t)figure_max(cores, 0) : useful;
    if (slots > adviser->graph->slots && !build_count(adviser->build, JOBS_HELD)) {
        Arena *arena = adviser->arena;
        advice_offer(
            adviser, (Scenario){.slots = slots},
            (Wording){.change = arena_format(arena, "Building with -j%zu", slots),
                      .reason = arena_format(arena, ": this build ran %s at a time on %s",
                                             units_count(arena, adviser->graph->slots, "job"),
                                             units_count(arena, (size_t)cores, "core")),
                      .is_bound = !adviser->graph->is_declared});
    }
}

// ---- Pools, and drivers with a lower -j ----

typedef struct {
    size_t count; // Of its nodes.
    int64_t waited_us;
} LimitUse;

static Wording word_wider_limit(Adviser *adviser, const Limit *limit, size_t count, size_t depth)
{
    Arena *arena = adviser->arena;
    const TreeProcess *owner = &adviser->graph->tree.processes[limit->owner];
    Wording wording = {.reason = arena_format(arena, ": it let %s run only %zu at a time",
                                              units_count(arena, count, "command"), limit->depth)};
    if (!limit->pool) {
        wording.change = arena_format(arena, "Giving -j%zu to %.*s too", depth,
                                      (int)owner->name.size, owner->name.data);
        wording.is_bound = owner->declared == NO_INDEX;
    } else if (strcmp(limit->pool, "console") == 0) {
        wording.change = "Taking commands out of Ninja's console pool";
        wording.remedy = "Remove USES_TERMINAL in CMake, or `console: true` in Meson.";
    } else {
        wording.change =
            arena_format(arena, "Raising the depth of the pool %s to %zu", limit->pool, depth);
        wording.remedy = "Check first that memory allows it. CMake sets it in JOB_POOLS, and Meson "
                         "in backend_max_links.";
    }
    return wording;
}

void advise_wider_limit(Adviser *adviser)
{
    const Graph *graph = adviser->graph;
    LimitUse *uses = arena_array(&adviser->scratch, graph->limits.count, sizeof *uses);
    uint32_t worst = NO_INDEX;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const Node *node = &graph->nodes[i];
        uint32_t index = node->pool != NO_INDEX ? node->pool : node->slots;
        const Limit *limit = index == NO_INDEX ? NULL : &graph->limits.items[index];
        if (limit && (node->task != NO_INDEX || node->is_opening) && limit->depth < graph->slots &&
            (limit->pool || graph->tree.processes[limit->owner].slots)) {
            uses[index].count++;
            uses[index].waited_us = figure_add(
                uses[index].waited_us, adviser->times[i].start_us - adviser->times[i].ready_us);
            worst =
                worst == NO_INDEX || uses[index].waited_us > uses[worst].waited_us ? index : worst;
        }
    }
    if (worst != NO_INDEX && uses[worst].waited_us) {
        size_t depth = uses[worst].count < graph->slots ? uses[worst].count : graph->slots;
        advice_offer(
            adviser, (Scenario){.widened = &graph->limits.items[worst], .widened_depth = depth},
            word_wider_limit(adviser, &graph->limits.items[worst], uses[worst].count, depth));
    }
}

// ---- Serial steps ----

typedef struct {
    int64_t end_us;
    uint32_t compiles;
    bool left_slot_idle;
    bool has_overlap;
} ChildTally;

const bool *find_serial_makes(Adviser *adviser)
{
    const Graph *graph = adviser->graph;
    bool *is_serial = arena_array(&adviser->scratch, graph->tree.count, sizeof *is_serial);
    if (graph->is_declared) {
        return is_serial;
    }
    ChildTally *tallies = arena_array(&adviser->scratch, graph->tree.count, sizeof *tallies);
    bool *has_inferred_wait = advice_per_node(adviser, sizeof(bool));
    for (uint32_t i = 0; i < graph->nodes[graph->node_count].first_edge; i++) {
        has_inferred_wait[graph->edges[i].to] |= graph->edges[i].is_inferred;
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        uint32_t job = graph_last_job(graph, i);
        if (job != NO_INDEX && graph->nodes[i].slots != NO_INDEX &&
            graph->limits.items[graph->nodes[i].slots].depth > 1) {
            const TreeProcess *task = &graph->tree.processes[graph->nodes[i].task];
            ChildTally *tally = &tallies[task->parent];
            tally->has_overlap |= task->first_us + CLOCK_TICK_US < tally->end_us;
            tally->left_slot_idle |= tally->end_us && has_inferred_wait[i];
            tally->compiles += compiles_a_source(&adviser->build->jobs[job]);
            tally->end_us = figure_max(tally->end_us, task->end_us);
        }
    }
    for (uint32_t i = 0; i < graph->tree.count; i++) {
        is_serial[i] =
            !tallies[i].has_overlap &&
            (tallies[i].left_slot_idle || tallies[i].compiles >= COMPILES_OF_SERIAL_STEP) &&
            process_is_a(&graph->tree.processes[i], TRAIT_MAKE);
    }
    return is_serial;
}

// Some compiles that ran one after another.
typedef struct {
    size_t count;
    int64_t sum_us;
    uint32_t longest;
} SerialCompiles;

// Returns whether it is one.
static bool add_if_compile(const Adviser *adviser, SerialCompiles *compiles, uint32_t job)
{
    if (!compiles_a_source(&adviser->build->jobs[job])) {
        return false;
    }
    compiles->longest = compiles->count++ ? longer_job(adviser, job, compiles->longest) : job;
    compiles->sum_us = figure_add(compiles->sum_us, adviser->build->jobs[job].wall_us);
    return true;
}

static Wording word_side_by_side(Adviser *adviser, SerialCompiles compiles, const char *reason,
                                 const char *remedy)
{
    Arena *arena = adviser->arena;
    return (Wording){arena_format(arena, "Compiling %s and %s side by side",
                                  advice_subject(adviser, compiles.longest),
                                  units_count(arena, compiles.count - 1, "other source")),
                     reason, remedy, .is_bound = true};
}

void advise_parallel_make(Adviser *adviser)
{
    const Graph *graph = adviser->graph;
    bool *freed = advice_per_node(adviser, sizeof *freed);
    SerialCompiles compiles = {0};
    for (uint32_t i = 0; i < graph->node_count; i++) {
        uint32_t job = graph_last_job(graph, i);
        // A compile is seldom made to wait for another on purpose.
        if (job != NO_INDEX &&
            adviser->is_serial_make[graph->tree.processes[graph->nodes[i].task].parent]) {
            freed[i] = add_if_compile(adviser, &compiles, job);
        }
    }
    if (compiles.count >= COMPILES_OF_SERIAL_STEP) {
        advice_offer(adviser, (Scenario){.freed = freed},
                     word_side_by_side(adviser, compiles,
                                       ": make ran them one at a time, with slots to spare",
                                       "Look for .NOTPARALLEL in their makefile."));
    }
}

// The task whose compiles, one after another, take longest.
void advise_parallel_recipe(Adviser *adviser)
{
    const Graph *graph = adviser->graph;
    SerialCompiles best = {0};
    uint32_t node = 0;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        SerialCompiles compiles = {0};
        for (uint32_t job = graph_last_job(graph, i); job != NO_INDEX;
             job = graph->tree.earlier_job[job]) {
            add_if_compile(adviser, &compiles, job);
        }
        if (compiles.count >= COMPILES_OF_SERIAL_STEP && compiles.sum_us > best.sum_us &&
            compiles.sum_us <= graph->nodes[i].work_us && graph->nodes[i].slots != NO_INDEX) {
            best = compiles;
            node = i;
        }
    }
    if (!best.count) {
        return;
    }
    // Equal parts, none shorter than the longest compile, and each with the rest's share.
    int64_t longest_us = adviser->build->jobs[best.longest].wall_us;
    int64_t parts =
        figure_min(figure_max((best.sum_us + longest_us / 2) / longest_us, 2), MOST_PARTS);
    advice_offer(
        adviser,
        (Scenario){.split = node,
                   .part_count = (uint32_t)parts,
                   .part_us = figure_max(graph->nodes[node].work_us / parts, longest_us)},
        word_side_by_side(adviser, best, ": one command ran them one after another",
                          "Give each its own rule, and call a sub-make as $(MAKE), without -j1."));
}

// ---- CMake's Makefiles ----

// They run a make for each target, once the targets that it links have been linked. Ninja compiles
// a target's sources as soon as the generated files exist.
void advise_ninja(Adviser *adviser)
{
    const Graph *graph = adviser->graph;
    bool *is_cmakes = arena_array(&adviser->scratch, graph->limits.count, sizeof *is_cmakes);
    bool found = false;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const Node *node = &graph->nodes[i];
        uint32_t job = graph_last_job(graph, i);
        if (job != NO_INDEX && node->slots != NO_INDEX && !node->is_declared &&
            !is_cmakes[node->slots] && strstr(adviser->build->jobs[job].output, "CMakeFiles")) {
            uint32_t parent = graph->tree.processes[node->task].parent;
            found |= is_cmakes[node->slots] =
                process_is_a(&graph->tree.processes[parent], TRAIT_MAKE);
        }
    }
    if (!found) {
        return;
    }
    bool *freed = advice_per_node(adviser, sizeof *freed);
    int64_t *cut_us = advice_per_node(adviser, sizeof *cut_us);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const Node *node = &graph->nodes[i];
        if (node->slots != NO_INDEX && is_cmakes[node->slots]) {
            // What a generator needs, only the build files say.
            uint32_t job = graph_last_job(graph, i);
            freed[i] = job == NO_INDEX || adviser->build->jobs[job].context->kind != ROW_OTHER;
            cut_us[i] = node->task == NO_INDEX ? node->work_us : 0;
        }
    }
    advice_offer(adviser, (Scenario){.freed = freed, .cut_us = cut_us},
                 (Wording){.change = "Building with Ninja",
                           .reason = ": CMake's Makefiles start on a target only when those that "
                                     "it links are finished",
                           .remedy = "Configure a new build folder with `cmake -G Ninja`.",
                           .is_bound = true});
}
