// What waited for what in one run of a build. docs/critical-path.md explains the model.
#ifndef PROFILER_ANALYSIS_GRAPH_GRAPH_H
#define PROFILER_ANALYSIS_GRAPH_GRAPH_H

#include "profiler/analysis/graph/process_tree.h"

// How many nodes may run at once: a driver's slots, or one of its pools.
typedef struct {
    const char *pool; // Its name, or NULL for slots.
    uint32_t owner;   // In ProcessTree.processes.
    size_t depth;
    bool follows_j; // It is the -j that predictions vary.
} Limit;

// A task; the work that a group does before its first task; or, with no work, a point at which
// several others have all ended.
typedef struct {
    int64_t work_us;
    uint32_t task;       // In ProcessTree.processes, or NO_INDEX.
    uint32_t first_edge; // Its edges end where those of the next node begin.
    uint32_t wait_count; // The edges that lead to it.
    uint32_t slots;      // These two are in Graph.limits, or NO_INDEX.
    uint32_t pool;
    // Of the nodes that are ready, the driver starts the one with the lowest rank, and between
    // equals the one with the lowest place.
    uint32_t rank;
    uint32_t place;
    // An owner of slots is two nodes, with its tasks between. The first keeps its own slot and its
    // place in a pool until the second, which names it here, has ended. Node 0 has neither to keep.
    uint32_t opening;
    bool is_opening;
    bool is_declared;    // All its waits are known.
    bool is_third_party; // As DECLARED_THIRD_PARTY.
    bool can_be_moved;   // Its place is that in a list which the project gives.
} Node;

typedef struct {
    int64_t early_us; // How long before its end the node lets the other one start. Mostly 0.
    uint32_t from;
    unsigned to : 31; // A node with a higher index, so there can be no cycle.
    // It was seen in how make went about the build, and no file calls for it.
    unsigned is_inferred : 1;
} Edge;

typedef struct {
    ProcessTree tree;
    Node *nodes; // Then one that only ends the edges.
    uint32_t node_count;
    Edge *edges;
    ARRAY(Limit) limits;
    uint32_t *node_of_process; // NO_INDEX for a process that has none.
    size_t slots;              // The -j of the driver that did the most work.
    int64_t work_us;           // The sum over the nodes,
    int64_t unseen_us;         // and the part of it in which no known process held the slot.
    bool is_declared;          // Every wait came from a build tool.
    const char *problem;       // A sentence on a declared graph that could not be used, or NULL.
} Graph;

// The build must be one run on one host, and its timeline must have events. The result lives in the
// arena. It has no nodes if no job is in a task.
Graph graph_make(Arena *arena, const Build *build, const Timeline *timeline);

// The node of the job's task, or NO_INDEX.
static inline uint32_t graph_node_of_job(const Graph *graph, size_t job)
{
    uint32_t task = graph->tree.task_of_job[job];
    return task == NO_INDEX ? NO_INDEX : graph->node_of_process[task];
}

// The job of the node that ended last, or NO_INDEX.
static inline uint32_t graph_last_job(const Graph *graph, uint32_t node)
{
    uint32_t task = graph->nodes[node].task;
    return task == NO_INDEX ? NO_INDEX : graph->tree.processes[task].last_job;
}

#endif
