// The compiles that read some header.
#ifndef PROFILER_ANALYSIS_HEADERS_READERS_H
#define PROFILER_ANALYSIS_HEADERS_READERS_H

#include "profiler/model/build.h"

// Leaves in the build only the jobs that read a header whose path or name matches the pattern.
// False, after a message, if there is none.
bool readers_keep(Build *build, const char *pattern);

#endif
