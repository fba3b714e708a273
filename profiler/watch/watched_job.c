// Naming a job, and deciding which rows it gets.
#include "profiler/watch/watched_job.h"

#include "profiler/support/memory.h"
#include "profiler/watch/generator_name.h"
#include "profiler/watch/job_fingerprint.h"
#include "toolchain/ancestors.h"

#include <stdlib.h>

enum {
    // Housekeeping below both of these has no row. A row for each `rm` would bury the real jobs.
    NOTABLE_CPU_US = 50000,
    NOTABLE_WALL_US = 500000,
    // A job is announced as running when it is that old or this large, and again as it grows: in
    // finer steps if it is the largest, which is the one to blame if the build is killed.
    NOTABLE_MEMORY_KIB = 64 << 10,
    GROWTH_KIB = 16 << 10,
    GROWTH_PERCENT = 25,
    LARGEST_GROWTH_PERCENT = 8,
};

void spent_add(Spent *sum, Spent more)
{
    sum->user_us += more.user_us;
    sum->system_us += more.system_us;
    sum->peak_kib = figure_max(sum->peak_kib, more.peak_kib);
}

Execution *execution_new(const OsProgram *program, int64_t start_us)
{
    Execution *execution = memory_array(1, sizeof *execution);
    execution->arena = memory_arena();
    execution->command = command_read(&execution->arena, program);
    execution->file = arena_string(&execution->arena, slice_of(program->file));
    execution->start_us = start_us;
    return execution;
}

void execution_assign(Execution **holder, Execution *execution)
{
    Execution *old = *holder;
    *holder = execution;
    if (execution) {
        execution->references++;
    }
    if (old && --old->references == 0) {
        arena_free(&old->arena);
        free(old);
    }
}

WatchedJob *watched_job_new(JobKind kind, uint64_t process, Execution *top)
{
    WatchedJob *job = memory_array(1, sizeof *job);
    job->arena = memory_arena();
    job->kind = kind;
    job->process = process;
    job->key = kind == JOB_GENERATOR ? command_key(top->command.folder, top->command.arguments) : 0;
    job->row = row_unknown();
    job->start_us = top->start_us;
    job->tree_peak_kib = OS_UNKNOWN;
    execution_assign(&job->top, top);
    execution_assign(&job->main, top);
    return job;
}

// ---- Its name ----

static int64_t cost_us(const Execution *execution)
{
    return execution->ended_us + execution->running_us;
}

static int rank(const Execution *execution)
{
    CommandRole role = execution->command.role;
    return role == COMMAND_PROGRAM ? 2 : role == COMMAND_UTILITY;
}

void watched_job_consider(WatchedJob *job, Execution *execution)
{
    if (job->kind != JOB_GENERATOR) {
        return;
    }
    const Command *command = &execution->command;
    bool is_within_test = job->is_below_test_runner && job->main->command.role == COMMAND_PROGRAM;
    if (!job->script && !is_within_test && command->role != COMMAND_UTILITY && command->is_script &&
        !command->is_runner) {
        execution_assign(&job->script, execution);
    }
    int lead = rank(execution) - rank(job->main);
    // Sampling sees a test's children only by chance, and that must not change its name.
    bool is_costlier = !job->is_below_test_runner && cost_us(execution) > cost_us(job->main);
    if (lead > 0 || (lead == 0 && is_costlier)) {
        execution_assign(&job->main, execution);
    }
}

int64_t watched_job_cpu_us(const WatchedJob *job)
{
    return job->spent.user_us + job->spent.system_us + job->running_us;
}

// A script names its job, unless one program with a name of its own did most of the work.
static const Command *naming_command(const WatchedJob *job)
{
    const Command *main = &job->main->command;
    bool stands_out = main->role == COMMAND_PROGRAM && !main->is_bare_interpreter &&
                      !job->is_below_test_runner &&
                      cost_us(job->main) * 2 >= watched_job_cpu_us(job);
    return job->script && !stands_out ? &job->script->command : main;
}

const char *watched_job_name(const WatchedJob *job)
{
    return naming_command(job)->name;
}

