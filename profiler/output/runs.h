// The formats of `procstat-build runs`.
#ifndef PROFILER_OUTPUT_RUNS_H
#define PROFILER_OUTPUT_RUNS_H

#include "profiler/model/build.h"
#include "profiler/output/output.h"

void run_list_write_text(Output *out, Arena *arena, const Build *build);
void run_list_write_json(Output *out, Arena *arena, const Build *build);

const char *run_start_text(Arena *arena, const Run *run);

#endif
