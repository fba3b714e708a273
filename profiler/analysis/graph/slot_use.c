// Counting the slots, and finding the times at which one stood idle.
#include "profiler/analysis/graph/slot_use.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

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

size_t order_count_below(const SortItem *items, size_t count, int64_t value)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (items[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The most tasks that ran at once, leaving out brief peaks: make runs $(shell ...) without a slot,
// and sampled jobs seem to end late.
static size_t count_slots(const SlotUse *use, int brief_percent)
{
    int64_t *time_at_us = memory_array(use->task_count + 1, sizeof *time_at_us);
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
    free(time_at_us);
    return slots;
}

static int64_t median(SortItem *items, size_t count)
{
    order_sort(items, count);
    return items[(count - 1) / 2].value;
}

// The usual time from one task's end to the next one's start.
static int64_t median_delay_us(const SlotUse *use, const SortItem *by_begin, SortItem *spare)
{
    for (size_t i = 0; i < use->task_count; i++) {
        int64_t begin_us = by_begin[i].value;
        size_t ended = order_count_below(use->by_end, use->task_count, begin_us + CLOCK_TICK_US);
        spare[i].value = ended ? figure_max(begin_us - use->by_end[ended - 1].value, 0) : 0;
    }
    return median(spare, use->task_count);
}

static int64_t median_task_us(const SlotUse *use, const ProcessTree *tree, SortItem *spare)
{
    for (size_t i = 0; i < use->task_count; i++) {
        spare[i].value = tree->processes[use->by_first[i].index].end_us - use->by_first[i].value;
    }
    return median(spare, use->task_count);
}

// A slot was idle if it was free a while before the task's end, and no task has taken it since.
static void find_idle_slots(SlotUse *use, const ProcessTree *tree, const SortItem *by_begin)
{
    size_t count = use->task_count;
    SortItem *spare = memory_array(count, sizeof *spare);
    int64_t short_us =
        figure_max(SHORTEST_IDLE_US, IDLE_DELAYS * median_delay_us(use, by_begin, spare));
    int64_t long_us = figure_max(short_us, median_task_us(use, tree, spare));
    free(spare);
    uint32_t last = NO_INDEX;
    for (size_t i = 0; i < count; i++) {
        // Under Ninja, the waits that files do not show are for generators. After any other task, a
        // slot that seems briefly idle more likely held a command that has no row.
        const Process *task = &tree->processes[use->by_end[i].index];
        bool is_doubtful = role_schedules_jobs(tree->processes[task->parent].role) &&
                           !tree->processes[task->parent].is_make && task->last_kind != ROW_OTHER;
        int64_t idle_us = is_doubtful ? long_us : short_us;
        int64_t end_us = use->by_end[i].value;
        size_t taken = order_count_below(by_begin, count, end_us - CLOCK_TICK_US);
        size_t freed = order_count_below(use->by_end, count, end_us - idle_us);
        // Before the first task, the driver was still reading its files.
        if (taken < use->slots + freed && end_us - idle_us > by_begin[0].value) {
            last = (uint32_t)i;
        }
        use->last_idle[i] = last;
    }
}

SlotUse slot_use_make(const ProcessTree *tree, int64_t slots)
{
    SlotUse use = {.by_first = memory_array(tree->count, sizeof(SortItem)),
                   .by_end = memory_array(tree->count, sizeof(SortItem)),
                   .last_idle = memory_array(tree->count, sizeof(uint32_t))};
    SortItem *by_begin = memory_array(tree->count, sizeof *by_begin);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Process *task = &tree->processes[i];
        if (task->kind == PROCESS_TASK && task->last_job != NO_INDEX) {
            by_begin[use.task_count] = (SortItem){task->begin_us, i};
            use.by_first[use.task_count] = (SortItem){task->first_us, i};
            use.by_end[use.task_count++] = (SortItem){task->end_us, i};
        }
    }
    if (use.task_count) {
        order_sort(by_begin, use.task_count);
        order_sort(use.by_first, use.task_count);
        order_sort(use.by_end, use.task_count);
        size_t counted = count_slots(&use, slots > 0 ? BRIEF_PERCENT_IF_GIVEN : BRIEF_PERCENT);
        use.slots = (size_t)figure_max(slots < INT32_MAX ? slots : INT32_MAX, (int64_t)counted);
        find_idle_slots(&use, tree, by_begin);
    }
    free(by_begin);
    return use;
}

void slot_use_free(SlotUse *use)
{
    free(use->by_first);
    free(use->by_end);
    free(use->last_idle);
}
