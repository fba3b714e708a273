// What the runs of a build add up to as wholes, beside what their jobs do.
#ifndef PROFILER_ANALYSIS_RUN_TOTALS_H
#define PROFILER_ANALYSIS_RUN_TOTALS_H

#include "profiler/model/build.h"

typedef struct {
    const char *name;
    int64_t cpu_us;
} Overhead;

// A figure is OS_UNKNOWN unless every run gives it.
typedef struct {
    size_t watched_count;    // Runs that `procstat-build run` recorded,
    size_t unfinished_count; // and those of them that are still going or were killed.
    size_t going_count;      // Those that are known to be still going.
    size_t incomplete_count;
    int64_t elapsed_us; // Of the command, if there is just one.
    int64_t command_cpu_us;
    int64_t unaccounted_cpu_us; // The part of that which is in no job.
    // The same without probes, over the runs that know it, if that changes the picture; else 0.
    int64_t much_unaccounted_cpu_us;
    const Overhead *overheads; // The programs that used it, the costliest first.
    size_t overhead_count;
    int64_t memory_kib;              // The highest sample.
    int64_t budget_kib;              // If all the runs had the same.
    const Run *only_run_with_budget; // Among several; or NULL.
    // These come from the runs that had a memory budget.
    int64_t held_us;
    int64_t retries;
    const Job **unfinished_jobs; // The largest first.
    size_t unfinished_job_count;
} RunTotals;

RunTotals run_totals_make(Arena *arena, const Build *build);

#endif
