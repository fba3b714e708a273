// Running other programs, and measuring them.
#ifndef PLATFORM_RUN_H
#define PLATFORM_RUN_H

#include "platform/os.h"

enum {
    OS_CAPTURE_OUTPUT = 1 << 0,
    OS_CAPTURE_ERRORS = 1 << 1,
    OS_CAPTURE_MERGED = 1 << 2, // Both through one channel, which is delivered as OS_STDERR.
};

// Receives a captured stream as it arrives, and then one empty slice at its end. Returning false
// closes the stream, as if the child's own reader had gone.
typedef bool (*OsReceiver)(void *context, OsStream stream, Slice bytes);

// A program that os_run has started, with its descendants.
typedef struct OsChild OsChild;

// Called straight after the start, and then while the program runs. Returns the microseconds until
// the next call.
typedef int64_t (*OsTicker)(void *context, OsChild *child);

typedef struct {
    // Ends with NULL. On Windows, an entry that is one of the pointers from os_start is passed on
    // exactly as it was spelled.
    const char *const *arguments;
    // The path of the program, or NULL if the first argument is that. Nothing is searched.
    const char *program;
    // A stream that cannot be captured ends at once for the receiver, and goes straight to ours.
    // One that stands in for a terminal is a terminal, if OS_TRAITS.pseudo_terminals.
    unsigned capture;
    OsReceiver receive;
    void *context;
    OsTicker tick; // May be NULL.
    void *tick_context;
    // Samples tree_peak_kib, if the program runs long enough for that to cost next to nothing.
    bool watch_tree;
    // Waits briefly for descendants that outlive the program, so that their figures count.
    bool await_orphans;
    // It is a whole build, so nothing is put off to save a millisecond.
    bool runs_long;
    // The ticker will call os_child_sample or os_child_stop.
    bool supervised;
} OsCommand;

// Runs a program with our streams, environment and signal settings, and returns when it has ended.
// Meanwhile a request to stop us goes to it instead; a later one waits for os_exit_as. What
// outlives it is neither killed nor waited for. An error means that it never started.
OsError os_run(const OsCommand *command, OsExit *ending, OsUsage *usage);

// Whether this process has been asked to stop, as by Ctrl-C, since it first ran a program.
bool os_stop_was_requested(void);

uint64_t os_child_id(const OsChild *child);

typedef struct {
    int64_t memory_kib; // Now.
    int64_t cpu_us;     // So far. Good for seeing that it changes.
} OsTreeUse;

// Of the program and its descendants, but for daemons. What cannot be seen counts as 0. Finding
// new descendants can be costly, so unless `thorough` it is put off while the known ones are busy.
OsTreeUse os_child_sample(OsChild *child, bool thorough);

// Whether the last sample found that none of them had run since the one before. Only Linux tells.
bool os_child_is_idle(const OsChild *child);

// Ends those same processes, and returns when they have gone. Where there are signals they first
// get a moment to clean up. Then os_run returns.
void os_child_stop(OsChild *child);

// Becomes the program, or on Windows seems to. Captures and watches nothing. Returns only if it
// cannot be started.
OsError os_exec(const OsCommand *command);

#endif
