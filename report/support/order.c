// A radix sort, and a bounded heap.
#include "report/support/order.h"

#include "report/support/memory.h"

#include <stdlib.h>

enum {
    DIGIT_BITS = 11,
    DIGIT_COUNT = 1 << DIGIT_BITS,
    // Up to here, counting digits costs more than moving items one by one.
    FEW_ITEMS = 64,
};

static void insertion_sort(Ranked *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        Ranked item = items[i];
        size_t place = i;
        for (; place && items[place - 1].value > item.value; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

static size_t digit_of(Ranked item, int64_t lowest, unsigned shift)
{
    return (size_t)(((uint64_t)item.value - (uint64_t)lowest) >> shift) % DIGIT_COUNT;
}

static void sort_by_digit(const Ranked *from, Ranked *to, size_t count, int64_t lowest,
                          unsigned shift)
{
    size_t places[DIGIT_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        places[digit_of(from[i], lowest, shift) + 1]++;
    }
    for (size_t digit = 1; digit < DIGIT_COUNT; digit++) {
        places[digit] += places[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[places[digit_of(from[i], lowest, shift)]++] = from[i];
    }
}

void order_sort(Ranked *items, size_t count)
{
    if (count <= FEW_ITEMS) {
        insertion_sort(items, count);
        return;
    }
    int64_t lowest = INT64_MAX;
    int64_t highest = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        lowest = items[i].value < lowest ? items[i].value : lowest;
        highest = items[i].value > highest ? items[i].value : highest;
    }
    uint64_t range = (uint64_t)highest - (uint64_t)lowest;
    Ranked *spare = memory_array(count, sizeof *spare);
    Ranked *sorted = items;
    for (unsigned shift = 0; shift < 64 && range >> shift; shift += DIGIT_BITS) {
        Ranked *to = sorted == items ? spare : items;
        sort_by_digit(sorted, to, count, lowest, shift);
        sorted = to;
    }
    if (sorted != items) {
        memcpy(items, sorted, count * sizeof *items);
    }
    free(spare);
}

static bool is_below(Ranked a, Ranked b)
{
    return a.value < b.value || (a.value == b.value && a.index > b.index);
}

// Puts `item` in place of the heap's root, which is its lowest.
static void replace_lowest(Ranked *heap, size_t count, Ranked item)
{
    size_t place = 0;
    for (size_t child; (child = place * 2 + 1) < count; place = child) {
        child += child + 1 < count && is_below(heap[child + 1], heap[child]);
        if (!is_below(heap[child], item)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = item;
}

Ranking ranking_start(Arena *arena, size_t limit)
{
    return (Ranking){.items = arena_array(arena, limit, sizeof(Ranked)), .limit = limit};
}

void ranking_offer(Ranking *ranking, int64_t value, size_t index)
{
    Ranked item = {value, index};
    Ranked *heap = ranking->items;
    if (value < 0) {
        return;
    }
    if (ranking->count < ranking->limit) {
        size_t place = ranking->count++;
        for (; place && is_below(item, heap[(place - 1) / 2]); place = (place - 1) / 2) {
            heap[place] = heap[(place - 1) / 2];
        }
        heap[place] = item;
    } else if (ranking->count && is_below(heap[0], item)) {
        replace_lowest(heap, ranking->count, item);
    }
}

void ranking_finish(Ranking *ranking)
{
    for (size_t count = ranking->count; count > 1; count--) {
        Ranked lowest = ranking->items[0];
        replace_lowest(ranking->items, count - 1, ranking->items[count - 1]);
        ranking->items[count - 1] = lowest;
    }
}
