// Telling a job's own trace from one that an earlier or a later build left in its place.
#include "profiler/model/time_trace/freshness.h"

#include "profiler/model/time_trace/locate.h"
#include "profiler/support/memory.h"

enum {
    SECOND_US = 1000 * 1000,
    TICK_US = 16 * 1000,            // Windows' clock and the dates of files lag by up to this much.
    COARSE_TICK_US = 2 * SECOND_US, // The same on FAT, and in zip and tar archives.
    COPYING_US = 60 * SECOND_US,    // How far apart a copy of a tree may date two neighbours.
};

// The trace must have begun while the job ran, give or take a tick of the clock. A short compile
// that ended just before the job could pass that test, so the trace's middle must lie in the job
// too.
static bool fits_interval(const Job *job, const TraceFacts *trace)
{
    int64_t offset_us = trace->beginning_us - job->start_us;
    return offset_us >= -TICK_US && offset_us <= job->wall_us &&
           offset_us + trace->phases.compiler_us / 2 >= 0;
}

// A row is logged after its trace is written.
static bool began_after_log(const Job *job, const TraceFacts *trace)
{
    OsFileInfo log;
    if (os_path_info(job->context->log, &log)) {
        return false;
    }
    int64_t tick_us = log.modified_us % SECOND_US ? TICK_US : COARSE_TICK_US;
    return trace->beginning_us > log.modified_us + tick_us;
}

// A trace is written just after its output, or just before if an assembler runs last. An output
// that is newer by half a job was made again, without a trace.
static bool predates_output(const Job *job, const TraceFacts *trace, int64_t modified_us)
{
    Arena arena = memory_arena();
    const char *directory = arena_string(&arena, locate_directory(job));
    OsFileInfo output;
    OsError error = os_path_info(os_path_join(&arena, directory, job->output), &output);
    arena_free(&arena);
    int64_t end_us = figure_add(trace->beginning_us, trace->phases.compiler_us);
    bool was_copied = modified_us - COARSE_TICK_US > end_us;
    int64_t allowance_us = was_copied ? COPYING_US : figure_max(job->wall_us / 2, 0);
    return !error && output.modified_us - modified_us > allowance_us;
}

bool freshness_fits_job(const Job *job, const TraceFacts *trace, int64_t modified_us)
{
    if (job_is_timed(job) && job_is_dated(job)) {
        return fits_interval(job, trace);
    }
    return !began_after_log(job, trace) && !predates_output(job, trace, modified_us);
}
