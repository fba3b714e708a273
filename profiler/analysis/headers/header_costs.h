// What each header costs: the compiles that a change to it repeats, and the bytes that it brings
// in.
#ifndef PROFILER_ANALYSIS_HEADERS_HEADER_COSTS_H
#define PROFILER_ANALYSIS_HEADERS_HEADER_COSTS_H

#include "profiler/analysis/headers/include_tree.h"

typedef struct {
    const char *name;
    uint32_t file;  // In FileTable.names.
    bool is_system; // It belongs to a compiler or an installed library.
    size_t count;   // The jobs that read it.
    int64_t cpu_us; // Theirs, or OS_UNKNOWN.
    // Its own bytes and those of the headers that come in through it, summed over the compiles that
    // are whole; and about the time that they take. Either may be OS_UNKNOWN.
    int64_t weight_bytes;
    int64_t weight_us;
    // Only in HeaderCosts.heaviest: the project's file through which most of that comes in, how
    // much does, and how many other files bring in the rest.
    const char *through;
    int64_t through_bytes;
    size_t other_through_count;
} HeaderCost;

typedef struct {
    HeaderCost *items;
    size_t count;
    size_t left_out;
} HeaderList;

typedef struct {
    Compiles *compiles;
    IncludeWalker *walker; // NULL unless some compile is whole.
    HeaderList rebuilds;   // The project's own first, and each group by `cpu_us`.
    HeaderList heaviest;
    size_t stride; // The weights were scaled up from one compile in so many.
} HeaderCosts;

// The result lives partly in the arena, and points into the build.
HeaderCosts header_costs_make(Arena *arena, const Build *build, size_t top);
void header_costs_free(HeaderCosts *costs);

#endif
