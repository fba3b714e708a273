// From processes to jobs.
#include "profiler/watch/tree.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/watch/job_budget.h"
#include "profiler/watch/job_prints.h"
#include "profiler/watch/slots.h"
#include "toolchain/ancestors.h"
#include "toolchain/variables.h"

#include <stdlib.h>

// ---- Jobs ----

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
    Buffer ancestors = {0};
    append_ancestors(&ancestors, process);
    WatchedJob *job =
        watched_job_new(kind, process->id, process->execution, memory_checked(&ancestors));
    buffer_free(&ancestors);
    job->is_below_driver = process->is_below_driver;
    job->member_count = 1;
    process->job = job;
    ARRAY_PUSH(&tree->jobs, job);
}

static void note_peak(const Process *process)
{
    process->job->has_peak |=
        process->spent.peak_kib > 0 &&
        (!process->is_traced || process->execution->command.role == COMMAND_PROGRAM);
}

// The log holds too little of a command to tell this later.
static bool has_twin(const Tree *tree, const WatchedJob *job)
{
    const Command *own = &job->top->command;
    for (size_t i = 0; job->kind == JOB_GENERATOR && i < tree->jobs.count; i++) {
        const Command *other = &tree->jobs.items[i]->top->command;
        size_t same = 0;
        while (own->arguments[same] && other->arguments[same] &&
               strcmp(own->arguments[same], other->arguments[same]) == 0) {
            same++;
        }
        if (other != own && same && !own->arguments[same] && !other->arguments[same] &&
            slice_is(slice_of(own->folder), other->folder)) {
            return true;
        }
    }
    return false;
}

static void end_job(Tree *tree, WatchedJob *job)
{
    job->running = (Spent){0};
    for (size_t i = 0; job->member_count && i < tree_count(tree); i++) {
        Process *process = tree_at(tree, i);
        if (process->job == job) {
            spent_add(&job->running, process->spent);
            note_peak(process);
            job->is_sampled = true;
            process->job = NULL;
            process->is_left_behind = true;
        }
    }
    job->has_twin = has_twin(tree, job);
    job_budget_leave(&tree->setting, job);
    WatchedJob **place = tree->jobs.items;
    while (*place != job) {
        place++;
    }
    *place = tree->jobs.items[--tree->jobs.count];
    if (!cargo_take_job(&tree->cargo, job)) {
        watched_job_record(job, &tree->setting);
        watched_job_free(job);
    }
}

static void credit(Process *process, int64_t now_us)
{
    WatchedJob *job = process->job;
    Execution *execution = process->execution;
    spent_add(&job->ended, process->spent);
    job->is_sampled |= !process->is_traced;
    execution->ended_us += process->spent.user_us + process->spent.system_us;
    note_peak(process);
    execution->running_us = 0;
    execution->end_us = now_us;
    watched_job_consider(job, execution);
}

// A job ends with its last process. But a compiler may leave a daemon behind, as sccache does.
static void leave_job(Tree *tree, Process *process, int64_t now_us)
{
    WatchedJob *job = process->job;
    process->job = NULL;
    job->end_us = now_us;
    job->top_has_left |= job->process == process->id;
    if (--job->member_count == 0 || (job->top_has_left && job->kind != JOB_GENERATOR)) {
        end_job(tree, job);
    }
}

// The process stays alive, as a container or as another job.
static void move_out_of_job(Tree *tree, Process *process, int64_t now_us)
{
    if (process->job) {
        process->job->has_others_within = true;
        leave_job(tree, process, now_us);
    }
}

static void make_containers_above(Tree *tree, Process *process, int64_t now_us)
{
    for (Process *above = process->parent; above; above = above->parent) {
        // A job that has been announced needs a row, which gets what it has used so far.
        if (above->job && above->job->announced_kib) {
            credit(above, now_us);
            above->job->has_peak = true;
            above->job->is_sampled = true;
        }
        move_out_of_job(tree, above, now_us);
    }
}

// ---- Commands ----

static bool drives(const Process *process)
{
    return !process->job && process->execution->command.role != COMMAND_SHELL;
}

static bool is_below_driver(const Process *process)
{
    return process->parent && (process->parent->is_below_driver || drives(process->parent));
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
    return command->role > COMMAND_PROGRAM ||
           slice_starts_with(slice_of(command->name), "build-script-") ||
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
    const RunLog *log = tree->setting.log;
    return slice_is(slice_of(variable_in(environment.items, "PROCSTAT_RUN")), log->run) &&
           slice_is(slice_of(variable_in(environment.items, "PROCSTAT_LOG")), log->path);
}

static void note_daemon(Tree *tree, const char *name)
{
    for (Slice rest = buffer_slice(&tree->daemons); rest.size;) {
        if (slice_is(slice_split(&rest, ' '), name)) {
            return;
        }
    }
    buffer_format(&tree->daemons, " %s", name);
}

