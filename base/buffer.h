// A growable run of bytes. A zeroed Buffer is empty and ready.
//
// Running out of memory is sticky: the append is dropped and `failed` is set, so a writer checks
// once, when it is done.
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/arena.h"

typedef struct {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
    bool borrowed; // `data` is not from malloc.
    Arena *arena;  // Where it grows, if not by malloc.
} Buffer;

// A buffer that starts in a local array, and calls malloc only if it outgrows that.
#define BUFFER_IN(array) ((Buffer){.data = (array), .capacity = sizeof(array), .borrowed = true})

// A buffer that grows in an arena with an `exhausted` handler. It cannot fail and is not freed, and
// its text lasts as long as the arena.
#define BUFFER_ON(pointer) ((Buffer){.borrowed = true, .arena = (pointer)})

// The slow half of buffer_reserve.
bool buffer_grow(Buffer *buffer, size_t extra);

// Makes room for `extra` more bytes. After success, `data` is never NULL.
static inline bool buffer_reserve(Buffer *buffer, size_t extra)
{
    return extra < buffer->capacity - buffer->size || buffer_grow(buffer, extra);
}

static inline void buffer_append(Buffer *buffer, Slice text)
{
    if (text.size && buffer_reserve(buffer, text.size)) {
        memcpy(buffer->data + buffer->size, text.data, text.size);
        buffer->size += text.size;
    }
}

static inline void buffer_append_string(Buffer *buffer, const char *string)
{
    buffer_append(buffer, slice_of(string));
}

static inline void buffer_append_byte(Buffer *buffer, char byte)
{
    if (buffer_reserve(buffer, 1)) {
        buffer->data[buffer->size++] = byte;
    }
}

void buffer_append_unsigned(Buffer *buffer, uint64_t value);
void buffer_append_integer(Buffer *buffer, int64_t value);

// In `base` 10 or 16 (lower case), padded with zeros to at least `width` digits.
void buffer_append_digits(Buffer *buffer, uint64_t value, unsigned base, size_t width);

// Valid until the next append.
static inline Slice buffer_slice(const Buffer *buffer)
{
    return (Slice){buffer->data, buffer->size};
}

// The bytes with a NUL after them, valid until the next append; "" if memory ran out.
const char *buffer_string(Buffer *buffer);

// Empties the buffer and keeps its memory.
static inline void buffer_clear(Buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

void buffer_free(Buffer *buffer);

#endif
