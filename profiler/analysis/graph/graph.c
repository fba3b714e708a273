// Making the nodes of tasks, and the graph of them all.
#include "profiler/analysis/graph/graph_maker.h"

#include "base/format.h"
#include "profiler/support/memory.h"

void graph_wait(GraphMaker *maker, uint32_t from, Edge edge)
{
    if (from != NO_INDEX) {
        edge.to = (uint32_t)maker->nodes.count;
        edge.early_us = figure_min(edge.early_us, maker->nodes.items[from].work_us);
        ARRAY_PUSH(&maker->edges, (EdgeFrom){edge, from});
        maker->ready_us = figure_max(maker->ready_us, maker->ends_us.items[from] - edge.early_us);
        maker->wait_count++;
    }
}

static uint32_t add_node(GraphMaker *maker, Node node, int64_t end_us)
{
    uint32_t index = (uint32_t)maker->nodes.count;
    node.wait_count = maker->wait_count;
    node.place = node.can_be_moved ? node.place : index;
    ARRAY_PUSH(&maker->nodes, node);
    ARRAY_PUSH(&maker->ends_us, end_us);
    maker->graph->work_us = figure_add(maker->graph->work_us, node.work_us);
    maker->ready_us = maker->origin_us;
    maker->wait_count = 0;
    return index;
}

uint32_t graph_add_node(GraphMaker *maker, int64_t work_us, int64_t end_us)
{
    Node node = {.work_us = work_us,
                 .task = NO_INDEX,
                 .slots = NO_INDEX,
                 .pool = NO_INDEX,
                 .opening = NO_INDEX};
    return add_node(maker, node, end_us);
}

uint32_t graph_add_limit(GraphMaker *maker, Limit limit)
{
    ARRAY_PUSH(&maker->limits, limit);
    return (uint32_t)maker->limits.count - 1;
}

// The recursion is no deeper than the tree.
static uint32_t add_owner(GraphMaker *maker, uint32_t index, int64_t from_us, Node opening)
{
    const TreeProcess *owner = &maker->processes[index];
    int64_t begin_us = owner->end_us;
    for (uint32_t task = owner->own_task; task != NO_INDEX;
         task = maker->processes[task].next_task) {
        uint32_t child = task;
        while (maker->processes[child].parent != index) {
            child = maker->processes[child].parent;
        }
        begin_us = figure_min(begin_us, maker->processes[child].begin_us);
    }
    opening.work_us = figure_max(begin_us - from_us, 0);
    opening.task = NO_INDEX;
    opening.is_opening = true;
    uint32_t first = add_node(maker, opening, from_us + opening.work_us);
    maker->graph->node_of_process[index] = first;
    if (owner->declared != NO_INDEX) {
        declared_waits_add(maker, index);
    } else if (owner->own_task != NO_INDEX) {
        observed_waits_add(maker, index);
    }
    graph_wait(maker, first, (Edge){0});
    uint32_t last =
        graph_add_node(maker, figure_max(owner->end_us - maker->ready_us, 0), owner->end_us);
    maker->nodes.items[last].opening = first;
    return last;
}

uint32_t graph_add_task(GraphMaker *maker, uint32_t index, int64_t from_us, Node like)
{
    const TreeProcess *task = &maker->processes[index];
    Graph *graph = maker->graph;
    graph->unseen_us = figure_add(graph->unseen_us, figure_max(task->begin_us - from_us, 0));
    like.opening = NO_INDEX;
    if (task->owns_slots) {
        return add_owner(maker, index, from_us, like);
    }
    // Waiting for memory is no part of the work.
    int64_t held_us = 0;
    int64_t longest_us = 0;
    for (uint32_t job = task->last_job; job != NO_INDEX; job = graph->tree.earlier_job[job]) {
        held_us = figure_add(held_us, maker->build->jobs[job].facts->held_us);
        longest_us = figure_max(longest_us, maker->build->jobs[job].wall_us);
    }
    like.work_us = figure_max(task->end_us - from_us - held_us, longest_us);
    like.task = index;
    return graph->node_of_process[index] = add_node(maker, like, task->end_us);
}

// ---- The whole ----

static void *copy_to(Arena *arena, const void *items, size_t size)
{
    return size ? memcpy(arena_allocate(arena, size), items, size) : NULL;
}

// Most points at which others have ended turn out to have nothing waiting for them. The last node
// waits for every task.
static void drop_idle_nodes(GraphMaker *maker)
{
    uint32_t *numbers = no_indexes(&maker->scratch, maker->nodes.count);
    numbers[maker->nodes.count - 1] = 0;
    for (size_t i = maker->edges.count; i--;) {
        if (numbers[maker->edges.items[i].edge.to] != NO_INDEX) {
            numbers[maker->edges.items[i].from] = 0;
        }
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < maker->nodes.count; i++) {
        if (numbers[i] != NO_INDEX) {
            Node node = maker->nodes.items[i];
            node.opening = node.opening == NO_INDEX ? NO_INDEX : numbers[node.opening];
            maker->nodes.items[kept] = node;
            numbers[i] = kept++;
        }
    }
    maker->nodes.count = kept;
    size_t edge_count = 0;
    for (size_t i = 0; i < maker->edges.count; i++) {
        EdgeFrom item = maker->edges.items[i];
        item.from = numbers[item.from];
        item.edge.to = numbers[item.edge.to];
        maker->edges.items[edge_count] = item;
        edge_count += item.edge.to != NO_INDEX;
    }
    maker->edges.count = edge_count;
    uint32_t *nodes = maker->graph->node_of_process;
    for (uint32_t i = 0; i < maker->graph->tree.count; i++) {
        nodes[i] = nodes[i] == NO_INDEX ? NO_INDEX : numbers[nodes[i]];
    }
}

