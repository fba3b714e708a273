// Whether what a process prints goes where `run` itself prints, or into one of the build's files.
#ifndef PROFILER_WATCH_STREAMS_H
#define PROFILER_WATCH_STREAMS_H

#include "platform/os.h"
#include "profiler/watch/command.h"

typedef struct {
    OsIdentity output;
    OsIdentity errors;
} StreamPair;

// What holds for one program, and is handed on to those that it starts.
typedef struct {
    // The streams that lead to `run`'s: its own, or a driver's pipes, which the driver prints.
    StreamPair shown;
    StreamPair own;          // Of a driver.
    bool is_in_substitution; // make runs it for its output, in $(shell ...), and ignores a failure.
} Streams;

StreamPair streams_of(uint64_t process);

// For the first program of a child of `driver`, which has `inherited`.
Streams streams_below_driver(uint64_t process, const Command *driver, Streams inherited);

bool streams_show_errors(uint64_t process, const Streams *streams);

#endif
