// The tasks of make, and of any other owner of slots that declared no graph. This goes through the
// recording in order of time, and keeps the waits that a file, a shell, a sub-make or an idle slot
// shows.
#include "profiler/analysis/graph/graph_maker.h"

typedef struct {
    GraphMaker *maker;
    const TreeProcess *processes;
    uint32_t owner;
    uint32_t slots; // In Graph.limits.
    SlotUse use;
    const uint32_t *last_idle;
    // For each of SlotUse.by_end up to `ended_count`, the node at which all up to it have ended.
    uint32_t *all_ended;
    size_t ended_count;
    // Since when each free slot has been free, the earliest first; aside from those never used.
    int64_t *free_since_us;
    size_t first_free;
    size_t free_end;
    size_t unused_slots;
    size_t extra_tasks; // Those running now that found no free slot.
} ObservedWaits;

static const Edge NEEDED = {0};
static const Edge INFERRED = {.is_inferred = true};

static uint32_t join(GraphMaker *maker, uint32_t earlier, uint32_t node)
{
    if (earlier == NO_INDEX) {
        return node;
    }
    graph_wait(maker, earlier, NEEDED);
    graph_wait(maker, node, NEEDED);
    return graph_add_node(maker, 0, maker->ready_us);
}

// ---- Waits ----

static size_t count_ended_by(const ObservedWaits *waits, int64_t time_us)
{
    return order_count_below(waits->use.by_end, waits->ended_count, time_us + CLOCK_TICK_US);
}

static void wait_for_file(ObservedWaits *waits, const FileWait *wait, int64_t now_us)
{
    GraphMaker *maker = waits->maker;
    if (wait->writer == NO_INDEX) {
        // Something unseen wrote the file, and may have used anything that had been made by then.
        size_t ended = count_ended_by(waits, wait->written_us);
        graph_wait(maker, ended ? waits->all_ended[ended - 1] : NO_INDEX, NEEDED);
        return;
    }
    const TreeProcess *writer = &waits->processes[wait->writer];
    if (writer->end_us <= now_us) {
        graph_wait(maker, maker->groups[wait->writer].progress,
                   wait->is_inferred ? INFERRED : NEEDED);
    } else if (writer->kind == PROCESS_TASK && wait->written_us <= now_us) {
        graph_wait(
            maker, maker->graph->node_of_process[wait->writer],
            (Edge){.early_us = writer->end_us - figure_max(wait->written_us, writer->first_us)});
    }
}

// If a slot stood idle after all that the process is known to need was ready, then it needed more.
static void wait_for_unknown(ObservedWaits *waits, uint32_t index)
{
    size_t ended = count_ended_by(waits, waits->processes[index].begin_us);
    uint32_t idle = ended ? waits->last_idle[ended - 1] : NO_INDEX;
    if (idle != NO_INDEX && waits->maker->ready_us < waits->use.by_end[idle].value) {
        graph_wait(waits->maker, waits->all_ended[idle], INFERRED);
    }
}

static bool had_slot_to_spare(const ObservedWaits *waits, int64_t time_us)
{
    const SlotUse *use = &waits->use;
    size_t started = order_count_below(use->by_first, use->task_count, time_us);
    return started + 2 <= use->slots + count_ended_by(waits, time_us);
}

// If make ran one sub-make and nothing else, although it had a slot to spare, then nothing else was
// ready: as with two sub-makes in one recipe. No slot stands idle to show that, because the
// sub-make fills them all.
static void wait_for_lone_make(ObservedWaits *waits, uint32_t index)
{
    const TreeProcess *process = &waits->processes[index];
    GroupState *parent = &waits->maker->groups[process->parent];
    bool starts_alone = parent->children_end_us <= process->first_us &&
                        parent->children_end_us <= process->begin_us + CLOCK_TICK_US;
    if (starts_alone && parent->has_lone_child) {
        parent->barrier = parent->progress;
    }
    graph_wait(waits->maker, parent->barrier, INFERRED);
    parent->has_lone_child =
        starts_alone && process->kind > PROCESS_TASK && had_slot_to_spare(waits, process->begin_us);
    parent->children_end_us = figure_max(parent->children_end_us, process->end_us);
}

static void name_waits(ObservedWaits *waits, uint32_t index)
{
    GraphMaker *maker = waits->maker;
    const TreeProcess *process = &waits->processes[index];
    graph_wait(maker, maker->graph->node_of_process[process->parent], NEEDED);
    if (waits->processes[process->parent].kind == PROCESS_SEQUENCE) {
        graph_wait(maker, maker->groups[process->parent].progress, NEEDED);
    } else {
        wait_for_lone_make(waits, index);
    }
    for (size_t i = 0; maker->files && i < maker->files[index].count; i++) {
        wait_for_file(waits, &maker->files[index].items[i], process->first_us);
    }
    wait_for_unknown(waits, index);
}

// ---- Starts and ends ----