static void start_compile(Tree *tree, Process *process, const Launch *launch, int64_t now_us)
{
    bool is_within_configure = process->job && process->job->kind == JOB_CONFIGURE;
    move_out_of_job(tree, process, now_us);
    // Outside a driver, a program that runs compilers is the driver.
    if (!process->is_below_driver && !is_within_configure) {
        make_containers_above(tree, process, now_us);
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
        watched_job_read_command_line(process->job, launch->environment.items);
    }
}

// Everything above a driver or a configure script is a container.
static void leave_for_containers(Tree *tree, Process *process, int64_t now_us)
{
    move_out_of_job(tree, process, now_us);
    make_containers_above(tree, process, now_us);
}

static void place_in_job(Tree *tree, Process *process, const Launch *launch, int64_t now_us)
{
    const Command *command = &process->execution->command;
    CommandRole role = command->role;
    if (role == COMMAND_COMPILER || role == COMMAND_WRAPPER) {
        start_compile(tree, process, launch, now_us);
    } else if (process->job && process->job->kind == JOB_CONFIGURE) {
        return;
    } else if (role == COMMAND_DRIVER) {
        leave_for_containers(tree, process, now_us);
        process->slots = slots_of_driver(command, launch->environment.items, tree->cores);
        tree->slots = figure_max(tree->slots, process->slots);
    } else if (role == COMMAND_CONFIGURE) {
        leave_for_containers(tree, process, now_us);
        start_job(tree, process, JOB_CONFIGURE);
    } else if (role == COMMAND_OPAQUE ||
               (role == COMMAND_PROGRAM && command->known.traits & TRAIT_WHOLE &&
                !process->is_in_test)) {
        move_out_of_job(tree, process, now_us);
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
            job_prints_note_program(process, launch, tree->setting.log);
        }
    }
}

static void note_for_cargo(Tree *tree, const Process *process, const Launch *launch)
{
    const Process *parent = process->parent;
    if (parent && parent->execution->command.known.traits & TRAIT_CARGO) {
        const Execution *cargo = parent->execution;
        cargo_note_program(
            &tree->cargo,
            (CargoProcess){parent->id, parent->start_us, &cargo->command, parent->slots},
            (CargoProcess){process->id, process->start_us, &process->execution->command, 0},
            launch->environment.items, &tree->setting);
    }
}

void tree_execute(Tree *tree, Process *process, const Launch *launch, int64_t now_us)
{
    Execution *execution = execution_new(launch, now_us);
    Command *command = &execution->command;
    bool for_us = records_for_us(tree, launch->environment);
    if (command->role == COMMAND_WRAPPER && !for_us) {
        command->role = COMMAND_SHELL;
    }
    execution_assign(&process->execution, execution);
    process->spent.peak_kib = 0;
    process->is_below_driver = is_below_driver(process);
    process->is_build_step =
        (process->job && process->job->kind == JOB_COMPILE) || is_build_step(command);
    process->is_in_test = is_in_test(process);
    // A test is one job, even if it runs compilers or make.
    if (process->is_in_test && command->role > COMMAND_PROGRAM &&
        command->role != COMMAND_WRAPPER) {
        command->role = COMMAND_PROGRAM;
    }
    process->slots = 0;
    note_for_cargo(tree, process, launch);
    WatchedJob *job = process->job;
    if (job && job->kind == JOB_COMPILE) {
        // A compiler's name may be that of a script which calls the wrapper, or of a copy of it.
        job->is_wrappers |= for_us && (command->role == COMMAND_WRAPPER ||
                                       variable_in(launch->environment.items, TRIED_VARIABLE));
    } else if (job ? job->kind != JOB_OPAQUE : !process->is_left_behind) {
        place_in_job(tree, process, launch, now_us);
    }
    ninja_watch_executed(
        &tree->ninja,
        (NinjaProcess){.id = (int64_t)process->id,
                       .parent = process->parent ? (int64_t)process->parent->id : 0,
                       .start_us = process->start_us,
                       .slots = process->slots,
                       .is_driver = command->role == COMMAND_DRIVER && !process->job},
        command, launch->arguments);
}

// ---- Processes ----

Process *tree_find(const Tree *tree, uint64_t id)
{
    for (size_t i = tree_count(tree); i-- > 0;) {
        if (tree_at(tree, i)->id == id) {
            return tree_at(tree, i);
        }
    }
    return NULL;
}

