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

enum {
    // Attaching takes a fraction of a millisecond, unless a sandbox never answers.
    ATTACH_PATIENCE_US = 900000,
};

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

// Until the alarm is set anew, it ends this process, and that releases the caller.
static void die_unless_attached_soon(void)
{
    signal(SIGALRM, SIG_DFL);
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &alarm, NULL);
    waiting_set_alarm(ATTACH_PATIENCE_US);
}

// Each process that is let go takes a descriptor. The build's own limit stays as it was.
static void allow_many_descriptors(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    }
}

static _Noreturn void be_tracer(const OsWatcher *watcher, pid_t caller, int channel)
{
    setsid();
    // A sandbox may kill us for calling ptrace, which must not leave a file in the build's folder.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    allow_many_descriptors();

    char ready;
    if (!receive_message(channel, &ready, 1)) {
        _exit(0);
    }
    die_unless_attached_soon();
    OsError error = attach(caller);
    waiting_set_alarm(0);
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
static OsError fork_tracer(const OsWatcher *watcher, OsTracer *trace)
{
    int ends[2];
    if (!descriptor_socket_pair(ends)) {
        return errno;
    }
    int ours = ends[0];
    int theirs = ends[1];
    sigset_t inherited = signals_block_all();
    pid_t caller = getpid();
    pid_t tracer = fork();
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
    *trace = (OsTracer){(uint64_t)tracer, ours};
    return 0;
}

// Returns how it ended.
static OsExit collect_tracer(OsTracer *trace)
{
    close((int)trace->channel);
    int status = 0;
    while (waitpid((pid_t)trace->process, &status, 0) < 0 && errno == EINTR) {
    }
    *trace = (OsTracer){.channel = OS_NO_FILE};
    return process_ending(status);
}

static const char *with_cause(const char *what, OsError error)
{
    static char text[160];
    snprintf(text, sizeof text, "%s (%s)", what, os_error_text(error));
    return text;
}

const char *os_trace_start(const OsWatcher *watcher, OsTracer *trace)
{
    *trace = (OsTracer){.channel = OS_NO_FILE};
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
    OsExit ending = collect_tracer(trace);
    if (!answered) {
        return ending.signal == SIGALRM ? "the system does not answer ptrace"
                                        : "the system kills a process that calls ptrace";
    }
    if (error == ENOTSUP) {
        return "the system has only a part of ptrace, as gVisor has";
    }
    return linux_process_number(getpid(), "status", "\nTracerPid:") > 0
               ? "another program is tracing this one"
               : with_cause("the system refuses ptrace", error);
}

bool os_trace_finish(OsTracer *trace, OsExit ending, const OsUsage *usage)
{
    Outcome outcome = {ending, *usage};
    char done;
    bool finished = send_message((int)trace->channel, &outcome, sizeof outcome) &&
                    receive_message((int)trace->channel, &done, 1);
    collect_tracer(trace);
    return finished;
}
