// List scheduling. A node that is ready queues for its pool, if it has one, and then for a slot.
#include "profiler/analysis/graph/simulation.h"

Simulator simulator_make(Arena *arena, const Graph *graph)
{
    Simulator simulator = {
        .graph = graph,
        .times = arena_array(arena, graph->node_count, sizeof(NodeTimes)),
        .limits = arena_array(arena, graph->limits.count, sizeof(LimitState)),
        .changed = arena_array(arena, graph->limits.count, sizeof(uint32_t)),
        .ended = arena_array(arena, graph->node_count, sizeof(uint32_t)),
    };
    size_t event_count = graph->node_count + MOST_PARTS;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const Node *node = &graph->nodes[i];
        if (node->slots != NO_INDEX) {
            simulator.limits[node->slots].room++;
        }
        if (node->pool != NO_INDEX) {
            simulator.limits[node->pool].room++;
        }
        for (uint32_t k = node->first_edge; k < node[1].first_edge; k++) {
            event_count += graph->edges[k].early_us > 0;
        }
    }
    for (uint32_t i = 0; i < graph->limits.count; i++) {
        LimitState *limit = &simulator.limits[i];
        limit->in_order = arena_array(arena, limit->room + MOST_PARTS, sizeof(SortItem));
        limit->others.items = arena_array(arena, limit->room + MOST_PARTS, sizeof(SortItem));
    }
    simulator.events.items = arena_array(arena, event_count, sizeof(SortItem));
    return simulator;
}

static int64_t work_of_us(const Simulator *simulator, uint32_t node)
{
    const Scenario *scenario = &simulator->scenario;
    int64_t cut_us = scenario->cut_us ? scenario->cut_us[node] : 0;
    return node && node == scenario->split
               ? scenario->part_us
               : figure_max(simulator->graph->nodes[node].work_us - cut_us, 0);
}

static void note_change(Simulator *simulator, uint32_t limit)
{
    if (!simulator->limits[limit].is_listed) {
        simulator->limits[limit].is_listed = true;
        simulator->changed[simulator->changed_count++] = limit;
    }
}

static void enqueue(Simulator *simulator, uint32_t limit, uint32_t index)
{
    const Node *node = &simulator->graph->nodes[index];
    int64_t place = index == simulator->scenario.favoured ? 0 : (int64_t)node->place + 1;
    SortItem item = {(int64_t)node->rank << 32 | place, index};
    LimitState *state = &simulator->limits[limit];
    if (state->first == state->end || state->in_order[state->end - 1].value <= item.value) {
        state->in_order[state->end++] = item;
    } else {
        heap_push(&state->others, item.value, index);
    }
    note_change(simulator, limit);
}

// Whatever is in the heap comes before the last of those in order, so they run out last.
static uint32_t dequeue(LimitState *state)
{
    bool is_other =
        state->others.count && state->others.items[0].value < state->in_order[state->first].value;
    return (uint32_t)(is_other ? heap_pop(&state->others) : state->in_order[state->first++]).index;
}

static bool counts(const Simulator *simulator, const Edge *edge)
{
    return !edge->is_inferred || !simulator->scenario.freed || !simulator->scenario.freed[edge->to];
}

// An event is a node's end, or past the nodes' numbers, the point at which an edge lets go.
static void start(Simulator *simulator, uint32_t index)
{
    const Graph *graph = simulator->graph;
    int64_t end_us = figure_add(simulator->now_us, work_of_us(simulator, index));
    simulator->times[index].start_us = simulator->now_us;
    simulator->times[index].end_us = end_us;
    heap_push(&simulator->events, end_us, index);
    if (index && index == simulator->scenario.split && --simulator->parts_left) {
        return;
    }
    for (uint32_t i = graph->nodes[index].first_edge; i < graph->nodes[index + 1].first_edge; i++) {
        const Edge *edge = &graph->edges[i];
        if (edge->early_us > 0) {
            // Where a node is made shorter, its early part shrinks with it.
            double share =
                (double)edge->early_us / (double)figure_max(graph->nodes[index].work_us, 1);
            int64_t early_us =
                (int64_t)((share < 1 ? share : 1) * (double)(end_us - simulator->now_us) + 0.5);
            heap_push(&simulator->events, figure_max(end_us - early_us, simulator->now_us),
                      (size_t)graph->node_count + i);
        }
    }
}

static bool takes_room(const Simulator *simulator, uint32_t index)
{
    const Node *node = &simulator->graph->nodes[index];
    return node->slots != NO_INDEX && (node->is_opening || work_of_us(simulator, index) > 0);
}

