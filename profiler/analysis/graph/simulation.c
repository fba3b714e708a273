// List scheduling: a free slot takes, of the nodes that are ready, the one that was recorded first.
#include "profiler/analysis/graph/simulation.h"

static void heap_push(Heap *heap, int64_t value, size_t index)
{
    size_t place = heap->count++;
    for (; place && heap->items[(place - 1) / 2].value > value; place = (place - 1) / 2) {
        heap->items[place] = heap->items[(place - 1) / 2];
    }
    heap->items[place] = (SortItem){value, index};
}

// Takes the item with the lowest value.
static SortItem heap_pop(Heap *heap)
{
    SortItem *items = heap->items;
    SortItem lowest = items[0];
    SortItem moved = items[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && items[child + 1].value < items[child].value;
        if (items[child].value >= moved.value) {
            break;
        }
        items[place] = items[child];
    }
    items[place] = moved;
    return lowest;
}

Simulator simulator_make(Arena *arena, const Graph *graph)
{
    // A node that is split runs twice.
    size_t count = (size_t)graph->node_count + 1;
    return (Simulator){
        .graph = graph,
        .times = arena_array(arena, count, sizeof(NodeTimes)),
        .waiting.items = arena_array(arena, count, sizeof(SortItem)),
        .ready.items = arena_array(arena, count, sizeof(SortItem)),
        .running.items = arena_array(arena, count, sizeof(SortItem)),
    };
}

// Tells the nodes that wait for this one when it will end. Those that have no work need no slot,
// and pass the news on at once: `waiting` holds them under a time that puts them first.
static void announce_end(Simulator *simulator, uint32_t node)
{
    const Graph *graph = simulator->graph;
    NodeTimes *times = simulator->times;
    if (times[node].end_us > times[simulator->last].end_us) {
        simulator->last = node;
    }
    for (uint32_t i = graph->nodes[node].first_edge; i < graph->nodes[node + 1].first_edge; i++) {
        Edge edge = graph->edges[i];
        NodeTimes *next = &times[edge.to];
        int64_t ready_us = figure_max(times[node].end_us - edge.early_us, times[node].start_us);
        if (ready_us >= next->ready_us) {
            next->ready_us = ready_us;
            next->cause = node;
        }
        if (!--next->waits_left) {
            heap_push(&simulator->waiting, graph->nodes[edge.to].work_us ? next->ready_us : -1,
                      edge.to);
        }
    }
}

static void admit(Simulator *simulator, const Scenario *scenario, int64_t now_us)
{
    while (simulator->waiting.count && simulator->waiting.items[0].value <= now_us) {
        uint32_t node = (uint32_t)heap_pop(&simulator->waiting).index;
        NodeTimes *times = &simulator->times[node];
        if (simulator->graph->nodes[node].work_us) {
            heap_push(&simulator->ready, node == scenario->favoured ? 0 : node, node);
        } else {
            times->start_us = times->end_us = times->ready_us;
            announce_end(simulator, node);
        }
    }
}

static void start_node(Simulator *simulator, const Scenario *scenario, int64_t now_us)
{
    SortItem next = heap_pop(&simulator->ready);
    uint32_t node = (uint32_t)next.index;
    NodeTimes *times = &simulator->times[node];
    int64_t work_us = simulator->graph->nodes[node].work_us;
    work_us = figure_max(work_us - (scenario->cut_us ? scenario->cut_us[node] : 0), 0);
    bool is_split = node && node == scenario->split;
    bool is_second_half = is_split && times->end_us != OS_UNKNOWN;
    if (is_split) {
        work_us = is_second_half ? scenario->split_us : figure_max(work_us - scenario->split_us, 0);
    }
    int64_t end_us = figure_add(now_us, work_us);
    heap_push(&simulator->running, end_us, node);
    times->start_us = now_us;
    times->end_us = figure_max(times->end_us, end_us);
    if (scenario->shares_with) {
        times->end_us =
            figure_max(times->end_us, simulator->times[scenario->shares_with[node]].end_us);
    }
    if (is_split && !is_second_half) {
        heap_push(&simulator->ready, next.value, node);
    } else {
        announce_end(simulator, node);
    }
}

int64_t simulate(Simulator *simulator, Scenario scenario)
{
    const Graph *graph = simulator->graph;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        simulator->times[i] = (NodeTimes){
            .end_us = OS_UNKNOWN, .cause = NO_INDEX, .waits_left = graph->nodes[i].wait_count};
    }
    simulator->last = 0;
    simulator->running.count = 0;
    heap_push(&simulator->waiting, 0, 0);
    for (int64_t now_us = 0; simulator->waiting.count || simulator->ready.count;) {
        if (simulator->running.count == scenario.slots) {
            now_us = figure_max(now_us, heap_pop(&simulator->running).value);
        }
        admit(simulator, &scenario, now_us);
        if (simulator->ready.count) {
            start_node(simulator, &scenario, now_us);
        } else if (simulator->waiting.count) {
            now_us = simulator->waiting.items[0].value;
        }
    }
    return simulator->times[simulator->last].end_us;
}
