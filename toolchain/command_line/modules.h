// The compiled modules of Fortran and C++20 that a compile writes and reads without naming them.
#ifndef TOOLCHAIN_COMMAND_LINE_MODULES_H
#define TOOLCHAIN_COMMAND_LINE_MODULES_H

#include "toolchain/command_line/invocation.h"

typedef struct {
    Words provided;
    Words required;
} ModuleNames;

// Each adds what a source declares. No condition is evaluated. A Fortran module is named by its
// file, such as `m.mod` or `m@sub.smod`; a C++ one as `m` or `m:part`.
void modules_scan_fortran(Arena *arena, Slice text, ModuleNames *names);
void modules_scan_cxx(Arena *arena, Slice text, ModuleNames *names);

typedef struct {
    Words written; // They may not exist yet.
    Words read;    // Those that were found.
} ModuleFiles;

// Reads the sources, if they are Fortran or the command has an option for C++ modules. Call it
// before the job starts. The arena must have an `exhausted` handler.
ModuleFiles modules_find(Arena *arena, const Invocation *invocation);

#endif
