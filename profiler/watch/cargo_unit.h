// One of the programs that Cargo runs for a package: what it needs, and what it makes.
#ifndef PROFILER_WATCH_CARGO_UNIT_H
#define PROFILER_WATCH_CARGO_UNIT_H

#include "profiler/watch/tree.h"

typedef enum {
    UNIT_CRATE,  // rustc, which may be compiling a build script.
    UNIT_SCRIPT, // A build script's run.
    UNIT_LATER,  // A test, or the program of `cargo run`: it follows all that came before.
} CargoUnitKind;

// What a build script asked to have watched. Cargo saves all that the script printed in a file
// beside its OUT_DIR, once it has ended.
typedef struct {
    const char *output;       // The path of that file.
    int64_t earlier_us;       // Its date before the script ran, or OS_UNKNOWN.
    Words environment;        // The script's. Only the checks of watched variables are logged.
    Words paths;              // Of files or folders, which need not exist.
    Words variables;          // NAME=VALUE, or NAME for one that is unset.
    bool has_printed_nothing; // Of these two kinds, so that Cargo watches the whole package.
} CargoScript;

// Paths are absolute.
typedef struct {
    CargoUnitKind kind;
    const char *package;
    const char *package_folder;
    // What it makes, by the names that others ask for: a crate's files and their folder, or a build
    // script's OUT_DIR.
    Words products;
    // Likewise, what it needs: the crates of --extern and OUT_DIR, or the folder of the script.
    Words needs;
    const char *metadata; // Of a library, whose dependents start as soon as this is written.
    bool needs_code;      // It links, and so waits for the whole of every crate below it.
    bool has_links_key;   // The scripts of the packages that use this one wait for its script.
    bool is_third_party;
    CargoScript script;
    WatchedJob *job; // A script's, from its end until it is recorded.
    int64_t process;
    int64_t start_us;
    int64_t ready_us; // When `metadata` was written.
    int64_t end_us;   // OS_UNKNOWN while it runs.
} CargoUnit;

// From the command of a child of Cargo's that has just started.
CargoUnit cargo_unit_read(Arena *arena, const Process *child, const char *const *environment);

void cargo_unit_end(CargoUnit *unit, int64_t end_us);

// ---- cargo_script.c ----

// Call as the script starts.
CargoScript cargo_script_begin(Arena *arena, const char *const *environment, int64_t start_us);

// Fills in what it printed. False if Cargo has not saved that yet, or never will.
bool cargo_script_read(Arena *arena, CargoUnit *unit);

// Adds what is watched to the fingerprint of the script's job, which has ended.
void cargo_script_add_to_job(const CargoUnit *unit);

// Adds it to the graph's last node, as inputs. A folder stands for its files that are new.
void cargo_script_add_to_graph(const CargoUnit *unit, DeclaredGraph *graph);

// ---- cargo_waits.c ----

// Adds a node for each unit, with its waits. They have all ended, and are in order of their starts.
void cargo_add_nodes(DeclaredGraph *graph, const CargoUnit *units, size_t count);

#endif
