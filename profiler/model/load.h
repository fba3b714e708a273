// Finding logs, and reading them into a build.
#ifndef PROFILER_MODEL_LOAD_H
#define PROFILER_MODEL_LOAD_H

#include "profiler/model/build.h"

#define DEFAULT_LOG "procstat.csv"

#define RUN_LATEST "latest"     // Of each log.
#define RUN_PREVIOUS "previous" // The one before that.
#define RUN_ALL "all"

typedef struct {
    // Logs, folders to search, or "-". With none, the history or DEFAULT_LOG.
    const char *const *paths;
    size_t path_count;
    const char *run;   // An id, a label, or one of the words above.
    bool quiet;        // Print no message, whatever happens.
    bool with_earlier; // Load the runs before the chosen one too.
    // `run` is an id, and of the earlier runs' jobs only those with a fingerprint are wanted.
    bool is_summary;
} LoadRequest;

// Names bad rows on standard error. Returns false, after a message, if a path cannot be read or
// there is no row to keep. The build must be freed either way.
bool build_load(Build *build, const LoadRequest *request);

#endif
