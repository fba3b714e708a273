// Whether what a process prints goes where `run` itself prints, or into one of the build's files.
#ifndef PROFILER_WATCH_STREAMS_H
#define PROFILER_WATCH_STREAMS_H

#include "platform/os.h"
#include "profiler/watch/command.h"

// What holds for one program, and is handed on to those that it starts.
typedef struct {
    // The streams that lead to `run`'s: its own, or a driver's pipes, which the driver prints.
    OsIdentity shown[2];
    OsIdentity own[2];       // Of a driver: its output and errors.
    bool is_in_substitution; // make runs it for its output, in $(shell ...), and ignores a failure.
} Streams;

// For the command itself.
Streams streams_of_command(uint64_t process);

// For the first program of a child of `driver`, which has `inherited`.
Streams streams_below_driver(uint64_t process, const Command *driver, Streams inherited);

void streams_note_driver(uint64_t process, Streams *streams);

bool streams_show_errors(uint64_t process, const Streams *streams);

#endif
