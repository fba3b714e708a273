// Putting things in order by a number: all of them, or only the highest few.
#ifndef PROFILER_SUPPORT_ORDER_H
#define PROFILER_SUPPORT_ORDER_H

#include "base/words.h"

// The item at `index` of some array, and the figure that places it.
typedef struct {
    int64_t value;
    size_t index;
} SortItem;

// Lowest value first, and equals as they were. Takes linear time.
void order_sort(SortItem *items, size_t count);

// The same, with room for as many items from the caller, who has more to sort.
void order_sort_using(SortItem *items, size_t count, SortItem *spare);

// Sorts them, and gives the middle value, or the mean of the middle two. There must be one.
int64_t order_median(SortItem *items, size_t count);

// By their bytes.
void order_sort_words(Words words);

// How many of the items, which are in order, have a lower value.
size_t order_count_below(const SortItem *items, size_t count, int64_t value);

// The highest of the values that it is offered. Between equals, the first wins.
typedef struct {
    SortItem *items;
    size_t count;
    size_t limit;
    int64_t beaten; // The highest value that is known not to be among them.
} Ranking;

Ranking ranking_start(Arena *arena, size_t limit);

// A negative value, as an unknown figure is, is ignored.
void ranking_offer(Ranking *ranking, int64_t value, size_t index);

// Puts the highest first. The items may be read only afterwards, and nothing more offered.
void ranking_finish(Ranking *ranking);

#endif
