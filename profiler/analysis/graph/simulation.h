// Running a graph on paper, as make or Ninja would with so many slots.
#ifndef PROFILER_ANALYSIS_GRAPH_SIMULATION_H
#define PROFILER_ANALYSIS_GRAPH_SIMULATION_H

#include "profiler/analysis/graph/graph.h"
#include "profiler/support/heap.h"
#include "profiler/support/order.h"

#define UNLIMITED_SLOTS SIZE_MAX

enum {
    MOST_PARTS = 64,
};

// The slots, and what is to differ from the recording. Node 0 is never a task, so 0 names none.
typedef struct {
    size_t slots;         // For the limits that follow -j.
    const Limit *widened; // Another limit that is to be `widened_depth`; or NULL.
    size_t widened_depth;
    const int64_t *cut_us; // For each node, how much less work it has; or NULL.
    // For each node, a later one that is to use its product in place of its own; or NULL.
    const uint32_t *shared_with;
    const bool *freed; // For each node, whether it is rid of its inferred waits; or NULL.
    uint32_t favoured; // A node that is listed before all others.
    // A node that is `part_count` commands, which may run side by side, of `part_us` each. There
    // are from 2 to MOST_PARTS, and both they and the node must have work.
    uint32_t split;
    uint32_t part_count;
    int64_t part_us;
} Scenario;

typedef struct {
    int64_t ready_us; // These count from the start of the first job.
    int64_t start_us;
    int64_t end_us;
    uint32_t cause; // The last node that it waited for, or NO_INDEX.
    union {
        uint32_t waits_left; // Until it is ready.
        uint32_t blocker;    // Then, if it had to wait for a limit: the node that let it start.
    };
} NodeTimes;

typedef struct {
    // The queue, by priority. Most nodes arrive in order, and those need no heap.
    SortItem *in_order;
    size_t first;
    size_t end;
    Heap others;
    size_t room;
    uint32_t freed_by;
    bool is_listed; // In Simulator.changed.
} LimitState;

typedef struct {
    const Graph *graph;
    // Of the latest simulation.
    NodeTimes *times;
    uint32_t last;       // The node that ended last.
    size_t most_at_once; // Of the nodes under limits that follow -j.
    // Working space.
    Scenario scenario;
    int64_t now_us;
    size_t running;       // Under limits that follow -j.
    uint32_t parts_left;  // Of the node that is split: those that have not started,
    uint32_t parts_going; // and those that have not ended.
    LimitState *limits;
    Heap events; // By time.
    uint32_t *changed;
    size_t changed_count;
    uint32_t *ended;
    size_t ended_count;
} Simulator;

// The graph must have nodes. The result lives in the arena.
Simulator simulator_make(Arena *arena, const Graph *graph);

// Returns the time from the first job's start to the last one's end.
int64_t simulate(Simulator *simulator, Scenario scenario);

// What the node's start waited for last, whether that was a product or room to run; or NO_INDEX.
static inline uint32_t simulation_predecessor(const Simulator *simulator, uint32_t node)
{
    const NodeTimes *times = &simulator->times[node];
    return times->start_us > times->ready_us ? times->blocker : times->cause;
}

#endif
