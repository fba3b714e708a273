// Arrays: the length of a fixed one, and a typed one that grows.
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A zeroed one is empty and ready. The macros evaluate their first argument more than once.
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                        \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

// Makes room for `extra` more items. False if memory ran out, and then the array is as it was.
#define ARRAY_RESERVE(array, extra)                                                                \
    ((array)->capacity - (array)->count >= (extra) ||                                              \
     array_grow(&(array)->items, &(array)->capacity, (array)->count, (extra),                      \
                sizeof(*(array)->items))) /* NOLINT(bugprone-sizeof-expression) */

// Adds the item at the end. False if memory ran out.
#define ARRAY_TRY_PUSH(array, ...)                                                                 \
    (ARRAY_RESERVE(array, 1) &&                                                                    \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

#define ARRAY_FREE(array) (array_release(&(array)->items), (array)->count = (array)->capacity = 0)

// For the macros. `items` points to an array's member of that name.
bool array_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size);
void array_release(void *items);

#endif
