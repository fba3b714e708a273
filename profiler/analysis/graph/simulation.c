// List scheduling. A node that is ready queues for its pool, if it has one, and then for a slot.
#include "profiler/analysis/graph/simulation.h"

typedef struct {
    Simulator *simulator;
    const Graph *graph;
    const Scenario *scenario;
    int64_t now_us;
    size_t changed_count;
    size_t ended_count;
    size_t running;       // Under limits that follow -j.
    uint32_t parts_left;  // Of the node that is split: those that have not started,
    uint32_t parts_going; // and those that have not ended.
} Replay;

Simulator simulator_make(Arena *arena, const Graph *graph)
{
    Simulator simulator = {
        .graph = graph,
        .times = arena_array(arena, graph->node_count, sizeof(NodeTimes)),
        .limits = arena_array(arena, graph->limit_count, sizeof(LimitState)),
        .changed = arena_array(arena, graph->limit_count, sizeof(uint32_t)),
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
    for (uint32_t i = 0; i < graph->limit_count; i++) {
        LimitState *limit = &simulator.limits[i];
        limit->in_order = arena_array(arena, limit->room + MOST_PARTS, sizeof(SortItem));
        limit->others.items = arena_array(arena, limit->room + MOST_PARTS, sizeof(SortItem));
    }
    simulator.events.items = arena_array(arena, event_count, sizeof(SortItem));
    return simulator;
}

static int64_t work_of_us(const Replay *replay, uint32_t node)
{
    const Scenario *scenario = replay->scenario;
    int64_t cut_us = scenario->cut_us ? scenario->cut_us[node] : 0;
    return node && node == scenario->split
               ? scenario->part_us
               : figure_max(replay->graph->nodes[node].work_us - cut_us, 0);
}

static void note_change(Replay *replay, uint32_t limit)
{
    if (!replay->simulator->limits[limit].is_listed) {
        replay->simulator->limits[limit].is_listed = true;
        replay->simulator->changed[replay->changed_count++] = limit;
    }
}

static void enqueue(Replay *replay, uint32_t limit, uint32_t index)
{
    const Node *node = &replay->graph->nodes[index];
    int64_t place = index == replay->scenario->favoured ? 0 : (int64_t)node->place + 1;
    SortItem item = {(int64_t)node->rank << 32 | place, index};
    LimitState *state = &replay->simulator->limits[limit];
    if (state->first == state->end || state->in_order[state->end - 1].value <= item.value) {
        state->in_order[state->end++] = item;
    } else {
        heap_push(&state->others, item.value, index);
    }
    note_change(replay, limit);
}

// Whatever is in the heap comes before the last of those in order, so they run out last.
static uint32_t dequeue(LimitState *state)
{
    bool is_other =
        state->others.count && state->others.items[0].value < state->in_order[state->first].value;
    return (uint32_t)(is_other ? heap_pop(&state->others) : state->in_order[state->first++]).index;
}

static bool counts(const Replay *replay, const Edge *edge)
{
    return !edge->is_inferred || !replay->scenario->freed || !replay->scenario->freed[edge->to];
}

// An event is a node's end, or past the nodes' numbers, the point at which an edge lets go.
static void start(Replay *replay, uint32_t index)
{
    Simulator *simulator = replay->simulator;
    const Graph *graph = replay->graph;
    int64_t end_us = figure_add(replay->now_us, work_of_us(replay, index));
    simulator->times[index].start_us = replay->now_us;
    simulator->times[index].end_us = end_us;
    heap_push(&simulator->events, end_us, index);
    if (index && index == replay->scenario->split && --replay->parts_left) {
        return;
    }
    for (uint32_t i = graph->nodes[index].first_edge; i < graph->nodes[index + 1].first_edge; i++) {
        const Edge *edge = &graph->edges[i];
        if (edge->early_us > 0) {
            // Where a node is made shorter, its early part shrinks with it.
            double share =
                (double)edge->early_us / (double)figure_max(graph->nodes[index].work_us, 1);
            int64_t early_us =
                (int64_t)((share < 1 ? share : 1) * (double)(end_us - replay->now_us) + 0.5);
            heap_push(&simulator->events, figure_max(end_us - early_us, replay->now_us),
                      (size_t)graph->node_count + i);
        }
    }
}

static bool takes_room(const Replay *replay, uint32_t index)
{
    const Node *node = &replay->graph->nodes[index];
    return node->slots != NO_INDEX && (node->is_opening || work_of_us(replay, index) > 0);
}

static void meet_wait(Replay *replay, uint32_t index, uint32_t cause)
{
    NodeTimes *times = &replay->simulator->times[index];
    if (--times->waits_left) {
        return;
    }
    *times = (NodeTimes){.ready_us = replay->now_us, .cause = cause, .blocker = NO_INDEX};
    const Node *node = &replay->graph->nodes[index];
    if (takes_room(replay, index)) {
        uint32_t count = index == replay->scenario->split ? replay->scenario->part_count : 1;
        while (count--) {
            enqueue(replay, node->pool != NO_INDEX ? node->pool : node->slots, index);
        }
    } else if (!node->work_us) {
        times->start_us = times->end_us = replay->now_us;
        replay->simulator->ended[replay->ended_count++] = index;
    } else {
        start(replay, index);
    }
}

static void give_back(Replay *replay, uint32_t limit, uint32_t node)
{
    if (limit != NO_INDEX) {
        replay->simulator->limits[limit].room++;
        replay->simulator->limits[limit].freed_by = node;
        replay->running -= replay->graph->limits[limit].follows_j;
        note_change(replay, limit);
    }
}

static void end(Replay *replay, uint32_t index)
{
    const Graph *graph = replay->graph;
    const Scenario *scenario = replay->scenario;
    const Node *node = &graph->nodes[index];
    uint32_t holder = node->opening != NO_INDEX ? node->opening : index;
    if (!node->is_opening && takes_room(replay, holder)) {
        give_back(replay, graph->nodes[holder].slots, index);
        give_back(replay, graph->nodes[holder].pool, index);
    }
    if (index && index == scenario->split && --replay->parts_going) {
        return;
    }
    replay->simulator->last = index;
    for (uint32_t i = node->first_edge; i < node[1].first_edge; i++) {
        if (graph->edges[i].early_us <= 0 && counts(replay, &graph->edges[i])) {
            meet_wait(replay, graph->edges[i].to, index);
        }
    }
    if (scenario->shared_with && scenario->shared_with[index]) {
        meet_wait(replay, scenario->shared_with[index], index);
    }
}

// Pools first, so that what they let through competes for the slots.
static void fill_limits(Replay *replay)
{
    Simulator *simulator = replay->simulator;
    for (int pools = 1; pools >= 0; pools--) {
        for (size_t i = 0; i < replay->changed_count; i++) {
            const Limit *limit = &replay->graph->limits[simulator->changed[i]];
            LimitState *state = &simulator->limits[simulator->changed[i]];
            for (; (limit->pool != NULL) == pools && state->room && state->first < state->end;
                 state->room--) {
                uint32_t node = dequeue(state);
                if (state->freed_by != NO_INDEX &&
                    simulator->times[state->freed_by].end_us >= replay->now_us) {
                    simulator->times[node].blocker = state->freed_by;
                }
                replay->running += limit->follows_j;
                pools ? enqueue(replay, replay->graph->nodes[node].slots, node)
                      : start(replay, node);
            }
            state->is_listed &= pools;
        }
    }
    replay->changed_count = 0;
    if (replay->running > simulator->most_at_once) {
        simulator->most_at_once = replay->running;
    }
}

static uint32_t source_of_edge(const Graph *graph, size_t edge)
{
    uint32_t low = 0;
    for (uint32_t high = graph->node_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(graph->nodes[middle].first_edge <= edge ? &low : &high) = middle;
    }
    return low;
}

static void prepare(Replay *replay)
{
    Simulator *simulator = replay->simulator;
    const Graph *graph = replay->graph;
    const Scenario *scenario = replay->scenario;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        simulator->times[i].waits_left = graph->nodes[i].wait_count;
    }
    for (uint32_t i = 0; scenario->shared_with && i < graph->node_count; i++) {
        simulator->times[scenario->shared_with[i]].waits_left++;
    }
    for (uint32_t i = 0; scenario->freed && i < graph->nodes[graph->node_count].first_edge; i++) {
        simulator->times[graph->edges[i].to].waits_left -= !counts(replay, &graph->edges[i]);
    }
    for (uint32_t i = 0; i < graph->limit_count; i++) {
        const Limit *limit = &graph->limits[i];
        simulator->limits[i].room = limit == scenario->widened ? scenario->widened_depth
                                    : limit->follows_j         ? scenario->slots
                                                               : limit->depth;
        simulator->limits[i].freed_by = NO_INDEX;
        simulator->limits[i].first = simulator->limits[i].end = 0;
    }
    simulator->most_at_once = 0;
    simulator->times[0].waits_left = 1;
}

int64_t simulate(Simulator *simulator, Scenario scenario)
{
    const Graph *graph = simulator->graph;
    Replay replay = {.simulator = simulator,
                     .graph = graph,
                     .scenario = &scenario,
                     .parts_left = scenario.part_count,
                     .parts_going = scenario.part_count};
    prepare(&replay);
    meet_wait(&replay, 0, NO_INDEX);
    Heap *events = &simulator->events;
    for (;;) {
        if (replay.ended_count) {
            end(&replay, simulator->ended[--replay.ended_count]);
        } else if (replay.changed_count &&
                   (!events->count || events->items[0].value > replay.now_us)) {
            fill_limits(&replay);
        } else if (!events->count) {
            return replay.now_us;
        } else {
            SortItem event = heap_pop(events);
            replay.now_us = event.value;
            if (event.index < graph->node_count) {
                end(&replay, (uint32_t)event.index);
            } else {
                size_t edge = event.index - graph->node_count;
                meet_wait(&replay, graph->edges[edge].to, source_of_edge(graph, edge));
            }
        }
    }
}
