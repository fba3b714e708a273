// What a comparison cannot tell: why it gives no verdict, and what it left out.
#ifndef PROFILER_ANALYSIS_DIFF_DOUBTS_H
#define PROFILER_ANALYSIS_DIFF_DOUBTS_H

#include "profiler/analysis/diff/compare.h"

// Sets `notes` and `no_verdict`. With no verdict, no growth is over a limit.
void doubts_add(Arena *arena, Comparison *comparison, const Build *const builds[SIDE_COUNT]);

#endif