void watched_job_read_command_line(WatchedJob *job, const char *const *environment)
{
    const Command *command = &job->main->command;
    if (!job->has_invocation) {
        job->has_invocation = true;
        for (const char *const *next = environment; next && *next; next++) {
            words_append(&job->arena, &job->environment,
                         arena_string(&job->arena, slice_of(*next)));
        }
        job->invocation =
            invocation_read(&job->arena, command->family,
                            (CommandLine){command->tool, command->folder, environment});
    }
}

// ---- Its rows ----

static bool is_housekeeping(const WatchedJob *job)
{
    return job->kind == JOB_GENERATOR && !job->script && job->main->command.role != COMMAND_PROGRAM;
}

static bool is_of_project(const Command *command)
{
    Slice path = slice_of(command->path);
    return os_path_is_absolute(path) ? os_path_is_within(path, slice_of(command->folder))
                                     : command->is_script || os_path_folder(path).size;
}

static bool deserves_row(const WatchedJob *job, int64_t wall_us)
{
    const Command *main = &job->main->command;
    if (job->kind == JOB_COMPILE) {
        return !job->invocation.query;
    }
    if (job->kind == JOB_CONFIGURE || job->is_below_test_runner || job->announced_kib) {
        return true;
    }
    // What libtool or a recipe's shell does around a compiler is not a job of its own.
    if (job->has_others_within) {
        return main->role == COMMAND_PROGRAM && cost_us(job->main) >= NOTABLE_CPU_US;
    }
    if (watched_job_cpu_us(job) >= NOTABLE_CPU_US) {
        return true;
    }
    bool is_lasting = wall_us >= NOTABLE_WALL_US;
    if (is_housekeeping(job)) {
        // Outside a driver, it may be the `tee` of `make | tee`.
        return is_lasting && job->is_below_driver;
    }
    // Scripts call many small programs of the system, and no list of housekeeping has them all.
    return is_lasting || job->is_below_driver || !job->row.ancestors.size || is_of_project(main);
}

// NULL if its output or its tool says all.
static const char *name_for_log(WatchedJob *job, const RunLog *log)
{
    const Command *top = &job->top->command;
    if (job->kind == JOB_COMPILE || job->kind == JOB_CONFIGURE) {
        return job->invocation.name;
    }
    bool is_recipe = top->role == COMMAND_SHELL && !job->has_others_within;
    return top->job_name ? top->job_name
                         : generator_name(&job->arena, naming_command(job), is_recipe ? top : NULL,
                                          log->directory);
}

static bool has_grown(const WatchedJob *job, bool is_largest)
{
    int64_t percent = is_largest ? LARGEST_GROWTH_PERCENT : GROWTH_PERCENT;
    return job->resident_kib - job->announced_kib >=
           figure_max(GROWTH_KIB, job->announced_kib * percent / 100);
}

void watched_job_announce(WatchedJob *job, RunLog *log, bool is_largest, int64_t now_us)
{
    int64_t age_us = now_us - job->start_us;
    // A slow libtool is housekeeping that will turn out to be no job.
    bool is_old = age_us >= NOTABLE_WALL_US && !is_housekeeping(job);
    bool is_due = job->announced_kib
                      ? has_grown(job, is_largest) || job->start_us != job->announced_start_us
                      : is_old || job->resident_kib >= NOTABLE_MEMORY_KIB;
    if (!is_due || (!job->resident_kib && !job->is_held)) {
        return;
    }
    if (job->kind == JOB_COMPILE) {
        watched_job_read_command_line(job, NULL);
    }
    // A job that is announced and then has no row would seem never to have ended.
    if (!deserves_row(job, age_us)) {
        return;
    }
    job->announced_kib = figure_max(job->resident_kib, 1);
    job->announced_start_us = job->start_us;
    const char *file = invocation_find_output(&job->arena, &job->invocation);
    file = file ? file : invocation_find_source(&job->arena, &job->invocation);
    Row row = row_unknown();
    row.kind = ROW_RUNNING;
    row.usage.start_us = job->start_us;
    row.process = (int64_t)job->process;
    row.directory = slice_of(naming_command(job)->folder);
    row.detail = slice_of(file ? file : watched_job_name(job));
    row.status = slice_of(job->is_held ? "held" : "");
    row.name = slice_of(name_for_log(job, log));
    row.memory_kib = job->resident_kib;
    run_log_add(log, row);
}

