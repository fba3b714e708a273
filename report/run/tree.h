// What a build tree's own files say about its compilers.
#ifndef REPORT_RUN_TREE_H
#define REPORT_RUN_TREE_H

#include "base/words.h"

// Where a command of make, Ninja, Meson or CMake builds. `command` ends with NULL.
const char *tree_folder(Arena *arena, const char *const *command);

// The path with which a command starts a compiler without passing through PATH or us, or NULL.
const char *tree_bypassing_path(Arena *arena, const char *command);

// That path for a CMake tree's compiler of `language`, "C" or "CXX".
const char *tree_cmake_bypassing_path(Arena *arena, const char *folder, const char *language);

// Whether `command` configures again a CMake tree that knows the real compilers. If it found our
// links for -DCMAKE_C_COMPILER=gcc, CMake would take them for a new compiler and delete its cache.
bool tree_would_lose_its_cache(Arena *arena, const char *const *command);

// The same danger for a tree that knows the links of another PATH: their folder, if they still
// stand for the compiler on `path`. Else NULL.
const char *tree_remembered_links(Arena *arena, const char *const *command, Words path);

#endif
