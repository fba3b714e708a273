// `run` under tight limits, and the memory of forks.
#include "tests/e2e/run_support.h"
#include "tests/linux/tracing.h"

#include <sys/stat.h>

// Runs the build under each value of a limit, and then under `run` wherever it works bare.
static void sweep(Test *t, const char *user, char letter, int highest)
{
    CHECK_INT(t, os_copy_file(test_program(t, "procstat-build"), "procstat-build"), 0);
    CHECK_INT(t, os_copy_file(test_program(t, "procstat-cc"), "procstat-cc"), 0);
    copy_subject(t, "gcc");
    const char *const files[] = {".", "procstat-build", "procstat-cc", "gcc", SUBJECT};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        chmod(files[i], 0777);
    }
    if (test_run(t, ARGS(SUBJECT, user, "exec", SUBJECT)).status != 0) {
        test_skip(t, "only root can act as other users");
        return;
    }
    size_t builds = 0;
    for (int value = 1; value <= highest; value++) {
        const char *limit = test_format(t, "limit=%c:%d", letter, value);
        test_context(t, limit);
#define BUILD "./gcc", "fork", "exec", SUBJECT, "fork", "say=built"
        if (*test_run(t, ARGS(SUBJECT, user, limit, "exec", BUILD)).out) {
            Result r = test_run(t, ARGS(SUBJECT, user, limit, "exec", "./procstat-build", "run",
                                        "--log", "/proc/self/cwd/log.csv", BUILD));
            CHECK_INT(t, r.status, 0);
            CHECK_TEXT(t, r.out, "built\n");
            builds++;
        }
    }
    CHECK(t, builds > 0);
}

static void a_build_that_fits_its_open_files_still_does(Test *t)
{
    if (tracing_set_up(t)) {
        sweep(t, "check", 'n', 40);
    }
}

// The limit counts all of a user's processes, so this is a user that no other case has.
static void a_build_that_fits_its_processes_still_does(Test *t)
{
    if (tracing_set_up(t)) {
        sweep(t, test_format(t, "user=%d", 50000 + (int)(os_process_id() % 10000)), 'u', 12);
    }
}

static void an_unwatched_build_is_said_to_be(Test *t)
{
    if (tracing_set_up(t)) {
        Result r = test_run(t, ARGS(SUBJECT, "limit=n:16", "exec",
                                    test_program(t, "procstat-build"), "run", SUBJECT, "exit=3"));
        CHECK_INT(t, r.status, 3);
        CHECK_TEXT(t, r.err,
                   "procstat-build: the limit on open files leaves no room to watch the "
                   "build; running it unwatched\n");
    }
}

// The build must wait for the file `go`. Returns the highest memory at once, in MiB.
static int64_t highest_mib(Test *t, const char *const *run, const char *job, int64_t least_mib)
{
    Running running = start_run(t, run);
    await_running(t, job, least_mib);
    os_sleep_us(500000); // For more samples, each of which could be wrong.
    test_write_file(t, "go", "");
    test_finish(t, running);
    os_remove("go");
    int64_t highest_kib = log_figure(t, row_with(t, COLUMN_KIND, "end"), COLUMN_MEMORY_KIB);
    return highest_kib / 1024;
}

static void pages_that_forks_share_count_once(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *const methods[] = {"trace", "sample"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        test_context(t, methods[i]);
        os_remove(TEST_LOG);
        const char *const *run =
            RUN_LOGGED(t, "--watch", methods[i], SUBJECT, "grow=100", "litter=6");
        CHECK_BETWEEN(t, highest_mib(t, run, "subject", 64), 95, 140);
    }
}

static void a_forks_own_pages_count(Test *t)
{
    if (tracing_set_up(t)) {
        const char *const *run = RUN_LOGGED(t, SUBJECT, "grow=100", "fork", "grow=80", "await=go");
        CHECK_BETWEEN(t, highest_mib(t, run, "subject", 150), 170, 220);
    }
}

static void the_wrapper_counts_them_once_too(Test *t)
{
    if (tracing_set_up(t)) {
        copy_subject(t, "gcc");
        const char *const *run = RUN_LOGGED(t, "./gcc", "grow=100", "litter=6");
        highest_mib(t, run, "a.out", 64);
        size_t row = row_with(t, COLUMN_TOOL, "gcc");
        CHECK_BETWEEN(t, log_figure(t, row, COLUMN_TREE_PEAK_KIB), 95 << 10, 140 << 10);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_build_that_fits_its_open_files_still_does),
        TEST_CASE(a_build_that_fits_its_processes_still_does),
        TEST_CASE(an_unwatched_build_is_said_to_be),
        TEST_CASE(pages_that_forks_share_count_once),
        TEST_CASE(a_forks_own_pages_count),
        TEST_CASE(the_wrapper_counts_them_once_too),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