static OsUsage usage_of(const WatchedJob *job)
{
    Spent spent = job->spent;
    // Among other jobs, only its main program's span is its own.
    bool is_main_only = job->main->command.role == COMMAND_PROGRAM && job->has_others_within &&
                        job->main->end_us > job->main->start_us;
    int64_t start_us =
        is_main_only ? figure_max(job->main->start_us, job->start_us) : job->start_us;
    int64_t end_us = is_main_only ? job->main->end_us : job->end_us;
    // Time is charged a clock tick at a time, so a sample of none says nothing.
    bool has_time = !job->is_sampled || spent.user_us + spent.system_us > 0;
    bool has_peak =
        spent.peak_kib && (job->kind != JOB_GENERATOR || !job->is_sampled || job->has_peak);
    return (OsUsage){
        .start_us = start_us,
        .wall_us = figure_max(end_us - start_us, 0),
        .user_us = has_time ? spent.user_us : OS_UNKNOWN,
        .system_us = has_time ? spent.system_us : OS_UNKNOWN,
        .peak_kib = has_peak ? spent.peak_kib : OS_UNKNOWN,
        .tree_peak_kib = has_peak && job->tree_peak_kib > 0
                             ? figure_max(job->tree_peak_kib, spent.peak_kib)
                             : OS_UNKNOWN,
    };
}

// Its costliest program may have used only a small part of it, as sed does under libtool.
static void add_as_overhead(const WatchedJob *job, RunLog *log)
{
    const Command *main = &job->main->command;
    int64_t main_us = main->role == COMMAND_SHELL ? 0 : cost_us(job->main);
    run_log_add_overhead(log, main, main_us);
    run_log_add_overhead(log, &(Command){.known.role = ROLE_SHELL}, job->shells_us);
    run_log_add_overhead(log, &(Command){.known.role = ROLE_UNKNOWN},
                         watched_job_cpu_us(job) - main_us - job->shells_us);
}

static void record(WatchedJob *job, RunLog *log)
{
    bool is_notable = !job->is_wrappers && deserves_row(job, job->end_us - job->start_us);
    // However short it was, a recipe that wrote a file may be why other jobs ran.
    bool is_recipe = job->kind == JOB_GENERATOR && job->is_below_driver && !job->has_others_within;
    bool has_written =
        (is_notable || is_recipe) &&
        generator_record_end(&job->generator, job->start_us, job->end_us, job->has_others_within);
    if (!is_notable && !has_written) {
        if (!job->is_wrappers) {
            add_as_overhead(job, log);
        }
        return;
    }
    Arena *arena = &job->arena;
    const Command *command = naming_command(job);
    bool compiles = job->kind == JOB_COMPILE;
    Row row = job->row;
    row.directory = slice_of(command->folder);
    row.name = slice_of(name_for_log(job, log));
    row.process = (int64_t)job->process;
    row.watch = job->is_sampled ? SLICE(WATCH_SAMPLE) : SLICE(WATCH_TRACE);
    if (compiles) {
        row.output = slice_of(invocation_find_output(arena, &job->invocation));
        row.source = slice_of(invocation_find_source(arena, &job->invocation));
        row.directory = slice_of(job->invocation.folder);
        row.launcher = slice_of(command->launcher);
    }
    row.tool = slice_of(compiles ? command->tool_name : command->name);
    row.usage = usage_of(job);
    row.kind = !compiles                                    ? ROW_OTHER
               : ancestors_include_configure(row.ancestors) ? ROW_PROBE
                                                            : invocation_row_kind(&job->invocation);
    job_fingerprint_record(job, command, log, &row);
    run_log_add(log, row);
}

void watched_job_finish(WatchedJob *job, RunLog *log)
{
    record(job, log);
    execution_assign(&job->top, NULL);
    execution_assign(&job->main, NULL);
    execution_assign(&job->script, NULL);
    arena_free(&job->arena);
    free(job);
}
