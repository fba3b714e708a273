// What a run's rows tell of it: how it ended, its totals, its memory, and the jobs it left running.
#include "profiler/model/run.h"

#include "platform/processes.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"
#include "record/lost_rows.h"
#include "record/timestamp.h"
#include "toolchain/ancestors.h"
#include "toolchain/files/job_files.h"

#include <stdlib.h>

enum {
    CLOCK_SLACK_US = 1000000,
    LONGEST_START_US = 30000000,
    // A wrapper learns its driver's start to a clock tick, and two may differ by a few.
    TICK_US = 10000,
    SAME_START_US = 4 * TICK_US,
};

// Ids are used again, so the process must also have started just before the run did.
static bool is_alive_here(Arena *arena, const Row *begin)
{
    OsOrigin origin;
    OsFigures figures;
    return begin->process > 0 && begin->usage.start_us != OS_UNKNOWN &&
           os_process_figures((uint64_t)begin->process, &figures) && !figures.has_ended &&
           os_process_origin(begin->process, &origin) &&
           origin.start_us <= begin->usage.start_us + CLOCK_SLACK_US &&
           origin.start_us >= begin->usage.start_us - LONGEST_START_US &&
           slice_equals(begin->host, slice_of(os_host_name(arena)));
}

static void count_job(size_t *counts, const Job *job)
{
    const JobContext *context = job->context;
    counts[JOBS_COMPILES] += context->kind == ROW_COMPILE;
    counts[JOBS_WITH_STATUS] += *context->status != '\0';
    counts[JOBS_FAILED] += context->failed;
    counts[JOBS_KILLED] += context->failed && run_job_was_killed(job);
    counts[JOBS_LAUNCHED] += *context->launcher != '\0';
    counts[JOBS_CACHED] += *context->launcher && job_is_cache_hit(job);
    counts[JOBS_HELD] += job->facts->held_us > 0;
    if (*context->watch && job_is_sampled(job)) {
        counts[JOBS_SAMPLED]++;
        counts[JOBS_SAMPLED_COMPILES] += context->kind == ROW_COMPILE;
    } else if (*context->watch && !job_is_dated(job)) {
        counts[JOBS_FROM_NINJA]++;
        return;
    }
    counts[JOBS_FIVE_COLUMNS] += context->total_only;
    counts[JOBS_WITHOUT_MEMORY] += job_memory_kib(job) == OS_UNKNOWN;
    counts[JOBS_WITHOUT_CPU] += !context->total_only && job_cpu_us(job) == OS_UNKNOWN;
    counts[JOBS_UNTIMED] += !context->total_only && !job_is_timed(job);
}

void run_count_jobs(Run *run)
{
    memset(run->counts, 0, sizeof run->counts);
    for (size_t i = 0; i < run->job_count; i++) {
        count_job(run->counts, &run->jobs[i]);
    }
}

static void add_job(Run *run, const Job *job)
{
    count_job(run->counts, job);
    run->jobs_cpu_us = figure_add(run->jobs_cpu_us, job_cpu_us(job));
    run->budget_kib = figure_max(run->budget_kib, job->facts->budget_kib);
    for (const char *old = job->facts->inputs; *old && (old = strstr(old, OLD_OBJECT)) != NULL;
         old++) {
        run->reused_count++;
    }
}

static void add_row(Run *run, const Row *row)
{
    run->budget_kib = figure_max(run->budget_kib, row->budget_kib);
    if (row->kind == ROW_BEGIN || row->kind == ROW_MEMORY || row->kind == ROW_RUNNING) {
        run->state = RUN_CUT_SHORT;
    }
    run->incomplete |= row->kind == ROW_BEGIN && slice_is(row->status, RUN_LOST_ROWS);
    run->begin = row->kind == ROW_BEGIN ? row : run->begin;
    run->end = row->kind == ROW_END ? row : run->end;
    if (row->kind == ROW_MEMORY || row->kind == ROW_END) {
        run->memory_kib = figure_max(run->memory_kib, row->memory_kib);
    }
}

