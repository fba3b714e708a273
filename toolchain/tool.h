// Telling what a program is from its name.
#ifndef TOOLCHAIN_TOOL_H
#define TOOLCHAIN_TOOL_H

#include "base/arena.h"

// Tools of one family read the same command line.
typedef enum {
    TOOL_OTHER,
    TOOL_GCC, // gcc, clang and every driver that takes their options.
    TOOL_AR,
    TOOL_RANLIB,
    TOOL_LD,
    TOOL_RUSTC,
    TOOL_CL,
    TOOL_CLANG_CL,
    TOOL_LINK,
    TOOL_LLD_LINK,
    TOOL_LIB,
    TOOL_LAUNCHER, // ccache and the like: the compiler is their first argument.
    TOOL_PROCSTAT, // The wrapper under one of its own names.
} ToolFamily;

// Its options may start with a slash, and its response files are quoted as on Windows.
static inline bool family_is_microsoft(ToolFamily family)
{
    return family >= TOOL_CL && family <= TOOL_LIB;
}

// A program's file name, without its folder or a Windows suffix such as ".exe".
Slice tool_name(const char *path);

// Sees through a target before the name and a version after it: `aarch64-linux-gnu-g++-12`.
ToolFamily tool_family(const char *path);

// What stands before a tool's own name, such as `aarch64-linux-gnu-` or `llvm-`. Often empty.
Slice tool_prefix(const char *path);

// Whether it makes programs for Windows unless it is told otherwise.
bool tool_is_for_windows(const char *path);

// Whether the name is `stem`, perhaps with a target and a version.
bool tool_is(const char *path, const char *stem);

// Each of these takes a command that ends with NULL.

// Which word names the program itself: 0, unless the dynamic loader or an emulator comes first.
size_t tool_index_behind_loader(const char *const *command);

// Which word names the compiler itself: 0, unless a loader or launchers come first, as in
// `ccache gcc`, or it is a part of another program, as in `zig cc`.
size_t tool_index_behind_launchers(const char *const *command);
bool tool_is_part_of_zig(const char *const *word);

// The file name in that word, or such a name as `zig cc`.
const char *tool_logged_name(Arena *arena, const char *const *command, size_t index);

#endif
