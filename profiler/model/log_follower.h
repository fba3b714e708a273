// Following a log that is being written: all that it holds once, and then only what is added.
#ifndef PROFILER_MODEL_LOG_FOLLOWER_H
#define PROFILER_MODEL_LOG_FOLLOWER_H

#include "profiler/model/build.h"
#include "record/read.h"

typedef struct {
    const char *path;
    OsFile file;
    LogReader *reader;
    Build history;  // Every run that the log held when it was opened.
    const Run *run; // The one of those that is followed, or NULL.
    Build added;
} LogFollower;

// Follows the run `id`. If that is NULL: the latest that is going on, or else the latest that `run`
// recorded. Returns NULL, or why the log cannot be read. Close it either way.
const char *log_follower_open(LogFollower *follower, const char *path, const char *id);
void log_follower_close(LogFollower *follower);

// The run as if it had only its `begin` row and the rows added since the last call. Valid until the
// next.
const Run *log_follower_read(LogFollower *follower);

#endif
