// The explanation that `procstat-build jobs` gives for its number.
#ifndef PROFILER_OUTPUT_TEXT_SAFE_SLOTS_H
#define PROFILER_OUTPUT_TEXT_SAFE_SLOTS_H

#include "profiler/analysis/fit.h"
#include "profiler/output/output.h"

typedef struct {
    FitLimits limits;
    const char *memory; // As the user gave it, or NULL for what is available.
    size_t processors;
} FitQuestion;

// The fit must have a job.
void fit_write_text(Output *out, Arena *arena, const Build *build, const FitQuestion *question,
                    const Fit *fit);

#endif
