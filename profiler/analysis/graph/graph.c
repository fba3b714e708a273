// Going through the recording in order of time, and joining each task to what it waited for.
//
// An edge only ever leads from a node that exists to the one being made, so no log can cause a
// cycle.
#include "profiler/analysis/graph/graph.h"

#include "profiler/analysis/graph/file_waits.h"
#include "profiler/analysis/graph/slot_use.h"
#include "profiler/support/memory.h"

typedef struct {
    int64_t early_us;
    uint32_t from;
    uint32_t to;
} Link;

typedef struct {
    const Build *build;
    const Process *processes;
    Graph *graph;
    SlotUse use;
    FileWaits files;
    Buffer nodes;
    Buffer ends_us; // For each node, when it ended in the recording.
    Buffer links;
    // Of the node being made: when the last thing that it waits for was ready, and how many there
    // are.
    int64_t ready_us;
    uint32_t wait_count;
    // For each process, the node at which all its children that have ended so far have ended.
    uint32_t *progress;
    // For each of SlotUse.by_end up to `ended_count`, the node at which all up to it have ended.
    uint32_t *all_ended;
    size_t ended_count;
    // For each target, the member that started first, and the node for what all its members need.
    uint32_t *leader;
    uint32_t *target_node;
    // The node for the generators that have ended since a compile last started, and whose outputs
    // nothing is known to read; or NO_INDEX.
    uint32_t unread;
    // For each generator, what `unread` was when the first target that reads its output started.
    uint32_t *companions;
    // For each group: whether the child that started last is a group which started alone; the
    // latest end of the children that have started; and the node that every further child waits
    // for.
    bool *has_lone_child;
    int64_t *children_end_us;
    uint32_t *barrier;
    // Since when each free slot has been free, the earliest first; aside from those never used.
    int64_t *free_since_us;
    size_t first_free;
    size_t free_end;
    size_t unused_slots;
    size_t extra_tasks; // Those running now that found no free slot.
    int64_t origin_us;
} Sweep;

static uint32_t node_count(const Sweep *sweep)
{
    return (uint32_t)(sweep->nodes.size / sizeof(Node));
}

// ---- Nodes ----

static void wait_for_part(Sweep *sweep, uint32_t node, int64_t early_us)
{
    if (node != NO_INDEX) {
        *(Link *)memory_push(&sweep->links, sizeof(Link)) =
            (Link){early_us, node, node_count(sweep)};
        sweep->ready_us =
            figure_max(sweep->ready_us, ((const int64_t *)sweep->ends_us.data)[node] - early_us);
        sweep->wait_count++;
    }
}

static void wait_for(Sweep *sweep, uint32_t node)
{
    wait_for_part(sweep, node, 0);
}

// Makes a node that has the waits which were named since the last one.
static uint32_t add_node(Sweep *sweep, uint32_t task, int64_t work_us, int64_t end_us)
{
    *(Node *)memory_push(&sweep->nodes, sizeof(Node)) =
        (Node){.work_us = work_us, .task = task, .wait_count = sweep->wait_count};
    *(int64_t *)memory_push(&sweep->ends_us, sizeof end_us) = end_us;
    sweep->graph->work_us = figure_add(sweep->graph->work_us, work_us);
    sweep->ready_us = sweep->origin_us;
    sweep->wait_count = 0;
    return node_count(sweep) - 1;
}

static uint32_t join(Sweep *sweep, uint32_t earlier, uint32_t node)
{
    if (earlier == NO_INDEX) {
        return node;
    }
    wait_for(sweep, earlier);
    wait_for(sweep, node);
    return add_node(sweep, NO_INDEX, 0, sweep->ready_us);
}

// ---- Waits ----

static size_t count_ended_by(const Sweep *sweep, int64_t time_us)
{
    return order_count_below(sweep->use.by_end, sweep->ended_count, time_us + CLOCK_TICK_US);
}

