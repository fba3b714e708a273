// The last build in a .ninja_log, as if we had recorded it.
#ifndef PROFILER_MODEL_NINJA_LOG_ROWS_H
#define PROFILER_MODEL_NINJA_LOG_ROWS_H

#include "profiler/model/ninja/log.h"
#include "profiler/model/ninja/manifest.h"

// Visits a row for each command. It has an output and a wall time, and a start that counts from the
// build's own. A manifest, if there is one, adds its tool, kind and source. `directory` is where
// Ninja ran, or "" for the log's folder.
void ninja_log_visit(const NinjaLines *lines, NinjaManifest *manifest, const char *directory,
                     const LogVisitor *visitor);

// The same for a file, and then the rows of the graph, from its manifest. Returns why the
// file cannot be read, or NULL.
const char *ninja_log_read(const char *path, const LogVisitor *visitor);

#endif
