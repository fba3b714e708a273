// A job as `run` sees it: what its processes have used, its name, and its rows.
#ifndef PROFILER_WATCH_WATCHED_JOB_H
#define PROFILER_WATCH_WATCHED_JOB_H

#include "budget/budget.h"
#include "profiler/watch/command.h"
#include "profiler/watch/run_log.h"
#include "profiler/watch/streams.h"
#include "toolchain/files/generator_record.h"

typedef struct {
    int64_t user_us;
    int64_t system_us;
    int64_t peak_kib; // 0 if it was never seen.
} Spent;

// One program's run, which the processes that fork from it share.
typedef struct {
    size_t references;
    Arena arena;
    Command command;
    const char *file; // Of the program that the system ran, or "".
    Streams streams;  // Only under tracing.
    int64_t start_us;
    int64_t end_us;           // Of the last of them to end so far.
    int64_t ended_us;         // The CPU time of those that have ended,
    int64_t running_us;       // and of the others at the last sample.
    bool has_seen_jobs;       // Some compiler ran below it.
    const char *later_folder; // Of a driver, once it has started something; read when first needed.
} Execution;

Execution *execution_new(const OsProgram *program, int64_t start_us);

// Makes `*holder` refer to `execution`. Either may be NULL.
void execution_assign(Execution **holder, Execution *execution);

typedef enum {
    JOB_GENERATOR, // Any program or script.
    JOB_CONFIGURE, // The compilers within it are jobs of their own, but nothing else is.
    JOB_OPAQUE,    // Nothing within it is.
    JOB_COMPILE,   // The same, and its command line says what it does.
} JobKind;

typedef struct {
    Arena arena;
    uint64_t process; // Its top one.
    uint64_t key;     // Of a generator's first command.
    Row row;          // The columns that are known before it is recorded.
    size_t member_count;
    size_t others_running; // Jobs within it, at the last sample.

    Execution *main;       // The costliest program so far; or the compiler, or configure.
    Execution *script;     // The outermost script, or NULL.
    Execution *top;        // The first program of its top process.
    Invocation invocation; // If `has_invocation`.
    Words environment;     // Of a compile, if it was seen.
    GeneratorRecord generator;

    int64_t start_us;
    int64_t end_us;     // When a process last left it.
    Spent spent;        // By the processes that have left it.
    int64_t shells_us;  // The part of that which shells used themselves.
    int64_t running_us; // The CPU time of the others, at the last sample.
    int64_t resident_kib;
    int64_t tree_peak_kib;
    int64_t announced_kib; // In its last `running` row, or 0 if it has had none.
    int64_t announced_start_us;

    BudgetJob budget;
    bool is_held; // By us or by its wrapper, since `start_us`.

    JobKind kind;
    bool is_below_driver;
    bool is_below_test_runner; // It is a test, which may have a time limit.
    bool is_wrappers;          // procstat-cc measures it and writes its row.
    bool is_sampled;
    bool has_peak; // Of more than the shells and utilities around a program that was let go.
    bool has_others_within; // It overlaps other jobs, which it started.
    bool has_invocation;
    bool top_has_left;
} WatchedJob;

WatchedJob *watched_job_new(JobKind kind, uint64_t process, Execution *top);

// Offers a program of the job's as the one to name it by.
void watched_job_consider(WatchedJob *job, Execution *execution);

// Reads a compile's command line now, while its response files are there.
void watched_job_read_command_line(WatchedJob *job, const char *const *environment);

const char *watched_job_name(const WatchedJob *job);
int64_t watched_job_cpu_us(const WatchedJob *job);

// Adds a `running` row if the job has become worth one, or has grown since its last.
void watched_job_announce(WatchedJob *job, RunLog *log, bool is_largest, int64_t now_us);

// Adds the job's own row, unless it is the wrapper's or too small to have one, and frees the job.
void watched_job_finish(WatchedJob *job, RunLog *log);

void spent_add(Spent *sum, Spent more);

#endif
