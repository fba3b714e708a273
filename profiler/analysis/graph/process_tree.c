// Joining the jobs' lists of ancestors into one tree, and finding the tasks in it.
#include "profiler/analysis/graph/process_tree.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

enum {
    // Two jobs may give slightly different times for the start of one process.
    START_STEP_MS = 32,
    // A script's pipeline makes two jobs overlap once. A parallel driver does so again and again.
    OVERLAPS_OF_SCHEDULER = 3,
};

// An id alone does not name a process, since the system uses ids again.
typedef struct {
    int64_t id;
    int64_t start_step;
} ProcessKey;

typedef struct {
    const Build *build;
    const Timeline *timeline;
    Buffer processes;
    Names keys; // Of the ancestors. The number of a key is one less than its process's index.
    uint32_t *process_of_job;
    uint32_t ancestor_count; // The root included. The processes after these are single jobs.
} Builder;

static Process *process_at(const Builder *builder, uint32_t index)
{
    return (Process *)builder->processes.data + index;
}

static uint32_t process_count(const Builder *builder)
{
    return (uint32_t)(builder->processes.size / sizeof(Process));
}

static uint32_t add_process(Builder *builder, uint32_t parent, int64_t begin_us)
{
    uint32_t depth = parent == NO_INDEX ? 0 : process_at(builder, parent)->depth + 1;
    *(Process *)memory_push(&builder->processes, sizeof(Process)) = (Process){
        .begin_us = begin_us,
        .first_us = INT64_MAX,
        .parent = parent,
        .depth = depth,
        .last_job = NO_INDEX,
    };
    return process_count(builder) - 1;
}

static uint32_t find_ancestor(const Builder *builder, int64_t id, int64_t start_ms)
{
    static const int64_t NEARBY[] = {0, -1, 1};
    for (size_t i = 0; i < 3; i++) {
        ProcessKey key = {id, start_ms / START_STEP_MS + NEARBY[i]};
        uint32_t number = names_find(&builder->keys, (Slice){(const char *)&key, sizeof key});
        if (number != NAME_NOT_FOUND) {
            return number + 1;
        }
    }
    return NO_INDEX;
}

// Returns the job's parent.
static uint32_t add_ancestors(Builder *builder, const Job *job)
{
    uint32_t process = ROOT_PROCESS;
    Slice list = slice_of(job->facts->ancestors);
    bool is_in_parallel_build = false;
    for (Ancestor item = {0};
         process_at(builder, process)->depth < MAX_ANCESTORS && ancestors_next(&list, &item);) {
        ProcessKey key = {item.id, item.start_ms / START_STEP_MS};
        uint32_t parent = process;
        process = find_ancestor(builder, key.id, item.start_ms);
        if (process == NO_INDEX) {
            names_add(&builder->keys, (Slice){(const char *)&key, sizeof key});
            process = add_process(builder, parent, item.start_ms * 1000);
        }
        // A shell may have become make since an earlier job.
        if (!role_schedules_jobs(process_at(builder, process)->role)) {
            // Like a shell, `$(MAKE) -j1` runs its commands one after another.
            bool is_serial = item.slots == 1 && is_in_parallel_build;
            process_at(builder, process)->role = is_serial ? ROLE_SHELL : item.role;
            process_at(builder, process)->is_make = program_named(item.name).traits & TRAIT_MAKE;
        }
        is_in_parallel_build |= item.slots > 1;
    }
    return process;
}

// `run` lists every process from its command down, and a wrapper only those from the driver down.
// So the rows of `run` come first, to give each process its true parent.
static void add_all_ancestors(Builder *builder)
{
    for (int watched = 1; watched >= 0; watched--) {
        for (size_t i = 0; i < builder->build->job_count; i++) {
            const Job *job = &builder->build->jobs[i];
            if (job_is_timed(job) && (*job->context->watch != '\0') == watched) {
                builder->process_of_job[i] = add_ancestors(builder, job);
            }
        }
    }
    builder->ancestor_count = process_count(builder);
}

// A job that ran other jobs is one of their ancestors. Any other gets a process of its own.
static void add_jobs(Builder *builder)
{
    for (size_t i = 0; i < builder->build->job_count; i++) {
        const Job *job = &builder->build->jobs[i];
        if (!job_is_timed(job)) {
            continue;
        }
        uint32_t parent = builder->process_of_job[i];
        int64_t begin_us = figure_max(job->start_us - figure_max(job->facts->held_us, 0), 0);
        uint32_t own = find_ancestor(builder, job->facts->process, begin_us / 1000);
        builder->process_of_job[i] = own == NO_INDEX ? add_process(builder, parent, begin_us) : own;
        if (parent == ROOT_PROCESS && own == NO_INDEX) {
            // Nothing says that jobs with no ancestors had to take turns.
            process_at(builder, ROOT_PROCESS)->role = ROLE_DRIVER;
        }
    }
}

