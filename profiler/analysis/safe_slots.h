// How many of the largest jobs fit in some memory at once.
#ifndef PROFILER_ANALYSIS_SAFE_SLOTS_H
#define PROFILER_ANALYSIS_SAFE_SLOTS_H

#include "base/words.h"
#include "profiler/model/build.h"

typedef struct {
    int64_t memory_kib;
    size_t cores;
    size_t named; // How many of the largest jobs to keep.
} SlotLimits;

typedef struct {
    size_t count;
    int64_t sum_kib;         // Of their peaks.
    int64_t next_kib;        // The largest job that is left over, or OS_UNKNOWN if none is.
    size_t job_count;        // Of the different jobs that have a peak.
    const Job **largest;     // Whether they fit or not: the lesser of `named` and `job_count`.
    bool is_short_of_memory; // That is what limits the count.
    const Job **unfinished;  // Jobs that were running when their log ends, the largest first.
    size_t unfinished_count;
    bool is_sure;     // The log shows that the count is safe.
    Words notes;      // Why it may not be.
    const char *lack; // Why the log gives no answer at all; or NULL.
} SafeSlots;

// A job that was done in several runs counts once, with the largest peak that it ever had: a later
// run may have used a cache, or compiled only a part of it.
SafeSlots safe_slots_find(Arena *arena, const Build *build, SlotLimits limits);

#endif
