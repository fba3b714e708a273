// Whether a build went over its memory budget: by how much, and because of which jobs.
#ifndef PROFILER_ANALYSIS_OVERRUN_H
#define PROFILER_ANALYSIS_OVERRUN_H

#include "profiler/model/build.h"

typedef enum {
    OVERRUN_ONE_JOB,  // The first of the jobs needed more than the budget.
    OVERRUN_SAMPLED,  // Sampling cannot hold jobs.
    OVERRUN_NO_JOB,   // The jobs would have fitted, but for memory that is in none of them.
    OVERRUN_PROGRAMS, // Most of it was in tests and generators, which cannot be stopped.
    OVERRUN_GROWTH,   // Compiles and links outgrew their estimates.
} OverrunCause;

typedef struct {
    int64_t excess_kib; // 0 if every run kept to its budget. Then the rest is zero too.
    OverrunCause cause;
    const Job **jobs; // Those that were running at the worst moment, the largest first.
    size_t job_count;
} Overrun;

// Of the run that went furthest over its own budget. The result lives in the arena.
Overrun overrun_find(Arena *arena, const Build *build);

// Two sentences, for one that has an excess.
const char *overrun_describe(Arena *arena, const Overrun *overrun);

#endif
