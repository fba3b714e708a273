// Memory for procstat-build, which ends with a message when there is no more.
#ifndef PROFILER_SUPPORT_MEMORY_H
#define PROFILER_SUPPORT_MEMORY_H

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "platform/os.h"

_Noreturn void memory_exhausted(void);

// For a command that owes its caller something whatever happens: from now on, running out of memory
// prints `output` and ends like this. At first that is nothing, and the status of an error.
void memory_set_last_resort(const char *output, OsExit ending);

// An arena whose allocations need no checks.
Arena memory_arena(void);

// A zeroed array, for `free`.
void *memory_array(size_t count, size_t element_size);

// Adds the item at the end of an ARRAY.
#define ARRAY_PUSH(array, ...) (ARRAY_TRY_PUSH(array, __VA_ARGS__) ? (void)0 : memory_exhausted())

// The same, for an ARRAY that lives in an arena and is not freed. It suits many short ones.
#define ARENA_PUSH(arena, array, ...)                                                              \
    ((array)->items =                                                                              \
         memory_room_for_one(arena, (array)->items, (array)->count, &(array)->capacity,            \
                             sizeof(*(array)->items)), /* NOLINT(bugprone-sizeof-expression) */    \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)
void *memory_room_for_one(Arena *arena, void *items, size_t count, size_t *capacity, size_t size);

// The buffer's bytes, which must all be there.
static inline Slice memory_checked(const Buffer *buffer)
{
    if (buffer->failed) {
        memory_exhausted();
    }
    return buffer_slice(buffer);
}

#endif
