// Keeping a history within its bound.
#ifndef PROFILER_MODEL_TRIMMING_H
#define PROFILER_MODEL_TRIMMING_H

#include "base/arena.h"

// Removes whole runs from a log that nothing else is writing. On any failure it stays as it was.
void trimming_apply(Arena *arena, const char *path, size_t limit_bytes);

#endif
