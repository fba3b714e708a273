// Starting a program, as a child or in our place.
#include "platform/posix/system.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

// execvp searches nothing when the path has a slash, but runs a script that has no #! line as the
// shell would.
OsError os_exec(const OsCommand *command)
{
    execvp(command->program ? command->program : command->arguments[0],
           (char *const *)command->arguments);
    return errno;
}

typedef struct {
    const OsCommand *command;
    int output;
    int errors;
    const sigset_t *inherited;
    pid_t parent;
    int failures; // A pipe that receives errno if the program cannot start.
} Launch;

// After vfork this shares the parent's memory, so it only makes system calls.
static _Noreturn void become_program(const Launch *launch)
{
    system_die_with_parent();
    if (getppid() != launch->parent) {
        _exit(127);
    }
    if (launch->output >= 0) {
        dup2(launch->output, STDOUT_FILENO);
    }
    if (launch->errors >= 0) {
        dup2(launch->errors, STDERR_FILENO);
    }
    signals_restore_in_child(launch->inherited);
    OsError error = os_exec(launch->command);
    _exit(write(launch->failures, &error, sizeof error) < 0 ? 126 : 127);
}

// posix_spawn can neither ask to die with the parent nor hand on an ignored SIGCHLD, and fork
// copies page tables that exec throws away.
static pid_t start(const Launch *launch)
{
    pid_t child;
    if (launch->command->runs_long) {
        child = group_probe_fork();
    } else {
        child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    }
    if (child == 0) {
        become_program(launch); // NOLINT(clang-analyzer-unix.Vfork)
    }
    return child;
}

OsError spawn_child(const OsCommand *command, int output, int errors, sigset_t *inherited,
                    pid_t *child)
{
    int failures[2];
    if (!descriptor_pipe(failures)) {
        return errno;
    }
    *inherited = signals_block_all();
    signals_prepare();
    *child = start(&(Launch){command, output, errors, inherited, getpid(), failures[1]});
    OsError error = *child < 0 ? errno : 0;
    close(failures[1]);
    if (!error && read(failures[0], &error, sizeof error) > 0) {
        waitpid(*child, NULL, 0);
    }
    close(failures[0]);

    sigset_t mask = *inherited;
    if (!error) {
        signals_forward_to(*child);
        sigaddset(&mask, SIGCHLD);
    }
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return error;
}
