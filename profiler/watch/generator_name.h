// Telling one run of a generator from the others.
#ifndef PROFILER_WATCH_GENERATOR_NAME_H
#define PROFILER_WATCH_GENERATOR_NAME_H

#include "profiler/watch/command.h"

// Such as `protoc (api/shop.proto)`, or NULL if it names no file. `recipe` is the `sh -c` around
// it, or NULL. The file is shown from `top`, the folder of `run`, if it lies within that.
const char *generator_name(Arena *arena, const Command *command, const Command *recipe,
                           const char *top);

#endif
