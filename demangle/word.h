// Words: the runs of bytes that mangled names are made of.
#ifndef DEMANGLE_WORD_H
#define DEMANGLE_WORD_H

#include "base/ascii.h"
#include "base/slice.h"
#include "demangle/procstat_demangle.h"

static inline bool word_is_identifier_byte(char byte)
{
    return ascii_is_alphanumeric(byte) || byte == '_';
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

// How many bytes at the start of `text` could belong to one name of `scheme`. Only Microsoft's and
// Java's names hold more than identifiers, `$` and `.`.
size_t word_size(Slice text, ProcstatScheme scheme);

#endif
