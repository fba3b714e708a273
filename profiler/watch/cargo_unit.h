// One of the programs that Cargo runs for a package: what it needs, and what it makes.
#ifndef PROFILER_WATCH_CARGO_UNIT_H
#define PROFILER_WATCH_CARGO_UNIT_H

#include "profiler/watch/cargo_graph.h"
#include "profiler/watch/cargo_script.h"

typedef enum {
    UNIT_CRATE,  // rustc, which may be compiling a build script.
    UNIT_SCRIPT, // A build script's run.
    UNIT_LATER,  // A test, or the program of `cargo run`: it follows all that came before.
} CargoUnitKind;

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
CargoUnit cargo_unit_read(Arena *arena, CargoProcess child, const char *const *environment);

void cargo_unit_end(CargoUnit *unit, int64_t end_us);

#endif
