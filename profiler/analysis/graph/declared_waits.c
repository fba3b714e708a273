// The tasks of a driver that declared its graph. They wait for what it says, and for nothing else.
#include "profiler/analysis/graph/graph_maker.h"

typedef struct {
    uint32_t first;  // Our first node for it,
    uint32_t last;   // and the one at which it has ended. NO_INDEX until then.
    uint32_t cursor; // The next of its links to follow.
    uint32_t reader; // The last node that was made to wait for it.
    uint32_t chain;  // The most commands that follow it in a row.
    bool is_reached;
} DeclaredState;

typedef struct {
    GraphMaker *maker;
    const DeclaredGraph *graph;
    const uint32_t *tasks;
    SlotUse use;
    DeclaredState *states;
    ARRAY(uint32_t) made; // In order.
    ARRAY(uint32_t) stack;
} DeclaredWaits;

// Returns whether there is any.
static bool name_waits(DeclaredWaits *waits, uint32_t index)
{
    const DeclaredGraph *graph = waits->graph;
    const DeclaredNode *node = &graph->nodes.items[index];
    for (uint32_t i = 0; i < node->link_count; i++) {
        const DeclaredLink *link = declared_link(graph, index, i);
        uint32_t awaited = declared_awaited(graph, link);
        DeclaredState *state = awaited == DECLARED_NONE ? NULL : &waits->states[awaited];
        if (state && state->last != NO_INDEX && (state->reader != index || !link->early_us)) {
            // Whatever is declared, it did not wait for more than had been done when it started.
            int64_t overlap_us = node->start_us == OS_UNKNOWN
                                     ? 0
                                     : waits->maker->ends_us.items[state->last] - node->start_us;
            int64_t early_us = overlap_us > CLOCK_TICK_US ? overlap_us : 0;
            graph_wait(waits->maker, state->last,
                       (Edge){.early_us = figure_max(link->early_us, early_us)});
            state->reader = index;
        }
    }
    return waits->maker->wait_count;
}

// The nodes that did not run, through which this one waits for some that did.
static void add_nodes_between(DeclaredWaits *waits, uint32_t top)
{
    const DeclaredGraph *graph = waits->graph;
    ARENA_PUSH(&waits->maker->scratch, &waits->stack, top);
    while (waits->stack.count) {
        uint32_t index = waits->stack.items[waits->stack.count - 1];
        DeclaredState *state = &waits->states[index];
        if (state->cursor < graph->nodes.items[index].link_count) {
            uint32_t awaited =
                declared_awaited(graph, declared_link(graph, index, state->cursor++));
            if (awaited != DECLARED_NONE && waits->tasks[awaited] == NO_INDEX &&
                !waits->states[awaited].is_reached) {
                waits->states[awaited].is_reached = true;
                ARENA_PUSH(&waits->maker->scratch, &waits->stack, awaited);
            }
        } else if (--waits->stack.count && name_waits(waits, index)) {
            state->last = graph_add_node(waits->maker, 0, waits->maker->ready_us);
            ARENA_PUSH(&waits->maker->scratch, &waits->made, index);
        }
    }
}

static void rank_by_chains(DeclaredWaits *waits)
{
    const DeclaredGraph *graph = waits->graph;
    for (size_t i = waits->made.count; i--;) {
        uint32_t index = waits->made.items[i];
        DeclaredState *state = &waits->states[index];
        uint32_t chain = state->chain + !(graph->nodes.items[index].flags & DECLARED_PHONY);
        if (waits->tasks[index] != NO_INDEX) {
            waits->maker->nodes.items[state->first].rank = UINT32_MAX / 4 - chain;
        }
        for (uint32_t k = 0; k < graph->nodes.items[index].link_count; k++) {
            uint32_t awaited = declared_awaited(graph, declared_link(graph, index, k));
            if (awaited != DECLARED_NONE && waits->states[awaited].chain < chain) {
                waits->states[awaited].chain = chain;
            }
        }
    }
}

