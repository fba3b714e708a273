// Which headers to precompile, for which compiles, and about what that would save.
#ifndef PROFILER_ANALYSIS_HEADERS_PRECOMPILE_H
#define PROFILER_ANALYSIS_HEADERS_PRECOMPILE_H

#include "profiler/analysis/headers/header_costs.h"
#include "profiler/analysis/time_trace/summary.h"

// All zero if there is none to give. Its text comes from the log.
typedef struct {
    size_t count;          // The compiles that would use the precompiled header.
    Words paths;           // The headers, in an order that compiles.
    Words targets;         // Those of CMake or Meson. Each builds its own.
    bool is_measured;      // By clang's time traces.
    int64_t saves_cpu_us;  // Net of building and loading it.
    const int64_t *cut_us; // That, shared among Build.jobs.
    // For the advice: "Precompiling 7 headers for app", what follows the saving, and the lines that
    // say how.
    const char *change;
    const char *reason;
    Words paste;
} PrecompileAdvice;

// The result lives in the arena.
PrecompileAdvice precompile_advise(Arena *arena, const HeaderCosts *costs,
                                   const TraceSummary *traces);

#endif
