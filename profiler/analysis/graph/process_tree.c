// Joining the jobs' lists of ancestors into one tree, and finding the tasks in it.
#include "profiler/analysis/graph/process_tree.h"

#include "toolchain/ancestors.h"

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
    const DeclaredJobs *declared;
    ARRAY(TreeProcess) processes;
    Names keys; // Of the ancestors. The number of a key is one less than its process's index.
    uint32_t *process_of_job;
    uint32_t ancestor_count; // The root included.
    ProcessTree tree;
} TreeMaker;

static uint32_t add_process(TreeMaker *maker, uint32_t parent, int64_t begin_us)
{
    TreeProcess process = {
        .begin_us = begin_us,
        .first_us = INT64_MAX,
        .parent = parent,
        .depth = parent == NO_INDEX ? 0 : maker->processes.items[parent].depth + 1,
        .owner = NO_INDEX,
        .last_job = NO_INDEX,
        .next_task = NO_INDEX,
        .own_task = NO_INDEX,
        .declared = NO_INDEX,
    };
    ARRAY_PUSH(&maker->processes, process);
    return (uint32_t)maker->processes.count - 1;
}

// ---- Ancestors ----

static uint32_t find_ancestor(const TreeMaker *maker, int64_t id, int64_t start_ms)
{
    static const int64_t NEARBY[] = {0, -1, 1};
    for (size_t i = 0; i < COUNT_OF(NEARBY) && id != OS_UNKNOWN; i++) {
        ProcessKey key = {id, start_ms / START_STEP_MS + NEARBY[i]};
        uint32_t number = names_find(&maker->keys, BYTES_OF(key));
        if (number != NAME_NOT_FOUND) {
            return number + 1;
        }
    }
    return NO_INDEX;
}

static int32_t known_slots(int64_t slots)
{
    return slots > 0 && slots < INT32_MAX ? (int32_t)slots : 0;
}

// Returns the job's parent.
static uint32_t add_ancestors(TreeMaker *maker, const Job *job)
{
    uint32_t index = ROOT_PROCESS;
    Slice list = slice_of(job->facts->ancestors);
    bool is_in_parallel_build = false;
    for (Ancestor item = {0};
         maker->processes.items[index].depth < MAX_ANCESTORS && ancestors_next(&list, &item);) {
        ProcessKey key = {item.id, item.start_ms / START_STEP_MS};
        uint32_t parent = index;
        index = find_ancestor(maker, key.id, item.start_ms);
        if (index == NO_INDEX) {
            names_add(&maker->keys, BYTES_OF(key));
            index = add_process(maker, parent, item.start_ms * 1000);
        }
        // A shell may have become make since an earlier job.
        TreeProcess *process = &maker->processes.items[index];
        if (!role_schedules_jobs(process->role)) {
            // Like a shell, `$(MAKE) -j1` runs its commands one after another.
            process->role = item.slots == 1 && is_in_parallel_build ? ROLE_SHELL : item.role;
            process->name = item.name;
            process->slots = known_slots(item.slots);
        }
        is_in_parallel_build |= item.slots > 1;
    }
    return index;
}

// `run` lists every process from its command down, and a wrapper only those from the driver down.
// So the rows of `run` come first, to give each process its true parent.
static void add_all_ancestors(TreeMaker *maker)
{
    for (int watched = 1; watched >= 0; watched--) {
        for (size_t i = 0; i < maker->build->job_count; i++) {
            const Job *job = &maker->build->jobs[i];
            if (job_is_timed(job) && (*job->context->watch != '\0') == watched) {
                maker->process_of_job[i] = add_ancestors(maker, job);
            }
        }
    }
    maker->ancestor_count = (uint32_t)maker->processes.count;
}

// ---- Declared graphs ----

// A driver below which no job has a row is left out, unless the log has no processes at all.
static void add_declared_drivers(TreeMaker *maker, Arena *arena)
{
    size_t count = maker->declared->graphs.count;
    maker->tree.declared = arena_array(arena, count, sizeof(DeclaredProcesses));
    for (uint32_t i = 0; i < count; i++) {
        const DeclaredGraph *graph = &maker->declared->graphs.items[i];
        maker->tree.declared[i] =
            (DeclaredProcesses){NO_INDEX, no_indexes(arena, graph->nodes.count)};
        uint32_t index = graph->process == OS_UNKNOWN && graph->nodes.count
                             ? add_process(maker, ROOT_PROCESS, graph->start_us)
                             : find_ancestor(maker, graph->process, graph->start_us / 1000);
        TreeProcess *driver = index == NO_INDEX ? NULL : &maker->processes.items[index];
        if (driver && graph->nodes.count && driver->declared == NO_INDEX) {
            driver->declared = i;
            driver->role = ROLE_DRIVER;
            driver->name = driver->name.size
                               ? driver->name
                               : slice_of(arena_string(arena, slice_of(graph->driver)));
            driver->slots = known_slots(graph->slots);
            maker->tree.declared[i].driver = index;
        }
    }
}

