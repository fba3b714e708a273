// What a change to each header would compile again, from the jobs' dependency files.
#ifndef PROFILER_ANALYSIS_HEADERS_REBUILD_COSTS_H
#define PROFILER_ANALYSIS_HEADERS_REBUILD_COSTS_H

#include "profiler/model/build.h"

typedef struct {
    const char *name; // From the top folder of the build, if that is shorter.
    size_t count;     // The jobs that read it.
    int64_t cpu_us;   // Theirs, or OS_UNKNOWN.
    bool is_system;   // It belongs to a compiler or an installed library.
} RebuildCost;

typedef struct {
    RebuildCost *items; // The project's own first, and each group's costliest first.
    size_t count;
    size_t left_out;
    size_t job_count;      // The jobs whose headers are known.
    size_t unknown_count;  // The compiles that wrote no dependency file.
    size_t unusable_count; // The jobs whose dependency file was missing, stale or malformed.
} RebuildCosts;

// A job that was done several times counts once, as it was last done.
RebuildCosts rebuild_costs_make(Arena *arena, const Build *build, size_t top);

#endif
