// What the back ends of processes.h share.
#ifndef PLATFORM_PROCESS_LISTS_H
#define PLATFORM_PROCESS_LISTS_H

#include "platform/processes.h"

// One that there is no memory for is left out.
static inline void process_ids_append(OsProcessIds *ids, uint64_t id)
{
    (void)ARRAY_TRY_PUSH(ids, id);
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