Process *tree_add(Tree *tree, uint64_t id, Process *parent, int64_t start_us)
{
    Process *process = memory_array(1, sizeof *process);
    *process = (Process){.id = id, .parent = parent, .references = 1, .start_us = start_us};
    if (parent) {
        parent->references++;
        process->depth = parent->depth + 1;
        process->is_below_driver = is_below_driver(process);
        execution_assign(&process->execution, parent->execution);
        process->is_in_test =
            parent->is_in_test || parent->execution->command.known.role == ROLE_TEST_RUNNER;
        process->job = parent->job;
        process->is_left_behind = parent->is_left_behind;
    } else {
        // Until its first program is known, the command counts as a shell.
        execution_assign(&process->execution, execution_new(&(Launch){.path = "sh"}, start_us));
    }
    if (process->job) {
        process->job->member_count++;
    }
    ARRAY_PUSH(&tree->processes, process);
    return process;
}

static void remove_process(Tree *tree, Process *process)
{
    Process **processes = tree->processes.items;
    size_t index = tree_count(tree) - 1;
    Process *last = processes[index];
    while (processes[index] != process) {
        index--;
    }
    processes[index] = last;
    tree->processes.count--;
    process->has_ended = true;
    while (process && --process->references == 0) {
        Process *parent = process->parent;
        execution_assign(&process->execution, NULL);
        execution_assign(&process->untraced_child, NULL);
        free(process);
        process = parent;
    }
}

void tree_end(Tree *tree, Process *process, const OsExit *ending, int64_t end_us)
{
    const Execution *execution = process->execution;
    if (execution->command.daemon && !execution->has_seen_jobs &&
        (!process->parent || process->parent->execution != execution)) {
        note_daemon(tree, execution->command.daemon);
    }
    if (process->parent) {
        spent_add(&process->parent->seen_children, process->spent);
        spent_add(&process->parent->seen_children, process->seen_children);
    }
    WatchedJob *job = process->job;
    if (job) {
        if (ending && job->process == process->id) {
            job->ending_is_known = true;
            job->ending = *ending;
        }
        credit(process, end_us);
        leave_job(tree, process, end_us);
    } else if (!process->is_left_behind) {
        overhead_add(&tree->setting.log->overhead, &execution->command,
                     process->spent.user_us + process->spent.system_us);
    }
    ninja_watch_ended(&tree->ninja, (int64_t)process->id, process->is_traced, end_us);
    cargo_note_end(&tree->cargo, process->id, end_us, &tree->setting);
    remove_process(tree, process);
}

// The job that a compile was started within, if that still runs.
static WatchedJob *job_around(const Process *top)
{
    const Process *above = top->parent;
    while (above && !above->job) {
        above = above->parent;
    }
    return above ? above->job : NULL;
}

static void add_to_job(Process *process)
{
    WatchedJob *job = process->job;
    job->resident_kib += process->resident_kib;
    spent_add(&job->running, process->spent);
    process->execution->running_us += process->spent.user_us + process->spent.system_us;
    watched_job_consider(job, process->execution);
    WatchedJob *around = job->process == process->id ? job_around(process) : NULL;
    if (around) {
        around->others_running++;
    }
}

int64_t tree_sum_up(Tree *tree, int64_t now_us)
{
    size_t count = tree->jobs.count;
    WatchedJob **jobs = tree->jobs.items;
    for (size_t i = 0; i < count; i++) {
        jobs[i]->running = (Spent){0};
        jobs[i]->resident_kib = 0;
        jobs[i]->others_running = 0;
    }
    for (size_t i = 0; i < tree_count(tree); i++) {
        tree_at(tree, i)->execution->running_us = 0;
    }
    int64_t total_kib = 0;
    int64_t largest_kib = 0;
    for (size_t i = 0; i < tree_count(tree); i++) {
        Process *process = tree_at(tree, i);
        total_kib += process->resident_kib;
        if (process->job) {
            add_to_job(process);
            largest_kib = figure_max(largest_kib, process->job->resident_kib);
        }
    }
    for (size_t i = 0; i < count; i++) {
        WatchedJob *job = jobs[i];
        job->tree_peak_kib = figure_max(job->tree_peak_kib, job->resident_kib);
        watched_job_announce(job, &tree->setting, job->resident_kib == largest_kib, now_us);
        job_budget_report(&tree->setting, job);
    }
    return total_kib;
}

void tree_finish(Tree *tree, int64_t now_us)
{
    while (tree->jobs.count) {
        WatchedJob *job = tree->jobs.items[0];
        job->end_us = job->top_has_left ? job->end_us : now_us;
        end_job(tree, job);
    }
    while (tree_count(tree)) {
        Process *process = tree_at(tree, tree_count(tree) - 1);
        cargo_note_end(&tree->cargo, process->id, now_us, &tree->setting);
        remove_process(tree, process);
    }
    ninja_watch_finish(&tree->ninja, tree->setting.log, now_us);
    ARRAY_FREE(&tree->processes);
    ARRAY_FREE(&tree->jobs);
}
