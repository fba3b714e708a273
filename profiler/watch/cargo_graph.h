// Cargo's graph, which shows in what it runs: each rustc names the crates that it reads, and the
// folder that its package's build script wrote.
#ifndef PROFILER_WATCH_CARGO_GRAPH_H
#define PROFILER_WATCH_CARGO_GRAPH_H

#include "profiler/watch/tree.h"

// Call for every program that a process starts.
void cargo_note_program(Process *process, const char *const *environment, RunLog *log);

// A job has ended. If it is a build script's, this takes it, to record and free it once Cargo has
// saved what it printed. `top` is its top process, or NULL if that has gone.
bool cargo_take_job(const Process *top, WatchedJob *job);

// Call for every process that ends. If it was a Cargo, adds its graph to the log.
void cargo_note_end(Process *process, int64_t end_us, RunLog *log);

#endif
