// The formats of `procstat-build runs`.
#ifndef PROFILER_OUTPUT_RUNS_H
#define PROFILER_OUTPUT_RUNS_H

#include "profiler/analysis/trend.h"
#include "profiler/output/output.h"

void runs_write_text(Output *out, Arena *arena, const Build *build, const Trend *trend);
void runs_write_json(Output *out, Arena *arena, const Build *build, const Trend *trend);

#endif
