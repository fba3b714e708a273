// One reader for each family of tools, and what they share.
#ifndef WRAPPER_COMMAND_LINE_FAMILIES_H
#define WRAPPER_COMMAND_LINE_FAMILIES_H

#include "wrapper/command_line/invocation.h"

// Each is given the arguments with response files expanded, ending with NULL.
Invocation read_gcc(Arena *arena, const char *const *arguments);
Invocation read_ar(const char *const *arguments);
Invocation read_ranlib(const char *const *arguments);
Invocation read_ld(const char *const *arguments);
Invocation read_rustc(Arena *arena, const char *const *arguments);
Invocation read_other(Arena *arena, const char *const *arguments);

// Whether `word` is among the space-separated words of `list`.
bool list_has(const char *list, Slice word);

// The suffix of a file's name with its full stop, or nothing; and the name without it.
Slice file_suffix(const char *path);
Slice file_stem(const char *path);

// Whether the suffix is that of a source file for a gcc-style driver.
bool file_is_source(const char *path);

// Whether it is that of a source, an object or a library.
bool file_is_build_input(const char *path);

// Whether writing to this path writes to standard output.
bool file_is_standard_output(const char *path);

// Whether an option of a linker, or of a driver, asks for names to be left mangled.
bool option_stops_demangling(Slice option);

#endif
