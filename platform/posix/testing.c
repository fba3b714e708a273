// Test children, and the awkward conditions that tests put them in.
#include "platform/testing.h"

#include "platform/posix/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

OsError os_test_start(const char *const *arguments, const OsFile streams[3], OsProcess *process)
{
    pid_t child = fork();
    if (child == 0) {
        for (int i = 0; i < 3; i++) {
            if (streams[i] == OS_NO_FILE) {
                close(i);
            } else {
                dup2((int)streams[i], i);
            }
        }
        // A shell starts background jobs with these ignored, and the tests may be one.
        signal(SIGINT, SIG_DFL);
        signal(SIGQUIT, SIG_DFL);
        signal(SIGHUP, SIG_DFL);
        signal(SIGPIPE, SIG_DFL);
        os_exec(&(OsCommand){.arguments = arguments});
        _exit(127);
    }
    *process = (OsProcess){.id = (uint64_t)child};
    return child < 0 ? errno : 0;
}

OsExit os_test_wait(OsProcess process, OsUsage *usage)
{
    int status = 0;
    struct rusage used = {0};
    while (wait4((pid_t)process.id, &status, 0, &used) < 0 && errno == EINTR) {
    }
    if (usage) {
        *usage = (OsUsage){0};
        process_add_usage(usage, &used);
    }
    return process_ending(status);
}

void os_test_kill(OsProcess process)
{
    kill((pid_t)process.id, SIGKILL);
}

OsError os_test_pipe(OsFile *reader, OsFile *writer)
{
    int ends[2];
    if (!descriptor_pipe(ends)) {
        return errno;
    }
    *reader = ends[0];
    *writer = ends[1];
    return 0;
}

int64_t os_test_cpu_us(void)
{
    return clock_read_us(CLOCK_PROCESS_CPUTIME_ID);
}

bool os_test_has_signals(void)
{
    return true;
}

bool os_test_signal(uint64_t process_id, const char *name)
{
    return kill((pid_t)process_id, signals_number(name)) == 0;
}

bool os_test_ignore_signal(const char *name)
{
    return signal(signals_number(name), SIG_IGN) != SIG_ERR;
}

bool os_test_block_signal(const char *name)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signals_number(name));
    return sigprocmask(SIG_BLOCK, &only, NULL) == 0;
}

const char *os_test_signal_state(const char *name)
{
    struct sigaction action = {0};
    sigset_t mask;
    sigaction(signals_number(name), NULL, &action);
    sigprocmask(SIG_BLOCK, NULL, &mask);
    return action.sa_handler == SIG_IGN                    ? "ignored"
           : sigismember(&mask, signals_number(name)) == 1 ? "blocked"
                                                           : "default";
}

bool os_test_new_session(void)
{
    return setsid() >= 0;
}

bool os_test_kill_group(OsProcess process)
{
    return kill(-(pid_t)process.id, SIGKILL) == 0;
}

bool os_test_terminal(int columns, OsFile *screen, OsFile *device)
{
    int ends[2];
    if (!terminal_open_like(-1, ends)) {
        return false;
    }
    struct winsize size = {.ws_row = 24, .ws_col = (unsigned short)columns};
    *screen = ends[0];
    *device = ends[1];
    return ioctl(ends[1], TIOCSWINSZ, &size) == 0;
}

bool os_test_make_nonblocking(OsFile file)
{
    return fcntl((int)file, F_SETFL, O_NONBLOCK) == 0;
}

bool os_test_make_fifo(const char *path)
{
    return mkfifo(path, 0600) == 0;
}

bool os_test_limit_file_size(int64_t size)
{
    struct rlimit limit = {(rlim_t)size, (rlim_t)size};
    return setrlimit(RLIMIT_FSIZE, &limit) == 0;
}

bool os_test_share_as(OsFile file, int number)
{
    return dup2((int)file, number) == number;
}

bool os_test_adopts_orphans(void)
{
#ifdef __APPLE__
    return false;
#else
    return true;
#endif
}
