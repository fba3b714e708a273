// Keeping the processes and their jobs, and adding up what they use.
#include "profiler/watch/tree.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/watch/cargo_graph.h"
#include "profiler/watch/job_budget.h"
#include "profiler/watch/ninja.h"

#include <stdlib.h>

// ---- Jobs ----

// Gives the job what the process has used, which is all of it only if it has ended.
static void credit(Process *process, int64_t now_us)
{
    WatchedJob *job = process->job;
    Execution *execution = process->execution;
    spent_add(&job->spent, process->spent);
    job->is_sampled |= !process->is_traced || !process->has_ended;
    job->has_peak |= process->spent.peak_kib > 0 &&
                     (!process->is_traced || execution->command.role == COMMAND_PROGRAM);
    int64_t cpu_us = process->spent.user_us + process->spent.system_us;
    job->shells_us += execution->command.role == COMMAND_SHELL ? cpu_us : 0;
    execution->ended_us += cpu_us;
    execution->running_us = 0;
    execution->end_us = now_us;
    watched_job_consider(job, execution);
}

static void end_job(Tree *tree, WatchedJob *job)
{
    job->running_us = 0;
    for (size_t i = 0; job->member_count && i < tree->processes.count; i++) {
        Process *process = tree->processes.items[i];
        if (process->job == job) {
            credit(process, job->end_us);
            process->job = NULL;
            process->is_left_behind = true;
        }
    }
    job_budget_leave(tree, job);
    size_t index = 0;
    for (size_t i = 0; i < tree->jobs.count; i++) {
        if (tree->jobs.items[i] == job) {
            index = i;
        } else if (job->key && tree->jobs.items[i]->key == job->key) {
            job->row.detail = SLICE(DETAIL_TWIN); // The log holds too little to tell this later.
        }
    }
    tree->jobs.items[index] = tree->jobs.items[--tree->jobs.count];
    if (!cargo_take_job(tree_find(tree, job->process), job)) {
        watched_job_finish(job, tree->log);
    }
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

void tree_move_out_of_job(Tree *tree, Process *process, int64_t now_us)
{
    if (process->job) {
        process->job->has_others_within = true;
        leave_job(tree, process, now_us);
    }
}

void tree_make_containers_above(Tree *tree, Process *process, int64_t now_us)
{
    for (Process *above = process->parent; above; above = above->parent) {
        // A job that has been announced needs a row, which gets what it has used so far.
        if (above->job && above->job->announced_kib) {
            credit(above, now_us);
            above->job->has_peak = true;
        }
        tree_move_out_of_job(tree, above, now_us);
    }
}

// ---- Processes ----

static bool drives(const Process *process)
{
    return !process->job && process->execution->command.role != COMMAND_SHELL;
}

bool tree_is_below_driver(const Process *process)
{
    return process->parent && (process->parent->is_below_driver || drives(process->parent));
}

Process *tree_find(const Tree *tree, uint64_t id)
{
    for (size_t i = tree->processes.count; i-- > 0;) {
        if (tree->processes.items[i]->id == id) {
            return tree->processes.items[i];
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
        process->is_below_driver = tree_is_below_driver(process);
        execution_assign(&process->execution, parent->execution);
        process->is_in_test =
            parent->is_in_test || parent->execution->command.known.role == ROLE_TEST_RUNNER;
        process->job = parent->job;
        process->is_left_behind = parent->is_left_behind;
    } else {
        // Until its first program is known, the command counts as a shell.
        execution_assign(&process->execution, execution_new(&(OsProgram){.path = "sh"}, start_us));
    }
    if (process->job) {
        process->job->member_count++;
    }
    ARRAY_PUSH(&tree->processes, process);
    return process;
}

static void remove_process(Tree *tree, Process *process, bool is_exact, int64_t end_us)
{
    ninja_note_end(tree, process, is_exact, end_us);
    cargo_note_end(process, end_us, tree->log);
    Process **processes = tree->processes.items;
    size_t index = tree->processes.count - 1;
    Process *last = processes[index];
    while (processes[index] != process) {
        index--;
    }
    processes[index] = last;
    tree->processes.count--;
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
    const Command *command = &execution->command;
    process->has_ended = true;
    if (command->known.traits & TRAIT_DAEMON && command->role != COMMAND_OPAQUE &&
        !execution->has_seen_jobs &&
        (!process->parent || process->parent->execution != execution) &&
        !list_has(buffer_string(&tree->daemons), slice_of(command->name))) {
        buffer_format(&tree->daemons, " %s", command->name);
    }
    if (process->parent) {
        spent_add(&process->parent->seen_children, process->spent);
        spent_add(&process->parent->seen_children, process->seen_children);
    }
    WatchedJob *job = process->job;
    if (job) {
        if (ending && job->process == process->id) {
            job->row.status = row_status(&job->arena, *ending);
        }
        credit(process, end_us);
        leave_job(tree, process, end_us);
    } else if (!process->is_left_behind) {
        run_log_add_overhead(tree->log, command, process->spent.user_us + process->spent.system_us);
    }
    remove_process(tree, process, process->is_traced, end_us);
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
    job->running_us += process->spent.user_us + process->spent.system_us;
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
        jobs[i]->running_us = 0;
        jobs[i]->resident_kib = 0;
        jobs[i]->others_running = 0;
    }
    for (size_t i = 0; i < tree->processes.count; i++) {
        tree->processes.items[i]->execution->running_us = 0;
    }
    int64_t total_kib = 0;
    int64_t largest_kib = 0;
    for (size_t i = 0; i < tree->processes.count; i++) {
        Process *process = tree->processes.items[i];
        total_kib += process->resident_kib;
        if (process->job) {
            add_to_job(process);
            largest_kib = figure_max(largest_kib, process->job->resident_kib);
        }
    }
    for (size_t i = 0; i < count; i++) {
        WatchedJob *job = jobs[i];
        job->tree_peak_kib = figure_max(job->tree_peak_kib, job->resident_kib);
        watched_job_announce(job, tree->log, job->resident_kib == largest_kib, now_us);
        job_budget_report(tree, job);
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
    while (tree->processes.count) {
        Process *process = tree->processes.items[tree->processes.count - 1];
        remove_process(tree, process, false, now_us);
    }
    for (size_t i = 0; tree->log->path && i < tree->ninjas.count; i++) {
        ninja_record(tree->ninjas.items[i], tree->log);
    }
    arena_free(&tree->arena);
    ARRAY_FREE(&tree->processes);
    ARRAY_FREE(&tree->jobs);
}
