// Finds the places in running text where a name may begin.
#ifndef DEMANGLE_FILTER_OPENING_H
#define DEMANGLE_FILTER_OPENING_H

#include "base/slice.h"
#include "demangle/procstat_demangle.h"

// The first offset from `from` on, or the size of the text. A prefix that the end of the text cuts
// short counts, so more text cannot reveal an earlier opening.
size_t opening_find(Slice text, size_t from, ProcstatOptions options);

#endif
