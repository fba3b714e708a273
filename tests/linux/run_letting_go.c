// Which programs `run` does not trace, and what their rows then hold.
#include "tests/e2e/run_support.h"
#include "tests/linux/tracing.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#define ASK "status=TracerPid"

// The subject under a tool's name. Being a link, it lies outside the tree.
static const char *installed(Test *t, const char *name)
{
    test_make_folders(t, "links");
    const char *path = test_path(t, test_format(t, "links/%s", name));
    os_link_program(test_program(t, "trace-subject"), path);
    test_setenv(t, "PATH", test_format(t, "%s:%s", os_getenv("PATH"), test_path(t, "links")));
    return path;
}

static const char *copied(Test *t, const char *path)
{
    test_make_folders(t, arena_string(test_arena(t), os_path_folder(slice_of(path))));
    copy_subject(t, path);
    return test_path(t, path);
}

static const char *script(Test *t, const char *name, const char *text)
{
    test_write_file(t, name, test_format(t, "#!/bin/sh\n%s\n", text));
    chmod(name, 0755);
    return test_path(t, name);
}

static bool was_traced(Test *t, const char *const *run)
{
    os_remove(TEST_LOG);
    Result r = test_run(t, run);
    CHECK_CONTAINS(t, r.out, "TracerPid:");
    return !strstr(r.out, "TracerPid:\t0\n");
}

#define IS_TRACED(t, ...) was_traced(t, RUN_LOGGED(t, __VA_ARGS__, ASK))
#define IS_TRACED_BELOW(t, above, ...)                                                             \
    IS_TRACED(t, installed(t, above), "fork", "exec", __VA_ARGS__)

static void the_projects_own_programs_are_let_go(Test *t)
{
    if (tracing_set_up(t)) {
        CHECK(t, IS_TRACED_BELOW(t, "make", installed(t, "protoc")));
        CHECK(t, !IS_TRACED_BELOW(t, "make", copied(t, "bin/unit")));
        CHECK(t, !IS_TRACED_BELOW(t, "make", copied(t, "bin/sort")));
        CHECK(t, !IS_TRACED_BELOW(t, "make", "links/protoc"));
        CHECK(t, !IS_TRACED(t, test_path(t, "bin/unit")));
    }
}

static void tools_that_the_project_has_built_are_traced(Test *t)
{
    if (tracing_set_up(t)) {
        CHECK(t, IS_TRACED_BELOW(t, "make", copied(t, "bin/ninja")));
        CHECK(t, IS_TRACED_BELOW(t, "make", copied(t, "venv/python3")));
        CHECK(t, IS_TRACED_BELOW(t, "cargo", copied(t, "target/build-script-build")));
    }
}

static void a_drivers_folder_is_the_projects_but_a_namesake_is_not(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *make = installed(t, "make");
    const char *unit = copied(t, "foo2/unit");
    test_make_folders(t, "foo");
    test_setenv(t, "PATH", test_format(t, "%s:%s", os_getenv("PATH"), test_path(t, "foo2")));
    const char *run = test_program(t, "procstat-build");
    CHECK(t, was_traced(t, ARGS(SUBJECT, "cd=foo", "exec", run, "run", "--log", TEST_LOG, make,
                                "fork", "exec", unit, ASK)));
    CHECK(t, !was_traced(t, ARGS(SUBJECT, "cd=foo", "exec", run, "run", "--log", TEST_LOG, make,
                                 "cd=../foo2", "fork", "exec", unit, ASK)));
}

static void the_root_folder_is_no_projects(Test *t)
{
    if (tracing_set_up(t)) {
        CHECK(t, was_traced(t, ARGS(SUBJECT, "cd=/", "exec", test_program(t, "procstat-build"),
                                    "run", "--log", test_path(t, TEST_LOG), installed(t, "make"),
                                    "fork", "exec", installed(t, "protoc"), ASK)));
    }
}

