// Telling a signal that was sent to our whole process group from one that was sent to us alone.
//
// Nothing in the signal says which. So an idle process, the probe, stays in the group: if it dies
// of the same signal, the whole group had it.
//
// It is a shell rather than a copy of this program, or killall and pkill would signal it along with
// us, and the signal would be taken for the group's.
#include "platform/posix/system.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum {
    // A sender may reach us a moment before it reaches the rest of the group.
    SENDER_PATIENCE_MS = 10,
    // It takes this long to answer only if it has been stopped.
    ANSWER_PATIENCE_MS = 5000,
};

// It answers each line, and ends with its input. Some shells ignore SIGQUIT, which is signal 3.
static const char *const ARGUMENTS[] = {"sh", "-c",
                                        "trap 'exit 3' QUIT; while read -r _; do echo; done", NULL};

static volatile sig_atomic_t probe;
static volatile sig_atomic_t channel;

// After vfork this shares the parent's memory, so it only makes system calls.
static _Noreturn void become_probe(int its_end)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(its_end, stream);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigset_t none;
    sigemptyset(&none);
    signals_restore_in_child(&none);
    execve("/bin/sh", (char *const *)ARGUMENTS, (char *const[]){NULL});
    _exit(127);
}

static void start(void)
{
    int ends[2];
    if (probe || !descriptor_socket_pair(ends)) {
        return;
    }
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
        become_probe(ends[1]); // NOLINT(clang-analyzer-unix.Vfork)
    }
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
    } else {
        probe = child;
        channel = ends[0];
    }
}

// Returns how it ended, which is by SIGKILL if it was still alive.
static OsExit collect(void)
{
    int status = 0;
    kill((pid_t)probe, SIGKILL);
    while (waitpid((pid_t)probe, &status, 0) < 0 && errno == EINTR) {
    }
    close((int)channel);
    probe = 0;
    return process_ending(status);
}

void group_probe_start(void)
{
    sigset_t before = signals_block_all();
    start();
    sigprocmask(SIG_SETMASK, &before, NULL);
}

pid_t group_probe_fork(void)
{
    int gate[2];
    if (!descriptor_pipe(gate)) {
        return -1;
    }
    pid_t child = fork();
    int fork_errno = errno;
    if (child > 0) {
        start();
    }
    close(gate[1]);
    // The pipe ends when the parent has closed its end too.
    for (char byte; child == 0 && read(gate[0], &byte, 1) > 0;) {
    }
    close(gate[0]);
    errno = fork_errno;
    return child;
}

void group_probe_stop(void)
{
    if (probe) {
        collect();
    }
}

pid_t group_probe_process(void)
{
    return (pid_t)probe;
}

// A process with a deadly signal pending runs no more of its own code, so it cannot answer.
static bool answers(void)
{
    struct pollfd watched = {(int)channel, POLLIN, 0};
    char answer;
    poll(&watched, 1, SENDER_PATIENCE_MS);
    return send(watched.fd, "\n", 1, MSG_NOSIGNAL) == 1 &&
           poll(&watched, 1, ANSWER_PATIENCE_MS) > 0 && read(watched.fd, &answer, 1) == 1;
}

bool group_probe_received(int signal)
{
    if (!probe || answers()) {
        return false;
    }
    OsExit ending = collect();
    start();
    return ending.signal == signal || ending.code == (uint32_t)signal;
}
