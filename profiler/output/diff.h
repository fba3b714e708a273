// The formats of `procstat-build diff`.
#ifndef PROFILER_OUTPUT_DIFF_H
#define PROFILER_OUTPUT_DIFF_H

#include "profiler/analysis/diff/compare.h"
#include "profiler/output/output.h"

void diff_write_text(Output *out, Arena *arena, const Comparison *comparison);
void diff_write_markdown(Output *out, Arena *arena, const Comparison *comparison);
void diff_write_json(Output *out, Arena *arena, const Comparison *comparison);

// Which limits were exceeded, or why there is no verdict. NULL if all is well.
const char *diff_failure(Arena *arena, const Comparison *comparison);

#endif
