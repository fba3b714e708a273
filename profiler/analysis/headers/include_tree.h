// Rebuilds the tree of a compile's includes, from its flat list of headers and the names that each
// file includes. As in the compiler, a header hangs under the file that includes it first.
#ifndef PROFILER_ANALYSIS_HEADERS_INCLUDE_TREE_H
#define PROFILER_ANALYSIS_HEADERS_INCLUDE_TREE_H

#include "profiler/analysis/headers/compiles.h"
#include "toolchain/files/includes.h"

// One #include line that the compile followed.
typedef struct {
    uint32_t version; // Of the header.
    uint32_t through; // Of the nearest file above it that is the project's own.
    bool is_direct;   // That file has the line, and the header was found by the search path.
    Include include;  // Its name is empty if no line was found for the header.
    int64_t bytes;    // Its own and those of all below it. 0 if it had been read already.
} IncludeVisit;

typedef ARRAY(IncludeVisit) IncludeVisits;

typedef struct IncludeWalker IncludeWalker;

// It first learns, from one of Compiles.list in `stride`, which #include lines are under a
// condition that is false. It lives partly in the arena.
IncludeWalker *include_walker_new(Arena *arena, const Compiles *compiles, size_t stride);
void include_walker_free(IncludeWalker *walker);

// A header's visit comes after those of the headers below it. They are valid until the next walk.
// The compile must be whole.
IncludeVisits include_walk(IncludeWalker *walker, const Compile *compile);

// Begins a made-up source, which can find the headers of these compiles.
void include_walk_begin(IncludeWalker *walker, const Compile *const *compiles, size_t count);

// Includes one of those headers in it, and returns the bytes that this adds.
int64_t include_walk_add(IncludeWalker *walker, uint32_t version);

// Whether it has read the file so far.
bool include_walk_has_read(const IncludeWalker *walker, uint32_t file);

#endif