// For each process, how often a job started in one of its children while another child was busy.
// The array is for `free`.
static uint32_t *count_overlaps(const Builder *builder)
{
    uint32_t *overlaps = memory_array(process_count(builder), sizeof *overlaps);
    uint32_t *running = memory_array(process_count(builder), sizeof *running);
    for (size_t i = 0; i < builder->timeline->event_count; i++) {
        Event event = builder->timeline->events[i];
        uint32_t process = builder->process_of_job[event.job];
        if (process < builder->ancestor_count) {
            continue;
        }
        for (bool was_idle = false; process != NO_INDEX;
             process = process_at(builder, process)->parent) {
            overlaps[process] += !event.is_end && was_idle && running[process];
            was_idle = !running[process];
            running[process] = event.is_end ? running[process] - 1 : running[process] + 1;
        }
    }
    free(running);
    return overlaps;
}

static void classify(const Builder *builder)
{
    uint32_t *overlaps = count_overlaps(builder);
    Process *processes = process_at(builder, 0);
    processes[ROOT_PROCESS].kind = PROCESS_SEQUENCE;
    for (uint32_t i = process_count(builder); i--;) {
        Process *process = &processes[i];
        uint32_t enough = i == ROOT_PROCESS ? 1 : OVERLAPS_OF_SCHEDULER;
        if (role_schedules_jobs(process->role) ||
            (process->role != ROLE_SHELL && overlaps[i] >= enough)) {
            process->kind = PROCESS_SCHEDULER;
        }
        if (i != ROOT_PROCESS && process->kind != PROCESS_IN_TASK) {
            processes[process->parent].kind = PROCESS_SEQUENCE;
        }
    }
    for (uint32_t i = 1; i < process_count(builder); i++) {
        if (processes[i].kind == PROCESS_IN_TASK &&
            processes[processes[i].parent].kind > PROCESS_TASK) {
            processes[i].kind = PROCESS_TASK;
        }
    }
    free(overlaps);
}

static void put_job_in_task(ProcessTree *tree, const Job *job, uint32_t index, uint32_t task)
{
    while (tree->processes[task].kind == PROCESS_IN_TASK) {
        task = tree->processes[task].parent;
    }
    if (tree->processes[task].kind != PROCESS_TASK) {
        return;
    }
    tree->task_of_job[index] = task;
    tree->earlier_job[index] = tree->processes[task].last_job;
    tree->processes[task].last_job = index;
    tree->processes[task].last_kind = job->context->kind;
    for (uint32_t above = task; above != NO_INDEX; above = tree->processes[above].parent) {
        Process *process = &tree->processes[above];
        process->first_us = job->start_us < process->first_us ? job->start_us : process->first_us;
        process->end_us = figure_max(process->end_us, job->start_us + figure_max(job->wall_us, 1));
        // If the clock was set back, a process seems to have started after its jobs.
        process->begin_us = job->start_us < process->begin_us ? job->start_us : process->begin_us;
    }
}

ProcessTree process_tree_make(Arena *arena, const Build *build, const Timeline *timeline)
{
    Builder builder = {.build = build,
                       .timeline = timeline,
                       .process_of_job = memory_array(build->job_count, sizeof(uint32_t))};
    add_process(&builder, NO_INDEX, timeline->start_us);
    add_all_ancestors(&builder);
    add_jobs(&builder);
    classify(&builder);
    ProcessTree tree = {
        .processes = memcpy(arena_allocate(arena, builder.processes.size), builder.processes.data,
                            builder.processes.size),
        .count = process_count(&builder),
        .task_of_job = no_indexes(arena, build->job_count),
        .earlier_job = no_indexes(arena, build->job_count),
    };
    for (size_t i = 0; i < timeline->event_count; i++) {
        uint32_t job = timeline->events[i].job;
        if (timeline->events[i].is_end) {
            put_job_in_task(&tree, &build->jobs[job], job, builder.process_of_job[job]);
        }
    }
    free(builder.process_of_job);
    names_free(&builder.keys);
    buffer_free(&builder.processes);
    return tree;
}
