// What a Cargo build script asked to have watched. Cargo saves all that the script printed in a
// file beside its OUT_DIR, once it has ended.
#ifndef PROFILER_WATCH_CARGO_SCRIPT_H
#define PROFILER_WATCH_CARGO_SCRIPT_H

#include "profiler/model/declared/graph.h"
#include "profiler/watch/watched_job.h"

// Its text lives in the arena that it was begun with.
typedef struct {
    const char *package_folder;
    const char *output;       // The path of that file.
    int64_t earlier_us;       // Its date before the script ran, or OS_UNKNOWN.
    int64_t start_us;         // The script's.
    Words environment;        // Likewise. Only the checks of watched variables are logged.
    Words paths;              // Absolute, of files or folders, which need not exist.
    Words variables;          // NAME=VALUE, or NAME for one that is unset.
    bool has_printed_nothing; // Of these two kinds, so that Cargo watches the whole package.
} CargoScript;

// Call as the script starts.
CargoScript cargo_script_begin(Arena *arena, const char *const *environment, int64_t start_us);

// Fills in what it printed. False if Cargo has not saved that yet, or never will.
bool cargo_script_read(Arena *arena, CargoScript *script);

// Adds what is watched to the fingerprint of the script's job, which has ended.
void cargo_script_add_to_job(const CargoScript *script, WatchedJob *job);

// Adds it to the graph's last node, as inputs. A folder stands for its files that are new.
void cargo_script_add_to_graph(const CargoScript *script, bool is_third_party,
                               DeclaredGraph *graph);

#endif
