// A radix sort from the highest digit down, and what is built on it.
#include "profiler/support/order.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

enum {
    MAX_BUCKETS = 2048,
    // Up to here, filling buckets costs more than moving items one by one.
    FEW_ITEMS = 32,
};

static void insertion_sort(SortItem *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        SortItem item = items[i];
        size_t place = i;
        for (; place && items[place - 1].value > item.value; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

// A bucket is a value's distance from the lowest, shifted right.
typedef struct {
    uint64_t lowest;
    unsigned shift;
    size_t count;
} Buckets;

static size_t bucket_of(Buckets buckets, SortItem item)
{
    return (size_t)(((uint64_t)item.value - buckets.lowest) >> buckets.shift);
}

static Buckets choose_buckets(const SortItem *items, size_t count)
{
    int64_t lowest = INT64_MAX;
    int64_t highest = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        lowest = items[i].value < lowest ? items[i].value : lowest;
        highest = items[i].value > highest ? items[i].value : highest;
    }
    uint64_t range = (uint64_t)highest - (uint64_t)lowest;
    unsigned shift = 0;
    while (range >> shift >= (count < MAX_BUCKETS ? count : MAX_BUCKETS)) {
        shift++;
    }
    return (Buckets){(uint64_t)lowest, shift, (size_t)(range >> shift) + 1};
}

// Leaves the items nearly in order: only those within one small bucket may still be out of it.
// Each level takes at least four bits off the range, so there are at most 16.
static void distribute(SortItem *items, SortItem *spare, size_t count)
{
    Buckets buckets = choose_buckets(items, count);
    size_t places[MAX_BUCKETS + 1];
    memset(places, 0, (buckets.count + 1) * sizeof *places);
    for (size_t i = 0; i < count; i++) {
        places[bucket_of(buckets, items[i]) + 1]++;
    }
    for (size_t bucket = 1; bucket < buckets.count; bucket++) {
        places[bucket] += places[bucket - 1];
    }
    for (size_t i = 0; i < count; i++) {
        spare[places[bucket_of(buckets, items[i])]++] = items[i];
    }
    memcpy(items, spare, count * sizeof *items);
    for (size_t bucket = 0, start = 0; buckets.shift && bucket < buckets.count; bucket++) {
        if (places[bucket] - start > FEW_ITEMS) {
            distribute(items + start, spare, places[bucket] - start);
        }
        start = places[bucket];
    }
}

void order_sort_using(SortItem *items, size_t count, SortItem *spare)
{
    if (count > FEW_ITEMS) {
        distribute(items, spare, count);
    }
    insertion_sort(items, count);
}

void order_sort(SortItem *items, size_t count)
{
    SortItem *spare = count > FEW_ITEMS ? memory_array(count, sizeof *spare) : NULL;
    order_sort_using(items, count, spare);
    free(spare);
}

int64_t order_median(SortItem *items, size_t count)
{
    order_sort(items, count);
    int64_t low = items[(count - 1) / 2].value;
    return low + (items[count / 2].value - low) / 2;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void order_sort_words(Words words)
{
    if (words.count) {
        qsort(words.items, words.count, sizeof *words.items, compare_names);
    }
}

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

// A ranking gathers up to twice its limit, and then drops the lower half. Until it is finished its
// values are negated, so that sorting puts the highest first.
Ranking ranking_start(Arena *arena, size_t limit)
{
    SortItem *items = arena_allocate(arena, (2 * limit + 1) * sizeof *items);
    return (Ranking){.items = items, .limit = limit, .beaten = -1};
}

static void keep_highest(Ranking *ranking)
{
    order_sort(ranking->items, ranking->count);
    if (ranking->count > ranking->limit) {
        ranking->count = ranking->limit;
        ranking->beaten = -ranking->items[ranking->limit].value;
    }
}

void ranking_offer(Ranking *ranking, int64_t value, size_t index)
{
    if (value > ranking->beaten) {
        ranking->items[ranking->count++] = (SortItem){-value, index};
    }
    if (ranking->count > 2 * ranking->limit) {
        keep_highest(ranking);
    }
}

void ranking_finish(Ranking *ranking)
{
    keep_highest(ranking);
    for (size_t i = 0; i < ranking->count; i++) {
        ranking->items[i].value = -ranking->items[i].value;
    }
}
