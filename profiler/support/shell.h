// The shell's syntax, in commands that are printed to be pasted and in patterns that users give.
#ifndef PROFILER_SUPPORT_SHELL_H
#define PROFILER_SUPPORT_SHELL_H

#include "base/arena.h"

// The word as this system's shell wants it.
const char *shell_quote(Arena *arena, const char *word);

// Whether the pattern matches the whole path, or all of it that follows some slash. `*` is any
// text, slashes too; `?` is one character; `[a-z]` and `[!a-z]` are one of a set, or not of it.
bool glob_matches_path(Slice pattern, Slice path);

#endif
