// Signals: passing them to a child, keeping our settings from it, and dying as it died.
#include "platform/posix/system.h"

#include "base/array.h"

#include <errno.h>
#include <unistd.h>

static const struct {
    int number;
    char name[12];
} NAMES[] = {
    {SIGABRT, "SIGABRT"}, {SIGALRM, "SIGALRM"}, {SIGBUS, "SIGBUS"},       {SIGCHLD, "SIGCHLD"},
    {SIGFPE, "SIGFPE"},   {SIGHUP, "SIGHUP"},   {SIGILL, "SIGILL"},       {SIGINT, "SIGINT"},
    {SIGKILL, "SIGKILL"}, {SIGPIPE, "SIGPIPE"}, {SIGPROF, "SIGPROF"},     {SIGQUIT, "SIGQUIT"},
    {SIGSEGV, "SIGSEGV"}, {SIGSYS, "SIGSYS"},   {SIGTERM, "SIGTERM"},     {SIGTRAP, "SIGTRAP"},
    {SIGUSR1, "SIGUSR1"}, {SIGUSR2, "SIGUSR2"}, {SIGVTALRM, "SIGVTALRM"}, {SIGXCPU, "SIGXCPU"},
    {SIGXFSZ, "SIGXFSZ"},
};

static const int FORWARDED[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2};

static volatile sig_atomic_t forwarding_to;
static volatile sig_atomic_t stop_requested;
// One that came when there was no child to take it. It waits until the row has been written.
static volatile sig_atomic_t postponed;

// What we inherited, for the child: bit N is set if we catch signal N, which was at its default.
static uint64_t caught;
static bool child_signal_was_ignored;

const char *os_signal_name(int signal)
{
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (NAMES[i].number == signal) {
            return NAMES[i].name;
        }
    }
    return NULL;
}

int signals_number(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcmp(NAMES[i].name, name) == 0) {
            return NAMES[i].number;
        }
    }
    return 0;
}

static void set_disposition(int number, void (*disposition)(int))
{
    struct sigaction action = {.sa_handler = disposition};
    sigaction(number, &action, NULL);
}

// A signal for our whole group has reached the child too, and a second would cut its cleanup short.
static bool child_has_signal(int number, const siginfo_t *signal)
{
    bool sent_to_group = group_probe_received(number);
#ifdef SI_KERNEL
    // Linux and FreeBSD mark what the keyboard sends, so that is known before there is a probe.
    sent_to_group |= (number == SIGINT || number == SIGQUIT) && signal->si_code == SI_KERNEL;
#else
    (void)signal;
#endif
    return sent_to_group && getpgid((pid_t)forwarding_to) == getpgrp();
}

static void on_stop_request(int number, siginfo_t *signal, void *context)
{
    (void)context;
    int saved_errno = errno;
    stop_requested = 1;
    if (!forwarding_to) {
        postponed = number;
    } else if (!child_has_signal(number, signal)) {
        kill((pid_t)forwarding_to, number);
    }
    errno = saved_errno;
}

static void do_nothing(int number, siginfo_t *signal, void *context)
{
    (void)number;
    (void)signal;
    (void)context;
}

// Returns whether the signal was ignored until now.
static bool catch_signal(int number, void (*handler)(int, siginfo_t *, void *))
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_NOCLDSTOP};
    sigfillset(&action.sa_mask);
    struct sigaction before;
    return sigaction(number, &action, &before) == 0 && before.sa_handler == SIG_IGN;
}

static void catch_unless_ignored(int number, void (*handler)(int, siginfo_t *, void *))
{
    if (catch_signal(number, handler)) {
        set_disposition(number, SIG_IGN);
    }
}

// Caught rather than ignored, because exec resets a caught signal and keeps an ignored one.
void os_survive_failed_writes(void)
{
    catch_unless_ignored(SIGPIPE, do_nothing);
    catch_unless_ignored(SIGXFSZ, do_nothing);
}

sigset_t signals_block_all(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    return before;
}

void signals_prepare(void)
{
    if (postponed) {
        os_exit_as((OsExit){.signal = (int)postponed});
    }
    for (size_t i = 0; i < COUNT_OF(FORWARDED); i++) {
        if (catch_signal(FORWARDED[i], on_stop_request)) {
            set_disposition(FORWARDED[i], SIG_IGN);
        } else {
            caught |= UINT64_C(1) << FORWARDED[i];
        }
    }
    // If it stayed ignored, the kernel would discard the child's status.
    child_signal_was_ignored |= catch_signal(SIGCHLD, do_nothing);
}

void signals_restore_in_child(const sigset_t *inherited)
{
    // Now rather than by exec: until then, a handler would run in memory shared with the parent.
    for (size_t i = 0; i < COUNT_OF(FORWARDED); i++) {
        if (caught >> FORWARDED[i] & 1) {
            set_disposition(FORWARDED[i], SIG_DFL);
        }
    }
    if (child_signal_was_ignored) {
        set_disposition(SIGCHLD, SIG_IGN);
    }
    sigprocmask(SIG_SETMASK, inherited, NULL);
}

void signals_forward_to(pid_t child)
{
    forwarding_to = child;
    if (!child) {
        group_probe_stop();
    }
}

bool os_stop_was_requested(void)
{
    return stop_requested;
}

void os_exit_as(OsExit ending)
{
    ending.signal = ending.signal ? ending.signal : (int)postponed;
    if (!ending.signal) {
        _exit((int)ending.code);
    }
    // A core of ours would replace the child's.
    struct rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    set_disposition(ending.signal, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, ending.signal);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(ending.signal);
    _exit(128 + ending.signal); // Process 1 of a container is immune to its own signals.
}