static void read_ends(Arena *arena, Run *run, int64_t probes_cpu_us)
{
    Row unknown = row_unknown();
    const Row *begin = run->begin ? run->begin : &unknown;
    const Row *end = run->end ? run->end : &unknown;
    // A run is marked incomplete when it ends, and its last row may be among those lost.
    run->state = run->end || run->incomplete   ? RUN_FINISHED
                 : is_alive_here(arena, begin) ? RUN_GOING
                                               : run->state;
    run->status = end->status.size ? end->status.data : "";
    run->failed = *run->status ? strcmp(run->status, "0") != 0 : run->counts[JOBS_FAILED] > 0;
    run->sampled = slice_is(end->watch.size ? end->watch : begin->watch, WATCH_SAMPLE);
    run->daemons = end->detail.size ? end->detail.data : "";
    run->elapsed_us = end->elapsed_us;
    run->cpu_us = end->cpu_us;
    run->machine_cpu_us = end->machine_cpu_us;
    run->cores = begin->cores;
    run->slots = end->slots;
    // The jobs may have used more, where a daemon ran them through the wrapper.
    run->unaccounted_cpu_us =
        run->cpu_us == OS_UNKNOWN
            ? OS_UNKNOWN
            : figure_max(run->cpu_us - figure_add(probes_cpu_us, run->jobs_cpu_us), 0);
}

// The side rows of one kind that have a time, in that order. The array is for `free`.
static SortItem *sort_rows(const Run *run, RowKind kind, size_t *count)
{
    ARRAY(SortItem) found = {0};
    for (size_t i = 0; i < run->side_row_count; i++) {
        const Row *row = run->side_rows[i].whole;
        if (row && row->kind == kind && row->usage.start_us != OS_UNKNOWN) {
            ARRAY_PUSH(&found, (SortItem){row->usage.start_us, i});
        }
    }
    order_sort(found.items, found.count);
    *count = found.count;
    return found.items;
}

static void gather_samples(Arena *arena, Run *run)
{
    size_t count;
    SortItem *order = sort_rows(run, ROW_MEMORY, &count);
    MemorySample *samples = arena_array(arena, count, sizeof *samples);
    for (size_t i = 0; i < count; i++) {
        const Row *row = run->side_rows[order[i].index].whole;
        if (row->memory_kib != OS_UNKNOWN) {
            samples[run->sample_count++] = (MemorySample){row->usage.start_us, row->memory_kib};
        }
    }
    run->samples = samples;
    free(order);
}

// Marks the process of a job or probe as ended, if it is one of those that were seen running. Its
// id may be used again, but only after that.
static void note_end(const Names *processes, Job *running, const Job *row)
{
    uint32_t number = names_find(processes, BYTES_OF(row->facts->process));
    if (number != NAME_NOT_FOUND && job_end_us(row) >= running[number].start_us) {
        running[number].context = NULL;
    }
}

static void gather_unfinished(Arena *arena, Run *run)
{
    size_t count;
    SortItem *order = sort_rows(run, ROW_RUNNING, &count);
    Job *running = arena_array(arena, count, sizeof *running);
    Names processes = {0};
    for (size_t i = 0; i < count; i++) {
        const SideRow *side = &run->side_rows[order[i].index];
        Job *job = &running[names_add(&processes, BYTES_OF(side->row.facts->process))];
        int64_t size_kib = job->context && job->start_us == side->row.start_us
                               ? figure_max(job->peak_kib, side->whole->memory_kib)
                               : side->whole->memory_kib;
        *job = side->row;
        job->peak_kib = (int32_t)size_kib;
    }
    for (size_t i = 0; count && i < run->job_count; i++) {
        note_end(&processes, running, &run->jobs[i]);
    }
    for (size_t i = 0; count && i < run->side_row_count; i++) {
        if (run->side_rows[i].row.context->kind == ROW_PROBE) {
            note_end(&processes, running, &run->side_rows[i].row);
        }
    }
    for (uint32_t i = 0; i < processes.count; i++) {
        if (running[i].context) {
            running[run->unfinished_count++] = running[i];
        }
    }
    run->unfinished = running;
    names_free(&processes);
    free(order);
}

