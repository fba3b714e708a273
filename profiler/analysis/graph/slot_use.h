// How the tasks filled their owner's -j slots.
#ifndef PROFILER_ANALYSIS_GRAPH_SLOT_USE_H
#define PROFILER_ANALYSIS_GRAPH_SLOT_USE_H

#include "profiler/analysis/graph/process_tree.h"
#include "profiler/support/order.h"

typedef struct {
    size_t task_count;
    SortItem *by_first; // The tasks, by the starts of their first jobs,
    SortItem *by_end;   // and by their ends.
    size_t slots;
} SlotUse;

// Of an owner's tasks. `slots` is the -j that it was given, if that is positive.
SlotUse slot_use_make(Arena *arena, const ProcessTree *tree, uint32_t owner, int64_t slots);

// For each of `by_end`: the latest position up to it at which a task ended while a slot stood idle,
// or NO_INDEX. Whatever started later cannot have been ready before then. There must be a task.
const uint32_t *slot_use_find_idle(Arena *arena, const SlotUse *use, const ProcessTree *tree);

#endif
