// Words: the runs of bytes that mangled names are made of.
#ifndef DEMANGLE_WORD_H
#define DEMANGLE_WORD_H

#include "base/ascii.h"
#include "base/slice.h"
#include "demangle/procstat_demangle.h"

// Text that may start with a name. Most names are plain all through, and knowing that spares the
// later checks for separators, extensions and unprintable bytes.
typedef struct {
    Slice text;
    size_t plain_size; // The run of plain bytes at its start.
} NameWord;

// For each plain byte, its place in 0-9, a-z, A-Z, _ counted from 1; else 0. Names mix these
// classes at random, so comparisons would mostly be mispredicted.
extern const unsigned char WORD_PLACES[256];

// The plain bytes are those of a C identifier.
static inline bool word_is_plain(int byte)
{
    return WORD_PLACES[(unsigned char)byte] != 0;
}

// Control characters, the space and the double quote: what surrounds names, and is never in one.
static inline bool word_is_separator(char byte)
{
    return (uint8_t)byte < '$';
}

// Like strchr, but never matches a NUL, and is inlined for the short sets that it is given.
static inline bool word_byte_is_in(char byte, const char *set)
{
    while (*set && *set != byte) {
        set++;
    }
    return *set != '\0';
}

// How many bytes of `prefix` match the start of `text`.
static inline size_t word_matching_size(Slice text, const char *prefix)
{
    size_t size = 0;
    while (size < text.size && prefix[size] && text.data[size] == prefix[size]) {
        size++;
    }
    return size;
}

// Like slice_starts_with, for a prefix from a table: it stops at the first difference.
static inline bool word_starts_with(Slice text, const char *prefix)
{
    return prefix[word_matching_size(text, prefix)] == '\0';
}

// All of the text.
NameWord word_of(Slice text);

// As much of the start of `text` as could belong to one name of `scheme`. Only Microsoft's and
// Java's names hold more than identifiers, `$` and `.`.
NameWord word_first(Slice text, ProcstatScheme scheme);

#endif
