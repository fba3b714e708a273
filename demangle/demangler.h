// The demangler as the filters use it.
#ifndef DEMANGLE_DEMANGLER_H
#define DEMANGLE_DEMANGLER_H

#include "demangle/scheme.h"
#include "demangle/tidy/tidy.h"

// A zeroed demangler is ready, and allocates nothing until it meets a name.
struct ProcstatDemangler {
    Arena arena;
    Buffer out;
    Buffer scratch;       // Empty between calls.
    TidyMode tidy_mode;   // For the next name.
    int64_t reserve_used; // How much of the shared reserve of work is spent.
};

// Like procstat_demangle, but successive names share one reserve of work, so that a stream of
// costly names takes time in proportion to its size.
ProcstatResult demangler_read(ProcstatDemangler *demangler, NameWord input,
                              ProcstatOptions options);

void demangler_release(ProcstatDemangler *demangler);

#endif
