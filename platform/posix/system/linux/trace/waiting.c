// Waiting for the next event of any traced task, for the end of an untraced one, or for an alarm.
//
// waitid has no timeout, and waiting for SIGCHLD instead takes three more calls for each event. So
// that is done only while there are pidfds to wait for too, and the alarm's handler jumps out of
// either wait. That loses nothing, since neither takes its event off the queue.
#include "platform/posix/system/linux/trace/trace.h"

#include "base/array.h"

#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <sys/epoll.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t has_rung;
static volatile sig_atomic_t is_waiting;
static sigjmp_buf interrupted;

// An epoll set of the pidfds, each with its process's id, and of a signalfd for SIGCHLD, with 0.
static int descriptors = -1;
static int child_signals = -1;
static size_t pidfd_count;

static void on_alarm(int signal)
{
    (void)signal;
    has_rung = 1;
    if (is_waiting) {
        is_waiting = 0;
        siglongjmp(interrupted, 1);
    }
}

static bool add_descriptor(int descriptor, pid_t pid)
{
    struct epoll_event wanted = {.events = EPOLLIN, .data.u32 = (uint32_t)pid};
    return epoll_ctl(descriptors, EPOLL_CTL_ADD, descriptor, &wanted) == 0;
}

bool waiting_add(int pidfd, pid_t pid)
{
    bool added = child_signals >= 0 && add_descriptor(pidfd, pid);
    pidfd_count += added;
    return added;
}

void waiting_remove(int pidfd)
{
    close(pidfd);
    pidfd_count--;
}

// The signal is blocked. While one is pending and unread, the next ones cost nothing.
static void open_child_signals(void)
{
    signal(SIGCHLD, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, SIGCHLD);
    descriptors = epoll_create1(EPOLL_CLOEXEC);
    int opened = signalfd(-1, &only, SFD_CLOEXEC | SFD_NONBLOCK);
    child_signals = add_descriptor(opened, 0) ? opened : -1;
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
    open_child_signals();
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

// Returns the id of an untraced process that has ended, or 0.
static pid_t await_descriptors(bool may_sleep)
{
    struct epoll_event ready[2];
    int count = epoll_wait(descriptors, ready, (int)COUNT_OF(ready), may_sleep ? -1 : 0);
    for (int i = 0; i < count; i++) {
        if (ready[i].data.u32) {
            return (pid_t)ready[i].data.u32;
        }
    }
    struct signalfd_siginfo unused;
    while (may_sleep && read(child_signals, &unused, sizeof unused) < 0 && errno == EINTR) {
    }
    return 0;
}

// An untraced end comes first, since what its parent does next may already be waiting.
static TraceEvent await_event(void)
{
    while (!has_rung) {
        siginfo_t change = {0};
        int options = WEXITED | WSTOPPED | WNOWAIT | __WALL | (pidfd_count ? WNOHANG : 0);
        waitid(P_ALL, 0, &change, options);
        pid_t ended = pidfd_count ? await_descriptors(!change.si_pid) : 0;
        if (ended) {
            return (TraceEvent){EVENT_UNTRACED_END, ended, 0};
        }
        if (change.si_pid) {
            return (TraceEvent){change.si_code == CLD_TRAPPED ? EVENT_STOP : EVENT_END,
                                change.si_pid, change.si_status};
        }
        if (!pidfd_count) {
            pause(); // Nothing is traced now.
        }
    }
    return (TraceEvent){.kind = EVENT_ALARM};
}

TraceEvent waiting_next_event(void)
{
    if (sigsetjmp(interrupted, 0) == 0) {
        is_waiting = 1;
        TraceEvent event = await_event();
        is_waiting = 0;
        if (event.kind != EVENT_ALARM) {
            return event;
        }
    }
    has_rung = 0;
    return (TraceEvent){.kind = EVENT_ALARM};
}