// Makes the driver's child that holds the process the task of the node, unless it has one.
static void join_declared(TreeMaker *maker, DeclaredProcesses declared, uint32_t node,
                          uint32_t process)
{
    TreeProcess *processes = maker->processes.items;
    while (process != NO_INDEX && processes[process].parent != declared.driver) {
        process = processes[process].parent;
    }
    // Until the owners are found, having one only tells that the process is some node's.
    if (declared.tasks[node] == NO_INDEX && process != NO_INDEX &&
        processes[process].owner == NO_INDEX) {
        processes[process].owner = declared.driver;
        declared.tasks[node] = process;
    }
}

// A command that has no row takes a slot all the same.
static void add_declared_tasks(TreeMaker *maker, const DeclaredGraph *graph,
                               DeclaredProcesses declared)
{
    for (uint32_t i = 0; declared.driver != NO_INDEX && i < graph->nodes.count; i++) {
        const DeclaredNode *node = &graph->nodes.items[i];
        if (node->start_us != OS_UNKNOWN && declared.tasks[i] == NO_INDEX) {
            join_declared(maker, declared, i,
                          find_ancestor(maker, node->process, node->start_us / 1000));
            if (declared.tasks[i] == NO_INDEX) {
                declared.tasks[i] = add_process(maker, declared.driver, node->start_us);
            }
        }
    }
}

// ---- Jobs ----

// A job that ran other jobs is one of their ancestors. Any other gets a process of its own.
static void add_job(TreeMaker *maker, size_t index)
{
    const Job *job = &maker->build->jobs[index];
    DeclaredPlace place = declared_place(maker->declared, index);
    uint32_t driver =
        place.graph == DECLARED_NONE ? NO_INDEX : maker->tree.declared[place.graph].driver;
    uint32_t parent = maker->process_of_job[index];
    parent = parent == ROOT_PROCESS && driver != NO_INDEX ? driver : parent;
    int64_t begin_us = figure_max(job->start_us - figure_max(job->facts->held_us, 0), 0);
    uint32_t own = find_ancestor(maker, job->facts->process, begin_us / 1000);
    if (parent == ROOT_PROCESS && own == NO_INDEX) {
        // Nothing says that jobs with no ancestors had to take turns.
        maker->processes.items[ROOT_PROCESS].role = ROLE_DRIVER;
    }
    maker->process_of_job[index] = own == NO_INDEX ? add_process(maker, parent, begin_us) : own;
    if (driver != NO_INDEX) {
        join_declared(maker, maker->tree.declared[place.graph], place.node,
                      maker->process_of_job[index]);
    }
}

// For each process, how often a job started in one of its children while another child was busy.
// The array is for `free`.
static uint32_t *count_overlaps(const TreeMaker *maker)
{
    uint32_t *overlaps = memory_array(maker->processes.count, sizeof *overlaps);
    uint32_t *running = memory_array(maker->processes.count, sizeof *running);
    for (size_t i = 0; i < maker->timeline->event_count; i++) {
        Event event = maker->timeline->events[i];
        uint32_t process = maker->process_of_job[event.job];
        if (process < maker->ancestor_count) {
            continue;
        }
        for (bool was_idle = false; process != NO_INDEX;
             process = maker->processes.items[process].parent) {
            overlaps[process] += !event.is_end && was_idle && running[process];
            was_idle = !running[process];
            running[process] = event.is_end ? running[process] - 1 : running[process] + 1;
        }
    }
    free(running);
    return overlaps;
}

static void find_groups(const TreeMaker *maker)
{
    uint32_t *overlaps = count_overlaps(maker);
    TreeProcess *processes = maker->processes.items;
    processes[ROOT_PROCESS].kind = PROCESS_SEQUENCE;
    for (size_t i = maker->processes.count; i--;) {
        TreeProcess *process = &processes[i];
        uint32_t enough = i == ROOT_PROCESS ? 1 : OVERLAPS_OF_SCHEDULER;
        if (role_schedules_jobs(process->role) ||
            (process->role != ROLE_SHELL && overlaps[i] >= enough)) {
            process->kind = PROCESS_SCHEDULER;
        }
        if (i != ROOT_PROCESS && process->kind != PROCESS_IN_TASK) {
            processes[process->parent].kind = PROCESS_SEQUENCE;
        }
    }
    free(overlaps);
}