// The driver starts a command only when another has ended or let it, so the time since then is the
// driver's own work, and is charged to the command.
static void add_tasks(DeclaredWaits *waits, uint32_t owner, const SortItem *by_start, size_t count)
{
    GraphMaker *maker = waits->maker;
    const DeclaredGraph *graph = waits->graph;
    const SlotUse *use = &waits->use;
    uint32_t slots = graph_add_limit(maker, (Limit){.owner = owner, .depth = use->slots});
    for (size_t i = 0; i < graph->pools.count; i++) {
        DeclaredPool pool = graph->pools.items[i];
        graph_add_limit(maker, (Limit){arena_string(maker->arena, slice_of(pool.name)), owner,
                                       (size_t)pool.depth, false});
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)by_start[i].index;
        const DeclaredNode *node = &graph->nodes.items[index];
        add_nodes_between(waits, index);
        if (!name_waits(waits, index)) {
            graph_wait(maker, maker->graph->node_of_process[owner], (Edge){0});
        }
        size_t ended = order_count_below(use->by_end, use->task_count, node->start_us + 1);
        int64_t from_us = figure_max(maker->ready_us, ended ? use->by_end[ended - 1].value : 0);
        Node like = {.slots = slots,
                     .pool = node->pool == DECLARED_NONE ? NO_INDEX : slots + 1 + node->pool,
                     .place = index,
                     .is_declared = true,
                     .is_third_party = node->flags & DECLARED_THIRD_PARTY,
                     .can_be_moved = graph->order != DECLARED_ORDER_UNKNOWN};
        waits->states[index].first = (uint32_t)maker->nodes.count;
        waits->states[index].last =
            graph_add_task(maker, waits->tasks[index], figure_min(from_us, node->start_us), like);
        ARENA_PUSH(&waits->maker->scratch, &waits->made, index);
    }
}

// What the driver ran once the build was over, as `cargo test` runs the tests one after another.
// The waits for the whole build have been named.
static void add_undeclared_tasks(DeclaredWaits *waits)
{
    GraphMaker *maker = waits->maker;
    for (size_t i = 0; i < waits->use.task_count; i++) {
        uint32_t task = (uint32_t)waits->use.by_first[i].index;
        if (maker->graph->node_of_process[task] == NO_INDEX && maker->wait_count &&
            maker->processes[task].first_us + CLOCK_TICK_US >= maker->ready_us) {
            maker->has_observed_waits = true;
            Node like = {.slots = NO_INDEX, .pool = NO_INDEX};
            graph_wait(maker, graph_add_task(maker, task, maker->ready_us, like), (Edge){0});
        }
    }
}

void declared_waits_add(GraphMaker *maker, uint32_t owner)
{
    uint32_t number = maker->processes[owner].declared;
    const DeclaredGraph *graph = &maker->declared.graphs.items[number];
    DeclaredWaits waits = {
        .maker = maker,
        .graph = graph,
        .tasks = maker->graph->tree.declared[number].tasks,
        .use = slot_use_make(maker, owner, maker->processes[owner].slots),
        .states = arena_array(&maker->scratch, graph->nodes.count, sizeof(DeclaredState))};
    ARRAY(SortItem) by_start = {0};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        waits.states[i].last = waits.states[i].reader = NO_INDEX;
        if (waits.tasks[i] != NO_INDEX) {
            ARENA_PUSH(&maker->scratch, &by_start, (SortItem){graph->nodes.items[i].start_us, i});
        }
    }
    order_sort(by_start.items, by_start.count);
    add_tasks(&waits, owner, by_start.items, by_start.count);
    if (graph->order == DECLARED_ORDER_CHAIN) {
        rank_by_chains(&waits);
    }
    for (size_t i = 0; i < by_start.count; i++) {
        graph_wait(maker, waits.states[by_start.items[i].index].last, (Edge){0});
    }
    add_undeclared_tasks(&waits);
}
