// Which jobs of two builds can be compared, like with like.
#ifndef PROFILER_ANALYSIS_DIFF_SCOPE_H
#define PROFILER_ANALYSIS_DIFF_SCOPE_H

#include "base/words.h"
#include "profiler/analysis/diff/cost.h"
#include "profiler/analysis/diff/match.h"

// Whether a pair is compared, or why not.
typedef enum {
    PAIR_COMPARED,
    PAIR_IGNORED,    // The user said so.
    PAIR_CACHED,     // A side has a cache hit.
    PAIR_TOO_SHORT,  // Sampling sees it in part, or not at all.
    PAIR_UNRECORDED, // The side that lacks it was recorded in a way that misses such jobs.
    PAIR_AMBIGUOUS,  // A side has more rows of this name, which may be rebuilds or other files.
    PAIR_USE_COUNT,
} PairUse;

typedef struct {
    Words ignored; // Globs for names and sources.
    RowChoice rows[SIDE_COUNT];
} ScopeOptions;

typedef struct {
    size_t both;
    size_t sides[SIDE_COUNT];
} Overlap;

// The pairs, counted.
typedef struct {
    size_t uses[PAIR_USE_COUNT];
    Overlap jobs; // Of those that are compared or cached.
    Overlap compiles;
    // Whether the side is an incremental build beside the other. So is a new side that lacks its
    // end or some rows.
    bool partial[SIDE_COUNT];
    size_t hits[SIDE_COUNT];   // Cache hits,
    size_t unlike[SIDE_COUNT]; // and those of them that the other side really compiled.
    Words unused_globs;
} ScopeCounts;

typedef struct {
    Matching matching;
    FileTable *table;
    CostBasis bases[SIDE_COUNT];
    bool coarse_clock; // Some CPU time was counted in the system's ticks.
    uint8_t *uses;     // For each pair.
    ScopeCounts counts;
} Scope;

// A build's earlier runs tell where its inputs came from. Most of the result lives in the arena.
Scope scope_make(Arena *arena, const Build *old_build, const Build *new_build,
                 ScopeOptions options);

void scope_free(Scope *scope);

void scope_measure(const Scope *scope, size_t pair, JobCost costs[SIDE_COUNT]);

#endif
