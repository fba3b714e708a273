// The tracer's list of living processes, and telling the watcher of each one's start and end.
#include "platform/posix/system/linux/trace/trace.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

void tracer_give_up(void)
{
    _exit(1);
}

// From the newest, which is the likeliest. The kernel's own wait walks such a list too.
static Tracee *find_any(const Tracer *tracer, pid_t pid)
{
    for (size_t i = tracer->tracees.count; i-- > 0;) {
        if (tracer->tracees.items[i]->pid == pid) {
            return tracer->tracees.items[i];
        }
    }
    return NULL;
}

Tracee *tracees_find(const Tracer *tracer, pid_t pid)
{
    Tracee *tracee = find_any(tracer, pid);
    return tracee && tracee->state != TRACEE_LET_GO ? tracee : NULL;
}

static void report_end(Tracer *tracer, Tracee *tracee, OsProcessEnd end)
{
    Tracee **place = tracer->tracees.items;
    while (*place != tracee) {
        place++;
    }
    size_t later = --tracer->tracees.count - (size_t)(place - tracer->tracees.items);
    memmove(place, place + 1, later * sizeof(Tracee *));
    if (tracee->pidfd >= 0) {
        waiting_remove(tracee->pidfd);
    }
    tracer->watcher->ended(tracer->watcher->context, (uint64_t)tracee->pid, &end);
    free(tracee->replacement);
    free(tracee);
}

void tracees_end_untraced(Tracer *tracer, pid_t pid)
{
    Tracee *tracee = find_any(tracer, pid);
    if (tracee) {
        report_end(tracer, tracee, untraced_end(pid, tracee->pidfd));
    }
}

static bool is_traced(pid_t task)
{
    siginfo_t event;
    return waitid(P_PID, (id_t)task, &event, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

static Tracee *append(Tracer *tracer, pid_t pid, pid_t parent)
{
    tracees_end_untraced(tracer, pid); // One that was let go may have ended unnoticed.
    Tracee *tracee = malloc(sizeof *tracee);
    if (!tracee || !ARRAY_TRY_PUSH(&tracer->tracees, tracee)) {
        tracer_give_up();
    }
    *tracee = (Tracee){.pid = pid, .parent = parent, .pidfd = -1, .peak_kib = OS_UNKNOWN};
    tracer->command = tracer->command ? tracer->command : pid;
    tracer->watcher->started(tracer->watcher->context, (uint64_t)pid, (uint64_t)parent);
    return tracee;
}

// The task may have come and gone already.
void tracees_add(Tracer *tracer, pid_t task, pid_t parent)
{
    if (!tracees_find(tracer, task) && is_traced(task) && !tracee_is_thread(task)) {
        append(tracer, task, parent);
    }
}

Tracee *tracees_owner(Tracer *tracer, pid_t task)
{
    Tracee *known = tracees_find(tracer, task);
    if (known || task == tracer->caller || task <= 0 || !is_traced(task)) {
        return known;
    }
    if (tracee_is_thread(task)) {
        return tracees_owner(tracer, (pid_t)linux_process_number(task, "status", "\nTgid:"));
    }
    // A process whose parent was killed before telling of it is counted as the command's child.
    const Tracee *parent =
        tracees_owner(tracer, (pid_t)linux_process_number(task, "status", "\nPPid:"));
    return append(tracer, task, parent ? parent->pid : tracer->command);
}

void tracees_poll_untraced(Tracer *tracer, pid_t parent, bool all)
{
    for (size_t i = tracer->tracees.count; i-- > 0;) {
        const Tracee *tracee = tracer->tracees.items[i];
        if (tracee->state == TRACEE_LET_GO && (all || tracee->pidfd < 0) &&
            (!parent || tracee->parent == parent) && untraced_has_ended(tracee->pid)) {
            tracees_end_untraced(tracer, tracee->pid);
        }
    }
}

void tracees_collect(Tracer *tracer, pid_t task)
{
    Tracee *tracee = tracees_find(tracer, task);
    if (!tracee && !tracee_is_thread(task)) {
        tracee = tracees_owner(tracer, task);
    }
    if (!tracee) {
        waitpid(task, NULL, __WALL);
        return;
    }
    OsProcessEnd end = tracee_collect(task);
    end.peak_kib = tracee->stops_at_exit ? tracee->peak_kib : end.peak_kib;
    tracees_poll_untraced(tracer, task, false);
    report_end(tracer, tracee, end); // NOLINT(clang-analyzer-unix.Malloc): it was not let go.
}
