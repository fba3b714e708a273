// A build in memory: the rows that were chosen from one or more logs.
#ifndef PROFILER_MODEL_BUILD_H
#define PROFILER_MODEL_BUILD_H

#include "profiler/support/names.h"
#include "record/row.h"

// What many jobs have in common, kept once. Unknown text is "". Like all text from a log, it may
// hold any byte but NUL.
typedef struct {
    const char *tool;
    const char *status;
    const char *directory;
    const char *launcher;
    const char *host;
    const char *run;
    const char *watch; // "", or WATCH_TRACE and the like.
    const char *log;   // The path of the file that the row came from.
    RowKind kind;
    bool failed;
    // The row had five columns, so its `wall_us` is their "total": wall time if we wrote it, CPU
    // time if clang did. Nothing may call it either.
    bool total_only;
    uint32_t host_number; // In Build.hosts.
    uint32_t run_number;  // In Build.runs.
    // For job_name, in the form of logged_path.h: where the job ran, and the top folder of its
    // build.
    Slice place;
    Slice root;
    bool place_is_root;
    bool from_windows;
    bool writes_in_place; // Some output is within the directory.
} JobContext;

// The columns that only some jobs fill. Unknown text is "", and an unknown figure OS_UNKNOWN.
typedef struct {
    int64_t held_us;
    int64_t retries;
    int64_t budget_kib;
    int64_t process;
    int64_t pace_ns;
    const char *ancestors;
    const char *inputs;
    const char *outputs;
    const char *headers;
    const char *command;
    const char *files;
    const char *unseen;
} JobFacts;

extern const JobFacts JOB_FACTS_UNKNOWN;

// Kept small, since a report may hold millions. Any figure may be OS_UNKNOWN.
typedef struct {
    const JobContext *context;
    const JobFacts *facts; // Never NULL.
    const char *output;    // As it was logged. The source follows its NUL.
    int64_t start_us;      // Since 1970, UTC.
    int64_t wall_us;
    int64_t user_us;
    int64_t system_us;
    int32_t peak_kib;
    int32_t tree_peak_kib;
} Job;

// A row that is not a job: a probe, a step, or one that describes a run.
typedef struct {
    Job row;
    size_t jobs_before; // Where it stood in the logs.
    const Row *whole;   // Every column of one that describes a run; else NULL.
} SideRow;

typedef struct {
    int64_t time_us; // Since 1970, UTC.
    int64_t memory_kib;
} MemorySample;

// What `procstat-build run` logged about one run as a whole. Any figure may be OS_UNKNOWN.
typedef struct {
    bool watched;  // False if only wrappers wrote this run. Nothing else is then known.
    bool finished; // False if it is still going, or was killed.
    bool going;    // It has not finished, and its `run` is alive on this machine.
    const char *watch;
    const char *status;  // How the command ended, or "".
    const char *daemons; // Those that did work which no row shows, or "".
    int64_t start_us;
    int64_t elapsed_us;
    int64_t cpu_us;         // Of the whole command.
    int64_t machine_cpu_us; // Of the whole machine, meanwhile.
    int64_t memory_kib;     // The highest sample.
    int64_t budget_kib;
    int64_t cores;
    int64_t slots;
    const MemorySample *samples; // In order of time.
    size_t sample_count;
    // The jobs that never ended. Each has its name as `output`, and its last size as `peak_kib`.
    const Job *unfinished;
    size_t unfinished_count;
} RunRecord;

// Whether its command ended badly, which it may do with no failed job: make may lack a rule.
static inline bool run_record_failed(const RunRecord *run)
{
    return run->watched && *run->status && strcmp(run->status, "0") != 0;
}

typedef struct {
    Job *jobs; // In the order of the logs.
    size_t job_count;
    SideRow *side_rows;
    size_t side_row_count;
    JobContext **contexts;
    size_t context_count;
    Names hosts; // Of the rows that were kept, as `runs` is. Either may include "".
    Names runs;
    RunRecord *run_records; // For each of `runs`.
    size_t log_count;
    // What was left out.
    size_t other_run_count;
    size_t other_run_rows;
    const char *last_other_run; // One id to give as an example, or NULL.
    size_t repeated_rows;       // Those that another log holds too.
    size_t bad_rows;
    size_t foreign_files; // CSV files in a folder that are not logs.
    Arena arena;
} Build;

void build_free(Build *build);

// The sum of the figures that are known, or OS_UNKNOWN if neither is. It cannot overflow.
static inline int64_t figure_add(int64_t a, int64_t b)
{
    if (a < 0 || b < 0) {
        return a < 0 ? b : a;
    }
    return a > INT64_MAX - b ? INT64_MAX : a + b;
}

// User plus system time, if both are known.
static inline int64_t job_cpu_us(const Job *job)
{
    return job->user_us < 0 || job->system_us < 0 ? OS_UNKNOWN : job->user_us + job->system_us;
}

// The larger of the two peaks.
static inline int64_t job_memory_kib(const Job *job)
{
    return figure_max(job->peak_kib, job->tree_peak_kib);
}

// Whether the job has a place on a timeline.
static inline bool job_is_timed(const Job *job)
{
    return job->start_us >= 0 && job->wall_us >= 0 && !job->context->total_only;
}

static inline bool job_is_sampled(const Job *job)
{
    return strcmp(job->context->watch, WATCH_SAMPLE) == 0;
}

// Whether its start is a date, and not just the time since its build began.
static inline bool job_is_dated(const Job *job)
{
    return strcmp(job->context->watch, WATCH_NINJA) != 0;
}

// As it was logged.
static inline const char *job_source(const Job *job)
{
    return job->output + strlen(job->output) + 1;
}

// Whether SIGKILL or its like, which is what the system sends when memory runs out, ended the job
// or any of its steps: a driver outlives a killed step.
bool build_job_was_killed(const Build *build, size_t job);

// What to call the job: its output, as a path from the top folder of its build. May replace the
// contents of `scratch`, and is valid as long as they are.
Slice job_name(const Job *job, Buffer *scratch);
const char *job_name_copy(Arena *arena, const Job *job);

// Likewise, any path as the job spelled it.
Slice job_path(const Job *job, Slice path, Buffer *scratch);

// Likewise, the folder of its source, or of its output if it has no source.
Slice job_folder(const Job *job, Buffer *scratch);

#endif
