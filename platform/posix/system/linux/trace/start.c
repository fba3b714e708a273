// Starting the tracer as a process of its own, and waiting for it to finish.
//
// The tracer attaches to its caller, and so is attached to the command from that one's first
// instruction. It lets the caller go as soon as the command has been started.
#include "platform/posix/system/linux/trace/trace.h"

#include <errno.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    OsExit ending;
    OsUsage usage;
} Outcome;

static bool send_message(int channel, const void *message, size_t size)
{
    return send(channel, message, size, MSG_NOSIGNAL) == (ssize_t)size;
}

// False if the other side has ended.
static bool receive_message(int channel, void *message, size_t size)
{
    ssize_t count;
    do {
        count = recv(channel, message, size, MSG_WAITALL);
    } while (count < 0 && errno == EINTR);
    return count == (ssize_t)size;
}

// A sandbox may allow ptrace and yet refuse the calls that read and write a process's memory.
static OsError attach(pid_t caller)
{
    static char unused;
    uint64_t address = (uintptr_t)&unused; // The caller has it in the same place.
    bool allowed =
        tracee_read(caller, address, &unused, 1) && tracee_write(caller, address, SLICE("x"));
    return allowed ? events_subscribe(caller) : errno;
}

static _Noreturn void be_tracer(const OsWatcher *watcher, pid_t caller, int channel)
{
    setsid();
    // A sandbox may kill us for calling ptrace, which must not leave a file in the build's folder.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    char ready;
    OsError error = receive_message(channel, &ready, 1) ? attach(caller) : ESRCH;
    if (!send_message(channel, &error, sizeof error) || error) {
        _exit(0);
    }
    events_handle(watcher, caller, channel);
    Outcome outcome;
    bool told = receive_message(channel, &outcome, sizeof outcome);
    watcher->finished(watcher->context, told ? &outcome.ending : NULL,
                      told ? &outcome.usage : NULL);
    send_message(channel, "", 1);
    _exit(0);
}

// In a new PID namespace, /proc may still be that of the old one.
static bool proc_shows_our_processes(void)
{
    char space[32];
    Slice line = linux_read("/proc/self/stat", space, sizeof space);
    return linux_number_at(line, 0) == getpid();
}

// The tracer blocks every signal but its own alarms: it ends when its caller does.
static OsError fork_tracer(const OsWatcher *watcher, OsTrace *trace)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    int ours = descriptor_above_standard(ends[0]);
    int theirs = descriptor_above_standard(ends[1]);
    sigset_t all;
    sigset_t inherited;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &inherited);
    pid_t caller = getpid();
    pid_t tracer = ours < 0 || theirs < 0 ? -1 : fork();
    if (tracer == 0) {
        close(ours);
        be_tracer(watcher, caller, theirs);
    }
    OsError error = tracer < 0 ? errno : 0;
    sigprocmask(SIG_SETMASK, &inherited, NULL);
    close(theirs);
    if (error) {
        close(ours);
        return error;
    }
    *trace = (OsTrace){(uint64_t)tracer, ours};
    return 0;
}

static void collect_tracer(OsTrace *trace)
{
    close((int)trace->channel);
    while (waitpid((pid_t)trace->process, NULL, 0) < 0 && errno == EINTR) {
    }
    *trace = (OsTrace){.channel = OS_NO_FILE};
}

static const char *with_cause(const char *what, OsError error)
{
    static char text[160];
    snprintf(text, sizeof text, "%s (%s)", what, os_error_text(error));
    return text;
}

const char *os_trace_start(const OsWatcher *watcher, OsTrace *trace)
{
    *trace = (OsTrace){.channel = OS_NO_FILE};
    if (!os_trace_exists()) {
        return "this architecture has no tracing";
    }
    if (!proc_shows_our_processes()) {
        return "/proc does not show this process";
    }
    OsError error = fork_tracer(watcher, trace);
    if (error) {
        return with_cause("the tracer cannot be started", error);
    }
    // Yama lets a process trace only its descendants, unless it is invited.
    prctl(PR_SET_PTRACER, (unsigned long)trace->process);
    bool answered = send_message((int)trace->channel, "", 1) &&
                    receive_message((int)trace->channel, &error, sizeof error);
    prctl(PR_SET_PTRACER, 0UL);
    if (answered && !error) {
        return NULL;
    }
    collect_tracer(trace);
    if (!answered) {
        return "the system kills a process that calls ptrace";
    }
    return tracee_status_number(getpid(), "\nTracerPid:") > 0
               ? "another program is tracing this one"
               : with_cause("the system refuses ptrace", error);
}

bool os_trace_finish(OsTrace *trace, OsExit ending, const OsUsage *usage)
{
    Outcome outcome = {ending, *usage};
    char done;
    bool finished = send_message((int)trace->channel, &outcome, sizeof outcome) &&
                    receive_message((int)trace->channel, &done, 1);
    collect_tracer(trace);
    return finished;
}
