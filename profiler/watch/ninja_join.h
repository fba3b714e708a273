// Joining the commands that one Ninja started to the build statements of its manifest.
#ifndef PROFILER_WATCH_NINJA_JOIN_H
#define PROFILER_WATCH_NINJA_JOIN_H

#include "profiler/model/ninja/ran.h"
#include "profiler/watch/run_log.h"

typedef struct {
    const char *directory;
    const char *manifest;
    int64_t process;
    int64_t start_us;
    int64_t end_us;
    int64_t slots;
    bool was_traced;        // If not, short commands were missed, and Ninja's log tells more.
    NinjaCommands commands; // In the order of their starts.
} NinjaRun;

// Adds text to a hash that starts as HASH_START. Spaces and quoting count for nothing, so a command
// has the key of the arguments that it is split into.
uint64_t ninja_command_key(uint64_t key, Slice text);

// Reads the manifest and Ninja's log, and adds the rows of the graph to `log`.
void ninja_record(NinjaRun *run, RunLog *log);

#endif
