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
    for (size_t i = tracer->count; i-- > 0;) {
        if (tracer->tracees[i]->pid == pid) {
            return tracer->tracees[i];
        }
    }
    return NULL;
}

Tracee *processes_find(const Tracer *tracer, pid_t pid)
{
    Tracee *tracee = find_any(tracer, pid);
    return tracee && tracee->state != TRACEE_LET_GO ? tracee : NULL;
}

static void report_end(Tracer *tracer, Tracee *tracee)
{
    size_t index = 0;
    while (tracer->tracees[index] != tracee) {
        index++;
    }
    tracer->count--;
    memmove(tracer->tracees + index, tracer->tracees + index + 1,
            (tracer->count - index) * sizeof(Tracee *));
    tracer->watcher->ended(tracer->watcher->context, (uint64_t)tracee->pid, &tracee->figures);
    replacement_free(tracee->replacement);
    free(tracee);
}

static bool is_traced(pid_t task)
{
    siginfo_t event;
    return waitid(P_PID, (id_t)task, &event, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

static Tracee *append(Tracer *tracer, pid_t pid, pid_t parent)
{
    Tracee *earlier = find_any(tracer, pid); // One that was let go, and has ended unnoticed.
    if (earlier) {
        report_end(tracer, earlier);
    }
    if (tracer->count == tracer->capacity) {
        tracer->capacity = 2 * tracer->capacity + 16;
        Tracee **larger = realloc(tracer->tracees, tracer->capacity * sizeof(Tracee *));
        if (!larger) {
            tracer_give_up();
        }
        tracer->tracees = larger;
    }
    Tracee *tracee = malloc(sizeof *tracee);
    if (!tracee) {
        tracer_give_up();
    }
    *tracee = (Tracee){.pid = pid, .parent = parent};
    tracee->figures = (OsProcessEnd){.user_us = OS_UNKNOWN,
                                     .system_us = OS_UNKNOWN,
                                     .children_us = OS_UNKNOWN,
                                     .peak_kib = OS_UNKNOWN};
    tracer->tracees[tracer->count++] = tracee;
    tracer->command = tracer->command ? tracer->command : pid;
    tracer->watcher->started(tracer->watcher->context, (uint64_t)pid, (uint64_t)parent);
    return tracee;
}

// The task may have come and gone already.
void processes_add(Tracer *tracer, pid_t task, pid_t parent)
{
    if (!processes_find(tracer, task) && is_traced(task) && !tracee_is_thread(task)) {
        append(tracer, task, parent);
    }
}

Tracee *processes_owner(Tracer *tracer, pid_t task)
{
    Tracee *known = processes_find(tracer, task);
    if (known || task == tracer->caller || task <= 0 || !is_traced(task)) {
        return known;
    }
    if (tracee_is_thread(task)) {
        return processes_owner(tracer, (pid_t)tracee_status_number(task, "\nTgid:"));
    }
    // A process whose parent was killed before telling of it is counted as the command's child.
    const Tracee *parent = processes_owner(tracer, (pid_t)tracee_status_number(task, "\nPPid:"));
    return append(tracer, task, parent ? parent->pid : tracer->command);
}

// Those of `parent`, or all if that is 0.
static void sample_let_go(Tracer *tracer, pid_t parent)
{
    for (size_t i = tracer->count; i-- > 0;) {
        Tracee *tracee = tracer->tracees[i];
        if (tracee->state == TRACEE_LET_GO && (!parent || tracee->parent == parent) &&
            !tracee_sample(tracee->pid, &tracee->figures)) {
            report_end(tracer, tracee);
        }
    }
}

void processes_sample(Tracer *tracer)
{
    sample_let_go(tracer, 0);
}

void processes_collect(Tracer *tracer, pid_t task)
{
    Tracee *tracee = processes_find(tracer, task);
    if (!tracee && !tracee_is_thread(task)) {
        tracee = processes_owner(tracer, task);
    }
    if (!tracee) {
        waitpid(task, NULL, __WALL);
        return;
    }
    int64_t peak_at_exit_kib = tracee->figures.peak_kib;
    tracee->figures = tracee_collect(task);
    if (tracee->stops_at_exit) {
        tracee->figures.peak_kib = peak_at_exit_kib;
    }
    sample_let_go(tracer, task);
    report_end(tracer, tracee); // NOLINT(clang-analyzer-unix.Malloc): it was not let go.
}
