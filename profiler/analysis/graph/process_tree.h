// The build's processes, put together from the ancestors of its jobs, and divided into tasks.
//
// A task is what takes one of the -j slots: a command that make or Ninja started, with every job
// in it. Above the tasks are groups: the programs that hand out slots, and the scripts that run
// those. A group that has slots of its own, and does not share them through a jobserver, is their
// owner. To the owner above it, it is one more task.
#ifndef PROFILER_ANALYSIS_GRAPH_PROCESS_TREE_H
#define PROFILER_ANALYSIS_GRAPH_PROCESS_TREE_H

#include "profiler/analysis/timeline.h"
#include "profiler/model/declared_jobs.h"
#include "toolchain/programs.h"

#define NO_INDEX UINT32_MAX

// An array that is NO_INDEX throughout.
static inline uint32_t *no_indexes(Arena *arena, size_t count)
{
    return memset(arena_array(arena, count, sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
}

enum {
    ROOT_PROCESS = 0, // Stands for whatever started the outermost processes. It owns slots.
    // Linux gives the times of processes and of files in steps of up to this.
    CLOCK_TICK_US = 10000,
};

typedef enum {
    PROCESS_IN_TASK,
    PROCESS_TASK,
    PROCESS_SCHEDULER, // A group that runs its children in parallel,
    PROCESS_SEQUENCE,  // and one that runs them in turn.
} ProcessKind;

typedef struct {
    Slice name;       // Of an ancestor; else empty.
    int64_t begin_us; // When the process started.
    int64_t first_us; // When the first job in it started, or INT64_MAX if it has none;
    int64_t end_us;   // and when the last one ended, which is always later.
    int32_t slots;    // A driver's -j, or 0 if that is unknown.
    uint32_t parent;  // It has a lower index.
    uint32_t depth;
    uint32_t owner;     // The nearest process above it that owns slots.
    uint32_t last_job;  // For a task: the job that ended last.
    uint32_t next_task; // Another of the same owner's, or NO_INDEX.
    uint32_t own_task;  // For an owner: the first of that list.
    uint32_t declared;  // For an owner: its graph in DeclaredJobs.graphs, or NO_INDEX.
    ProgramRole role;
    ProcessKind kind;
    bool owns_slots;
} TreeProcess;

// The processes of a declared graph. Any may be NO_INDEX.
typedef struct {
    uint32_t driver;
    uint32_t *tasks; // For each node that ran.
} DeclaredProcesses;

typedef struct {
    TreeProcess *processes;
    uint32_t count;
    // For each of Build.jobs: its task, and the job of that task which ended before it. NO_INDEX if
    // there is none. A job is in no task if it is not timed, or if it is a group.
    uint32_t *task_of_job;
    uint32_t *earlier_job;
    DeclaredProcesses *declared; // For each of DeclaredJobs.graphs.
} ProcessTree;

// The timeline must have events. The result lives in the arena.
ProcessTree process_tree_make(Arena *arena, const Build *build, const Timeline *timeline,
                              const DeclaredJobs *declared);

static inline bool process_is_a(const TreeProcess *process, unsigned trait)
{
    return program_named(process->name).traits & trait;
}

#endif
