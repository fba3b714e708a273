// What the commands can write. A writer of text writes Markdown if that is the output's format.
// `top` is the length of each list.
#ifndef PROFILER_OUTPUT_FORMATS_H
#define PROFILER_OUTPUT_FORMATS_H

#include "profiler/analysis/diff/compare.h"
#include "profiler/analysis/progress/progress.h"
#include "profiler/analysis/rebuilds/check.h"
#include "profiler/analysis/rebuilds/why.h"
#include "profiler/analysis/report/report.h"
#include "profiler/analysis/safe_slots.h"
#include "profiler/analysis/trend.h"
#include "profiler/output/output.h"

void format_text(Output *out, const Report *report);
void format_json(Output *out, const Report *report);
void format_csv(Output *out, const Report *report);
void format_trace(Output *out, const Report *report);
void format_html(Output *out, const Report *report);

void why_write_text(Output *out, Arena *arena, const Why *why, ChosenJobs chosen, size_t top);
void why_write_json(Output *out, Arena *arena, const Why *why, ChosenJobs chosen, size_t top);

void check_write_text(Output *out, Arena *arena, const Check *check, size_t top);
void check_write_json(Output *out, const Check *check, size_t top);

void diff_write_text(Output *out, Arena *arena, const Comparison *comparison);
void diff_write_json(Output *out, Arena *arena, const Comparison *comparison);

// Which limits were exceeded, or why there is no verdict. NULL if all is well.
const char *diff_failure(Arena *arena, const Comparison *comparison);

void runs_write_text(Output *out, Arena *arena, const Build *build, const Trend *trend);
void runs_write_json(Output *out, Arena *arena, const Build *build, const Trend *trend);

void progress_write_text(Output *out, Arena *arena, const Progress *progress, size_t top);
void progress_write_json(Output *out, const Progress *progress, size_t top);

// The text, drawn over the terminal's whole window and cut to its size.
void progress_draw(Output *out, Arena *arena, const Progress *progress, size_t top);

// All but the list of jobs, with no line end.
const char *progress_line(Arena *arena, const Progress *progress);

typedef struct {
    SlotLimits limits;
    const char *memory; // As the user gave it, or NULL for what is available.
    size_t processors;
} SlotQuestion;

// The explanation that `jobs` gives for its number. The answer must have no `lack`.
void safe_slots_write_text(Output *out, Arena *arena, const SlotQuestion *question,
                           const SafeSlots *slots);

#endif
