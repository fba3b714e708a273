// A queue that gives the item with the lowest value first.
#ifndef PROFILER_SUPPORT_HEAP_H
#define PROFILER_SUPPORT_HEAP_H

#include "profiler/support/order.h"

// The caller provides `items`, with room for all that it will hold at once.
typedef struct {
    SortItem *items;
    size_t count;
} Heap;

static inline void heap_push(Heap *heap, int64_t value, size_t index)
{
    size_t place = heap->count++;
    for (; place && heap->items[(place - 1) / 2].value > value; place = (place - 1) / 2) {
        heap->items[place] = heap->items[(place - 1) / 2];
    }
    heap->items[place] = (SortItem){value, index};
}

// Takes the item with the lowest value.
static inline SortItem heap_pop(Heap *heap)
{
    SortItem *items = heap->items;
    SortItem lowest = items[0];
    SortItem moved = items[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && items[child + 1].value < items[child].value;
        if (items[child].value >= moved.value) {
            break;
        }
        items[place] = items[child];
    }
    items[place] = moved;
    return lowest;
}

#endif
