// The build's processes, put together from the ancestors of its jobs, and divided into tasks.
//
// A task is what takes one of the -j slots: a command that make or Ninja started, with every job
// in it. Above the tasks are groups: the programs that hand out slots, and the scripts that run
// those.
#ifndef PROFILER_ANALYSIS_GRAPH_PROCESS_TREE_H
#define PROFILER_ANALYSIS_GRAPH_PROCESS_TREE_H

#include "profiler/analysis/timeline.h"
#include "toolchain/ancestors.h"

#define NO_INDEX UINT32_MAX

// An array that is NO_INDEX throughout.
static inline uint32_t *no_indexes(Arena *arena, size_t count)
{
    return memset(arena_array(arena, count, sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
}

enum {
    ROOT_PROCESS = 0, // Stands for whatever started the outermost processes.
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
    int64_t begin_us; // When the process started.
    int64_t first_us; // When the first job in it started,
    int64_t end_us;   // and when the last one ended; always later than `first_us`.
    uint32_t parent;  // It has a lower index.
    uint32_t depth;
    uint32_t last_job; // For a task: the job that ended last.
    ProgramRole role;
    bool is_make;
    ProcessKind kind;
    RowKind last_kind; // For a task: that of `last_job`.
} Process;

typedef struct {
    Process *processes;
    uint32_t count;
    // For each of Build.jobs: its task, and the job of that task which ended before it. NO_INDEX if
    // there is none. A job is in no task if it is not timed, or if it is a group.
    uint32_t *task_of_job;
    uint32_t *earlier_job;
} ProcessTree;

// The timeline must have events. The result lives in the arena.
ProcessTree process_tree_make(Arena *arena, const Build *build, const Timeline *timeline);

#endif
