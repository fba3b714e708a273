// Choosing the part of a manifest that one build used.
#include "profiler/model/ninja/ran.h"

#include "profiler/support/files.h"
#include "profiler/support/order.h"

#include <stdlib.h>

bool ninja_commands_in_log(const NinjaManifest *manifest, const NinjaLines *lines,
                           NinjaCommands *commands)
{
    bool *is_listed = memory_array(manifest->graph.nodes.count, sizeof *is_listed);
    ARRAY(SortItem) order = {0};
    bool has_all = true;
    for (size_t i = 0; i < lines->count; i++) {
        if (lines->items[i].is_of_last_build) {
            ARRAY_PUSH(&order, (SortItem){lines->items[i].start_us, i});
        }
    }
    order_sort(order.items, order.count);
    for (size_t i = 0; i < order.count; i++) {
        const NinjaLine *line = &lines->items[order.items[i].index];
        uint32_t node = ninja_manifest_writer(manifest, line->output);
        has_all &= node != DECLARED_NONE;
        if (node != DECLARED_NONE && !is_listed[node]) {
            is_listed[node] = true;
            ARRAY_PUSH(commands, (NinjaCommand){OS_UNKNOWN, line->start_us, line->end_us, 0, node});
        }
    }
    ARRAY_FREE(&order);
    free(is_listed);
    return has_all;
}

void ninja_note_earlier_builds(NinjaManifest *manifest, const NinjaLines *lines)
{
    DeclaredGraph *graph = &manifest->graph;
    Slice *earlier_commands = memory_array(graph->files.count, sizeof *earlier_commands);
    for (size_t i = 0; i < lines->count; i++) {
        const NinjaLine *line = &lines->items[i];
        graph->order = line->is_since_1_12 ? DECLARED_ORDER_CHAIN : DECLARED_ORDER_LISTED;
        uint32_t number = ninja_manifest_find(manifest, line->output);
        DeclaredFile *file = number == DECLARED_NONE ? NULL : &graph->files.items[number];
        if (!file || file->writer == DECLARED_NONE) {
            continue;
        }
        if (!line->is_of_last_build) {
            file->earlier_us = line->date_us;
            earlier_commands[number] = line->command;
        } else if (earlier_commands[number].size &&
                   !slice_equals(earlier_commands[number], line->command)) {
            graph->nodes.items[file->writer].flags |= DECLARED_NEW_COMMAND;
        }
    }
    free(earlier_commands);
}

// ---- Which nodes ----

typedef enum {
    FOLLOW_ALL,
    FOLLOW_PHONY_INPUTS,
} Following;

// Adds to the marked nodes those that they wait for.
static void mark_awaited(const DeclaredGraph *graph, Following following, bool *marks)
{
    ARRAY(uint32_t) open = {0};
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if (marks[node]) {
            ARRAY_PUSH(&open, node);
        }
    }
    while (open.count) {
        uint32_t node = open.items[--open.count];
        for (uint32_t i = 0; i < graph->nodes.items[node].link_count; i++) {
            const DeclaredLink *link = declared_link(graph, node, i);
            uint32_t awaited = declared_awaited(graph, link);
            if (awaited != DECLARED_NONE && !marks[awaited] &&
                (following == FOLLOW_ALL || (link->kind == DECLARED_INPUT &&
                                             graph->nodes.items[awaited].flags & DECLARED_PHONY))) {
                marks[awaited] = true;
                ARRAY_PUSH(&open, awaited);
            }
        }
    }
    ARRAY_FREE(&open);
}

// The array is for `free`.
static bool *choose_nodes(const DeclaredGraph *graph)
{
    size_t count = graph->nodes.count;
    bool *chosen = memory_array(count * 3, sizeof *chosen);
    bool *before = chosen + count;
    bool *after = before + count;
    for (size_t i = 0; i < count; i++) {
        chosen[i] = before[i] = after[i] = graph->nodes.items[i].start_us != OS_UNKNOWN;
    }
    mark_awaited(graph, FOLLOW_PHONY_INPUTS, chosen);
    mark_awaited(graph, FOLLOW_ALL, before);
    declared_mark_dependents(graph, after);
    for (size_t i = 0; i < count; i++) {
        chosen[i] |= before[i] && after[i];
    }
    return chosen;
}

