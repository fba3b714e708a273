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

// How many bytes at the start of `text` could belong to one name of `scheme`. Only Microsoft's and
// Java's names hold more than identifiers, `$` and `.`.
size_t word_size(Slice text, ProcstatScheme scheme);

#endif
