// Measuring the tools that a driver runs: cc1, as, the linker.
#ifndef WRAPPER_STEPS_H
#define WRAPPER_STEPS_H

#include "wrapper/tool_call.h"

// The first argument with which gcc calls us for each of its steps.
#define STEP_OPTION "--procstat-step"

typedef struct {
    const char *file; // Where the steps report, or NULL if they cannot be had.
    bool from_clang;
    Row *rows;
    size_t count;
    bool complete; // The steps account for the whole job.
} Steps;

// Asks the driver to report its steps, where that is safe. May replace `*arguments`.
Steps steps_request(const ToolCall *call, const char *const **arguments);

// After the driver has ended: reads the reports, and removes their file.
void steps_collect(const ToolCall *call, Steps *steps, int64_t job_peak_kib);

// Notes that SIGKILL ended the last step, which is added if steps were not measured.
void steps_note_killed(const ToolCall *call, Steps *steps, const char *tool);

// Runs one step of gcc's and reports it. `arguments` follow STEP_OPTION.
_Noreturn void steps_run_one(Arena *arena, const char *const *arguments);

#endif
