// Keeping the processes and their jobs, and adding up what they use.
#include "profiler/watch/tree.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/watch/job_budget.h"

#include <stdlib.h>

// ---- Jobs ----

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
            above->job->is_sampled = true;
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
        process->is_below_driver = tree_is_below_driver(process);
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

static void note_daemon(Tree *tree, const char *name)
{
    for (Slice rest = buffer_slice(&tree->daemons); rest.size;) {
        if (slice_is(slice_split(&rest, ' '), name)) {
            return;
        }
    }
    buffer_format(&tree->daemons, " %s", name);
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
