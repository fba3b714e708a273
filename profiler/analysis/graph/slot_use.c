// Counting the slots, and finding the times at which one stood idle.
#include "profiler/analysis/graph/graph_maker.h"

enum {
    // A free slot counts as idle after this long, and after so many times the usual delay between
    // one task's end and the next one's start.
    SHORTEST_IDLE_US = 50000,
    IDLE_DELAYS = 6,
    // A peak is no sign of more slots if it lasts for less than this share of the time in which any
    // task ran. It takes more to overrule the driver's own -j, as nested drivers do.
    BRIEF_PERCENT = 2,
    BRIEF_PERCENT_IF_GIVEN = 25,
};

// The most tasks that ran at once, leaving out brief peaks: make runs $(shell ...) without a slot,
// and sampled jobs seem to end late.
static size_t count_slots(Arena *arena, const SlotUse *use, int brief_percent)
{
    int64_t *time_at_us = arena_array(arena, use->task_count + 1, sizeof *time_at_us);
    int64_t now_us = use->by_first[0].value;
    for (size_t started = 0, ended = 0; ended < use->task_count;) {
        bool starts =
            started < use->task_count && use->by_first[started].value < use->by_end[ended].value;
        int64_t next_us = starts ? use->by_first[started].value : use->by_end[ended].value;
        time_at_us[started - ended] += next_us - now_us;
        now_us = next_us;
        *(starts ? &started : &ended) += 1;
    }
    int64_t brief_us = (now_us - use->by_first[0].value - time_at_us[0]) / 100 * brief_percent;
    size_t slots = use->task_count;
    while (slots > 1 && (brief_us -= time_at_us[slots]) >= 0) {
        slots--;
    }
    return slots;
}

// The usual time from one task's end to the next one's start.
static int64_t median_delay_us(Arena *arena, const SlotUse *use, const SortItem *by_begin)
{
    SortItem *delays = arena_array(arena, use->task_count, sizeof *delays);
    for (size_t i = 0; i < use->task_count; i++) {
        int64_t begin_us = by_begin[i].value;
        size_t ended = order_count_below(use->by_end, use->task_count, begin_us + CLOCK_TICK_US);
        delays[i].value = ended ? figure_max(begin_us - use->by_end[ended - 1].value, 0) : 0;
    }
    return order_median(delays, use->task_count);
}

// A slot was idle if it was free a while before the task's end, and no task has taken it since.
const uint32_t *slot_use_find_idle(GraphMaker *maker, const SlotUse *use)
{
    Arena *arena = &maker->scratch;
    size_t count = use->task_count;
    SortItem *by_begin = arena_array(arena, count, sizeof *by_begin);
    for (size_t i = 0; i < count; i++) {
        by_begin[i].value = maker->processes[use->by_first[i].index].begin_us;
    }
    order_sort(by_begin, count);
    int64_t idle_us =
        figure_max(SHORTEST_IDLE_US, IDLE_DELAYS * median_delay_us(arena, use, by_begin));
    uint32_t *last_idle = arena_array(arena, count, sizeof *last_idle);
    uint32_t last = NO_INDEX;
    for (size_t i = 0; i < count; i++) {
        int64_t end_us = use->by_end[i].value;
        size_t taken = order_count_below(by_begin, count, end_us - CLOCK_TICK_US);
        size_t freed = order_count_below(use->by_end, count, end_us - idle_us);
        // Before the first task, the driver was still reading its files.
        if (taken < use->slots + freed && end_us - idle_us > by_begin[0].value) {
            last = (uint32_t)i;
        }
        last_idle[i] = last;
    }
    return last_idle;
}

SlotUse slot_use_make(GraphMaker *maker, uint32_t owner, int64_t slots)
{
    Arena *arena = &maker->scratch;
    ARRAY(SortItem) by_first = {0};
    ARRAY(SortItem) by_end = {0};
    for (uint32_t i = maker->processes[owner].own_task; i != NO_INDEX;
         i = maker->processes[i].next_task) {
        ARENA_PUSH(arena, &by_first, (SortItem){maker->processes[i].first_us, i});
        ARENA_PUSH(arena, &by_end, (SortItem){maker->processes[i].end_us, i});
    }
    SlotUse use = {by_first.count, by_first.items, by_end.items, .slots = 1};
    if (use.task_count) {
        order_sort(use.by_first, use.task_count);
        order_sort(use.by_end, use.task_count);
        size_t counted =
            count_slots(arena, &use, slots > 0 ? BRIEF_PERCENT_IF_GIVEN : BRIEF_PERCENT);
        use.slots = (size_t)figure_max(slots < INT32_MAX ? slots : INT32_MAX, (int64_t)counted);
    }
    return use;
}
