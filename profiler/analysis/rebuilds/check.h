// Stale outputs and races, from a history and from the tree as it is now. Nothing is changed.
#ifndef PROFILER_ANALYSIS_REBUILDS_CHECK_H
#define PROFILER_ANALYSIS_REBUILDS_CHECK_H

#include "base/words.h"
#include "profiler/analysis/rebuilds/records.h"

typedef enum {
    FINDING_STALE,
    FINDING_UNORDERED,
    FINDING_TWO_WRITERS,
} FindingKind;

// All that is wrong in one way with one file.
typedef struct {
    FindingKind kind;
    const char *file;
    Words jobs;         // Their names: those made from the file, its readers, or its writers.
    Words sources;      // For each of `jobs`, its source or "".
    const char *writer; // Of an unordered file; else NULL.
    const char *proof;  // What shows it, as a sentence.
    const char *remedy;
} Finding;

typedef struct {
    const Finding *findings;
    size_t count;
    // The latest record of each job is one or the other.
    size_t examined;
    size_t not_examined;
    Words notes; // Why not.
} Check;

// The result lives in the arena.
Check check_make(Arena *arena, Records *records);

const char *finding_kind_name(FindingKind kind);

#endif
