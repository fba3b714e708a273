// Ninja's manifest, with the files that it includes and its dyndep files.
#ifndef PROFILER_MODEL_NINJA_MANIFEST_H
#define PROFILER_MODEL_NINJA_MANIFEST_H

#include "profiler/model/declared/graph.h"

#define NINJA_MANIFEST "build.ninja"

typedef struct NinjaVariables NinjaVariables;

typedef struct {
    // A node for each build statement, named for its rule. None has run, and no file has dates. If
    // it has a `problem`, nothing else here may be used.
    DeclaredGraph graph;
    const char *log; // The path of .ninja_log, from the graph's directory.
    NinjaVariables *variables;
} NinjaManifest;

// Gives the whole of a file, which must last as long as the arena. Returns why it cannot, or NULL.
typedef struct {
    const char *(*read)(void *context, Arena *arena, const char *path, Slice *text);
    void *context;
} NinjaFiles;

// `path` counts from `directory`, in which Ninja runs.
NinjaManifest ninja_manifest_read(const char *directory, const char *path);
NinjaManifest ninja_manifest_parse(const char *directory, const char *path, NinjaFiles files);

void ninja_manifest_free(NinjaManifest *manifest);

// The node's command, less the quotes that Ninja puts around paths. It is valid until the next
// call. Expanding it may give the graph a `problem`.
Slice ninja_manifest_command(NinjaManifest *manifest, uint32_t node);

// The number of the file with that path, however it is spelled; or DECLARED_NONE.
uint32_t ninja_manifest_find(const NinjaManifest *manifest, Slice path);

// The node that has that file as an output, or DECLARED_NONE.
uint32_t ninja_manifest_writer(const NinjaManifest *manifest, Slice path);

#endif
