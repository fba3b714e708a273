// A signal reaches the build or the compiler once, whether it was sent to us or to our whole group.
#include "tests/linux/tracing.h"

#include <inttypes.h>
#include <signal.h>

#define RUN(t, how) ARGS(test_program(t, "procstat-build"), "run", "--watch", how, "--")
#define WRAPPER(t) ARGS(test_program(t, "procstat-cc"))

typedef struct {
    Test *t;
    uint64_t parent;
    uint64_t except;
    uint64_t found;
} ProbeSearch;

static void consider_process(void *context, const char *name, bool is_folder)
{
    ProbeSearch *search = context;
    int64_t id;
    if (!is_folder || !slice_to_integer(slice_of(name), &id) || (uint64_t)id == search->except) {
        return;
    }
    char text[128] = "";
    size_t size;
    OsFile file;
    if (!os_open(test_format(search->t, "/proc/%s/stat", name), OS_OPEN_READ, &file)) {
        os_read(file, text, sizeof text - 1, &size);
        os_close(file);
    }
    if (strstr(text, test_format(search->t, "(sh) S %" PRIu64 " ", search->parent))) {
        search->found = (uint64_t)id;
    }
}

// The idle shell that platform/posix/group_probe.c describes, other than `except`.
static uint64_t await_probe(Test *t, Running running, uint64_t except)
{
    ProbeSearch search = {t, running.process.id, except, 0};
    for (int i = 0; i < POLL_LIMIT / 10 && !search.found; i++) {
        os_sleep_us(10 * (int64_t)POLL_US);
        os_list_folder("/proc", consider_process, &search);
    }
    CHECK(t, search.found != 0);
    return search.found;
}

// In a group of its own, with a child that counts SIGTERMs after its `first_step`.
static Running start_counting(Test *t, const char *const *ours, const char *first_step)
{
    copy_subject(t, SUBJECT);
    test_setenv(t, "PROCSTAT_LOG", "log.csv");
    Words command = {0};
    words_append_all(test_arena(t), &command, ARGS(SUBJECT, "session", "exec"));
    words_append_all(test_arena(t), &command, ours);
    words_append_all(test_arena(t), &command,
                     ARGS(SUBJECT, first_step, "count=15", "touch=ready", "await=never"));
    Running running = start(t, command.items);
    test_await_file(t, "ready");
    return running;
}

// SIGUSR1 is passed on after every SIGTERM before it, and ends the child.
static void check_count(Test *t, Running running, int count)
{
    os_test_signal(running.process.id, "SIGUSR1");
    CHECK_TEXT(t, test_finish(t, running).signal, "SIGUSR1");
    CHECK(t, test_exists(test_format(t, "signal-%d", count)));
    CHECK(t, !test_exists(test_format(t, "signal-%d", count + 1)));
}

static void signal_group(Test *t, Running running)
{
    CHECK_INT(t, kill(-(pid_t)running.process.id, SIGTERM), 0);
}

static void check_each_signal_arrives_once(Test *t, const char *const *ours)
{
    Running running = start_counting(t, ours, "say=");
    uint64_t probe = await_probe(t, running, 0);
    for (int count = 1; count <= 2; count++) {
        signal_group(t, running);
        test_await_file(t, test_format(t, "signal-%d", count));
        probe = await_probe(t, running, probe);
    }
    os_test_signal(running.process.id, "SIGTERM");
    test_await_file(t, "signal-3");
    check_count(t, running, 3);
}

static void a_traced_build_gets_each_signal_once(Test *t)
{
    check_each_signal_arrives_once(t, RUN(t, "trace"));
}

static void a_sampled_build_gets_each_signal_once(Test *t)
{
    check_each_signal_arrives_once(t, RUN(t, "sample"));
}

static void a_compiler_gets_each_signal_once(Test *t)
{
    check_each_signal_arrives_once(t, WRAPPER(t));
}

static void a_build_that_has_left_the_group_still_gets_its_signal(Test *t)
{
    Running running = start_counting(t, RUN(t, "sample"), "session");
    await_probe(t, running, 0);
    signal_group(t, running);
    test_await_file(t, "signal-1");
    check_count(t, running, 1);
}

static void a_probe_that_was_killed_loses_no_signal(Test *t)
{
    Running running = start_counting(t, RUN(t, "sample"), "say=");
    uint64_t probe = await_probe(t, running, 0);
    if (probe) {
        os_test_signal(probe, "SIGKILL");
    }
    os_test_signal(running.process.id, "SIGTERM");
    test_await_file(t, "signal-1");
    check_count(t, running, 1);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_traced_build_gets_each_signal_once),
        TEST_CASE(a_sampled_build_gets_each_signal_once),
        TEST_CASE(a_compiler_gets_each_signal_once),
        TEST_CASE(a_build_that_has_left_the_group_still_gets_its_signal),
        TEST_CASE(a_probe_that_was_killed_loses_no_signal),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