static void meet_wait(Simulator *simulator, uint32_t index, uint32_t cause)
{
    NodeTimes *times = &simulator->times[index];
    if (--times->waits_left) {
        return;
    }
    *times = (NodeTimes){.ready_us = simulator->now_us, .cause = cause, .blocker = NO_INDEX};
    const Node *node = &simulator->graph->nodes[index];
    if (takes_room(simulator, index)) {
        uint32_t count = index == simulator->scenario.split ? simulator->scenario.part_count : 1;
        while (count--) {
            enqueue(simulator, node->pool != NO_INDEX ? node->pool : node->slots, index);
        }
    } else if (!node->work_us) {
        times->start_us = times->end_us = simulator->now_us;
        simulator->ended[simulator->ended_count++] = index;
    } else {
        start(simulator, index);
    }
}

static void give_back(Simulator *simulator, uint32_t limit, uint32_t node)
{
    if (limit != NO_INDEX) {
        simulator->limits[limit].room++;
        simulator->limits[limit].freed_by = node;
        simulator->running -= simulator->graph->limits.items[limit].follows_j;
        note_change(simulator, limit);
    }
}

static void end(Simulator *simulator, uint32_t index)
{
    const Graph *graph = simulator->graph;
    const Scenario *scenario = &simulator->scenario;
    const Node *node = &graph->nodes[index];
    uint32_t holder = node->opening ? node->opening : index;
    if (!node->is_opening && takes_room(simulator, holder)) {
        give_back(simulator, graph->nodes[holder].slots, index);
        give_back(simulator, graph->nodes[holder].pool, index);
    }
    if (index && index == scenario->split && --simulator->parts_going) {
        return;
    }
    simulator->last = index;
    for (uint32_t i = node->first_edge; i < node[1].first_edge; i++) {
        if (graph->edges[i].early_us <= 0 && counts(simulator, &graph->edges[i])) {
            meet_wait(simulator, graph->edges[i].to, index);
        }
    }
    if (scenario->shared_with && scenario->shared_with[index]) {
        meet_wait(simulator, scenario->shared_with[index], index);
    }
}

// Pools first, so that what they let through competes for the slots.
static void fill_limits(Simulator *simulator)
{
    for (int pools = 1; pools >= 0; pools--) {
        for (size_t i = 0; i < simulator->changed_count; i++) {
            const Limit *limit = &simulator->graph->limits.items[simulator->changed[i]];
            LimitState *state = &simulator->limits[simulator->changed[i]];
            for (; (limit->pool != NULL) == pools && state->room && state->first < state->end;
                 state->room--) {
                uint32_t node = dequeue(state);
                if (state->freed_by != NO_INDEX &&
                    simulator->times[state->freed_by].end_us >= simulator->now_us) {
                    simulator->times[node].blocker = state->freed_by;
                }
                simulator->running += limit->follows_j;
                pools ? enqueue(simulator, simulator->graph->nodes[node].slots, node)
                      : start(simulator, node);
            }
            state->is_listed &= pools;
        }
    }
    simulator->changed_count = 0;
    if (simulator->running > simulator->most_at_once) {
        simulator->most_at_once = simulator->running;
    }
}

static void prepare(Simulator *simulator)
{
    const Graph *graph = simulator->graph;
    const Scenario *scenario = &simulator->scenario;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        simulator->times[i].waits_left = graph->nodes[i].wait_count;
    }
    for (uint32_t i = 0; scenario->shared_with && i < graph->node_count; i++) {
        simulator->times[scenario->shared_with[i]].waits_left++;
    }
    for (uint32_t i = 0; scenario->freed && i < graph->nodes[graph->node_count].first_edge; i++) {
        simulator->times[graph->edges[i].to].waits_left -= !counts(simulator, &graph->edges[i]);
    }
    for (uint32_t i = 0; i < graph->limits.count; i++) {
        const Limit *limit = &graph->limits.items[i];
        simulator->limits[i].room = limit == scenario->widened ? scenario->widened_depth
                                    : limit->follows_j         ? scenario->slots
                                                               : limit->depth;
        simulator->limits[i].freed_by = NO_INDEX;
        simulator->limits[i].first = simulator->limits[i].end = 0;
    }
    simulator->now_us = 0;
    simulator->running = simulator->most_at_once = 0;
    simulator->parts_left = simulator->parts_going = scenario->part_count;
    simulator->times[0].waits_left = 1;
}

int64_t simulate(Simulator *simulator, Scenario scenario)
{
    const Graph *graph = simulator->graph;
    simulator->scenario = scenario;
    prepare(simulator);
    meet_wait(simulator, 0, NO_INDEX);
    Heap *events = &simulator->events;
    for (;;) {
        if (simulator->ended_count) {
            end(simulator, simulator->ended[--simulator->ended_count]);
        } else if (simulator->changed_count &&
                   (!events->count || events->items[0].value > simulator->now_us)) {
            fill_limits(simulator);
        } else if (!events->count) {
            return simulator->now_us;
        } else {
            SortItem event = heap_pop(events);
            simulator->now_us = event.value;
            if (event.index < graph->node_count) {
                end(simulator, (uint32_t)event.index);
            } else {
                const Edge *edge = &graph->edges[event.index - graph->node_count];
                meet_wait(simulator, edge->to, edge->from);
            }
        }
    }
}
