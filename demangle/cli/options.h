// procstat-filt's command line, which takes the options of c++filt and llvm-cxxfilt.
#ifndef DEMANGLE_CLI_OPTIONS_H
#define DEMANGLE_CLI_OPTIONS_H

#include "base/words.h"
#include "demangle/procstat_demangle.h"

typedef enum {
    ACTION_DEMANGLE,
    ACTION_COPY, // -s none
    ACTION_HELP,
    ACTION_VERSION,
} Action;

typedef struct {
    Action action;
    ProcstatOptions options;
    ProcstatSyntax syntax;
    Words names;
    const char *error; // NULL if the command line is sound.
} FiltCommand;

extern const char OPTIONS_HELP[];

// `arguments` leaves out the program's name. The arena must not return NULL.
FiltCommand options_parse(Arena *arena, Words arguments);

// Appends the argument, or the words of the file that it names. As in c++filt, an `@word` that
// names no readable file stands for itself. False if the file is too large.
bool arguments_append(Arena *arena, Words *words, const char *argument);

#endif
