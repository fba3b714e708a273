// The history: the log that `run` keeps for each working directory, outside the tree.
#ifndef PROFILER_MODEL_HISTORY_H
#define PROFILER_MODEL_HISTORY_H

#include "platform/os.h"

enum {
    // A history that is larger than this when a run starts loses the runs that matter least. That
    // is some 10,000 jobs, and still loads in a fraction of a second.
    HISTORY_LIMIT_BYTES = 16 << 20,
    // The histories of more directories than this are removed, the longest unused first.
    HISTORY_DIRECTORY_LIMIT = 200,
};

// The path of the working directory's history, which may not exist.
const char *history_path(Arena *arena);

// What a command reads when it is given no log: the history, or ./procstat.csv if that was written
// later. NULL if there is neither.
const char *history_default_log(Arena *arena);

// Makes the history ready for a run, and keeps other runs from trimming it until this process ends.
// Returns its path, or NULL and in `why` one line that names the folder and the cause.
const char *history_open(Arena *arena, const char **why);

#endif
