// The explanation that `procstat-build jobs` gives for its number.
#ifndef PROFILER_OUTPUT_TEXT_SAFE_SLOTS_H
#define PROFILER_OUTPUT_TEXT_SAFE_SLOTS_H

#include "profiler/analysis/safe_slots.h"
#include "profiler/output/output.h"

typedef struct {
    SlotLimits limits;
    const char *memory; // As the user gave it, or NULL for what is available.
    size_t processors;
} SlotQuestion;

// It must have a job.
void safe_slots_write_text(Output *out, Arena *arena, const Build *build,
                           const SlotQuestion *question, const SafeSlots *slots);

#endif