static void wait_for_file(Sweep *sweep, const FileWait *wait, int64_t now_us)
{
    if (wait->writer == NO_INDEX) {
        // Something unseen wrote the file, and may have used anything that had been made by then.
        size_t ended = count_ended_by(sweep, wait->written_us);
        wait_for(sweep, ended ? sweep->all_ended[ended - 1] : NO_INDEX);
        return;
    }
    const Process *writer = &sweep->processes[wait->writer];
    if (writer->end_us <= now_us) {
        wait_for(sweep, sweep->progress[wait->writer]);
    } else {
        // As cargo starts a crate once another has written its metadata.
        int64_t needed_us = wait->written_us < now_us ? wait->written_us : now_us;
        wait_for_part(sweep, sweep->graph->node_of_process[wait->writer],
                      writer->end_us - figure_max(needed_us, writer->first_us));
    }
}

// Generators come in sets, so a target that needs one of a set waits for the others too.
static void wait_for_companions(Sweep *sweep, uint32_t writer)
{
    if (writer != NO_INDEX && sweep->processes[writer].last_kind == ROW_OTHER) {
        if (sweep->companions[writer] == NO_INDEX) {
            sweep->companions[writer] = sweep->unread;
        }
        wait_for(sweep, sweep->companions[writer]);
    }
}

// CMake and Meson let no source of a target start until all its generated files exist, whether that
// source reads them or not. So the members share what had ended before the first of them started.
// A generator whose outputs nobody reads is taken to belong to the target that starts right after.
static void start_target(Sweep *sweep, uint32_t target, uint32_t leader)
{
    const FileWait *waits = (const FileWait *)sweep->files.waits.data;
    int64_t now_us = sweep->processes[leader].first_us;
    for (uint32_t member = sweep->files.first_member[target]; member != NO_INDEX;
         member = sweep->files.next_member[member]) {
        for (uint32_t i = sweep->files.first[member]; i != NO_INDEX; i = waits[i].next) {
            uint32_t writer = waits[i].writer;
            if ((writer == NO_INDEX ? waits[i].written_us : sweep->processes[writer].end_us) <=
                now_us) {
                wait_for_file(sweep, &waits[i], now_us);
                wait_for_companions(sweep, writer);
            }
        }
    }
    wait_for(sweep, sweep->unread);
    sweep->leader[target] = leader;
    if (sweep->wait_count) {
        sweep->target_node[target] = add_node(sweep, NO_INDEX, 0, sweep->ready_us);
    }
}

// If a slot stood idle after all that the process is known to need was ready, then it needed more.
// A compile whose headers are known can have needed no more than the first of its target did.
static void wait_for_unknown(Sweep *sweep, uint32_t index)
{
    uint32_t target = sweep->files.target[index];
    if (target != NO_INDEX &&
        *sweep->build->jobs[sweep->processes[index].last_job].facts->headers) {
        index = sweep->leader[target];
    }
    size_t ended = count_ended_by(sweep, sweep->processes[index].begin_us);
    uint32_t idle = ended ? sweep->use.last_idle[ended - 1] : NO_INDEX;
    if (idle != NO_INDEX && sweep->ready_us < sweep->use.by_end[idle].value) {
        wait_for(sweep, sweep->all_ended[idle]);
    }
}

static bool had_slot_to_spare(const Sweep *sweep, int64_t time_us)
{
    const SlotUse *use = &sweep->use;
    size_t started = order_count_below(use->by_first, use->task_count, time_us);
    return started + 2 <= use->slots + count_ended_by(sweep, time_us);
}

// If make ran one sub-make and nothing else, although it had a slot to spare, then nothing else was
// ready: as with two sub-makes in one recipe. No slot stands idle to show that, because the
// sub-make fills them all.
static void wait_for_lone_make(Sweep *sweep, uint32_t index)
{
    const Process *process = &sweep->processes[index];
    uint32_t parent = process->parent;
    int64_t others_end_us = sweep->children_end_us[parent];
    bool starts_alone =
        others_end_us <= process->first_us && others_end_us <= process->begin_us + CLOCK_TICK_US;
    if (starts_alone && sweep->has_lone_child[parent]) {
        sweep->barrier[parent] = sweep->progress[parent];
    }
    wait_for(sweep, sweep->barrier[parent]);
    sweep->has_lone_child[parent] =
        starts_alone && process->kind > PROCESS_TASK && had_slot_to_spare(sweep, process->begin_us);
    sweep->children_end_us[parent] = figure_max(others_end_us, process->end_us);
}

