// What each of Cargo's units waited for.
#ifndef PROFILER_WATCH_CARGO_WAITS_H
#define PROFILER_WATCH_CARGO_WAITS_H

#include "profiler/watch/cargo_unit.h"

// Adds a node for each unit, with its waits. They have all ended, and are in order of their starts.
void cargo_add_nodes(DeclaredGraph *graph, const CargoUnit *units, size_t count);

#endif
