// A job in memory, and what can be told of it alone.
#ifndef PROFILER_MODEL_JOB_H
#define PROFILER_MODEL_JOB_H

#include "profiler/support/names.h"
#include "record/row.h"

typedef struct Run Run;

// What many jobs have in common, kept once. Unknown text is "". Like all text from a log, it may
// hold any byte but NUL.
typedef struct {
    const char *tool;
    const char *status;
    const char *directory;
    const char *launcher;
    const char *host;
    const Run *run;
    const char *watch; // "", or WATCH_TRACE and the like.
    const char *log;   // The path of the file that the row came from.
    RowKind kind;
    bool failed;
    // The row had five columns, so its `wall_us` is their "total": wall time if we wrote it, CPU
    // time if clang did. Nothing may call it either.
    bool total_only;
    uint32_t host_number; // In Build.hosts.
    // For job_name, in the form of logged_path.h: where the job ran, and the top folder of its
    // build.
    Slice place;
    Slice root;
    bool place_is_root;
    bool from_windows;
    bool writes_in_place;   // Some output is within the directory.
    bool is_tools_only_job; // In its run.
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
    const char *name;
    bool has_twin; // Its `detail` is DETAIL_TWIN.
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

static inline int64_t job_end_us(const Job *job)
{
    return figure_add(job->start_us, job->wall_us);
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

// Of one of a run's `unfinished`: whether it was waiting for memory, since `start_us`.
static inline bool job_is_held(const Job *job)
{
    return job->context->kind == ROW_RUNNING && strcmp(job->context->status, "held") == 0;
}

// Whether its start is a date, and not just the time since its build began.
static inline bool job_is_dated(const Job *job)
{
    return strcmp(job->context->watch, WATCH_NINJA) != 0;
}

// ar and then ranlib write the same archive.
static inline bool job_indexes_archive(const Job *job)
{
    return strstr(job->context->tool, "ranlib") != NULL;
}

// As it was logged.
static inline const char *job_source(const Job *job)
{
    return job->output + strlen(job->output) + 1;
}

// The largest that a cache gets while it answers for a compiler. ccache takes about 5 MiB, and gcc
// 18 MiB for an empty file.
enum {
    LARGEST_CACHE_HIT_KIB = 16 << 10,
};

// Whether the row shows a launcher and no compiler: a cache had the result, or the work was done in
// a server or on another machine.
bool job_is_cache_hit(const Job *job);

// What the job is known by from one run to the next: its output, as a path from the top folder of
// its build. May replace the contents of `scratch`, and is valid as long as they are.
Slice job_identity(const Job *job, Buffer *scratch);

// Likewise, what to call it. That is mostly the same.
Slice job_name(const Job *job, Buffer *scratch);
const char *job_name_copy(Arena *arena, const Job *job);

// Likewise, any path as the job spelled it.
Slice job_path(const Job *job, Slice path, Buffer *scratch);

// Likewise, the folder of its source, or of its output if it has no source.
Slice job_folder(const Job *job, Buffer *scratch);

// Whether a user's pattern names the job: by its name, its output, its source or, for a generator,
// its program.
bool job_matches(const Job *job, Slice glob, Buffer *scratch);

// A copy of the list, in order of memory.
const Job **jobs_largest_first(Arena *arena, const Job *const *jobs, size_t count);

#endif
