// What the files of Linux's tracer share. docs/tracing.md explains the whole.
#ifndef PLATFORM_POSIX_SYSTEM_LINUX_TRACE_TRACE_H
#define PLATFORM_POSIX_SYSTEM_LINUX_TRACE_TRACE_H

#include "base/array.h"
#include "platform/posix/system/linux/linux.h"
#include "platform/watch.h"

// ---- registers.c: all that depends on the processor ----

typedef struct {
    uint64_t storage[34]; // As the kernel lays them out.
    size_t word_size;     // Of the traced program: 4 or 8.
    uint64_t stack;
} Registers;

bool registers_read(pid_t pid, Registers *registers);

// For a process that is stopped on entering a system call: makes that call an execve.
bool registers_call_execve(pid_t pid, Registers entering, const uint64_t arguments[3]);

// For a process that is stopped on leaving that execve: has it make its own call after all. Returns
// why the execve failed.
OsError registers_undo_execve(pid_t pid, Registers entering);

// ---- access.c: looking into a traced process ----

// ptrace, for the requests whose data is a number.
bool tracee_request(int request, pid_t pid, long data);

// False for the first thread of a process.
bool tracee_is_thread(pid_t task);

// Returns how many bytes there were before the end of the mapping.
size_t tracee_read(pid_t pid, uint64_t address, void *bytes, size_t size);
bool tracee_write(pid_t pid, uint64_t address, Slice bytes);

// Whether a signal is pending that will end a program that has no handlers.
bool tracee_has_fatal_signal(pid_t pid);

// Collects a process that has ended, which lets its parent do the same. The peak is that of wait4.
OsProcessEnd tracee_collect(pid_t pid);

// ---- untraced.c: processes that have been let go ----

// Has the end of the process reported by waiting_next_event. Returns a pidfd, or -1 if that cannot
// be done: then only untraced_has_ended tells.
int untraced_watch(pid_t pid);
bool untraced_has_ended(pid_t pid);
OsProcessEnd untraced_end(pid_t pid, int pidfd);

// ---- hazards.c ----

typedef struct {
    OsIdentity identity;
    struct timespec changed;
    OsHazard hazard;
    char *path; // With links followed, or NULL.
} KnownFile;

// So that a program's file is read once, not each time that it runs. Starts zeroed.
typedef struct {
    KnownFile files[251];
} HazardCache;

// Sets the `hazard` and the `file` of a program whose environment has been read. `link` is
// /proc/PID/exe, and `file` describes what it leads to.
void hazard_examine(HazardCache *cache, const char *link, const struct stat *file,
                    OsProgram *program);

// ---- program.c ----

// Where the kernel has put a new program's lists of pointers, in that program's memory.
typedef struct {
    size_t word_size;
    uint64_t arguments; // From the first one in OsProgram.
    uint64_t environment;
} ProgramLists;

// For a process that is stopped after exec. False if it has been killed since.
bool program_read(Arena *arena, HazardCache *cache, pid_t pid, OsProgram *program,
                  ProgramLists *lists);

// ---- replace.c ----

typedef struct Replacement Replacement;

// To execute `path` with `prefix` before the program's arguments. For `free`; NULL if memory has
// run out.
Replacement *replacement_new(ProgramLists lists, const char *path, Words prefix);

// For a process that is stopped on entering its first system call. After an error it is unchanged.
OsError replacement_begin(Replacement *replacement, pid_t pid);

// For one that is stopped on leaving that call. Returns why the replacement failed.
OsError replacement_undo(const Replacement *replacement, pid_t pid);

// ---- tracees.c: the processes that have not ended ----

typedef enum {
    TRACEE_FOLLOWED,
    TRACEE_LEAVING_EXEC,  // These three are the steps of a replacement.
    TRACEE_AWAITING_CALL, // Its first system call.
    TRACEE_REPLACING,
    TRACEE_LET_GO,
} TraceeState;

typedef struct {
    pid_t pid;
    pid_t parent;
    TraceeState state;
    bool held;
    bool stops_at_exit;       // To have its peak read. If not, wait4 gives that.
    bool must_go;             // It is let go even if it is not replaced.
    bool privileged;          // It is let go before its replacement, not after.
    Replacement *replacement; // Or NULL.
    int pidfd;                // Once it has been let go; or -1.
    int64_t peak_kib;         // As read when its threads exited.
} Tracee;

typedef struct {
    const OsWatcher *watcher;
    pid_t caller; // Traced only until it has started the command.
    pid_t command;
    ARRAY(Tracee *) tracees; // Oldest first.
    Arena scratch;
    HazardCache hazards;
} Tracer;

// The tracer cannot go on without memory. It ends, and the build goes on.
_Noreturn void tracer_give_up(void);

// NULL if the process is unknown or has been let go.
Tracee *tracees_find(const Tracer *tracer, pid_t pid);

// Reports that `task` has been started, unless it is a thread or has been reported.
void tracees_add(Tracer *tracer, pid_t task, pid_t parent);

// The process that a traced task belongs to. It is added if need be, since a child's events may
// come before its parent tells of it. NULL for the caller.
Tracee *tracees_owner(Tracer *tracer, pid_t task);

// Collects a task that has ended, and reports it if it is a process.
void tracees_collect(Tracer *tracer, pid_t task);

// Reports the end of a process that was let go.
void tracees_end_untraced(Tracer *tracer, pid_t pid);

// The same for the children of `parent` that have ended, or for anyone's if that is 0. Unless
// `all`, only for those with no pidfd to tell of it.
void tracees_poll_untraced(Tracer *tracer, pid_t parent, bool all);

// ---- waiting.c ----

// From now on, input on `channel` or its end rings the alarm.
void waiting_begin(int channel);
void waiting_set_alarm(int64_t delay_us);

// Has the end of `pid` reported, until waiting_remove closes its pidfd.
bool waiting_add(int pidfd, pid_t pid);
void waiting_remove(int pidfd);

typedef struct {
    enum {
        EVENT_ALARM,
        EVENT_STOP,
        EVENT_END,
        EVENT_UNTRACED_END,
    } kind;
    pid_t task;
    int status; // Of a stop: its signal, and above that its PTRACE_EVENT.
} TraceEvent;

// The event is left on the queue, so that a process that has ended can still be looked at. Resuming
// a task takes its stop off.
TraceEvent waiting_next_event(void);

// ---- events.c ----

// Attaches to the caller. ENOTSUP means that the system's ptrace is not quite Linux's.
OsError events_subscribe(pid_t caller);

// Handles events until there is something to read from `channel`, or it is closed.
void events_handle(const OsWatcher *watcher, pid_t caller, int channel);

#endif