static void whatever_a_test_runner_starts_is_let_go(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *const tests[] = {"protoc", "python3", "make", "gcc", "sh", "true"};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        test_context(t, tests[i]);
        CHECK(t, !IS_TRACED_BELOW(t, "ctest", installed(t, tests[i])));
        CHECK_TEXT(t, jobs_in_log(t), test_format(t, "other:%s ", tests[i]));
    }
    CHECK(t, !IS_TRACED(t, installed(t, "pytest")));
    CHECK(t, !IS_TRACED_BELOW(t, "make", script(t, "test-driver", "\"$@\"; :"),
                              installed(t, "protoc")));
    CHECK_TEXT(t, jobs_in_log(t), "other:protoc ");
}

static void a_runner_that_builds_first_has_its_tools_traced(Test *t)
{
    if (tracing_set_up(t)) {
        const char *cargo = installed(t, "cargo");
        CHECK(t, IS_TRACED(t, cargo, "test", "fork", "exec", installed(t, "build-script-build")));
        CHECK(t, !IS_TRACED(t, cargo, "test", "fork", "exec", installed(t, "demo-1f")));
    }
}

static void under_make_check_only_tools_are_traced(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *make = installed(t, "make");
    CHECK(t, IS_TRACED(t, make, "fork", "exec", installed(t, "python3")));
    CHECK(t, !IS_TRACED(t, make, "check", "fork", "exec", installed(t, "python3")));
    CHECK(t, !IS_TRACED(t, make, "test", "fork", "exec", make, "fork", "exec",
                        installed(t, "valgrind")));
    CHECK(t, IS_TRACED(t, make, "check", "fork", "exec", installed(t, "sed")));
}

static void wine_is_let_go(Test *t)
{
    if (tracing_set_up(t)) {
        CHECK(t, !IS_TRACED_BELOW(t, "make", installed(t, "wine64")));
        CHECK(t, !IS_TRACED_BELOW(t, "make", installed(t, "wineserver")));
    }
}

static void a_program_that_the_loader_is_given_is_let_go(Test *t)
{
    const char *const loaders[] = {"/lib64/ld-linux-x86-64.so.2", "/lib/ld-linux-aarch64.so.1"};
    if (!tracing_set_up(t)) {
        return;
    }
    const char *program = installed(t, "protoc");
    for (size_t i = 0; i < COUNT_OF(loaders); i++) {
        if (test_exists(loaders[i]) && test_run(t, ARGS(loaders[i], program)).status == 0) {
            CHECK(t, !IS_TRACED_BELOW(t, "make", loaders[i], program));
            return;
        }
    }
    test_skip(t, "glibc's loader cannot run the subject");
}

static void a_test_goes_on_waiting_through_a_signal_that_it_ignores(Test *t)
{
    if (tracing_set_up(t)) {
        const char *recipe = script(t, "run-tests", "./subject epoll; exit $?");
        Result r = test_run(t, RUN_LOGGED(t, installed(t, "make"), "fork", "exec", recipe));
        CHECK_INT(t, r.status, 0);
    }
}

static bool linux_is_at_least(long major, long minor)
{
    struct utsname system;
    char *rest = NULL;
    long found = uname(&system) == 0 ? strtol(system.release, &rest, 10) : 0;
    return found > major || (rest && found == major && strtol(rest + 1, NULL, 10) >= minor);
}

// Polling every 50 ms would have each end late, and so after the next one's start.
static void each_short_test_has_a_row_that_ends_before_the_next_starts(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    if (!linux_is_at_least(5, 3)) {
        test_skip(t, "this kernel has no pidfd");
        return;
    }
    const char *ctest = script(t, "ctest", "for i in 1 2 3 4 5 6; do ./subject exit=3; done; :");
    test_run(t, RUN_LOGGED(t, ctest));
    CHECK_INT(t, test_count(jobs_in_log(t), "other:subject"), 6);
    Result r = test_run(
        t, ARGS(test_program(t, "procstat-build"), "report", "--format", "json", TEST_LOG));
    CHECK_CONTAINS(t, r.out, "\"most_at_once\": 1,");
    size_t row = row_with(t, COLUMN_TOOL, "subject");
    CHECK_TEXT(t, log_field(t, row, COLUMN_WATCH), "sample");
    if (linux_is_at_least(6, 15)) {
        CHECK_INT(t, test_count(test_read_file(t, TEST_LOG), ",3,other,"), 6);
    }
}

