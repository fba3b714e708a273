// Formatting with vsnprintf.
#include "base/format.h"

#include <stdio.h>

void buffer_format_list(Buffer *buffer, const char *format, va_list values)
{
    // A second try is needed only when the first finds too little room.
    for (size_t needed = 0; buffer_reserve(buffer, needed);) {
        size_t room = buffer->capacity - buffer->size;
        va_list copy;
        va_copy(copy, values);
        int size = vsnprintf(buffer->data + buffer->size, room, format, copy);
        va_end(copy);
        needed = size < 0 ? 0 : (size_t)size;
        if (needed < room) {
            buffer->size += needed;
            return;
        }
    }
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_format_list(buffer, format, values);
    va_end(values);
}

char *arena_format(Arena *arena, const char *format, ...)
{
    char space[256];
    Buffer text = BUFFER_IN(space);
    text.arena = arena;
    va_list values;
    va_start(values, format);
    buffer_format_list(&text, format, values);
    va_end(values);
    return text.failed ? NULL : arena_string(arena, buffer_slice(&text));
}
