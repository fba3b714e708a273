// What waited for what in one run of a build. docs/speeding-up.md explains the model.
#ifndef PROFILER_ANALYSIS_GRAPH_GRAPH_H
#define PROFILER_ANALYSIS_GRAPH_GRAPH_H

#include "profiler/analysis/graph/process_tree.h"

// A task; the work that a group does before its first task; or, with no work, a point at which
// several others have all ended.
typedef struct {
    int64_t work_us;     // How long it holds a slot.
    uint32_t task;       // In ProcessTree.processes, or NO_INDEX.
    uint32_t first_edge; // Its edges end where those of the next node begin.
    uint32_t wait_count; // The edges that lead to it.
} Node;

typedef struct {
    int64_t early_us; // How long before its end the node lets the other one start. Mostly 0.
    uint32_t to;      // A node with a higher index, so there can be no cycle.
} Edge;

typedef struct {
    ProcessTree tree;
    Node *nodes; // In the order in which they were started, and then one that only ends the edges.
    uint32_t node_count;
    Edge *edges;
    uint32_t *node_of_process; // NO_INDEX for a process that has none.
    size_t slots;              // The -j of the recording.
    int64_t work_us;           // The sum over the nodes,
    int64_t unseen_us;         // and the part of it in which no known process held the slot.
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

#endif
