// The compiles that could share one precompiled header.
#ifndef PROFILER_ANALYSIS_HEADERS_COMPILE_GROUPS_H
#define PROFILER_ANALYSIS_HEADERS_COMPILE_GROUPS_H

#include "profiler/analysis/headers/compiles.h"

typedef enum {
    BUILD_SYSTEM_OTHER,
    BUILD_SYSTEM_CMAKE,
    BUILD_SYSTEM_MESON,
} BuildSystem;

// Those of one language in a target of CMake or Meson; elsewhere, those with the same options.
typedef struct {
    ARRAY(const Compile *) compiles; // As Compiles.list has them: the latest first.
    BuildSystem system;
    const char *target; // NULL under BUILD_SYSTEM_OTHER.
    Language language;
    uint32_t program; // The compiler's file.
    uint64_t options; // A hash.
    int64_t input_bytes;
    bool is_left_out;
} CompileGroup;

typedef ARRAY(CompileGroup) CompileGroups;

// Leaves out a group that has a precompiled header already, that a cache may have answered for,
// whose headers are not all known, or whose options differ. The result lives in the arena.
CompileGroups compile_groups_find(Arena *arena, const Compiles *compiles);

#endif
