// Folding each new piece of a run's log into its progress.
#include "profiler/analysis/progress/progress.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

static RunningJob *find_running(Progress *progress, const Job *job)
{
    for (size_t i = 0; i < progress->running.count; i++) {
        if (progress->running.items[i].process == job->facts->process) {
            return &progress->running.items[i];
        }
    }
    return NULL;
}

// Its match is given up, since a job that has ended is known better.
static void remove_running(Progress *progress, const Job *job)
{
    RunningJob *running = find_running(progress, job);
    if (running && job_end_us(job) >= running->since_us) {
        if (running->planned && !running->planned->is_done) {
            *running->planned = (PlannedJob){0};
        }
        free(running->name);
        *running = progress->running.items[--progress->running.count];
    }
}

static void note_running(Progress *progress, const Job *job)
{
    RunningJob *running = find_running(progress, job);
    if (!running) {
        Buffer scratch = {0};
        Slice name = job_name(job, &scratch);
        RunningJob found = {.name = memcpy(memory_array(name.size + 1, 1), name.data, name.size),
                            .process = job->facts->process,
                            .planned = plan_take(&progress->plan, job)};
        buffer_free(&scratch);
        found.last = plan_last_record(&progress->plan, progress->run, job, found.planned);
        ARRAY_PUSH(&progress->running, found);
        running = &progress->running.items[progress->running.count - 1];
    }
    running->since_us = job->start_us;
    running->is_held = job_is_held(job);
    running->memory_kib = running->is_held ? OS_UNKNOWN : job->peak_kib;
    if (running->planned) {
        running->planned->running_since_us = running->is_held ? 0 : job->start_us;
    }
}

static int compare_running(const void *left, const void *right)
{
    const RunningJob *a = left;
    const RunningJob *b = right;
    return a->is_held != b->is_held ? a->is_held - b->is_held
                                    : (a->since_us > b->since_us) - (a->since_us < b->since_us);
}

static void add_rows(Progress *progress, const Run *part)
{
    for (size_t i = 0; i < part->job_count; i++) {
        const Job *job = &part->jobs[i];
        remove_running(progress, job);
        plan_note_done(&progress->plan, plan_take(&progress->plan, job), job);
    }
    for (size_t i = 0; i < part->side_row_count; i++) {
        if (part->side_rows[i].row.context->kind == ROW_PROBE) {
            remove_running(progress, &part->side_rows[i].row);
        }
    }
    for (size_t i = 0; progress->plan.history && i < part->unfinished_count; i++) {
        note_running(progress, &part->unfinished[i]);
    }
    progress->done_count += part->job_count;
    progress->failed_count += part->counts[JOBS_FAILED];
    if (part->sample_count) {
        progress->memory_kib = part->samples[part->sample_count - 1].memory_kib;
    }
}

static void forget_running(Progress *progress)
{
    for (size_t i = 0; i < progress->running.count; i++) {
        free(progress->running.items[i].name);
    }
    ARRAY_FREE(&progress->running);
}

// Of a run in a container or on another machine, only its last row tells that it has ended.
static bool may_be_going(const Run *run)
{
    Arena arena = memory_arena();
    bool is_elsewhere = !slice_is(run->begin->host, os_host_name(&arena));
    arena_free(&arena);
    return run->state == RUN_GOING || (run->state == RUN_CUT_SHORT && is_elsewhere);
}

static void sum_up(Progress *progress, const Run *part)
{
    progress->now_us = os_utc_us();
    progress->is_going = may_be_going(part);
    progress->status = part->status;
    progress->held_count = progress->expected_count = 0;
    if (!progress->is_going) {
        forget_running(progress);
        progress->elapsed_us = part->elapsed_us;
        progress->remaining_us = progress->memory_kib = OS_UNKNOWN;
        return;
    }
    if (progress->running.count) {
        qsort(progress->running.items, progress->running.count, sizeof(RunningJob),
              compare_running);
    }
    for (size_t i = 0; i < progress->running.count; i++) {
        progress->held_count += progress->running.items[i].is_held;
    }
    progress->elapsed_us = figure_max(progress->now_us - progress->run->start_us, 0);
    progress->remaining_us = plan_time_left_us(&progress->plan, progress->now_us);
    if (progress->remaining_us != OS_UNKNOWN) {
        progress->expected_count = progress->done_count + plan_count_left(&progress->plan);
    }
}

const char *progress_open(Progress *progress, const char *log, const char *id)
{
    *progress = (Progress){.status = "",
                           .elapsed_us = OS_UNKNOWN,
                           .remaining_us = OS_UNKNOWN,
                           .memory_kib = OS_UNKNOWN};
    const char *problem = log_follower_open(&progress->follower, log, id);
    const Run *run = progress->run = progress->follower.run;
    if (problem || !run) {
        return problem;
    }
    if (may_be_going(run)) {
        plan_make(&progress->plan, &progress->follower.history, run);
    }
    add_rows(progress, run);
    sum_up(progress, run);
    return NULL;
}

void progress_close(Progress *progress)
{
    forget_running(progress);
    plan_free(&progress->plan);
    log_follower_close(&progress->follower);
}

void progress_update(Progress *progress)
{
    const Run *part = log_follower_read(&progress->follower);
    add_rows(progress, part);
    // It may have written its last rows and gone since they were read.
    if (part->state == RUN_CUT_SHORT) {
        part = log_follower_read(&progress->follower);
        add_rows(progress, part);
    }
    sum_up(progress, part);
}
