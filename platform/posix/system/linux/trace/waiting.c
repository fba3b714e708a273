// Waiting for the next event of any traced task, or for an alarm, with one system call.
//
// waitid has no timeout, and waiting for SIGCHLD instead takes three calls for each event. So the
// alarm's handler jumps out of the wait, which loses nothing, since the wait takes nothing.
#include "platform/posix/system/linux/trace/trace.h"

#include "base/array.h"

#include <fcntl.h>
#include <setjmp.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t has_rung;
static volatile sig_atomic_t is_waiting;
static sigjmp_buf interrupted;

static void on_alarm(int signal)
{
    (void)signal;
    has_rung = 1;
    if (is_waiting) {
        is_waiting = 0;
        siglongjmp(interrupted, 1);
    }
}

void waiting_begin(int channel)
{
    static const int ALARMS[] = {SIGALRM, SIGIO};
    // Nothing is blocked in the handler, so the jump has no mask to put back.
    struct sigaction action = {.sa_handler = on_alarm, .sa_flags = SA_RESTART | SA_NODEFER};
    sigset_t allowed;
    sigemptyset(&allowed);
    for (size_t i = 0; i < COUNT_OF(ALARMS); i++) {
        sigaction(ALARMS[i], &action, NULL);
        sigaddset(&allowed, ALARMS[i]);
    }
    // At its default and not blocked, it is discarded at no cost.
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&allowed, SIGCHLD);
    sigprocmask(SIG_UNBLOCK, &allowed, NULL);
    fcntl(channel, F_SETOWN, getpid());
    fcntl(channel, F_SETFL, O_ASYNC);
}

void waiting_set_alarm(int64_t delay_us)
{
    struct timespec delay = clock_timespec(delay_us);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {delay.tv_sec, delay.tv_nsec / 1000}},
              NULL);
}

bool waiting_next_event(siginfo_t *event)
{
    if (sigsetjmp(interrupted, 0) == 0) {
        is_waiting = 1;
        while (!has_rung) {
            if (waitid(P_ALL, 0, event, WEXITED | WSTOPPED | WNOWAIT | __WALL) == 0) {
                is_waiting = 0;
                return true;
            }
            pause(); // Nothing is traced now.
        }
        is_waiting = 0;
    }
    has_rung = 0;
    return false;
}
