// One run of a build: its rows, and what is true of it as a whole. Ask here; do not judge again.
#ifndef PROFILER_MODEL_RUN_H
#define PROFILER_MODEL_RUN_H

#include "profiler/model/job.h"

// A row that is not a job: a probe, a step, or one that describes a run.
typedef struct {
    Job row;
    size_t jobs_before; // Of its run's.
    const Row *whole;   // Every column of one that describes a run; else NULL.
} SideRow;

typedef struct {
    int64_t time_us; // Since 1970, UTC.
    int64_t memory_kib;
} MemorySample;

typedef enum {
    RUN_UNWATCHED, // Only wrappers wrote it, so nothing tells whether it ended.
    RUN_GOING,     // Its `run` is alive on this machine.
    RUN_CUT_SHORT, // It has no end: it was killed, or is going on elsewhere.
    RUN_FINISHED,
} RunState;

// The sorts of job that qualify an answer. A job may be of several.
typedef enum {
    JOBS_COMPILES,
    JOBS_WITH_STATUS,
    JOBS_FAILED,
    JOBS_KILLED,
    JOBS_LAUNCHED,
    JOBS_CACHED, // By job_is_cache_hit.
    JOBS_HELD,
    JOBS_SAMPLED,
    JOBS_SAMPLED_COMPILES,
    JOBS_FROM_NINJA, // From its log. They lack every figure but their times,
    JOBS_FIVE_COLUMNS,
    JOBS_WITHOUT_MEMORY, // and these three count only the other jobs that lack one.
    JOBS_WITHOUT_CPU,
    JOBS_UNTIMED,
    JOB_SORT_COUNT,
} JobSort;

// Unknown text is "", and any figure may be OS_UNKNOWN.
struct Run {
    const char *id;
    const char *label;
    // Parts of the build's arrays. No job with a fingerprint stands behind one that followed it.
    Job *jobs;
    size_t job_count;
    SideRow *side_rows;
    size_t side_row_count;
    JobContext **contexts;
    size_t context_count;

    RunState state;
    bool failed;  // Its command did, which needs no failed job; if unwatched, one of its jobs did.
    bool partial; // It did only a part of a build, as incremental.h decides.
    bool links_earlier_build; // Some object of `reused_count` is not known to be prebuilt.
    bool sampled;             // As a whole. Under tracing, only programs that cannot be traced are.
    bool incomplete;          // Some of its rows could not be written.
    size_t counts[JOB_SORT_COUNT];
    size_t reused_count; // Objects older than itself that it linked or archived.

    int64_t start_us;    // Of its first row.
    int64_t end_us;      // Of its last.
    int64_t jobs_cpu_us; // Added up.
    int64_t budget_kib;

    // The rest is known only if it was watched.
    const Row *begin;           // Or NULL,
    const Row *end;             // as this is.
    const char *status;         // How the command ended.
    const char *daemons;        // Those that did work which no row shows.
    int64_t elapsed_us;         // Of the whole command,
    int64_t cpu_us;             // as this is.
    int64_t unaccounted_cpu_us; // The part of that which is in no job and no probe.
    int64_t machine_cpu_us;     // Of the whole machine, meanwhile.
    int64_t memory_kib;         // The highest sample.
    int64_t cores;
    int64_t slots;
    const MemorySample *samples; // In order of time.
    size_t sample_count;
    // The jobs that never ended. Each has its name as `output`, and its last size as `peak_kib`.
    const Job *unfinished;
    size_t unfinished_count;
};

// Sets all that its rows tell, but for the label, `start_us` and `end_us`.
void run_describe(Arena *arena, Run *run);

// Sets `counts` anew.
void run_count_jobs(Run *run);

static inline bool run_is_unfinished(const Run *run)
{
    return run->state == RUN_GOING || run->state == RUN_CUT_SHORT;
}

// Whether some of its jobs may have no row: it has not ended, or lost some.
static inline bool run_lacks_rows(const Run *run)
{
    return run->incomplete || run_is_unfinished(run);
}

// Whether its rows are those of a whole build that succeeded.
static inline bool run_is_full(const Run *run)
{
    return !run->partial && !run->failed && !run_lacks_rows(run);
}

// Whether its totals are the project's: it is full, and no cache answered for a compiler.
static inline bool run_measures_project(const Run *run)
{
    return run_is_full(run) && !run->counts[JOBS_CACHED];
}

// Older logs, and wrappers, do not say what a run was asked to build.
static inline bool runs_may_share_goals(const Run *a, const Run *b)
{
    return !a->begin || !b->begin || !a->begin->command.size || !b->begin->command.size ||
           slice_equals(a->begin->command, b->begin->command);
}

// Of its command, or else from its first row to its last.
static inline int64_t run_elapsed_us(const Run *run)
{
    return run->elapsed_us != OS_UNKNOWN ? run->elapsed_us
           : run->start_us != OS_UNKNOWN ? run->end_us - run->start_us
                                         : OS_UNKNOWN;
}

// As the log spells it, or "".
const char *run_start_text(Arena *arena, const Run *run);

// The first side row that stands after `jobs_before` jobs or more.
size_t run_find_side_row(const Run *run, size_t jobs_before);

// Whether SIGKILL or its like, which is what the system sends when memory runs out, ended one of a
// run's `jobs` or any of its steps: a driver outlives a killed step.
bool run_job_was_killed(const Job *job);

// Wrappers that are given no run's id log all their builds as one run. These tell them apart.
int64_t job_build_start_us(const Job *job);
bool jobs_share_build(const Job *a, const Job *b);

static inline bool job_is_of_last_build(const Job *job)
{
    const Run *run = job->context->run;
    return jobs_share_build(job, &run->jobs[run->job_count - 1]);
}

#endif
