// The formats of `procstat-build runs`.
#ifndef PROFILER_OUTPUT_RUNS_H
#define PROFILER_OUTPUT_RUNS_H

#include "profiler/model/run_list.h"
#include "profiler/output/output.h"

void run_list_write_text(Output *out, Arena *arena, RunList runs);
void run_list_write_json(Output *out, Arena *arena, RunList runs);

int64_t run_elapsed_us(const RunEntry *run);
const char *run_start_text(Arena *arena, const RunEntry *run);

#endif
