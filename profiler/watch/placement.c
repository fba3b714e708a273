// Deciding, when a process starts a program, which job it belongs to.
#include "profiler/watch/placement.h"

#include "profiler/support/memory.h"
#include "profiler/watch/cargo_graph.h"
#include "profiler/watch/job_fingerprint.h"
#include "profiler/watch/ninja.h"
#include "profiler/watch/slots.h"
#include "toolchain/ancestors.h"
#include "toolchain/variables.h"

// The part that a process plays for the jobs below it.
static ProgramRole role_as_ancestor(const Process *process)
{
    const Command *command = &process->execution->command;
    const WatchedJob *job = process->job;
    ProgramRole role = command->known.role;
    if (job && job->kind == JOB_CONFIGURE && job->process == process->id) {
        return ROLE_CONFIGURE;
    }
    if (command->role == COMMAND_DRIVER) {
        return role == ROLE_TEST_RUNNER ? role : ROLE_DRIVER;
    }
    if (command->role == COMMAND_SHELL && command->is_script) {
        return ROLE_SHELL;
    }
    return role == ROLE_CONFIGURE || role_schedules_jobs(role) ? ROLE_UNKNOWN : role;
}

static void append_ancestors(Buffer *list, const Process *process)
{
    const Process *chain[MAX_ANCESTORS];
    size_t count = 0;
    for (const Process *above = process->parent; above; above = above->parent) {
        if (above->depth < MAX_ANCESTORS) {
            chain[count++] = above;
        }
    }
    while (count--) {
        const Process *above = chain[count];
        ancestors_append(list, (Ancestor){.name = slice_of(above->execution->command.name),
                                          .role = role_as_ancestor(above),
                                          .slots = above->slots,
                                          .id = (int64_t)above->id,
                                          .start_ms = above->start_us / 1000});
    }
}

static void start_job(Tree *tree, Process *process, JobKind kind)
{
    WatchedJob *job = watched_job_new(kind, process->id, process->execution);
    Buffer ancestors = BUFFER_ON(&job->arena);
    append_ancestors(&ancestors, process);
    job->row.ancestors = slice_of(buffer_string(&ancestors));
    job->is_below_driver = process->is_below_driver;
    job->member_count = 1;
    process->job = job;
    ARRAY_PUSH(&tree->jobs, job);
}

// As in `slibtool --mode=compile gcc -c a.c`.
static bool is_given_compile(const Command *command)
{
    for (const char *const *word = command->arguments + 1; *word && word[1]; word++) {
        if (word[1][0] == '-' && program_named(tool_name(*word)).role == ROLE_COMPILER) {
            return true;
        }
    }
    return false;
}

static bool is_build_step(const Command *command)
{
    return command->role > COMMAND_PROGRAM || program_is_build_script(slice_of(command->name)) ||
           (command->known.role == ROLE_UNKNOWN && is_given_compile(command));
}

// `cargo test` and `meson test` start compilers, build scripts and drivers before any test.
static bool is_in_test(const Process *process)
{
    const Process *parent = process->parent;
    if (!parent || parent->is_in_test) {
        return parent != NULL;
    }
    const KnownProgram *above = &parent->execution->command.known;
    return above->role == ROLE_TEST_RUNNER &&
           !(above->traits & TRAIT_BUILDS && process->is_build_step);
}

// Whether a wrapper with this environment writes to our log, under our id.
static bool records_for_us(const Tree *tree, Words environment)
{
    const RunLog *log = tree->log;
    return slice_is(slice_of(variable_in(environment.items, "PROCSTAT_RUN")), log->run) &&
           slice_is(slice_of(variable_in(environment.items, "PROCSTAT_LOG")), log->path);
}

