// From a whole manifest and the commands that one build ran, to the graph that goes into a log.
#ifndef PROFILER_MODEL_NINJA_RAN_H
#define PROFILER_MODEL_NINJA_RAN_H

#include "profiler/model/ninja/log.h"
#include "profiler/model/ninja/manifest.h"

typedef struct {
    int64_t process; // Or OS_UNKNOWN.
    int64_t start_us;
    int64_t end_us;
    uint64_t key;  // Of its command line; see ninja_command_key.
    uint32_t node; // In the manifest, or DECLARED_NONE.
} NinjaCommand;

typedef ARRAY(NinjaCommand) NinjaCommands;

// A command for each node of the log's last build, in the order of their starts. Returns false if
// the manifest lacks some output.
bool ninja_commands_in_log(const NinjaManifest *manifest, const NinjaLines *lines,
                           NinjaCommands *commands);

// Notes in the manifest's graph what the log says of the builds before its last.
void ninja_note_earlier_builds(NinjaManifest *manifest, const NinjaLines *lines);

// The nodes that ran, the paths between them, and the phony nodes that name their inputs, with the
// files' dates as they are now. `commands` are in the order of their starts; those that started
// before `written_us` came from an older manifest, and need no node. `path` is the manifest's.
DeclaredGraph ninja_graph_that_ran(NinjaManifest *manifest, const char *path,
                                   const NinjaCommands *commands, int64_t written_us);

#endif
