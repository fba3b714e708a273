// What the user asks of the wrapper, through the environment and -fproc-stat-report.
#ifndef WRAPPER_SETTINGS_H
#define WRAPPER_SETTINGS_H

#include "base/words.h"

typedef struct {
    bool print_line;
    const char *five_columns; // A path, or NULL.
    const char *log;          // A path, or NULL.
    const char *run;
    bool steps;
    bool demangle;
    unsigned demangle_flags;
    Words complaints; // One for each value that was not understood.
} Settings;

// Also takes -fproc-stat-report out of `arguments` and clang's two variables out of the
// environment, since clang would obey them and report every compile again.
Settings settings_take(Arena *arena, Words *arguments);

void settings_hide_from_clang(void);

static inline bool settings_record_anything(const Settings *settings)
{
    return settings->print_line || settings->five_columns || settings->log;
}

#endif