static void store_nodes(Arena *arena, GraphMaker *maker)
{
    Graph *graph = maker->graph;
    graph->node_count = (uint32_t)maker->nodes.count;
    graph_add_node(maker, 0, 0);
    graph->nodes = copy_to(arena, maker->nodes.items, maker->nodes.count * sizeof(Node));
    graph->edges = arena_array(arena, maker->edges.count, sizeof(Edge));
    // Each node first gets the end of its edges, and counts down from there.
    for (size_t i = 0; i < maker->edges.count; i++) {
        graph->nodes[maker->edges.items[i].from].first_edge++;
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        graph->nodes[i + 1].first_edge += graph->nodes[i].first_edge;
    }
    for (size_t i = maker->edges.count; i--;) {
        EdgeFrom *item = &maker->edges.items[i];
        graph->edges[--graph->nodes[item->from].first_edge] = item->edge;
    }
}

static bool builds_with_known_slots(const GraphMaker *maker, uint32_t limit)
{
    const TreeProcess *owner = &maker->processes[maker->limits.items[limit].owner];
    return owner->role == ROLE_DRIVER && (owner->slots || owner->declared != NO_INDEX);
}

// The slots under which the most work was done: a build tool's rather than a test runner's or a
// script's. NO_INDEX if there are none.
static uint32_t find_busiest_slots(GraphMaker *maker)
{
    const Graph *graph = maker->graph;
    int64_t *work_us = arena_array(&maker->scratch, graph->limit_count, sizeof *work_us);
    for (const Node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (node->slots != NO_INDEX && node->task != NO_INDEX) {
            work_us[node->slots] = figure_add(work_us[node->slots], figure_max(node->work_us, 1));
        }
    }
    uint32_t busiest = NO_INDEX;
    for (uint32_t i = 0; i < graph->limit_count; i++) {
        int lead = busiest == NO_INDEX ? 1
                                       : builds_with_known_slots(maker, i) -
                                             builds_with_known_slots(maker, busiest);
        if (work_us[i] && (lead > 0 || (lead == 0 && work_us[i] > work_us[busiest]))) {
            busiest = i;
        }
    }
    return busiest;
}

// Predictions vary the busiest -j, and any that is the same.
static void store_limits(Arena *arena, GraphMaker *maker)
{
    Graph *graph = maker->graph;
    graph->limit_count = (uint32_t)maker->limits.count;
    graph->limits = copy_to(arena, maker->limits.items, maker->limits.count * sizeof(Limit));
    uint32_t busiest = find_busiest_slots(maker);
    graph->slots = busiest == NO_INDEX ? 1 : graph->limits[busiest].depth;
    for (uint32_t i = 0; i < graph->limit_count; i++) {
        Limit *limit = &graph->limits[i];
        limit->pool = limit->pool ? arena_string(arena, slice_of(limit->pool)) : NULL;
        bool is_known = limit->pool || i == busiest || maker->processes[limit->owner].slots;
        limit->depth = is_known ? limit->depth : SIZE_MAX;
        limit->follows_j = !limit->pool && limit->depth == graph->slots;
    }
}

static void note_problems(Arena *arena, const GraphMaker *maker)
{
    for (size_t i = 0; i < maker->declared.graphs.count; i++) {
        const DeclaredGraph *declared = &maker->declared.graphs.items[i];
        if (declared->problem && !maker->graph->problem) {
            maker->graph->problem = arena_format(arena, "The graph of %s could not be read: %s.",
                                                 declared->driver, declared->problem);
        }
    }
}

Graph graph_make(Arena *arena, const Build *build, const Timeline *timeline)
{
    GraphMaker maker = {.build = build,
                        .timeline = timeline,
                        .declared = declared_jobs_find(build),
                        .scratch = memory_arena()};
    Graph graph = {.tree = process_tree_make(arena, build, timeline, &maker.declared)};
    graph.node_of_process = no_indexes(arena, graph.tree.count);
    maker.graph = &graph;
    maker.processes = graph.tree.processes;
    const TreeProcess *root = &maker.processes[ROOT_PROCESS];
    if (root->own_task != NO_INDEX) {
        maker.ready_us = maker.origin_us = figure_min(root->first_us, timeline->start_us);
        add_owner(&maker, ROOT_PROCESS, maker.origin_us,
                  (Node){.slots = NO_INDEX, .pool = NO_INDEX, .opening = NO_INDEX});
        drop_idle_nodes(&maker);
    }
    store_nodes(arena, &maker);
    store_limits(arena, &maker);
    note_problems(arena, &maker);
    for (uint32_t i = 0; i < graph.tree.count; i++) {
        if (graph.tree.processes[i].declared != NO_INDEX) {
            graph.is_declared = !maker.has_observed_waits;
            Slice *name = &graph.tree.processes[i].name;
            name->data = arena_string(arena, *name);
        }
    }
    declared_jobs_free(&maker.declared);
    ARRAY_FREE(&maker.files.waits);
    ARRAY_FREE(&maker.nodes);
    ARRAY_FREE(&maker.ends_us);
    ARRAY_FREE(&maker.edges);
    ARRAY_FREE(&maker.limits);
    arena_free(&maker.scratch);
    return graph;
}
