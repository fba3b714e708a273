// Telling one run of a generator from the others.
#ifndef PROFILER_WATCH_GENERATOR_NAME_H
#define PROFILER_WATCH_GENERATOR_NAME_H

#include "profiler/watch/command.h"

// Such as `protoc (api/shop.proto)`, or NULL if none of `words` names a file. They end with NULL.
// The file is shown from `top`, the folder of `run`, if it lies within that.
const char *generator_name(Arena *arena, const Command *command, const char *const *words,
                           const char *top);

#endif