// Ninja first brings its manifest up to date, and then starts again. Returns how many of the
// commands were for that.
static size_t count_preparations(const NinjaManifest *manifest, const char *path,
                                 const NinjaCommands *commands, int64_t written_us)
{
    const DeclaredGraph *graph = &manifest->graph;
    bool *prepares = memory_array(graph->nodes.count, sizeof *prepares);
    uint32_t writer = ninja_manifest_writer(manifest, slice_of(path));
    if (writer != DECLARED_NONE) {
        prepares[writer] = true;
        mark_awaited(graph, FOLLOW_ALL, prepares);
    }
    size_t count = 0;
    for (; count < commands->count; count++) {
        const NinjaCommand *command = &commands->items[count];
        if (command->start_us >= written_us &&
            (command->node == DECLARED_NONE || !prepares[command->node])) {
            break;
        }
    }
    free(prepares);
    return count;
}

// ---- The copy ----

static void set_times(DeclaredNode *node, const NinjaCommand *command)
{
    node->process = command->process;
    node->start_us = command->start_us;
    node->wall_us = figure_max(command->end_us - command->start_us, 0);
}

static void copy_node(DeclaredGraph *part, const DeclaredGraph *whole, uint32_t index)
{
    const DeclaredNode *node = &whole->nodes.items[index];
    DeclaredNode *copy = declared_add_node(part, slice_of(node->name));
    copy->process = node->process;
    copy->start_us = node->start_us;
    copy->wall_us = node->wall_us;
    copy->pool = node->pool;
    copy->flags = node->flags;
    for (uint32_t i = 0; i < node->link_count; i++) {
        DeclaredLink link = *declared_link(whole, index, i);
        uint32_t file = declared_add_file(part, names_text(&whole->files.names, link.target));
        part->files.items[file].earlier_us = whole->files.items[link.target].earlier_us;
        declared_add_link(part, (DeclaredLink){link.kind, file, 0});
    }
}

static void wait_for(DeclaredGraph *graph, size_t node)
{
    declared_add_link(graph, (DeclaredLink){DECLARED_WAIT, (uint32_t)node, 0});
}

// A node that ran twice keeps its files for the second time. A preparation that has no node of its
// own waits for the one before. Then comes a node for the point at which they have all ended.
static void add_preparations(DeclaredGraph *part, const DeclaredGraph *whole,
                             const NinjaCommands *commands, size_t count, bool *chosen)
{
    for (size_t i = 0; i < count; i++) {
        const NinjaCommand *command = &commands->items[i];
        if (command->node != DECLARED_NONE && chosen[command->node] &&
            whole->nodes.items[command->node].start_us == command->start_us) {
            copy_node(part, whole, command->node);
            chosen[command->node] = false;
            continue;
        }
        set_times(declared_add_node(part, SLICE("")), command);
        if (i && command[-1].end_us <= command->start_us) {
            wait_for(part, i - 1);
        }
    }
    declared_add_node(part, SLICE("phony"))->flags = DECLARED_PHONY;
    for (size_t i = 0; i < count; i++) {
        wait_for(part, i);
    }
}

DeclaredGraph ninja_graph_that_ran(NinjaManifest *manifest, const char *path,
                                   const NinjaCommands *commands, int64_t written_us)
{
    DeclaredGraph *whole = &manifest->graph;
    DeclaredGraph part = declared_graph_make(slice_of(whole->driver), slice_of(whole->directory));
    if (whole->problem) {
        part.problem = arena_string(&part.arena, slice_of(whole->problem));
        return part;
    }
    for (size_t i = 0; i < commands->count; i++) {
        if (commands->items[i].node != DECLARED_NONE) {
            set_times(&whole->nodes.items[commands->items[i].node], &commands->items[i]);
        }
    }
    for (size_t i = 0; i < whole->pools.count; i++) {
        declared_add_pool(&part, slice_of(whole->pools.items[i].name), whole->pools.items[i].depth);
    }
    part.order = whole->order;
    part.manifest = arena_string(&part.arena, slice_of(path));
    bool *chosen = choose_nodes(whole);
    size_t preparations = count_preparations(manifest, path, commands, written_us);
    if (preparations) {
        add_preparations(&part, whole, commands, preparations, chosen);
    }
    for (uint32_t node = 0; node < whole->nodes.count; node++) {
        if (chosen[node]) {
            copy_node(&part, whole, node);
            if (preparations && whole->nodes.items[node].start_us != OS_UNKNOWN) {
                wait_for(&part, preparations);
            }
        }
    }
    free(chosen);
    for (size_t i = 0; i < part.files.count; i++) {
        int64_t date_us = file_modified_us(part.directory, part.files.items[i].path);
        part.files.items[i].modified_us = date_us == OS_UNKNOWN ? date_us : figure_max(date_us, 0);
    }
    return part;
}
