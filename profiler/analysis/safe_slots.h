// How many of the largest jobs fit in some memory at once.
#ifndef PROFILER_ANALYSIS_SAFE_SLOTS_H
#define PROFILER_ANALYSIS_SAFE_SLOTS_H

#include "profiler/model/build.h"

typedef struct {
    int64_t memory_kib;
    size_t cores;
    size_t named; // How many of the largest jobs to keep.
} SlotLimits;

// The reasons why the build may need more memory than its log shows. Those that count jobs leave
// out any that another run measured in full.
typedef struct {
    size_t unknown;    // Jobs with no figure for their memory.
    size_t cache_hits; // Jobs that only ever came from a cache.
    size_t launched;   // The other jobs behind a launcher.
    size_t sampled;
    size_t stopped;         // Jobs that failed or were killed when last tried.
    const Job **unfinished; // Jobs that were running when their log ends, the largest first.
    size_t unfinished_count;
    size_t unfinished_runs;     // Those that left such jobs, and the latest run if it has no end.
    size_t going_runs;          // Those of them that are still going.
    int64_t unaccounted_cpu_us; // What is in no job, if that is much. Else 0.
    size_t unseen_objects;      // Those that were linked, and that no job in the log compiled.
    size_t incomplete_runs;
    bool has_daemons;
    bool only_failed_runs;
} MemoryDoubts;

typedef struct {
    size_t count;
    int64_t sum_kib;     // Of their peaks.
    int64_t next_kib;    // The largest job that is left over, or OS_UNKNOWN if none is.
    size_t job_count;    // Of the different jobs that have a peak.
    const Job **largest; // Whether they fit or not: the lesser of `named` and `job_count`.
    MemoryDoubts doubts;
} SafeSlots;

// A job that was done in several runs counts once, with the largest peak that it ever had: a later
// run may have used a cache, or compiled only a part of it.
SafeSlots safe_slots_find(Arena *arena, const Build *build, SlotLimits limits);

// Whether the log shows that the count is safe.
bool safe_slots_are_sure(const SafeSlots *slots);

#endif