static void start_compile(Tree *tree, Process *process, const OsProgram *program, int64_t now_us)
{
    bool is_within_configure = process->job && process->job->kind == JOB_CONFIGURE;
    tree_move_out_of_job(tree, process, now_us);
    // Outside a driver, a program that runs compilers is the driver.
    if (!process->is_below_driver && !is_within_configure) {
        tree_make_containers_above(tree, process, now_us);
    }
    for (const Process *above = process->parent; above; above = above->parent) {
        above->execution->has_seen_jobs = true;
        if (above->job) {
            above->job->has_others_within = true;
        }
    }
    start_job(tree, process, JOB_COMPILE);
    process->job->is_wrappers = process->execution->command.role == COMMAND_WRAPPER;
    if (!process->job->is_wrappers && !process->is_traced) {
        watched_job_read_command_line(process->job, program->environment.items);
    }
}

// Everything above a driver or a configure script is a container.
static void leave_for_containers(Tree *tree, Process *process, int64_t now_us)
{
    tree_move_out_of_job(tree, process, now_us);
    tree_make_containers_above(tree, process, now_us);
}

static void place_in_job(Tree *tree, Process *process, const OsProgram *program, int64_t now_us)
{
    const Command *command = &process->execution->command;
    CommandRole role = command->role;
    if (role == COMMAND_COMPILER || role == COMMAND_WRAPPER) {
        start_compile(tree, process, program, now_us);
    } else if (process->job && process->job->kind == JOB_CONFIGURE) {
        return;
    } else if (role == COMMAND_DRIVER) {
        leave_for_containers(tree, process, now_us);
        process->slots = slots_of_driver(command, program->environment.items, tree->cores);
        tree->slots = figure_max(tree->slots, process->slots);
    } else if (role == COMMAND_CONFIGURE) {
        leave_for_containers(tree, process, now_us);
        start_job(tree, process, JOB_CONFIGURE);
    } else if (role == COMMAND_OPAQUE ||
               (role == COMMAND_PROGRAM && command->known.traits & TRAIT_WHOLE &&
                !process->is_in_test)) {
        tree_move_out_of_job(tree, process, now_us);
        start_job(tree, process, JOB_OPAQUE);
    } else {
        // Outside a driver, each command of a shell is a job.
        if (!process->job &&
            (role != COMMAND_SHELL || process->is_below_driver || process->is_in_test)) {
            start_job(tree, process, JOB_GENERATOR);
        }
        if (process->job) {
            watched_job_consider(process->job, process->execution);
            process->job->is_below_test_runner |= process->is_in_test;
            job_fingerprint_note_program(process, program, tree->log);
        }
    }
}

void placement_execute(Tree *tree, Process *process, const OsProgram *program, int64_t now_us)
{
    Execution *execution = execution_new(program, now_us);
    Command *command = &execution->command;
    bool for_us = records_for_us(tree, program->environment);
    if (command->role == COMMAND_WRAPPER && !for_us) {
        command->role = COMMAND_SHELL;
    }
    execution_assign(&process->execution, execution);
    process->spent.peak_kib = 0;
    process->is_below_driver = tree_is_below_driver(process);
    process->is_build_step =
        (process->job && process->job->kind == JOB_COMPILE) || is_build_step(command);
    process->is_in_test = is_in_test(process);
    // A test is one job, even if it runs compilers or make.
    if (process->is_in_test && command->role > COMMAND_PROGRAM &&
        command->role != COMMAND_WRAPPER) {
        command->role = COMMAND_PROGRAM;
    }
    process->slots = 0;
    cargo_note_program(process, program->environment.items, tree->log);
    const WatchedJob *job = process->job;
    bool was_compiling = job && job->kind == JOB_COMPILE;
    if (!was_compiling && (job ? job->kind != JOB_OPAQUE : !process->is_left_behind)) {
        place_in_job(tree, process, program, now_us);
    }
    // A compiler's name may be that of a script which calls the wrapper, or of a copy of it. And
    // sampling may meet a wrapper's compiler without having recognised the wrapper.
    if (process->job && process->job->kind == JOB_COMPILE &&
        (was_compiling || !process->is_traced)) {
        process->job->is_wrappers |=
            for_us && (command->role == COMMAND_WRAPPER ||
                       variable_in(program->environment.items, TRIED_VARIABLE));
    }
    ninja_note_program(tree, process, program->arguments);
}
