// The graph that one driver, such as Ninja or Cargo, declared for the part of a build that it ran.
// It holds no command.
//
// To make one: add its pools and files in any order, and each node followed by its links.
#ifndef PROFILER_MODEL_DECLARED_GRAPH_H
#define PROFILER_MODEL_DECLARED_GRAPH_H

#include "base/array.h"
#include "platform/os.h"
#include "profiler/support/names.h"

#define DECLARED_NONE UINT32_MAX

typedef enum {
    DECLARED_INPUT,      // A file. The node waits for the one that has it as an output.
    DECLARED_ORDER_ONLY, // The same, but a change to the file is no reason to run again.
    DECLARED_OUTPUT,     // A file.
    DECLARED_WAIT,       // A node, which may come later in the list.
} DeclaredLinkKind;

typedef struct {
    DeclaredLinkKind kind;
    uint32_t target;
    // For a wait: how long before its end the other node had made what this one needs, as rustc
    // writes a crate's metadata before its code. Mostly 0.
    int64_t early_us;
} DeclaredLink;

enum {
    DECLARED_PHONY = 1,       // It runs nothing: its outputs are names for its inputs.
    DECLARED_THIRD_PARTY = 2, // Its sources are not the project's own to change.
    DECLARED_NEW_COMMAND = 4, // The driver's own log has another command for its outputs before.
};

// One command of the driver's. It may be several jobs, or too little to be one.
typedef struct {
    const char *name; // Ninja's rule, or Cargo's crate; or "".
    int64_t process;  // The one that the driver started for it, or OS_UNKNOWN.
    int64_t start_us; // As a job's. OS_UNKNOWN if it did not run, and then so is `wall_us`.
    int64_t wall_us;
    uint32_t pool; // Or DECLARED_NONE.
    uint32_t flags;
    uint32_t first_link; // These two are filled in as links are added.
    uint32_t link_count;
} DeclaredNode;

typedef struct {
    const char *path;    // Absolute, or from the graph's `directory`.
    int64_t modified_us; // When the run ended. OS_UNKNOWN if it did not exist.
    int64_t earlier_us;  // An output's date in the driver's own log before this run, or OS_UNKNOWN.
    uint32_t writer;     // The node that has it as an output, or DECLARED_NONE.
} DeclaredFile;

typedef struct {
    const char *name;
    int64_t depth; // How many of its nodes may run at once.
} DeclaredPool;

// Which of the nodes that are ready the driver starts first.
typedef enum {
    DECLARED_ORDER_UNKNOWN,
    DECLARED_ORDER_LISTED, // The first in the list, as Ninja did up to 1.11.
    DECLARED_ORDER_CHAIN,  // The one with the longest chain of commands after it; then as listed.
} DeclaredOrder;

// It need not hold every node that the driver knows. But it has all that ran, and every path from
// one of those to another.
typedef struct {
    const char *driver; // "ninja" or "cargo".
    const char *directory;
    const char *manifest; // The file that declares it, from `directory`; or NULL if unknown.
    int64_t process;      // The driver's, or OS_UNKNOWN.
    int64_t start_us;     // When the driver started.
    int64_t slots;        // Its -j, or OS_UNKNOWN.
    DeclaredOrder order;
    // Why the graph could not be learnt, as a clause; or NULL. If there is one, it has no nodes.
    const char *problem;
    ARRAY(DeclaredNode) nodes;
    ARRAY(DeclaredLink) links;
    TABLE(DeclaredFile) files; // By path.
    TABLE(DeclaredPool) pools;
    Arena arena;
} DeclaredGraph;

// Each of these copies its text.
DeclaredGraph declared_graph_make(Slice driver, Slice directory);
// Unless it has one of that name.
void declared_add_pool(DeclaredGraph *graph, Slice name, int64_t depth);
// The file with that path. A new one has no dates.
uint32_t declared_add_file(DeclaredGraph *graph, Slice path);
// A node that did not run and is in no pool, for the caller to fill in.
DeclaredNode *declared_add_node(DeclaredGraph *graph, Slice name);
// To the node that was added last.
void declared_add_link(DeclaredGraph *graph, DeclaredLink link);

void declared_graph_free(DeclaredGraph *graph);

static inline const DeclaredLink *declared_link(const DeclaredGraph *graph, uint32_t node,
                                                uint32_t index)
{
    return &graph->links.items[graph->nodes.items[node].first_link + index];
}

// The node that the link makes its owner wait for, or DECLARED_NONE.
static inline uint32_t declared_awaited(const DeclaredGraph *graph, const DeclaredLink *link)
{
    return link->kind == DECLARED_WAIT     ? link->target
           : link->kind == DECLARED_OUTPUT ? DECLARED_NONE
                                           : graph->files.items[link->target].writer;
}

// Adds to the marked nodes each that waits for one of them, directly or through others, in time
// that is linear in the graph.
void declared_mark_dependents(const DeclaredGraph *graph, bool *marks);

#endif