// The time from this until a process's first job went on work that no row shows, and is charged to
// that process.
static int64_t could_start_us(const ObservedWaits *waits, const TreeProcess *process)
{
    if (waits->unused_slots) {
        return waits->maker->ready_us;
    }
    bool is_free = waits->free_end > waits->first_free;
    return figure_max(waits->maker->ready_us,
                      is_free ? waits->free_since_us[waits->first_free] : process->begin_us);
}

// A task that was not ready until the latest slot came free takes that one, and the others stay
// idle.
static void take_slot(ObservedWaits *waits)
{
    if (waits->free_end > waits->first_free &&
        waits->free_since_us[waits->free_end - 1] <= waits->maker->ready_us) {
        waits->free_end--;
    } else if (waits->unused_slots) {
        waits->unused_slots--;
    } else if (waits->free_end > waits->first_free) {
        waits->first_free++;
    } else {
        waits->extra_tasks++;
    }
}

// The recursion is no deeper than the tree. It ends at the owner, which has its node.
static void start_group(ObservedWaits *waits, uint32_t index, int64_t first_task_us)
{
    GraphMaker *maker = waits->maker;
    Graph *graph = maker->graph;
    const TreeProcess *group = &waits->processes[index];
    if (graph->node_of_process[index] != NO_INDEX) {
        return;
    }
    start_group(waits, group->parent, group->begin_us);
    name_waits(waits, index);
    int64_t from_us = could_start_us(waits, group);
    int64_t end_us = figure_max(from_us, first_task_us);
    graph->unseen_us = figure_add(graph->unseen_us, figure_max(group->begin_us - from_us, 0));
    graph->node_of_process[index] = graph_add_node(maker, end_us - from_us, end_us);
    maker->nodes.items[graph->node_of_process[index]].slots = waits->slots;
}

static void start_task(ObservedWaits *waits, uint32_t index)
{
    const TreeProcess *task = &waits->processes[index];
    start_group(waits, task->parent, task->begin_us);
    name_waits(waits, index);
    int64_t from_us = could_start_us(waits, task);
    take_slot(waits);
    waits->maker->groups[index].progress = graph_add_task(
        waits->maker, index, from_us, (Node){.slots = waits->slots, .pool = NO_INDEX});
}

static void end_task(ObservedWaits *waits)
{
    GroupState *groups = waits->maker->groups;
    size_t position = waits->ended_count++;
    uint32_t index = (uint32_t)waits->use.by_end[position].index;
    int64_t end_us = waits->processes[index].end_us;
    if (waits->extra_tasks) {
        waits->extra_tasks--;
    } else {
        waits->free_since_us[waits->free_end++] = end_us;
    }
    waits->all_ended[position] = join(
        waits->maker, position ? waits->all_ended[position - 1] : NO_INDEX, groups[index].progress);
    while (index != waits->owner && waits->processes[index].end_us == end_us) {
        uint32_t parent = waits->processes[index].parent;
        groups[parent].progress =
            join(waits->maker, groups[parent].progress, groups[index].progress);
        index = parent;
    }
}

static void prepare(GraphMaker *maker, size_t task_count)
{
    const ProcessTree *tree = &maker->graph->tree;
    if (!maker->groups) {
        maker->groups = arena_array(&maker->scratch, tree->count, sizeof(GroupState));
        for (uint32_t i = 0; i < tree->count; i++) {
            maker->groups[i].progress = maker->groups[i].barrier = NO_INDEX;
        }
    }
    maker->has_observed_waits |= task_count > 1;
    if (task_count > 1 && !maker->files) {
        maker->files = file_waits_find(maker);
    }
}

void observed_waits_add(GraphMaker *maker, uint32_t owner)
{
    // Older logs give only the -j of the whole run.
    bool is_alone = owner == ROOT_PROCESS;
    for (uint32_t i = 1; is_alone && i < maker->graph->tree.count; i++) {
        is_alone = !maker->processes[i].owns_slots;
    }
    int64_t slots = is_alone ? maker->build->runs[0].slots : maker->processes[owner].slots;
    ObservedWaits waits = {.maker = maker,
                           .processes = maker->processes,
                           .owner = owner,
                           .use = slot_use_make(maker, owner, slots)};
    size_t count = waits.use.task_count;
    prepare(maker, count);
    waits.last_idle = slot_use_find_idle(maker, &waits.use);
    waits.slots = graph_add_limit(maker, (Limit){.owner = owner, .depth = waits.use.slots});
    waits.unused_slots = waits.use.slots;
    waits.all_ended = arena_array(&maker->scratch, count, sizeof *waits.all_ended);
    waits.free_since_us = arena_array(&maker->scratch, count, sizeof *waits.free_since_us);
    for (size_t i = 0; i < count; i++) {
        while (waits.use.by_end[waits.ended_count].value <= waits.use.by_first[i].value) {
            end_task(&waits);
        }
        start_task(&waits, (uint32_t)waits.use.by_first[i].index);
    }
    while (waits.ended_count < count) {
        end_task(&waits);
    }
    for (size_t i = 0; i < count; i++) {
        graph_wait(maker, maker->groups[waits.use.by_first[i].index].progress, NEEDED);
    }
}
