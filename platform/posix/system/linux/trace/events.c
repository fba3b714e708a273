// The tracer's loop: what to do each time that a traced task stops or ends.
#include "platform/posix/system/linux/trace/trace.h"

#include "platform/processes.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

// Threads are traced, or their children would be missed. Without PTRACE_O_EXITKILL, the build
// outlives the tracer.
enum {
    OPTIONS = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC |
              PTRACE_O_TRACESYSGOOD,
    SYSTEM_CALL_STOP = SIGTRAP | 0x80,
};

// gVisor attaches, but its waitid does not say why a task has stopped. So one stop is tried first.
OsError events_subscribe(pid_t caller)
{
    siginfo_t stop = {0};
    if (!tracee_request(PTRACE_SEIZE, caller, OPTIONS) ||
        !tracee_request(PTRACE_INTERRUPT, caller, 0) ||
        waitid(P_PID, (id_t)caller, &stop, WSTOPPED | WNOWAIT | __WALL) != 0) {
        return errno;
    }
    // A signal for the caller may have come first. Either stop is left for events_handle.
    return stop.si_code == CLD_TRAPPED && (stop.si_status & 0x7f) ? 0 : ENOTSUP;
}

static void set_options(pid_t task, bool stops_at_exit)
{
    tracee_request(PTRACE_SETOPTIONS, task, OPTIONS | (stops_at_exit ? PTRACE_O_TRACEEXIT : 0));
}

// The peak that wait4 gives is a process's own only until it executes a program, when the copy of
// its parent counts too, or has a child. From then on the peak is read as it exits.
static void read_peak_at_exit(Tracee *tracee, pid_t stopped_task)
{
    if (!tracee->stops_at_exit) {
        tracee->stops_at_exit = true;
        set_options(stopped_task, true);
    }
}

// A request fails only if the task has been killed, and then its end is the next event.
static void resume(const Tracer *tracer, pid_t task, int signal)
{
    const Tracee *tracee = tracees_find(tracer, task);
    tracee_request(tracee && tracee->replacement ? PTRACE_SYSCALL : PTRACE_CONT, task, signal);
}

// Lets a process run the program that it has now.
static void run_program(Tracee *tracee)
{
    free(tracee->replacement);
    tracee->replacement = NULL;
    // Opened first, because a short program may be gone before we run again.
    int pidfd = tracee->must_go ? untraced_watch(tracee->pid) : -1;
    bool done = tracee_request(tracee->must_go ? PTRACE_DETACH : PTRACE_CONT, tracee->pid, 0);
    tracee->state = tracee->must_go && done ? TRACEE_LET_GO : TRACEE_FOLLOWED;
    if (done) {
        tracee->pidfd = pidfd;
    } else if (pidfd >= 0) {
        waiting_remove(pidfd);
    }
}

// For a process that is stopped after exec.
static void release(Tracee *tracee)
{
    tracee->held = false;
    if (tracee->replacement) {
        tracee->state = TRACEE_LEAVING_EXEC;
        tracee_request(PTRACE_SYSCALL, tracee->pid, 0);
    } else {
        run_program(tracee);
    }
}

// A held process receives no signal but SIGKILL, so Ctrl-C would hang the build if we did not look.
static void offer_release(const Tracer *tracer, bool look_for_signals)
{
    const OsWatcher *watcher = tracer->watcher;
    for (size_t i = 0; i < tracer->tracees.count; i++) {
        Tracee *tracee = tracer->tracees.items[i];
        if (!tracee->held) {
            continue;
        }
        bool forced = look_for_signals && tracee_has_fatal_signal(tracee->pid);
        if (watcher->may_start(watcher->context, (uint64_t)tracee->pid, forced) || forced) {
            release(tracee);
        }
    }
}

static void obey(Tracee *tracee, OsAnswer answer, const OsProgram *program, ProgramLists lists)
{
    tracee->must_go = program->hazard || answer.action == OS_ANSWER_LET_GO;
    tracee->privileged = false;
    if (answer.action == OS_ANSWER_REPLACE && program->hazard != OS_HAZARD_UNREADABLE) {
        tracee->replacement = replacement_new(lists, answer.prefix.items[0], answer.prefix);
    } else if (program->hazard == OS_HAZARD_PRIVILEGED) {
        // The kernel has withheld its privileges, because it was traced. It starts over, untraced.
        tracee->replacement = replacement_new(lists, program->path, (Words){0});
        tracee->privileged = true;
    }
    if (!answer.may_inherit_peak) {
        read_peak_at_exit(tracee, tracee->pid);
    }
    tracee->held = answer.hold;
    if (!answer.hold) {
        release(tracee);
    }
}

