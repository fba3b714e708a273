// What the files that make a graph share. declared_waits.c and observed_waits.c recurse through
// graph.c as owners of slots nest.
//
// An edge only ever leads from a node that exists to the one being made, so no log can cause a
// cycle.
#ifndef PROFILER_ANALYSIS_GRAPH_GRAPH_MAKER_H
#define PROFILER_ANALYSIS_GRAPH_GRAPH_MAKER_H

#include "profiler/analysis/graph/graph.h"
#include "profiler/support/order.h"

// What a process waited for, as far as the files that it read can tell.
typedef struct {
    int64_t written_us; // When the file was written.
    uint32_t writer;    // A task or a group; or NO_INDEX if no job is known to have written it.
    bool is_inferred;   // It is between groups, and the file is not a generator's.
} FileWait;

typedef ARRAY(FileWait) FileWaits;

// How the tasks filled their owner's -j slots.
typedef struct {
    size_t task_count;
    SortItem *by_first; // The tasks, by the starts of their first jobs,
    SortItem *by_end;   // and by their ends.
    size_t slots;
} SlotUse;

// For observed_waits.c, of each process.
typedef struct {
    uint32_t progress; // The node at which all its children that have ended so far have ended.
    uint32_t barrier;  // The node that every further child waits for.
    int64_t children_end_us; // The latest end of the children that have started.
    bool has_lone_child;     // The child that started last is a group which started alone.
} GroupState;

typedef struct {
    const Build *build;
    const Timeline *timeline;
    const TreeProcess *processes;
    DeclaredJobs declared;
    Graph *graph;
    Arena *arena; // The graph's.
    Arena scratch;
    ARRAY(Node) nodes;
    ARRAY(int64_t) ends_us; // For each node, when it ended in the recording.
    ARRAY(Edge) edges;
    // Of the node being made: when the last thing that it waits for was ready, and how many there
    // are.
    int64_t ready_us;
    uint32_t wait_count;
    int64_t origin_us;
    // These two are made when first needed.
    const FileWaits *files;
    GroupState *groups;
    bool has_observed_waits;
} GraphMaker;

// Makes the next node wait for `from`, unless that is NO_INDEX. The edge's ends are filled in.
void graph_wait(GraphMaker *maker, uint32_t from, Edge edge);

// A node with no task and no limit, which has the waits that were named since the last one.
uint32_t graph_add_node(GraphMaker *maker, int64_t work_us, int64_t end_us);

// Likewise the nodes of a task, whose work counts from `from_us`. `like` gives its limits and what
// the driver declares of it. Returns the node at which it has ended.
uint32_t graph_add_task(GraphMaker *maker, uint32_t index, int64_t from_us, Node like);

uint32_t graph_add_limit(GraphMaker *maker, Limit limit);

// Each adds the nodes of an owner's tasks, after its own opening node. Then it names the waits of a
// node at which they have all ended.
void declared_waits_add(GraphMaker *maker, uint32_t owner);
void observed_waits_add(GraphMaker *maker, uint32_t owner);

// The results of the rest live in the maker's scratch arena.

// The waits of each process. A wait also belongs to the outermost group that it can have held up: a
// make that uses the product of another make started only when all of that one had ended. Both ends
// of a wait have one owner.
const FileWaits *file_waits_find(GraphMaker *maker);

// `slots` is the -j that the owner was given, if that is positive.
SlotUse slot_use_make(GraphMaker *maker, uint32_t owner, int64_t slots);

// For each of `by_end`: the latest position up to it at which a task ended while a slot stood idle,
// or NO_INDEX. Whatever started later cannot have been ready before then. There must be a task.
const uint32_t *slot_use_find_idle(GraphMaker *maker, const SlotUse *use);

#endif
