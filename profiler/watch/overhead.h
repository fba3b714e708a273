// The CPU time that is in no job, by the program that used it.
#ifndef PROFILER_WATCH_OVERHEAD_H
#define PROFILER_WATCH_OVERHEAD_H

#include "base/array.h"
#include "profiler/support/names.h"
#include "profiler/watch/command.h"

// A zeroed one is ready.
typedef struct {
    Names programs;
    ARRAY(int64_t) cpu_us;
} OverheadTally;

void overhead_add(OverheadTally *tally, const Command *command, int64_t cpu_us);

// Spells the column `overhead`, and frees the tally.
void overhead_finish(OverheadTally *tally, Buffer *column);

#endif
