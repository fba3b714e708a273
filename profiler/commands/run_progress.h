// `run --progress`: a line on standard error now and then, or the terminal's title and progress
// bar.
#ifndef PROFILER_COMMANDS_RUN_PROGRESS_H
#define PROFILER_COMMANDS_RUN_PROGRESS_H

#include "platform/run.h"

// Set `log` and `run`, and zero the rest.
typedef struct {
    const char *log;
    const char *run;
    int64_t due_us;
    bool has_title; // The terminal's own is saved, and must be put back.
    struct Progress *progress;
} ProgressDisplay;

// An OsTicker, whose context is a ProgressDisplay.
int64_t progress_display_tick(void *context, OsChild *child);

void progress_display_finish(ProgressDisplay *display);

#endif