static void name_waits(Sweep *sweep, uint32_t index)
{
    const Process *process = &sweep->processes[index];
    if (index == ROOT_PROCESS) {
        return;
    }
    uint32_t target = sweep->files.target[index];
    if (target != NO_INDEX) {
        if (sweep->leader[target] == NO_INDEX) {
            start_target(sweep, target, index);
        }
        wait_for(sweep, sweep->target_node[target]);
    }
    wait_for(sweep, sweep->graph->node_of_process[process->parent]);
    if (sweep->processes[process->parent].kind == PROCESS_SEQUENCE) {
        wait_for(sweep, sweep->progress[process->parent]);
    } else {
        wait_for_lone_make(sweep, index);
    }
    const FileWait *waits = (const FileWait *)sweep->files.waits.data;
    for (uint32_t i = sweep->files.first[index]; i != NO_INDEX; i = waits[i].next) {
        wait_for_file(sweep, &waits[i], process->first_us);
    }
    wait_for_unknown(sweep, index);
}

// ---- Starts and ends ----

// The time from this until a process's first job went on work that no row shows, and is charged to
// that process.
static int64_t could_start_us(const Sweep *sweep, const Process *process)
{
    if (sweep->unused_slots) {
        return sweep->ready_us;
    }
    bool is_free = sweep->free_end > sweep->first_free;
    return figure_max(sweep->ready_us,
                      is_free ? sweep->free_since_us[sweep->first_free] : process->begin_us);
}

// A task that was not ready until the latest slot came free takes that one, and the others stay
// idle.
static void take_slot(Sweep *sweep)
{
    if (sweep->free_end > sweep->first_free &&
        sweep->free_since_us[sweep->free_end - 1] <= sweep->ready_us) {
        sweep->free_end--;
    } else if (sweep->unused_slots) {
        sweep->unused_slots--;
    } else if (sweep->free_end > sweep->first_free) {
        sweep->first_free++;
    } else {
        sweep->extra_tasks++;
    }
}

static void note_unseen(Sweep *sweep, const Process *process, int64_t from_us)
{
    sweep->graph->unseen_us =
        figure_add(sweep->graph->unseen_us, figure_max(process->begin_us - from_us, 0));
}

// The recursion is no deeper than MAX_ANCESTORS.
static void start_group(Sweep *sweep, uint32_t group, int64_t first_task_us)
{
    if (group == NO_INDEX || sweep->graph->node_of_process[group] != NO_INDEX) {
        return;
    }
    start_group(sweep, sweep->processes[group].parent, sweep->processes[group].begin_us);
    name_waits(sweep, group);
    int64_t from_us = could_start_us(sweep, &sweep->processes[group]);
    int64_t end_us = figure_max(from_us, first_task_us);
    note_unseen(sweep, &sweep->processes[group], from_us);
    sweep->graph->node_of_process[group] = add_node(sweep, NO_INDEX, end_us - from_us, end_us);
}

static void start_task(Sweep *sweep, uint32_t index)
{
    const Process *task = &sweep->processes[index];
    start_group(sweep, task->parent, task->begin_us);
    name_waits(sweep, index);
    int64_t from_us = could_start_us(sweep, task);
    take_slot(sweep);
    sweep->unread = task->last_kind == ROW_COMPILE ? NO_INDEX : sweep->unread;
    note_unseen(sweep, task, from_us);
    // Waiting for memory is no part of the work.
    int64_t held_us = 0;
    int64_t longest_us = 0;
    for (uint32_t job = task->last_job; job != NO_INDEX;
         job = sweep->graph->tree.earlier_job[job]) {
        held_us = figure_add(held_us, sweep->build->jobs[job].facts->held_us);
        longest_us = figure_max(longest_us, sweep->build->jobs[job].wall_us);
    }
    int64_t work_us = figure_max(task->end_us - from_us - held_us, longest_us);
    sweep->graph->node_of_process[index] = add_node(sweep, index, work_us, task->end_us);
}

