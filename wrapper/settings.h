// What the user asks of the wrapper, through the environment and -fproc-stat-report.
#ifndef WRAPPER_SETTINGS_H
#define WRAPPER_SETTINGS_H

#include "base/words.h"

typedef struct {
    bool print_line;
    const char *five_columns; // A path, or NULL.
    const char *log;          // A path, or NULL.
    const char *run;
    const char *state;  // The state folder of the user who started `run`, or NULL.
    int64_t memory_kib; // The budget: 0 for none, or BUDGET_AUTO.
    const char *ledger; // Its folder, or NULL for the usual one.
    bool is_trial;      // The build ignores a failure, which then makes this job a probe.
    bool steps;
    bool headers; // Ask the compiler for those that no dependency file lists.
    bool demangle;
    unsigned demangle_flags;
    Words complaints; // One for each value that was not understood.
} Settings;

// `given` is NULL if the build called the wrapper. Then this also takes -fproc-stat-report out of
// `arguments` and clang's two variables out of the environment, since clang would obey them and
// report every compile again. If the build called the compiler, those stay the compiler's, and
// `given` holds NAME=VALUE words, ending with NULL, that override the environment.
Settings settings_take(Arena *arena, const char *const *given, Words *arguments);

void settings_hide_from_clang(void);

static inline bool settings_record_anything(const Settings *settings)
{
    return settings->print_line || settings->five_columns || settings->log;
}

#endif
