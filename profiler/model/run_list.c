// Runs, and their jobs, are in the order in which they ended: by the clock, since a spreadsheet may
// have sorted the rows, or else by their place in the log.
#include "profiler/model/run_list.h"

#include "profiler/model/incremental.h"
#include "profiler/model/roots.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"

#include <stdlib.h>

static void sort_parts(RunPart **parts, size_t count)
{
    SortItem *order = memory_array(count, sizeof *order);
    RunPart **before = memory_array(count, sizeof(RunPart *));
    for (size_t i = 0; i < count; i++) {
        before[i] = parts[i];
        order[i] = (SortItem){(int64_t)parts[i]->last_row, i};
    }
    order_sort(order, count);
    // A run with no clock stays behind the run that the log has before it.
    int64_t end_us = 0;
    for (size_t i = 0; i < count; i++) {
        const Run *run = &before[order[i].index]->run;
        order[i].value = end_us = run->end_us == OS_UNKNOWN ? end_us : run->end_us;
    }
    order_sort(order, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = before[order[i].index];
    }
    free(before);
    free(order);
}

// Returns one more than its index, or 0 if there is none. A label means the latest run that has it.
static size_t find_choice(RunPart *const *parts, size_t count, const char *choice)
{
    if (strcmp(choice, RUN_LATEST) == 0 || strcmp(choice, RUN_ALL) == 0) {
        return count;
    }
    if (strcmp(choice, RUN_PREVIOUS) == 0) {
        return count ? count - 1 : 0;
    }
    size_t labelled = 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(parts[i]->run.id, choice) == 0) {
            return i + 1;
        }
        labelled = *choice && strcmp(parts[i]->run.label, choice) == 0 ? i + 1 : labelled;
    }
    return labelled;
}

void run_list_choose(RunPart **parts, size_t count, const LoadRequest *request)
{
    sort_parts(parts, count);
    size_t end = find_choice(parts, count, request->run);
    bool takes_all = strcmp(request->run, RUN_ALL) == 0;
    for (size_t i = 0; i < end; i++) {
        parts[i]->use = takes_all || i + 1 == end ? PART_CHOSEN
                        : request->with_earlier   ? PART_EARLIER
                                                  : PART_DROPPED;
    }
}

// Each run takes the place of its last part.
static size_t number_runs(const Rows *rows, PartUse use, size_t first)
{
    Names ids = {0};
    for (size_t i = rows->parts.count; i--;) {
        RunPart *part = rows->parts.items[i];
        if (part->use == use) {
            part->whole = names_add(&ids, slice_of(part->run.id));
        }
    }
    size_t count = ids.count;
    for (size_t i = 0; i < rows->parts.count; i++) {
        RunPart *part = rows->parts.items[i];
        if (part->use == use) {
            part->whole = (uint32_t)(first + count - 1 - part->whole);
        }
    }
    names_free(&ids);
    return count;
}

static void join_part(Run *run, const Run *part)
{
    if (!run->id) {
        *run = *part;
    }
    run->label = *part->label ? part->label : run->label;
    run->start_us = figure_min(run->start_us, part->start_us);
    run->end_us = figure_max(run->end_us, part->end_us);
}

// NULL for a row that is left out.
static Run *run_of(const Job *row)
{
    return row->context ? (Run *)row->context->run : NULL;
}

// Counts each run's rows. Returns whether the jobs are already in the order of their runs.
static bool count_rows(const Rows *rows)
{
    bool is_grouped = true;
    const Run *last = NULL;
    size_t side = 0;
    for (size_t i = 0; i <= rows->jobs.count; i++) {
        for (; side < rows->side_rows.count && rows->side_rows.items[side].jobs_before == i;
             side++) {
            Run *run = run_of(&rows->side_rows.items[side].row);
            if (run) {
                rows->side_rows.items[side].jobs_before = run->job_count;
                run->side_row_count++;
            }
        }
        Run *run = i < rows->jobs.count ? run_of(&rows->jobs.items[i]) : NULL;
        if (run) {
            run->job_count++;
            is_grouped &= !last || last <= run;
            last = run;
        }
    }
    return is_grouped;
}

