// Finding the top folder of each build, so that jobs have the same names in any checkout.
#ifndef REPORT_MODEL_ROOTS_H
#define REPORT_MODEL_ROOTS_H

#include "report/model/build.h"

// Sets each context's `place` and `root`.
void roots_assign(Arena *arena, JobContext *const *contexts, size_t count);

#endif
