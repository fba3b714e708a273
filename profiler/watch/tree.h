// The build's living processes, and which job each belongs to.
//
// Tracing and sampling both feed this. It keeps nothing about a process that has ended, unless a
// descendant still lives.
#ifndef PROFILER_WATCH_TREE_H
#define PROFILER_WATCH_TREE_H

#include "platform/processes.h"
#include "profiler/watch/ninja_join.h"
#include "profiler/watch/watched_job.h"

typedef struct CargoBuild CargoBuild;
typedef struct Process Process;

struct Process {
    uint64_t id;
    Process *parent; // The one that made it, or NULL.
    size_t references;
    size_t depth;
    int64_t start_us;
    Execution *execution; // Its parent's, until it runs a program of its own.
    WatchedJob *job;      // NULL for a container: a process that runs jobs.
    int64_t slots;        // Of a driver: its own -j, if that is positive.
    bool has_ended;
    bool is_below_driver; // Some container above it is more than a shell.
    bool is_in_test;      // A test runner started it or an ancestor, and not to build the tests.
    // Its job has ended. What such a daemon runs has its row through the daemon's client.
    bool is_left_behind;
    bool is_build_step; // It is known to build, or is part of a compile, so it is no test.
    // Of this process, with the descendants that were too short to be seen.
    Spent spent;
    int64_t resident_kib; // Less the pages that its parent or its forks count.

    // What a Cargo or a Ninja has started, until it ends; and its child's number in that, from 1.
    CargoBuild *cargo;
    NinjaRun *ninja;
    size_t cargo_unit;
    size_t ninja_command;

    // For sampling.
    bool is_traced;            // Its children and its end are reported, and its figures are exact.
    bool is_listed;            // A listing found it, and will tell of its end.
    bool has_run;              // Since the poll before, or may have.
    bool had_untraced_job;     // One of `untraced_children` was a job of its own.
    unsigned looks;            // At its command, since its program's name last changed.
    uint64_t command_key;      // A hash of the command that it was last seen to run.
    int64_t seen_us;           // The last poll that found it alive.
    int64_t activity;          // As last read.
    OsFigures figures;         // As last read.
    Spent seen_children;       // The time of the children that were seen to end, with their own.
    size_t untraced_children;  // Those that were let go, and have ended.
    Execution *untraced_child; // The last one's.
};

typedef struct {
    RunLog *log;
    Budget *budget; // Or NULL.
    ARRAY(Process *) processes;
    ARRAY(WatchedJob *) jobs; // Those that have not ended.
    int64_t cores;
    int64_t slots;            // The most that any driver was given, or OS_UNKNOWN.
    Buffer daemons;           // Names, each after a space.
    ARRAY(NinjaRun *) ninjas; // Those that have ended, and had run something.
    Arena arena;              // For those.
} Tree;

// NULL if no such process of the build's is alive.
Process *tree_find(const Tree *tree, uint64_t id);

// `parent` is NULL for the command itself.
Process *tree_add(Tree *tree, uint64_t id, Process *parent, int64_t start_us);

// Whether some container above it is more than a shell.
bool tree_is_below_driver(const Process *process);

// The process stays alive, as a container or as another job.
void tree_move_out_of_job(Tree *tree, Process *process, int64_t now_us);

// Likewise for all its ancestors.
void tree_make_containers_above(Tree *tree, Process *process, int64_t now_us);

// Call once `process->spent` is final. `ending` is NULL if it is unknown. The last process in the
// tree takes the index of this one.
void tree_end(Tree *tree, Process *process, const OsExit *ending, int64_t end_us);

// Call when every process has fresh figures. Returns the memory of them all.
int64_t tree_sum_up(Tree *tree, int64_t now_us);

// Ends the jobs that outlive the command, and frees everything.
void tree_finish(Tree *tree, int64_t now_us);

#endif