// The usual log needs no second copy of its jobs.
static void group_rows(Build *build, Run *runs, size_t count, Rows *rows)
{
    bool in_place = count_rows(rows) && rows->jobs.count;
    Job *jobs = in_place ? rows->jobs.items : memory_array(rows->jobs.count + 1, sizeof *jobs);
    build->job_memory = jobs;
    SideRow *side_rows = arena_array(&build->arena, rows->side_rows.count + 1, sizeof *side_rows);
    JobContext **contexts =
        arena_array(&build->arena, rows->contexts.count + 1, sizeof(JobContext *));
    for (Run *run = runs; run < runs + count; run++) {
        run->jobs = jobs;
        run->side_rows = side_rows;
        run->contexts = contexts;
        jobs += run->job_count;
        side_rows += run->side_row_count;
        contexts += run->context_count;
        run->job_count = run->side_row_count = run->context_count = 0;
    }
    for (size_t i = 0; i < rows->jobs.count; i++) {
        Run *run = run_of(&rows->jobs.items[i]);
        if (run) {
            run->jobs[run->job_count++] = rows->jobs.items[i];
        }
    }
    for (size_t i = 0; i < rows->side_rows.count; i++) {
        Run *run = run_of(&rows->side_rows.items[i].row);
        if (run) {
            run->side_rows[run->side_row_count++] = rows->side_rows.items[i];
        }
    }
    for (size_t i = 0; i < rows->contexts.count; i++) {
        Run *run = (Run *)rows->contexts.items[i]->run;
        if (run) {
            run->contexts[run->context_count++] = rows->contexts.items[i];
        }
    }
    rows->jobs.items = in_place ? NULL : rows->jobs.items;
}

// A row is logged as its job ends, so no job stands behind one that started after that. Only
// fingerprints are read in order, so a log without them is spared the sorting.
static bool jobs_are_as_logged(const Run *run)
{
    int64_t latest_start_us = 0;
    for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        if (job_is_timed(job) && job_end_us(job) < latest_start_us && *job->facts->files) {
            return false;
        }
        latest_start_us = figure_max(latest_start_us, job->start_us);
    }
    return true;
}

// By their ends. The side rows that stand just before a job, as its steps do, go with it.
static void sort_jobs(Run *run)
{
    Arena arena = memory_arena();
    SortItem *order = arena_array(&arena, run->job_count, sizeof *order);
    Job *jobs = arena_array(&arena, run->job_count, sizeof *jobs);
    SideRow *side_rows = arena_array(&arena, run->side_row_count + 1, sizeof *side_rows);
    memcpy(side_rows, run->side_rows, run->side_row_count * sizeof *side_rows);
    int64_t end_us = 0;
    for (size_t i = 0; i < run->job_count; i++) {
        jobs[i] = run->jobs[i];
        end_us = job_is_timed(&jobs[i]) ? job_end_us(&jobs[i]) : end_us;
        order[i] = (SortItem){end_us, i};
    }
    order_sort(order, run->job_count);
    const Run before = {.side_rows = side_rows, .side_row_count = run->side_row_count};
    SideRow *next = run->side_rows;
    for (size_t i = 0; i < run->job_count; i++) {
        size_t index = order[i].index;
        run->jobs[i] = jobs[index];
        for (size_t side = run_find_side_row(&before, index);
             side < before.side_row_count && side_rows[side].jobs_before == index; side++) {
            *next++ = (SideRow){side_rows[side].row, i, side_rows[side].whole};
        }
    }
    arena_free(&arena);
}

void run_list_make(Build *build, Rows *rows)
{
    sort_parts(rows->parts.items, rows->parts.count);
    size_t earlier = number_runs(rows, PART_EARLIER, 0);
    size_t count = earlier + number_runs(rows, PART_CHOSEN, earlier);
    Run *runs = arena_array(&build->arena, count + 1, sizeof *runs);
    for (size_t i = 0; i < rows->parts.count; i++) {
        join_part(&runs[rows->parts.items[i]->whole], &rows->parts.items[i]->run);
    }
    size_t context_count = 0;
    for (size_t i = 0; i < rows->contexts.count; i++) {
        JobContext *context = rows->contexts.items[i];
        const RunPart *part = run_part_of(context);
        context->run = part->use == PART_DROPPED ? NULL : &runs[part->whole];
        if (part->use != PART_DROPPED) {
            context->host_number = names_add(&build->hosts, slice_of(context->host));
            runs[part->whole].context_count++;
            context_count++;
        }
    }
    group_rows(build, runs, count, rows);
    roots_assign(&build->arena, runs->contexts, context_count);
    for (size_t i = 0; i < count; i++) {
        if (!jobs_are_as_logged(&runs[i])) {
            sort_jobs(&runs[i]);
        }
        run_describe(&build->arena, &runs[i]);
    }
    incremental_judge_runs(runs, count);
    build->runs = runs;
    build_show(build, runs + earlier, count - earlier);
}
