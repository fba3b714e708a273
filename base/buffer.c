// Growing a buffer, and writing numbers into one.
#include "base/buffer.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 256,
};

bool buffer_grow(Buffer *buffer, size_t extra)
{
    if (extra >= SIZE_MAX / 4 || buffer->size >= SIZE_MAX / 4) {
        buffer->failed = true;
        return false;
    }
    size_t needed = buffer->size + extra + 1;
    size_t capacity = buffer->capacity ? buffer->capacity * 2
                      : buffer->arena  ? FIRST_CAPACITY / 4
                                       : FIRST_CAPACITY;
    capacity = capacity < needed ? needed : capacity;
    char *data = buffer->arena ? arena_allocate(buffer->arena, capacity)
                               : realloc(buffer->borrowed ? NULL : buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    if (buffer->borrowed && buffer->size) {
        memcpy(data, buffer->data, buffer->size);
    }
    buffer->borrowed = buffer->arena != NULL;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_append_digits(Buffer *buffer, uint64_t value, unsigned base, size_t width)
{
    char digits[20];
    char *end = digits + sizeof digits;
    char *start = end;
    do {
        // Constant divisors, which the compiler turns into multiplications.
        uint64_t rest = base == 16 ? value / 16 : value / 10;
        *--start = "0123456789abcdef"[value - rest * base];
        value = rest;
    } while (value);
    for (size_t written = (size_t)(end - start); written < width; written++) {
        buffer_append_byte(buffer, '0');
    }
    buffer_append(buffer, slice_between(start, end));
}

void buffer_append_unsigned(Buffer *buffer, uint64_t value)
{
    buffer_append_digits(buffer, value, 10, 0);
}

void buffer_append_integer(Buffer *buffer, int64_t value)
{
    if (value < 0) {
        buffer_append_byte(buffer, '-');
    }
    buffer_append_unsigned(buffer, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

const char *buffer_string(Buffer *buffer)
{
    if (buffer->failed || !buffer_reserve(buffer, 0)) {
        return "";
    }
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

void buffer_free(Buffer *buffer)
{
    if (!buffer->borrowed) {
        free(buffer->data);
    }
    *buffer = (Buffer){0};
}
