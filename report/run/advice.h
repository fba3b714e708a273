// Telling the user why a build left no rows, and what to type.
#ifndef REPORT_RUN_ADVICE_H
#define REPORT_RUN_ADVICE_H

#include "base/arena.h"

// `command` is the build's, which succeeded, and ends with NULL.
void advice_print(Arena *arena, const char *const *command, const char *wrapper);

#endif