static void on_exec(Tracer *tracer, pid_t pid)
{
    // The kernel obeys no request after this event until it has been taken off the queue.
    siginfo_t event;
    waitid(P_PID, (id_t)pid, &event, WSTOPPED | WNOHANG | __WALL);
    Tracee *tracee = tracees_owner(tracer, pid);
    if (tracee && tracee->state == TRACEE_REPLACING) {
        tracee->must_go = true;
        run_program(tracee);
        return;
    }
    OsProgram program;
    ProgramLists lists;
    arena_reset(&tracer->scratch);
    if (!tracee || !program_read(&tracer->scratch, &tracer->hazards, pid, &program, &lists)) {
        resume(tracer, pid, 0);
        return;
    }
    tracee->peak_kib = OS_UNKNOWN;
    const OsWatcher *watcher = tracer->watcher;
    obey(tracee, watcher->executed(watcher->context, (uint64_t)pid, &program), &program, lists);
}

// Only a process that is being replaced stops at system calls.
static void on_system_call(const Tracer *tracer, Tracee *tracee)
{
    OsError error = 0;
    if (tracee->state == TRACEE_LEAVING_EXEC) {
        tracee->state = TRACEE_AWAITING_CALL;
    } else if (tracee->state == TRACEE_AWAITING_CALL) {
        tracee->state = TRACEE_REPLACING;
        error = replacement_begin(tracee->replacement, tracee->pid);
    } else {
        error = replacement_undo(tracee->replacement, tracee->pid);
    }
    if (error && error != ESRCH && !tracee->privileged) {
        tracer->watcher->not_replaced(tracer->watcher->context, (uint64_t)tracee->pid, error);
    }
    if (error || (tracee->privileged && tracee->state == TRACEE_REPLACING)) {
        run_program(tracee);
    } else {
        resume(tracer, tracee->pid, 0);
    }
}

static void on_new_task(Tracer *tracer, pid_t maker)
{
    unsigned long task = 0;
    bool told = ptrace(PTRACE_GETEVENTMSG, maker, NULL, &task) == 0;
    Tracee *parent = tracees_owner(tracer, maker);
    if (parent) {
        read_peak_at_exit(parent, maker);
    }
    tracee_request(maker == tracer->caller ? PTRACE_DETACH : PTRACE_CONT, maker, 0);
    if (told) {
        tracees_add(tracer, (pid_t)task, parent ? parent->pid : 0);
    }
}

// For a task that is new, and has its maker's options, or that has been continued.
static void on_running(const Tracer *tracer, pid_t task)
{
    const Tracee *tracee = tracees_find(tracer, task);
    set_options(task, tracee ? tracee->stops_at_exit : tracee_is_thread(task));
    resume(tracer, task, 0);
}

// The last moment at which the process has its memory.
static void on_exiting(Tracer *tracer, pid_t task)
{
    Tracee *tracee = tracees_owner(tracer, task);
    if (tracee) {
        tracee->held = false;
        tracee->peak_kib = figure_max(tracee->peak_kib, os_process_peak_kib((uint64_t)task));
    }
    tracee_request(PTRACE_CONT, task, 0);
}

static void on_stop(Tracer *tracer, pid_t task, int status)
{
    int signal = status & 0xff;
    switch (status >> 8) {
    case PTRACE_EVENT_FORK:
    case PTRACE_EVENT_VFORK:
    case PTRACE_EVENT_CLONE:
        on_new_task(tracer, task);
        break;
    case PTRACE_EVENT_EXEC:
        on_exec(tracer, task);
        break;
    case PTRACE_EVENT_EXIT:
        on_exiting(tracer, task);
        break;
    case PTRACE_EVENT_STOP:
        // SIGTRAP marks a new task or one that has been continued. Any other signal has stopped the
        // job, as Ctrl-Z does, and it must stay stopped.
        if (signal == SIGTRAP) {
            on_running(tracer, task);
        } else {
            tracee_request(PTRACE_LISTEN, task, 0);
        }
        break;
    default:
        if (signal == SYSTEM_CALL_STOP) {
            on_system_call(tracer, tracees_find(tracer, task));
        } else {
            resume(tracer, task, signal);
        }
    }
}

static void handle_event(Tracer *tracer, TraceEvent event)
{
    if (event.kind == EVENT_STOP) {
        on_stop(tracer, event.task, event.status);
        return;
    }
    if (event.kind == EVENT_END) {
        tracees_collect(tracer, event.task);
    } else {
        tracees_end_untraced(tracer, event.task);
    }
    offer_release(tracer, false);
}

static bool has_input(int channel)
{
    return poll(&(struct pollfd){channel, POLLIN, 0}, 1, 0) > 0;
}

void events_handle(const OsWatcher *watcher, pid_t caller, int channel)
{
    Tracer tracer = {.watcher = watcher, .caller = caller, .scratch.exhausted = tracer_give_up};
    waiting_begin(channel);
    while (!has_input(channel)) {
        waiting_set_alarm(watcher->tick_us);
        for (TraceEvent event; (event = waiting_next_event()).kind != EVENT_ALARM;) {
            handle_event(&tracer, event);
        }
        tracees_poll_untraced(&tracer, 0, false);
        watcher->tick(watcher->context);
        offer_release(&tracer, true);
    }
    tracees_poll_untraced(&tracer, 0, true);
}
