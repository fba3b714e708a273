// Tidies the C++ names that a compiler or linker has printed in readable form.
#ifndef DEMANGLE_FILTER_READABLE_NAME_H
#define DEMANGLE_FILTER_READABLE_NAME_H

#include "demangle/procstat_demangle.h"
#include "demangle/tidy/tidy.h"

// What gcc puts before the meaning of an alias: `'std::string' {aka '...'}`.
#define READABLE_AKA " {aka "

static inline bool readable_names_are_tidied(ProcstatOptions options)
{
    return options.flags & PROCSTAT_TIDY &&
           (options.scheme == PROCSTAT_SCHEME_AUTO || options.scheme == PROCSTAT_SCHEME_ITANIUM ||
            options.scheme == PROCSTAT_SCHEME_MICROSOFT);
}

typedef struct {
    size_t size; // How much of the text was read. 0 if no such name starts it.
    Slice tidy;  // What replaces that much, in `out`. Its `data` is NULL if nothing changes.
} ReadableName;

ReadableName readable_name_read(Buffer *out, Slice before, Slice text, TidyMode mode);

#endif
