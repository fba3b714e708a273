// Allocation that cannot fail.
#include "profiler/support/memory.h"

#include "profiler/support/message.h"

#include <stdlib.h>

static struct {
    const char *output;
    OsExit ending;
} last_resort = {"", {.code = STATUS_ERROR}};

void memory_set_last_resort(const char *output, OsExit ending)
{
    last_resort.output = output;
    last_resort.ending = ending;
}

void memory_exhausted(void)
{
    os_write(os_standard(OS_STDERR), SLICE(PROGRAM_NAME ": out of memory\n"));
    os_write(os_standard(OS_STDOUT), slice_of(last_resort.output));
    os_exit_as(last_resort.ending);
}

Arena memory_arena(void)
{
    return (Arena){.exhausted = memory_exhausted};
}

void *memory_array(size_t count, size_t element_size)
{
    void *array = calloc(count ? count : 1, element_size);
    if (!array) {
        memory_exhausted();
    }
    return array;
}

void *memory_room_for_one(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity) {
        return items;
    }
    *capacity = count ? count * 2 : 1;
    void *grown = arena_allocate(arena, *capacity * size);
    return count ? memcpy(grown, items, count * size) : grown;
}