static void end_task(Sweep *sweep)
{
    size_t position = sweep->ended_count++;
    uint32_t index = (uint32_t)sweep->use.by_end[position].index;
    int64_t end_us = sweep->processes[index].end_us;
    uint32_t node = sweep->graph->node_of_process[index];
    if (sweep->extra_tasks) {
        sweep->extra_tasks--;
    } else {
        sweep->free_since_us[sweep->free_end++] = end_us;
    }
    sweep->all_ended[position] =
        join(sweep, position ? sweep->all_ended[position - 1] : NO_INDEX, node);
    if (sweep->processes[index].last_kind == ROW_OTHER && !sweep->files.is_read[index]) {
        sweep->unread = join(sweep, sweep->unread, node);
    }
    sweep->progress[index] = node;
    while (index != ROOT_PROCESS && sweep->processes[index].end_us == end_us) {
        uint32_t parent = sweep->processes[index].parent;
        sweep->progress[parent] = join(sweep, sweep->progress[parent], sweep->progress[index]);
        index = parent;
    }
}

// ---- The whole ----

static void store_edges(Arena *arena, Sweep *sweep)
{
    Graph *graph = sweep->graph;
    graph->node_count = node_count(sweep);
    add_node(sweep, NO_INDEX, 0, 0);
    graph->nodes =
        memcpy(arena_allocate(arena, sweep->nodes.size), sweep->nodes.data, sweep->nodes.size);
    const Link *links = (const Link *)sweep->links.data;
    size_t count = sweep->links.size / sizeof *links;
    graph->edges = arena_array(arena, count, sizeof(Edge));
    // Each node first gets the end of its edges, and counts down from there.
    for (size_t i = 0; i < count; i++) {
        graph->nodes[links[i].from].first_edge++;
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        graph->nodes[i + 1].first_edge += graph->nodes[i].first_edge;
    }
    for (size_t i = count; i--;) {
        graph->edges[--graph->nodes[links[i].from].first_edge] =
            (Edge){links[i].early_us, links[i].to};
    }
}

Graph graph_make(Arena *arena, const Build *build, const Timeline *timeline)
{
    Graph graph = {.tree = process_tree_make(arena, build, timeline)};
    graph.node_of_process = no_indexes(arena, graph.tree.count);
    Arena scratch = memory_arena();
    Sweep sweep = {
        .build = build,
        .processes = graph.tree.processes,
        .graph = &graph,
        .use = slot_use_make(&graph.tree, build->runs[0].slots),
        .files = file_waits_find(&scratch, build, timeline, &graph.tree),
        .ready_us = timeline->start_us,
        .progress = no_indexes(&scratch, graph.tree.count),
        .leader = no_indexes(&scratch, graph.tree.count),
        .target_node = no_indexes(&scratch, graph.tree.count),
        .unread = NO_INDEX,
        .companions = no_indexes(&scratch, graph.tree.count),
        .has_lone_child = arena_array(&scratch, graph.tree.count, sizeof(bool)),
        .children_end_us = arena_array(&scratch, graph.tree.count, sizeof(int64_t)),
        .barrier = no_indexes(&scratch, graph.tree.count),
        .all_ended = no_indexes(&scratch, graph.tree.count),
        .free_since_us = arena_array(&scratch, graph.tree.count, sizeof(int64_t)),
        .origin_us = timeline->start_us,
    };
    graph.slots = sweep.unused_slots = sweep.use.slots;
    for (size_t i = 0; i < sweep.use.task_count; i++) {
        while (sweep.use.by_end[sweep.ended_count].value <= sweep.use.by_first[i].value) {
            end_task(&sweep);
        }
        start_task(&sweep, (uint32_t)sweep.use.by_first[i].index);
    }
    store_edges(arena, &sweep);
    slot_use_free(&sweep.use);
    buffer_free(&sweep.files.waits);
    buffer_free(&sweep.nodes);
    buffer_free(&sweep.ends_us);
    buffer_free(&sweep.links);
    arena_free(&scratch);
    return graph;
}
