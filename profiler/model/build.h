// A build in memory: the runs that were chosen from one or more logs, and all their rows.
#ifndef PROFILER_MODEL_BUILD_H
#define PROFILER_MODEL_BUILD_H

#include "base/words.h"
#include "profiler/model/run.h"

typedef struct {
    // The rows of each run follow those of the one before.
    Job *jobs;
    size_t job_count;
    SideRow *side_rows;
    size_t side_row_count;
    JobContext **contexts;
    size_t context_count;
    Run *runs; // In the order in which they ended. A build that loaded has at least one.
    size_t run_count;
    size_t earlier_count; // Runs that were loaded too, and stand just before `runs`.
    Names hosts;          // Of every run that was loaded. It may include "".
    size_t log_count;
    // What was left out.
    size_t other_run_count;
    size_t other_run_rows;
    const char *last_other_run; // One id to give as an example, or NULL.
    size_t repeated_rows;       // Those that another log holds too.
    size_t unchosen_jobs;       // Those that --header did.
    size_t bad_rows;
    size_t foreign_files; // CSV files in a folder that are not logs.
    Job *job_memory;
    Arena arena;
} Build;

void build_free(Build *build);

// Makes it the build of some of the runs that it loaded, which stand side by side.
void build_show(Build *build, const Run *first, size_t count);

// Views of the same rows. They copy nothing, and are not freed.
Build build_of_run(const Build *build, const Run *run);
Build build_with_earlier(const Build *build);

// A zeroed run if it has none.
static inline const Run *build_latest(const Build *build)
{
    return &build->runs[build->run_count ? build->run_count - 1 : 0];
}

// Its jobs of one sort.
size_t build_count(const Build *build, JobSort sort);

// Those that its rows name, which may include "".
Words build_hosts(Arena *arena, const Build *build);

// Whether it has runs with jobs, and the command of each failed.
bool build_only_failed(const Build *build);

// Removes each job for which `keeps` is false, with its steps. Returns how many.
size_t build_keep_jobs(Build *build, const bool *keeps);

// Removes the jobs of the runs that `other` holds too, unless none would be left. Returns whether
// any were removed.
bool build_drop_shared(Build *build, const Build *other);

#endif
