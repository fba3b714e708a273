// The blocks behind an arena.
#include "base/arena.h"

#include <stdlib.h>

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
};

enum {
    // Blocks double from the first size to the last, so a short-lived program touches few pages
    // and a large report makes few calls to malloc.
    FIRST_BLOCK_SIZE = 8 << 10,
    LAST_BLOCK_SIZE = 1 << 20,
};

_Static_assert(sizeof(ArenaBlock) % ARENA_ALIGNMENT == 0, "a block's bytes follow its header");

static void *out_of_memory(const Arena *arena)
{
    if (arena->exhausted) {
        arena->exhausted();
    }
    return NULL;
}

static void start_block(Arena *arena, ArenaBlock *block)
{
    arena->blocks = block;
    arena->next = (char *)(block + 1);
    arena->left = block->size;
}

void *arena_allocate_in_new_block(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 4) {
        return out_of_memory(arena);
    }
    size_t rounded = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    size_t block_size = arena->blocks ? arena->blocks->size * 2 : FIRST_BLOCK_SIZE;
    block_size = block_size > LAST_BLOCK_SIZE ? LAST_BLOCK_SIZE : block_size;
    block_size = block_size < rounded ? rounded : block_size;
    ArenaBlock *block = malloc(sizeof *block + block_size);
    if (!block) {
        return out_of_memory(arena);
    }
    *block = (ArenaBlock){arena->blocks, block_size};
    start_block(arena, block);
    arena->next += rounded;
    arena->left -= rounded;
    return block + 1;
}

void *arena_array(Arena *arena, size_t count, size_t element_size)
{
    if (element_size && count > SIZE_MAX / element_size) {
        return out_of_memory(arena);
    }
    void *array = arena_allocate(arena, count * element_size);
    return array ? memset(array, 0, count * element_size) : NULL;
}

static char *concatenate(Arena *arena, const Slice *parts, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += parts[i].size;
    }
    char *string = arena_allocate(arena, size + 1);
    if (!string) {
        return NULL;
    }
    char *end = string;
    for (size_t i = 0; i < count; i++) {
        if (parts[i].size) {
            memcpy(end, parts[i].data, parts[i].size);
            end += parts[i].size;
        }
    }
    *end = '\0';
    return string;
}

char *arena_string(Arena *arena, Slice text)
{
    return concatenate(arena, &text, 1);
}

char *arena_join(Arena *arena, const char *first, const char *second, const char *third)
{
    Slice parts[] = {slice_of(first), slice_of(second), slice_of(third)};
    return concatenate(arena, parts, 3);
}

static void free_blocks(ArenaBlock *block)
{
    while (block) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(Arena *arena)
{
    if (arena->blocks) {
        free_blocks(arena->blocks->older);
        arena->blocks->older = NULL;
        start_block(arena, arena->blocks);
    }
}

void arena_free(Arena *arena)
{
    free_blocks(arena->blocks);
    *arena = (Arena){.exhausted = arena->exhausted};
}
