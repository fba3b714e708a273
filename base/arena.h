// Memory that is handed out in pieces and given back at once. A zeroed Arena is ready.
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/slice.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t left;
    // If set, this is called when memory runs out and must not return; allocations then need no
    // checks. If not, they return NULL.
    void (*exhausted)(void);
} Arena;

enum {
    ARENA_ALIGNMENT = 8,
};

// An arena that starts in an array of int64_t, and calls malloc only when that is used up.
#define ARENA_IN(array, on_exhausted)                                                              \
    ((Arena){.next = (char *)(array), .left = sizeof(array), .exhausted = (on_exhausted)})

// The slow half of arena_allocate.
void *arena_allocate_in_new_block(Arena *arena, size_t size);

// Uninitialised memory, aligned for pointers and 64-bit numbers.
static inline void *arena_allocate(Arena *arena, size_t size)
{
    // `left` is a multiple of the alignment, so rounding up cannot pass it.
    if (size >= arena->left) {
        return arena_allocate_in_new_block(arena, size);
    }
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

// A zeroed array.
void *arena_array(Arena *arena, size_t count, size_t element_size);

// A copy with a NUL after it.
char *arena_string(Arena *arena, Slice text);

// Three strings as one.
char *arena_join(Arena *arena, const char *first, const char *second, const char *third);

// Ends every allocation, and keeps the newest block for the next ones.
void arena_reset(Arena *arena);

void arena_free(Arena *arena);

#endif
