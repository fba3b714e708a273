// What the back ends of processes.h share.
#ifndef PLATFORM_PROCESS_LISTS_H
#define PLATFORM_PROCESS_LISTS_H

#include "platform/processes.h"

// One that there is no memory for is left out.
static inline void process_ids_append(OsProcessIds *ids, uint64_t id)
{
    (void)ARRAY_TRY_PUSH(ids, id);
}

static inline bool process_ids_contain(const OsProcessIds *ids, uint64_t id)
{
    for (size_t i = 0; i < ids->count; i++) {
        if (ids->items[i] == id) {
            return true;
        }
    }
    return false;
}

// Appends one that is not there yet.
static inline void process_ids_add(OsProcessIds *ids, uint64_t id)
{
    if (!process_ids_contain(ids, id)) {
        process_ids_append(ids, id);
    }
}

static inline OsOrigin process_origin(int64_t id, int64_t parent, int64_t start_us, Slice name)
{
    OsOrigin origin = {id, parent, start_us, ""};
    memcpy(origin.name, name.data, slice_take(name, sizeof origin.name - 1).size);
    return origin;
}

// Takes up to `limit` strings off the front of `block`, in which a NUL ends each.
static inline Words process_strings_take(Arena *arena, Slice *block, size_t limit)
{
    Words words = {0};
    while (block->size && words.count < limit) {
        words_append(arena, &words, arena_string(arena, slice_split(block, '\0')));
    }
    return words;
}

#endif
