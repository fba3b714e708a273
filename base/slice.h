// Borrowed text: a pointer and a length, with no terminator.
#ifndef BASE_SLICE_H
#define BASE_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data; // May be NULL when size is 0.
    size_t size;
} Slice;

#define SLICE(literal) ((Slice){"" literal, sizeof(literal) - 1})
#define SLICE_NOT_FOUND SIZE_MAX

// NULL gives the empty slice.
static inline Slice slice_of(const char *string)
{
    return (Slice){string, string ? strlen(string) : 0};
}

static inline Slice slice_between(const char *start, const char *end)
{
    return (Slice){start, (size_t)(end - start)};
}

// The first `count` bytes, or all of them.
static inline Slice slice_take(Slice text, size_t count)
{
    return (Slice){text.data, count < text.size ? count : text.size};
}

// What follows the first `count` bytes, if anything.
static inline Slice slice_skip(Slice text, size_t count)
{
    count = count < text.size ? count : text.size;
    return count ? (Slice){text.data + count, text.size - count} : text;
}

static inline bool slice_equals(Slice a, Slice b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool slice_is(Slice text, const char *string)
{
    return slice_equals(text, slice_of(string));
}

static inline bool slice_starts_with(Slice text, const char *prefix)
{
    return slice_is(slice_take(text, strlen(prefix)), prefix);
}

static inline bool slice_ends_with(Slice text, const char *suffix)
{
    size_t size = strlen(suffix);
    return text.size >= size && slice_is(slice_skip(text, text.size - size), suffix);
}

// Removes `prefix` if the text starts with it.
static inline bool slice_accept(Slice *text, const char *prefix)
{
    if (!slice_starts_with(*text, prefix)) {
        return false;
    }
    *text = slice_skip(*text, strlen(prefix));
    return true;
}

// Like slice_is and slice_ends_with, ignoring the case of ASCII letters.
bool slice_is_folded(Slice text, const char *string);
bool slice_ends_with_folded(Slice text, const char *suffix);

// These return an offset, or SLICE_NOT_FOUND.
size_t slice_find_byte(Slice text, char byte);
size_t slice_find_last_byte(Slice text, char byte);
size_t slice_find(Slice text, const char *needle);

bool slice_contains(Slice text, const char *needle);

// Returns what precedes the first `separator` (or everything) and leaves what follows it in `rest`.
Slice slice_split(Slice *rest, char separator);

// Whether `word` is among the space-separated words of `list`.
bool list_has(const char *list, Slice word);

// Without the ASCII white space at both ends.
Slice slice_trim(Slice text);

// Reads text that is all decimal digits. False if it is not, or if it overflows.
bool slice_to_integer(Slice text, int64_t *value);

#endif
