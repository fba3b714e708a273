// A program to be traced. Each argument is a step from STEPS, perhaps with `=value`. A step that
// starts a process or a thread gives it all the arguments that follow.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    // No step waits for ever, so a failed test leaves no process behind.
    PATIENCE_MS = 60000,
    STATUS_BAD_STEP = 99,
};

static char **all_arguments;
static volatile sig_atomic_t signals_counted;

static _Noreturn void run_steps(char **steps);

static void require(bool holds, const char *what)
{
    if (!holds) {
        perror(what);
        _exit(STATUS_BAD_STEP);
    }
}

static int number(const char *value)
{
    return (int)strtol(value, NULL, 10);
}

static int status_of(pid_t child)
{
    int status = 0;
    require(waitpid(child, &status, 0) == child, "waitpid");
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

// ---- Steps that show something ----

static void step_say(const char *text)
{
    puts(text);
}

// A line of /proc/self/status.
static void step_status(const char *label)
{
    FILE *status = fopen("/proc/self/status", "re");
    require(status, "status");
    for (char line[4096]; fgets(line, sizeof line, status);) {
        if (strncmp(line, label, strlen(label)) == 0) {
            fputs(line, stdout);
        }
    }
    fclose(status);
}

static void step_touch(const char *path)
{
    close(creat(path, 0644));
}

// The file appears whole.
static void step_pid(const char *path)
{
    FILE *file = fopen("pid.new", "we");
    require(file, path);
    fprintf(file, "%ld", (long)getpid());
    require(fclose(file) == 0 && rename("pid.new", path) == 0, path);
}

static void step_exit(const char *status)
{
    _exit(number(status));
}

// ---- Steps that take time or memory ----

static void step_await(const char *path)
{
    for (int waited_ms = 0; access(path, F_OK) != 0; waited_ms += waited_ms < 100 ? 1 : 10) {
        require(waited_ms < PATIENCE_MS, path);
        usleep(waited_ms < 100 ? 1000 : 10000);
    }
}

static void step_spin(const char *milliseconds)
{
    clock_t end = clock() + (clock_t)number(milliseconds) * (CLOCKS_PER_SEC / 1000);
    while (clock() < end) {
    }
}

static void step_grow(const char *mebibytes)
{
    static volatile char *kept;
    size_t size = (size_t)number(mebibytes) << 20;
    kept = malloc(size);
    require(kept, "malloc");
    for (size_t i = 0; i < size; i += 4096) {
        kept[i] = 1;
    }
}

// Starts and collects so many children, one at a time.
static void step_breed(const char *count)
{
    for (int i = number(count); i > 0; i--) {
        pid_t child = fork();
        if (child == 0) {
            _exit(0);
        }
        status_of(child);
    }
}

// Starts so many children, which each work a little and then wait for the file `go`; and
// collects them.
static void step_litter(const char *count)
{
    for (int i = number(count); i > 0; i--) {
        if (fork() == 0) {
            step_spin("30");
            step_await("go");
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
}

// Waits in epoll_wait while a child ends, whose signal it ignores.
static void step_epoll(const char *unused)
{
    (void)unused;
    if (fork() == 0) {
        usleep(20000);
        _exit(0);
    }
    struct epoll_event event;
    require(epoll_wait(epoll_create1(0), &event, 1, 200) == 0, "epoll_wait");
}

// ---- Steps that change this process ----

static void step_ignore(const char *signal_number)
{
    signal(number(signal_number), SIG_IGN);
}

// Makes the file `signal-N` for the Nth signal that is counted.
static void count_signal(int signal_number)
{
    (void)signal_number;
    char name[] = "signal-0";
    name[sizeof name - 2] = (char)('0' + ++signals_counted);
    close(creat(name, 0644));
}

static void step_count(const char *signal_number)
{
    struct sigaction action = {.sa_handler = count_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(number(signal_number), &action, NULL);
}

static void step_cd(const char *folder)
{
    require(chdir(folder) == 0, folder);
}

static void step_user(const char *id)
{
    require(setgid((gid_t)number(id)) == 0 && setuid((uid_t)number(id)) == 0, "user");
}

// RESOURCE:VALUE, with the resource as ulimit's letter.
static void step_limit(const char *setting)
{
    struct rlimit limit = {(rlim_t)number(setting + 2), (rlim_t)number(setting + 2)};
    require(setrlimit(setting[0] == 'n' ? RLIMIT_NOFILE : RLIMIT_NPROC, &limit) == 0, "limit");
}

// For an argument that is meant for the tracer's eyes, such as a goal of make's.
static void step_nothing(const char *unused)
{
    (void)unused;
}

// With a terminal, if one is named.
static void step_session(const char *terminal)
{
    require(setsid() > 0 && (!terminal[0] || open(terminal, O_RDWR) >= 0), "session");
}

// As a sandbox does: ptrace then fails, or if `how` is "kill" ends its caller. The numbers are
// those of linux/filter.h and linux/seccomp.h, which musl-gcc does not find.
static void step_forbid_ptrace(const char *how)
{
    enum {
        LOAD = 0x20,
        JUMP_IF_EQUAL = 0x15,
        RETURN = 0x06,
        KILL = 0,
        FAIL = 0x50000,
        ALLOW = 0x7fff0000,
        FILTER_MODE = 2,
    };
    struct {
        uint16_t operation;
        uint8_t skip_if_true;
        uint8_t skip_if_false;
        uint32_t operand;
    } rules[] = {
        {LOAD, 0, 0, 0}, // The call's number.
        {JUMP_IF_EQUAL, 0, 1, SYS_ptrace},
        {RETURN, 0, 0, strcmp(how, "kill") == 0 ? KILL : FAIL | EPERM},
        {RETURN, 0, 0, ALLOW},
    };
    struct {
        unsigned short count;
        void *rules;
    } filter = {sizeof rules / sizeof rules[0], rules};
    require(prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) == 0 &&
                prctl(PR_SET_SECCOMP, (unsigned long)FILTER_MODE, &filter) == 0,
            "seccomp");
}

// ---- Steps that take the rest of the arguments ----

// Prints every argument, from the first, and the environment.
static void rest_show(char **rest)
{
    (void)rest;
    for (char **word = all_arguments + 1; *word; word++) {
        printf("[%s]", *word);
    }
    putchar('\n');
    for (char **entry = environ; *entry; entry++) {
        puts(*entry);
    }
}

static void rest_exec(char **rest)
{
    execv(rest[0], rest);
    require(false, rest[0]);
}

// PATH ARGV0 ARGUMENT..., with A=1 as the whole environment.
static void rest_exec_as(char **rest)
{
    execve(rest[0], rest + 1, (char *[]){(char[]){"A=1"}, NULL});
    require(false, rest[0]);
}

static void rest_exec_by_descriptor(char **rest)
{
    fexecve(open(rest[0], O_RDONLY | O_CLOEXEC), rest, environ);
    require(false, rest[0]);
}

static pid_t start_child(char **steps)
{
    pid_t child = fork();
    if (child == 0) {
        run_steps(steps);
    }
    return child;
}

static void rest_fork(char **rest)
{
    _exit(status_of(start_child(rest)));
}

static void rest_orphan(char **rest)
{
    start_child(rest);
}

static void *run_thread(void *steps)
{
    run_steps(steps);
}

static void rest_thread(char **rest)
{
    pthread_t thread;
    require(pthread_create(&thread, NULL, run_thread, rest) == 0, "thread");
    pthread_join(thread, NULL);
}

// As an interactive shell does, with the terminal of `session`. If the job stops, makes the file
// `stopped`, and continues it once there is a file `fg`.
static void rest_job(char **rest)
{
    pid_t job = fork();
    if (job == 0) {
        signal(SIGTTOU, SIG_IGN);
        require(setpgid(0, 0) == 0 && tcsetpgrp(open("/dev/tty", O_RDWR), getpid()) == 0, "job");
        signal(SIGTTOU, SIG_DFL);
        signal(SIGINT, SIG_DFL);
        signal(SIGTSTP, SIG_DFL);
        run_steps(rest);
    }
    siginfo_t change = {0};
    waitid(P_PID, (id_t)job, &change, WEXITED | WSTOPPED | WNOWAIT);
    if (change.si_code == CLD_STOPPED) {
        step_touch("stopped");
        step_await("fg");
        kill(-job, SIGCONT);
    }
    _exit(status_of(job));
}

static const struct {
    const char *name;
    void (*with_value)(const char *value);
    void (*with_rest)(char **rest);
} STEPS[] = {
    {"await", step_await, NULL},     {"breed", step_breed, NULL},
    {"count", step_count, NULL},     {"exec", NULL, rest_exec},
    {"exec_as", NULL, rest_exec_as}, {"exec_by_descriptor", NULL, rest_exec_by_descriptor},
    {"exit", step_exit, NULL},       {"forbid_ptrace", step_forbid_ptrace, NULL},
    {"fork", NULL, rest_fork},       {"grow", step_grow, NULL},
    {"ignore", step_ignore, NULL},   {"job", NULL, rest_job},
    {"orphan", NULL, rest_orphan},   {"pid", step_pid, NULL},
    {"say", step_say, NULL},         {"session", step_session, NULL},
    {"show", NULL, rest_show},       {"spin", step_spin, NULL},
    {"status", step_status, NULL},   {"thread", NULL, rest_thread},
    {"check", step_nothing, NULL},   {"test", step_nothing, NULL},
    {"cd", step_cd, NULL},           {"epoll", step_epoll, NULL},
    {"limit", step_limit, NULL},     {"litter", step_litter, NULL},
    {"touch", step_touch, NULL},     {"user", step_user, NULL},
};

static size_t find_step(const char *word, size_t length)
{
    size_t i = 0;
    while (strlen(STEPS[i].name) != length || strncmp(STEPS[i].name, word, length) != 0) {
        require(++i < sizeof STEPS / sizeof STEPS[0], word);
    }
    return i;
}

static void run_steps(char **steps)
{
    for (; *steps; steps++) {
        size_t length = strcspn(*steps, "=");
        size_t i = find_step(*steps, length);
        if (STEPS[i].with_rest) {
            STEPS[i].with_rest(steps + 1);
            break;
        }
        STEPS[i].with_value(*steps + length + ((*steps)[length] == '='));
        fflush(stdout);
    }
    exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
    all_arguments = argv;
    run_steps(argv + (argc > 0));
}
