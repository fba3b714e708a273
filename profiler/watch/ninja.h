// Each Ninja of a build, the commands that it starts, and at the end its graph.
#ifndef PROFILER_WATCH_NINJA_H
#define PROFILER_WATCH_NINJA_H

#include "profiler/watch/command.h"
#include "profiler/watch/ninja_join.h"
#include "profiler/watch/run_log.h"

typedef struct {
    NinjaRun run;
    ARRAY(size_t) running; // Those of its commands that have not ended.
} WatchedNinja;

// A zeroed one is ready. While the build goes on, it opens no file.
typedef struct {
    ARRAY(WatchedNinja) alive;
    ARRAY(NinjaRun) ended;
    Arena arena;
} NinjaWatch;

typedef struct {
    int64_t id;
    int64_t parent; // Or 0.
    int64_t start_us;
    int64_t slots;  // If it is a driver.
    bool is_driver; // It is no part of a job.
} NinjaProcess;

// Call for every program that a process starts, and for every end.
void ninja_watch_executed(NinjaWatch *watch, NinjaProcess process, const Command *command,
                          Words arguments);
void ninja_watch_ended(NinjaWatch *watch, int64_t id, bool was_traced, int64_t end_us);

// Reads the manifests, adds the rows of their graphs to the log, and frees everything.
void ninja_watch_finish(NinjaWatch *watch, RunLog *log, int64_t now_us);

#endif
