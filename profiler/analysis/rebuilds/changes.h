// Why the jobs of one build differ from the same jobs of another, by root cause.
#ifndef PROFILER_ANALYSIS_REBUILDS_CHANGES_H
#define PROFILER_ANALYSIS_REBUILDS_CHANGES_H

#include "profiler/analysis/rebuilds/causes.h"

typedef struct {
    const Job *job;            // Of the later build.
    const Fingerprint *before; // NULL for a job that only the later build has.
    const Fingerprint *after;
    int64_t growth_us; // It may be negative.
} ChangedJob;

// The fingerprints were all read into `table`. Files' times play no part, so the builds may be of
// different checkouts. A job in which no difference is known is in no cause. Each cause's `cpu_us`
// is the sum of its jobs' growth. The result lives in the arena.
Causes causes_of_changes(Arena *arena, FileTable *table, const ChangedJob *jobs, size_t count);

#endif
