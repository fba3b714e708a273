// The formats of `procstat-build top` and `run --progress`.
#ifndef PROFILER_OUTPUT_PROGRESS_H
#define PROFILER_OUTPUT_PROGRESS_H

#include "profiler/analysis/progress/progress.h"
#include "profiler/output/output.h"

// Each lists `limit` jobs at most.
void progress_write_text(Output *out, Arena *arena, const Progress *progress, size_t limit);
void progress_write_json(Output *out, Arena *arena, const Progress *progress, size_t limit);

// The text, drawn over the terminal's whole window and cut to its size.
void progress_draw(Output *out, Arena *arena, const Progress *progress, size_t limit);

// All but the list of jobs, with no line end.
const char *progress_line(Arena *arena, const Progress *progress);

#endif