static void find_tools_with_one_job(Run *run)
{
    TABLE(size_t) counts = {0};
    for (size_t i = 0; i < run->job_count; i++) {
        const JobContext *context = run->jobs[i].context;
        if (context->kind == ROW_OTHER) {
            ++*TABLE_AT(&counts, slice_of(context->tool), 0);
        }
    }
    for (size_t i = 0; i < run->context_count; i++) {
        JobContext *context = run->contexts[i];
        context->is_tools_only_job =
            context->kind == ROW_OTHER && *TABLE_AT(&counts, slice_of(context->tool), 0) < 2;
    }
    TABLE_FREE(&counts);
}

void run_describe(Arena *arena, Run *run)
{
    run->jobs_cpu_us = run->budget_kib = run->memory_kib = OS_UNKNOWN;
    for (size_t i = 0; i < run->job_count; i++) {
        add_job(run, &run->jobs[i]);
    }
    int64_t probes_cpu_us = 0;
    for (const SideRow *side = run->side_rows; side < run->side_rows + run->side_row_count;
         side++) {
        if (side->whole) {
            add_row(run, side->whole);
        } else if (side->row.context->kind == ROW_PROBE) {
            probes_cpu_us = figure_add(probes_cpu_us, job_cpu_us(&side->row));
        }
    }
    read_ends(arena, run, probes_cpu_us);
    gather_samples(arena, run);
    find_tools_with_one_job(run);
    if (run_is_unfinished(run)) {
        gather_unfinished(arena, run);
    }
}

const char *run_start_text(Arena *arena, const Run *run)
{
    Buffer text = {0};
    if (run->start_us != OS_UNKNOWN && !run->counts[JOBS_FROM_NINJA]) {
        timestamp_append(&text, run->start_us);
    }
    const char *start = arena_string(arena, memory_checked(&text));
    buffer_free(&text);
    return start;
}

static bool job_was_killed(const Job *job)
{
    // The signal, a shell's status for it, and Windows' STATUS_NO_MEMORY.
    Slice status = slice_of(job->context->status);
    return slice_is_folded(status, "SIGKILL") || list_has("137 3221225495", status);
}

size_t run_find_side_row(const Run *run, size_t jobs_before)
{
    size_t low = 0;
    for (size_t high = run->side_row_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (run->side_rows[middle].jobs_before < jobs_before) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool run_job_was_killed(const Job *job)
{
    const Run *run = job->context->run;
    size_t index = (size_t)(job - run->jobs);
    for (size_t i = run_find_side_row(run, index), end = run_find_side_row(run, index + 1); i < end;
         i++) {
        const Job *step = &run->side_rows[i].row;
        if (job_was_killed(step) && strcmp(step->output, job->output) == 0) {
            return true;
        }
    }
    return job_was_killed(job);
}

int64_t job_build_start_us(const Job *job)
{
    if (job->context->run->state != RUN_UNWATCHED) {
        return job->context->run->start_us;
    }
    Slice list = slice_of(job->facts->ancestors);
    for (Ancestor ancestor = {0}; ancestors_next(&list, &ancestor);) {
        if (role_schedules_jobs(ancestor.role)) {
            return figure_min(ancestor.start_ms * 1000 + TICK_US, job->start_us);
        }
    }
    return job->start_us;
}

bool jobs_share_build(const Job *a, const Job *b)
{
    const Run *run = a->context->run;
    if (run != b->context->run || run->state != RUN_UNWATCHED || *run->id) {
        return run == b->context->run;
    }
    int64_t gap_us = job_build_start_us(a) - job_build_start_us(b);
    return gap_us < SAME_START_US && gap_us > -SAME_START_US;
}
