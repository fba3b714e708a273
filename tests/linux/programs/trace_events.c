// Runs a command under the tracer, and writes each event as a line of the file `events`. Processes
// are numbered in the order of their start.
//
// usage: trace-events PATH [ARGUMENT...]
//
// Each of these variables holds the file name of a program:
//   TRACE_REPLACE  is replaced by `$TRACE_WITH show PATH ARGUMENT...`
//   TRACE_LET_GO   is let go
//   TRACE_INHERIT  may inherit its peak
//   TRACE_HOLD     is held until there is a file named `release`
//
// TRACE_SANDBOX makes waitid behave as in a sandbox: `partial` as gVisor's, `silent` never
// returning.
#include "platform/run.h"
#include "platform/watch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_US = 10000,
    PROCESS_LIMIT = 4096,
};

typedef struct {
    Arena arena;
    FILE *events;
    uint64_t processes[PROCESS_LIMIT]; // From 1; 0 once it has ended.
    size_t count;
} Recorder;

// In place of the C library's.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int waitid(idtype_t kind, id_t id, siginfo_t *change, int options)
{
    Slice sandbox = slice_of(getenv("TRACE_SANDBOX"));
    while (slice_is(sandbox, "silent")) {
        pause();
    }
    long result = syscall(SYS_waitid, (long)kind, (long)id, change, (long)options, NULL);
    if (result == 0 && slice_is(sandbox, "partial") && change->si_code == CLD_TRAPPED) {
        change->si_status >>= 8;
    }
    return (int)result;
}

static size_t number_of(const Recorder *recorder, uint64_t process)
{
    size_t number = process ? recorder->count : 0;
    while (number && recorder->processes[number] != process) {
        number--;
    }
    return number;
}

static void on_started(void *context, uint64_t process, uint64_t parent)
{
    Recorder *recorder = context;
    if (recorder->count + 1 < PROCESS_LIMIT) {
        recorder->processes[++recorder->count] = process;
    }
    fprintf(recorder->events, "started %zu by %zu\n", number_of(recorder, process),
            number_of(recorder, parent));
}

static bool is_named_by(const OsProgram *program, const char *variable)
{
    return slice_is(os_path_name(slice_of(program->path)), getenv(variable));
}

static OsAnswer on_executed(void *context, uint64_t process, const OsProgram *program)
{
    static const char *const HAZARDS[] = {"", " notices", " privileged", " unreadable"};
    Recorder *recorder = context;
    Arena *arena = &recorder->arena;
    arena_reset(arena);
    const char *folder = os_trace_folder(arena, process);
    fprintf(recorder->events, "executed %zu %s%s [%.200s] in %s by %s, %zu variables\n",
            number_of(recorder, process), program->path, HAZARDS[program->hazard],
            words_join(arena, program->arguments, ' '),
            folder ? os_path_name(slice_of(folder)).data : "?",
            program->interpreter ? program->interpreter : "itself", program->environment.count);

    OsAnswer answer = {.hold = is_named_by(program, "TRACE_HOLD"),
                       .may_inherit_peak = is_named_by(program, "TRACE_INHERIT")};
    if (is_named_by(program, "TRACE_REPLACE")) {
        answer.action = OS_ANSWER_REPLACE;
        const char *prefix[] = {getenv("TRACE_WITH"), "show", program->path, NULL};
        words_append_all(arena, &answer.prefix, prefix);
    } else if (is_named_by(program, "TRACE_LET_GO")) {
        answer.action = OS_ANSWER_LET_GO;
    }
    return answer;
}

static void on_not_replaced(void *context, uint64_t process, OsError error)
{
    Recorder *recorder = context;
    fprintf(recorder->events, "not replaced %zu: %s\n", number_of(recorder, process),
            os_error_text(error));
}

static bool on_may_start(void *context, uint64_t process, bool forced)
{
    Recorder *recorder = context;
    OsFileInfo info;
    bool agreed = !os_path_info("release", &info);
    fprintf(recorder->events, "%s %zu\n", forced ? "forced" : (agreed ? "released" : "held"),
            number_of(recorder, process));
    return agreed;
}

static void on_ended(void *context, uint64_t process, const OsProcessEnd *end)
{
    Recorder *recorder = context;
    size_t number = number_of(recorder, process);
    recorder->processes[number] = 0;
    fprintf(recorder->events,
            "ended %zu %s code=%" PRIu32 " signal=%d cpu=%" PRId64 " children=%" PRId64
            " peak=%" PRId64 "\n",
            number, end->was_traced ? "exact" : "untraced", end->ending.code, end->ending.signal,
            end->user_us + end->system_us, end->children_us, end->peak_kib);
}

static void on_tick(void *context)
{
    fputs("tick\n", ((Recorder *)context)->events);
}

static void on_finished(void *context, const OsExit *ending, const OsUsage *usage)
{
    Recorder *recorder = context;
    if (ending) {
        fprintf(recorder->events, "finished cpu=%" PRId64 "\n", usage->user_us + usage->system_us);
    } else {
        fputs("abandoned\n", recorder->events);
    }
}

int main(int argc, char **argv)
{
    static Recorder recorder = {.arena.exhausted = abort};
    recorder.events = fopen("events", "ae");
    if (argc < 2 || !recorder.events) {
        return EXIT_FAILURE;
    }
    setvbuf(recorder.events, NULL, _IOLBF, 0);
    OsWatcher watcher = {&recorder, on_started, on_executed, on_not_replaced, on_may_start,
                         on_ended,  on_tick,    TICK_US,     on_finished};
    OsTracer trace;
    const char *refusal = os_trace_start(&watcher, &trace);
    if (refusal) {
        fprintf(recorder.events, "refused: %s\n", refusal);
    } else {
        fprintf(recorder.events, "tracer=%" PRIu64 "\n", trace.process);
    }
    OsExit ending = {.code = 127};
    OsUsage usage = {0};
    os_run(&(OsCommand){.arguments = (const char *const *)argv + 1}, &ending, &usage);
    if (!refusal && !os_trace_finish(&trace, ending, &usage)) {
        fputs("the tracer died\n", recorder.events);
    }
    os_exit_as(ending);
}