static void a_lasting_program_is_sampled(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *const *run = RUN_LOGGED(t, installed(t, "make"), "fork", "exec", SUBJECT,
                                        "spin=200", "grow=80", "await=go");
    release_job(t, start_run(t, run), "subject");
    size_t row = row_with(t, COLUMN_TOOL, "subject");
    CHECK_BETWEEN(t, log_figure(t, row, COLUMN_PEAK_KIB), 64 << 10, 100 << 10);
    CHECK(t, log_figure(t, row, COLUMN_USER_US) + log_figure(t, row, COLUMN_SYSTEM_US) >= 180000);
}

static void sampling_does_not_take_it_for_a_new_program(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    test_make_folders(t, "elsewhere");
    const char *const *run = RUN_LOGGED(t, installed(t, "make"), "fork", "exec", SUBJECT,
                                        "cd=elsewhere", "spin=400", "grow=80", "await=../go");
    release_job(t, start_run(t, run), "subject");
    CHECK_LACKS(t, log_field(t, row_with(t, COLUMN_TOOL, "subject"), COLUMN_DIRECTORY),
                "elsewhere");
}

static void a_script_has_the_time_of_programs_too_short_to_sample(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *many = script(t, "many", "for i in 0 1 2 3 4 5 6 7 8 9; do ./subject spin=9; done");
    test_run(t, RUN_LOGGED(t, installed(t, "make"), "fork", "exec", many));
    CHECK_TEXT(t, jobs_in_log(t), "other:many ");
    size_t row = row_with(t, COLUMN_TOOL, "many");
    CHECK(t, log_figure(t, row, COLUMN_USER_US) + log_figure(t, row, COLUMN_SYSTEM_US) >= 90000);
}

// Most of them end between two polls. The shell's size must not pass for theirs.
static void a_peak_that_was_not_seen_is_unknown(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *shell = installed(t, "sh");
    const char *make = script(t, "make",
                              test_format(t,
                                          "for i in 0 1 2 3 4 5 6 7 8 9; do '%s' "
                                          "grow=30 fork exec ./subject; done",
                                          shell));
    test_run(t, RUN_LOGGED(t, make));
    CHECK_INT(t, test_count(jobs_in_log(t), "other:subject"), 10);
    for (size_t row = 0; row < log_rows(t); row++) {
        if (strcmp(log_field(t, row, COLUMN_TOOL), "subject") == 0 &&
            !*log_field(t, row, COLUMN_PEAK_KIB)) {
            return;
        }
    }
    CHECK_CONTAINS(t, test_read_file(t, TEST_LOG), "a job with no peak");
}

static void products_outside_the_tree_are_let_go(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    const char *make = installed(t, "make");
    const char *unit = copied(t, "products/unit");
    test_make_folders(t, "tree");
    const char *run = test_program(t, "procstat-build");
    CHECK(t, !was_traced(t, ARGS(SUBJECT, "cd=tree", "exec", run, "run", "--log", TEST_LOG, make,
                                 "fork", "exec", unit, ASK)));
    CHECK(t, !was_traced(t, ARGS(SUBJECT, "cd=tree", "exec", run, "run", "--log", TEST_LOG,
                                 installed(t, "protoc"), "cd=../products", "exec", unit, ASK)));
    CHECK(t, was_traced(
                 t, ARGS(SUBJECT, "cd=tree", "exec", run, "run", "--log", TEST_LOG, unit, ASK)));
}

