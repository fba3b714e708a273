// Cargo's graph, which shows in what it runs: each rustc names the crates that it reads, and the
// folder that its package's build script wrote.
#ifndef PROFILER_WATCH_CARGO_GRAPH_H
#define PROFILER_WATCH_CARGO_GRAPH_H

#include "base/array.h"
#include "profiler/watch/watched_job.h"

typedef struct CargoBuild CargoBuild;

// One for each Cargo that is running. A zeroed one is ready.
typedef ARRAY(CargoBuild *) CargoBuilds;

typedef struct {
    uint64_t process;
    int64_t start_us;
    const Command *command;
    int64_t slots; // Of Cargo itself: its -j, if that is positive.
} CargoProcess;

// A child of Cargo's has started a program.
void cargo_note_program(CargoBuilds *builds, CargoProcess cargo, CargoProcess child,
                        const char *const *environment, const JobSetting *setting);

// A job has ended. If it is a build script's, this takes it, to record and free it once Cargo has
// saved what it printed.
bool cargo_take_job(CargoBuilds *builds, WatchedJob *job);

// Any process has ended. If it was a Cargo, adds its graph to the log.
void cargo_note_end(CargoBuilds *builds, uint64_t process, int64_t end_us,
                    const JobSetting *setting);

#endif