// A driver under a jobserver has the -j of that.
static void find_owners(const TreeMaker *maker)
{
    TreeProcess *processes = maker->processes.items;
    processes[ROOT_PROCESS].owns_slots = true;
    for (size_t i = 1; i < maker->processes.count; i++) {
        TreeProcess *process = &processes[i];
        const TreeProcess *parent = &processes[process->parent];
        process->owner = parent->owns_slots ? process->parent : parent->owner;
        if (process->kind == PROCESS_IN_TASK) {
            process->kind = parent->kind > PROCESS_TASK ? PROCESS_TASK : PROCESS_IN_TASK;
        } else {
            process->owns_slots = process->declared != NO_INDEX || parent->declared != NO_INDEX ||
                                  (process->kind == PROCESS_SCHEDULER && process->slots &&
                                   process->slots != processes[process->owner].slots);
        }
    }
}

static void extend(TreeProcess *processes, uint32_t task, int64_t start_us, int64_t wall_us)
{
    for (uint32_t above = task; above != NO_INDEX; above = processes[above].parent) {
        TreeProcess *process = &processes[above];
        process->first_us = figure_min(process->first_us, start_us);
        process->end_us = figure_max(process->end_us, start_us + figure_max(wall_us, 1));
        // If the clock was set back, a process seems to have started after its jobs.
        process->begin_us = figure_min(process->begin_us, start_us);
    }
}

static void put_job_in_task(TreeMaker *maker, uint32_t index)
{
    TreeProcess *processes = maker->processes.items;
    uint32_t task = maker->process_of_job[index];
    while (processes[task].kind == PROCESS_IN_TASK) {
        task = processes[task].parent;
    }
    if (processes[task].kind == PROCESS_TASK) {
        maker->tree.task_of_job[index] = task;
        maker->tree.earlier_job[index] = processes[task].last_job;
        processes[task].last_job = index;
        extend(processes, task, maker->build->jobs[index].start_us,
               maker->build->jobs[index].wall_us);
    }
}

static void list_tasks(TreeMaker *maker)
{
    TreeProcess *processes = maker->processes.items;
    for (size_t i = 0; i < maker->declared->graphs.count; i++) {
        const DeclaredGraph *graph = &maker->declared->graphs.items[i];
        for (size_t node = 0; node < graph->nodes.count; node++) {
            extend(processes, maker->tree.declared[i].tasks[node],
                   graph->nodes.items[node].start_us, graph->nodes.items[node].wall_us);
        }
    }
    for (uint32_t i = (uint32_t)maker->processes.count; --i;) {
        TreeProcess *process = &processes[i];
        if ((process->kind == PROCESS_TASK || process->owns_slots) && process->end_us) {
            process->next_task = processes[process->owner].own_task;
            processes[process->owner].own_task = i;
        }
    }
}

ProcessTree process_tree_make(Arena *arena, const Build *build, const Timeline *timeline,
                              const DeclaredJobs *declared)
{
    TreeMaker maker = {.build = build,
                       .timeline = timeline,
                       .declared = declared,
                       .process_of_job = memory_array(build->job_count, sizeof(uint32_t)),
                       .tree = {.task_of_job = no_indexes(arena, build->job_count),
                                .earlier_job = no_indexes(arena, build->job_count)}};
    add_process(&maker, NO_INDEX, timeline->start_us);
    add_all_ancestors(&maker);
    add_declared_drivers(&maker, arena);
    for (size_t i = 0; i < build->job_count; i++) {
        if (job_is_timed(&build->jobs[i])) {
            add_job(&maker, i);
        }
    }
    for (uint32_t i = 0; i < declared->graphs.count; i++) {
        add_declared_tasks(&maker, &declared->graphs.items[i], maker.tree.declared[i]);
    }
    find_groups(&maker);
    find_owners(&maker);
    for (size_t i = 0; i < timeline->event_count; i++) {
        if (timeline->events[i].is_end) {
            put_job_in_task(&maker, timeline->events[i].job);
        }
    }
    list_tasks(&maker);
    size_t size = maker.processes.count * sizeof(TreeProcess);
    maker.tree.processes = memcpy(arena_allocate(arena, size), maker.processes.items, size);
    maker.tree.count = (uint32_t)maker.processes.count;
    free(maker.process_of_job);
    names_free(&maker.keys);
    ARRAY_FREE(&maker.processes);
    return maker.tree;
}