static void a_program_that_looks_for_a_debugger_is_let_go_whatever_its_name_and_place(Test *t)
{
    const char *cc = test_require_tool(t, "cc");
    if (!cc || !tracing_set_up(t)) {
        return;
    }
    test_write_file(t, "unit.c",
                    "#include <stdio.h>\n#include <string.h>\n"
                    "int main(void) {\n"
                    "    FILE *status = fopen(\"/proc/self/status\", \"r\");\n"
                    "    for (char line[256]; fgets(line, sizeof line, status);)\n"
                    "        if (strstr(line, \"TracerPid:\")) fputs(line, stdout);\n"
                    "}\n");
    test_make_folders(t, "tree");
    const char *run = test_program(t, "procstat-build");
    const char *const names[] = {"unit", "ninja", "python3"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_context(t, names[i]);
        CHECK_INT(t, test_run(t, ARGS(cc, "-s", "unit.c", "-o", names[i])).status, 0);
        CHECK(t, !was_traced(t, ARGS(SUBJECT, "cd=tree", "exec", run, "run", "--log", TEST_LOG,
                                     test_path(t, names[i]))));
    }
}

static bool is_alive(Test *t, const char *stat_path)
{
    const char *figures = test_read_file(t, stat_path);
    return *figures && !strstr(figures, ") Z ");
}

// The tracer is stopped for most of the program's life, as if the polls were far apart.
static void a_sample_from_early_on_does_not_pass_for_the_peak(Test *t)
{
    if (!tracing_set_up(t)) {
        return;
    }
    int64_t start_us = os_monotonic_us();
    Running running = start_run(t, RUN_LOGGED(t, installed(t, "make"), "pid=make", "fork", "exec",
                                              SUBJECT, "pid=child", "grow=70", "await=go"));
    const char *status = test_format(t, "/proc/%d/status", (int)await_pid(t, "make"));
    const char *child = test_format(t, "/proc/%d/stat", (int)await_pid(t, "child"));
    int64_t tracer = figure_in(test_read_file(t, status), "", "TracerPid:");
    bool is_stopped = await_running(t, "subject", 64) && CHECK(t, tracer > 0) &&
                      kill((pid_t)tracer, SIGSTOP) == 0;
    os_sleep_us(2 * (os_monotonic_us() - start_us));
    test_write_file(t, "go", "");
    for (int i = 0; i < POLL_LIMIT && is_alive(t, child); i++) {
        os_sleep_us(POLL_US);
    }
    if (is_stopped) {
        kill((pid_t)tracer, SIGCONT);
    }
    test_finish(t, running);
    CHECK_TEXT(t, log_field(t, row_with(t, COLUMN_TOOL, "subject"), COLUMN_PEAK_KIB), "");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_projects_own_programs_are_let_go),
        TEST_CASE(tools_that_the_project_has_built_are_traced),
        TEST_CASE(a_drivers_folder_is_the_projects_but_a_namesake_is_not),
        TEST_CASE(the_root_folder_is_no_projects),
        TEST_CASE(whatever_a_test_runner_starts_is_let_go),
        TEST_CASE(a_runner_that_builds_first_has_its_tools_traced),
        TEST_CASE(under_make_check_only_tools_are_traced),
        TEST_CASE(wine_is_let_go),
        TEST_CASE(a_program_that_the_loader_is_given_is_let_go),
        TEST_CASE(a_test_goes_on_waiting_through_a_signal_that_it_ignores),
        TEST_CASE(each_short_test_has_a_row_that_ends_before_the_next_starts),
        TEST_CASE(a_lasting_program_is_sampled),
        TEST_CASE(sampling_does_not_take_it_for_a_new_program),
        TEST_CASE(a_script_has_the_time_of_programs_too_short_to_sample),
        TEST_CASE(a_peak_that_was_not_seen_is_unknown),
        TEST_CASE(products_outside_the_tree_are_let_go),
        TEST_CASE(a_program_that_looks_for_a_debugger_is_let_go_whatever_its_name_and_place),
        TEST_CASE(a_sample_from_early_on_does_not_pass_for_the_peak),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
