// Running a graph on paper, as make or Ninja would with so many slots.
#ifndef PROFILER_ANALYSIS_GRAPH_SIMULATION_H
#define PROFILER_ANALYSIS_GRAPH_SIMULATION_H

#include "profiler/analysis/graph/graph.h"
#include "profiler/support/order.h"

#define UNLIMITED_SLOTS SIZE_MAX

// The slots, and what is to differ from the recording. Node 0 is never a task, so 0 names none.
typedef struct {
    size_t slots;
    const int64_t *cut_us; // For each node, how much less work it has; or NULL.
    // For each node, an earlier one whose product it uses in place of its own; or NULL.
    const uint32_t *shares_with;
    uint32_t favoured; // A node that starts before any other that is ready.
    uint32_t split;    // A node that hands `split_us` of its work to a second slot.
    int64_t split_us;
} Scenario;

typedef struct {
    int64_t ready_us; // These count from the start of the first job.
    int64_t start_us;
    int64_t end_us;
    uint32_t cause; // The last node that it waited for, or NO_INDEX.
    uint32_t waits_left;
} NodeTimes;

typedef struct {
    SortItem *items;
    size_t count;
} Heap;

typedef struct {
    const Graph *graph;
    // Of the latest simulation.
    NodeTimes *times;
    uint32_t last; // The node that ended last.
    // Working space.
    Heap waiting; // By the time at which each will be ready.
    Heap ready;   // By priority.
    Heap running; // By end.
} Simulator;

// The graph must have nodes. The result lives in the arena.
Simulator simulator_make(Arena *arena, const Graph *graph);

// Returns the time from the first job's start to the last one's end.
int64_t simulate(Simulator *simulator, Scenario scenario);

#endif
