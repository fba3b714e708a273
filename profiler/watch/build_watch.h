// What tracing and sampling share: the tree of processes, and the rows that describe the run.
#ifndef PROFILER_WATCH_BUILD_WATCH_H
#define PROFILER_WATCH_BUILD_WATCH_H

#include "profiler/watch/poller.h"

typedef struct {
    Tree tree;
    Poller poller;
    const char *method; // WATCH_TRACE or WATCH_SAMPLE.
    int64_t start_us;
    int64_t machine_cpu_us; // At the start.
    int64_t orphans_cpu_us; // Of processes that outlived their parents, so that nobody counted it.
    int64_t highest_kib;
    // The curve of the build's memory.
    int64_t written_us;
    int64_t written_kib;
    int64_t unwritten_us;
    int64_t unwritten_kib; // The highest sample since.
} BuildWatch;

typedef struct {
    OsError error; // If the command could not start.
    OsExit ending;
    OsUsage usage;
} Outcome;

// `budget` may be NULL. Both must outlast the watch.
BuildWatch build_watch_make(RunLog *log, Budget *budget);

// Writes the `begin` row, and runs the command. If that cannot start, its ending is the status that
// a shell would give.
Outcome build_watch_run(BuildWatch *watch, const OsCommand *command);

// Samples every process, and writes the rows that are due.
void build_watch_look(BuildWatch *watch);

// Writes the last rows, and frees the watch. With NULL for both, the run is left unfinished.
void build_watch_finish(BuildWatch *watch, const OsExit *ending, const OsUsage *usage);

// ---- tracing.c and sampling.c, each of which runs the command and finishes the watch ----

// `settings` are the NAME=VALUE words that a wrapper needs. Returns NULL, or why there can be no
// tracing: then nothing has been run.
const char *tracing_run(BuildWatch *watch, const OsCommand *command, Words settings,
                        Outcome *outcome);

Outcome sampling_run(BuildWatch *watch, const OsCommand *command);

#endif
