// Watching the processes of a command: what starts, what it runs, and what it has used by its end.
//
// OsWatcher is what a source of such events calls. The source here is tracing, which only Linux
// has. A program that lists processes from time to time can make the same calls.
#ifndef PLATFORM_WATCH_H
#define PLATFORM_WATCH_H

#include "base/words.h"
#include "platform/run.h"

// Why a program would not work as usual while traced.
typedef enum {
    OS_HAZARD_NONE,
    // It traces, as debuggers and LeakSanitizer do; or it looks for a debugger, as doctest does.
    OS_HAZARD_NOTICES,
    OS_HAZARD_PRIVILEGED, // Set-user-ID, set-group-ID or file capabilities, which it will get.
    // This user may run it but not read it, so only its name is known, as `path` and as the one
    // argument. If it is privileged, it runs without its privileges: nothing can prevent that.
    OS_HAZARD_UNREADABLE,
} OsHazard;

// A program that a process has loaded and not yet begun. Valid during the call that receives it.
typedef struct {
    // As it was given to exec: links are not followed, and it may be relative to the process's
    // folder. It always holds a separator, unless the program is unreadable.
    const char *path;
    const char *file;   // That runs, with links followed: for a script, its interpreter. Or NULL.
    const char *folder; // Its current one. Tracing leaves this NULL, for os_trace_folder to tell.
    // For a script that was run by its #! line, `path` and the first argument are the script.
    Words arguments;
    const char *interpreter; // Of such a script; else NULL.
    Words environment;       // NAME=VALUE
    OsHazard hazard;
} OsProgram;

typedef enum {
    OS_ANSWER_FOLLOW, // Report what it does next. A program with a hazard is let go instead.
    OS_ANSWER_LET_GO, // Report only its end: none of its children, and no later program.
    // Execute `prefix` followed by the program's arguments (the first one too) in its place, with
    // the same environment, and let that go. The first word of `prefix` is the new program's path.
    OS_ANSWER_REPLACE,
} OsAction;

typedef struct {
    OsAction action;
    Words prefix; // Copied at once.
    bool hold;    // First keep the process stopped, until `may_start` agrees.
    // Its `peak_kib` may be its parent's size, if that is larger. This saves a sixth of its cost.
    bool may_inherit_peak;
} OsAnswer;

typedef struct {
    // If not, it was let go, and has no figures here. Its end is told at once where the system can
    // (Linux 5.3), and otherwise at the next tick, or just before its parent's.
    bool was_traced;
    bool ending_is_known; // For one that was let go, that needs Linux 6.15, or luck.
    OsExit ending;
    // Of this process alone, with all its threads and programs. So a sum over processes counts
    // nothing twice, orphans need no special care, and what was let go is in no other's figure.
    int64_t user_us;
    int64_t system_us;
    // Of the descendants that it waited for, traced or not: all their time, and their user time.
    int64_t children_us;
    int64_t children_user_us;
    int64_t peak_kib; // Of its last program: neither its parent's size nor a child's.
} OsProcessEnd;

// Processes are known by their ids; threads are never reported. Each process gets `started`, then
// `executed` for each program, then `ended` unless it outlives the command. After that its id may
// be used again. A process may end before its children. The build waits while a call lasts.
typedef struct {
    void *context;
    // `parent` is the process that made it, or 0 for the command itself.
    void (*started)(void *context, uint64_t process, uint64_t parent);
    OsAnswer (*executed)(void *context, uint64_t process, const OsProgram *program);
    // The replacement could not be executed. The original program runs, as for OS_ANSWER_FOLLOW.
    void (*not_replaced)(void *context, uint64_t process, OsError error);
    // Asked for each held process, oldest first, after every tick and every end. If `forced`, a
    // signal such as Ctrl-C's awaits the process, and it starts whatever the answer.
    bool (*may_start)(void *context, uint64_t process, bool forced);
    void (*ended)(void *context, uint64_t process, const OsProcessEnd *end);
    void (*tick)(void *context);
    int64_t tick_us;
    // The last call, with what os_trace_finish was given. Both are NULL if its caller has died.
    void (*finished)(void *context, const OsExit *ending, const OsUsage *usage);
} OsWatcher;

typedef struct {
    uint64_t process; // The tracer: a child of the caller that is no part of the command.
    OsFile channel;
} OsTracer;

// Traces the next child that this process starts, as with os_run, and all its descendants.
//
// The watcher is called in the tracer, a copy of this process made now, so what it changes in
// memory is not seen here. The tracer has its own session, which keeps Ctrl-C and Ctrl-Z from it.
// If it dies, the command goes on untraced, held processes too. It keeps nothing about a process
// that has ended.
//
// Returns NULL, or why there can be no tracing, as one line with no full stop. Then the watcher has
// not been called, nothing has changed, and at most a second has passed.
const char *os_trace_start(const OsWatcher *watcher, OsTracer *trace);

// Call when the command has ended, or has failed to start. Returns once the watcher's `finished`
// has, or false if the tracer died before that. Processes that remain go on untraced.
bool os_trace_finish(OsTracer *trace, OsExit ending, const OsUsage *usage);

// Whether this system and architecture have tracing at all. It may still be refused.
bool os_trace_exists(void);

// The current folder of a traced process, or NULL. It costs a system call, and matters for few
// programs.
const char *os_trace_folder(Arena *arena, uint64_t process);

// One of a traced process's standard streams. All is zero if it is closed or cannot be seen.
OsFileInfo os_trace_stream(uint64_t process, OsStream stream);

// Whether a traced process may be unable to write a file that we can: it runs as another user, or a
// sandbox hides the file or makes it read-only. `path` is absolute.
bool os_trace_is_shut_out(Arena *arena, uint64_t process, const char *path);

// The path of the file that a process's stream is open on. NULL for a pipe, and where the system
// cannot trace.
const char *os_trace_stream_path(Arena *arena, uint64_t process, OsStream stream);

#endif
