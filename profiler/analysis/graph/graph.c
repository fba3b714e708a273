// Making the nodes of tasks, and the graph of them all.
#include "profiler/analysis/graph/graph_maker.h"

#include "base/format.h"

void graph_wait(GraphMaker *maker, uint32_t from, Edge edge)
{
    if (from != NO_INDEX) {
        edge.from = from;
        edge.to = maker->nodes.count & INT32_MAX;
        edge.early_us = figure_min(edge.early_us, maker->nodes.items[from].work_us);
        ARRAY_PUSH(&maker->edges, edge);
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
    Node node = {.work_us = work_us, .task = NO_INDEX, .slots = NO_INDEX, .pool = NO_INDEX};
    return add_node(maker, node, end_us);
}

uint32_t graph_add_limit(GraphMaker *maker, Limit limit)
{
    ARENA_PUSH(maker->arena, &maker->graph->limits, limit);
    return (uint32_t)maker->graph->limits.count - 1;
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

// Most points at which others have ended turn out to have nothing waiting for them, and are
// dropped. The last node waits for every task.
static void store_nodes(GraphMaker *maker)
{
    Graph *graph = maker->graph;
    Node *made = maker->nodes.items;
    uint32_t last = (uint32_t)maker->nodes.count - 1;
    // `first_edge` is first the count of a node's edges, then their end, and counts down from
    // there.
    for (size_t i = maker->edges.count; i--;) {
        Edge edge = maker->edges.items[i];
        made[edge.from].first_edge += edge.to == last || made[edge.to].first_edge;
    }
    uint32_t *numbers = no_indexes(&maker->scratch, maker->nodes.count);
    uint32_t edge_count = 0;
    for (uint32_t i = 0; i <= last; i++) {
        if (i == last || made[i].first_edge) {
            numbers[i] = graph->node_count++;
            made[i].opening = numbers[made[i].opening];
            made[i].first_edge = edge_count += made[i].first_edge;
            made[numbers[i]] = made[i];
        }
    }
    graph->nodes = arena_array(maker->arena, graph->node_count + 1, sizeof(Node));
    memcpy(graph->nodes, made, graph->node_count * sizeof(Node));
    graph->nodes[graph->node_count].first_edge = edge_count;
    graph->edges = arena_array(maker->arena, edge_count, sizeof(Edge));
    for (size_t i = maker->edges.count; i--;) {
        Edge edge = maker->edges.items[i];
        if (numbers[edge.to] != NO_INDEX) {
            edge.from = numbers[edge.from];
            edge.to = numbers[edge.to] & INT32_MAX;
            graph->edges[--graph->nodes[edge.from].first_edge] = edge;
        }
    }
    for (uint32_t i = 0; i < graph->tree.count; i++) {
        uint32_t node = graph->node_of_process[i];
        graph->node_of_process[i] = node == NO_INDEX ? NO_INDEX : numbers[node];
    }
}

static bool builds_with_known_slots(const GraphMaker *maker, uint32_t limit)
{
    const TreeProcess *owner = &maker->processes[maker->graph->limits.items[limit].owner];
    return owner->role == ROLE_DRIVER && (owner->slots || owner->declared != NO_INDEX);
}

// The slots under which the most work was done: a build tool's rather than a test runner's or a
// script's. NO_INDEX if there are none.
static uint32_t find_busiest_slots(GraphMaker *maker)
{
    const Graph *graph = maker->graph;
    int64_t *work_us = arena_array(&maker->scratch, graph->limits.count, sizeof *work_us);
    for (const Node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (node->slots != NO_INDEX && node->task != NO_INDEX) {
            work_us[node->slots] = figure_add(work_us[node->slots], figure_max(node->work_us, 1));
        }
    }
    uint32_t busiest = NO_INDEX;
    for (uint32_t i = 0; i < graph->limits.count; i++) {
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
static void choose_slots(GraphMaker *maker)
{
    Graph *graph = maker->graph;
    uint32_t busiest = find_busiest_slots(maker);
    graph->slots = busiest == NO_INDEX ? 1 : graph->limits.items[busiest].depth;
    for (uint32_t i = 0; i < graph->limits.count; i++) {
        Limit *limit = &graph->limits.items[i];
        bool is_known = limit->pool || i == busiest || maker->processes[limit->owner].slots;
        limit->depth = is_known ? limit->depth : SIZE_MAX;
        limit->follows_j = !limit->pool && limit->depth == graph->slots;
    }
}

Graph graph_make(Arena *arena, const Build *build, const Timeline *timeline)
{
    GraphMaker maker = {.build = build,
                        .timeline = timeline,
                        .declared = declared_jobs_find(build),
                        .arena = arena,
                        .scratch = memory_arena()};
    Graph graph = {.tree = process_tree_make(arena, build, timeline, &maker.declared)};
    graph.node_of_process = no_indexes(arena, graph.tree.count);
    maker.graph = &graph;
    maker.processes = graph.tree.processes;
    const TreeProcess *root = &maker.processes[ROOT_PROCESS];
    if (root->own_task != NO_INDEX) {
        maker.ready_us = maker.origin_us = figure_min(root->first_us, timeline->start_us);
        add_owner(&maker, ROOT_PROCESS, maker.origin_us,
                  (Node){.slots = NO_INDEX, .pool = NO_INDEX});
        store_nodes(&maker);
        choose_slots(&maker);
    }
    for (size_t i = 0; i < maker.declared.graphs.count; i++) {
        const DeclaredGraph *declared = &maker.declared.graphs.items[i];
        if (declared->problem && !graph.problem) {
            graph.problem = arena_format(arena, "The graph of %s could not be read: %s.",
                                         declared->driver, declared->problem);
        }
        graph.is_declared |= graph.tree.declared[i].driver != NO_INDEX && !maker.has_observed_waits;
    }
    declared_jobs_free(&maker.declared);
    ARRAY_FREE(&maker.nodes);
    ARRAY_FREE(&maker.ends_us);
    ARRAY_FREE(&maker.edges);
    arena_free(&maker.scratch);
    return graph;
}
