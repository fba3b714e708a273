// What the tests of `procstat-build run` share: fake tools, and the log's rows by kind and name.
#ifndef TESTS_E2E_RUN_SUPPORT_H
#define TESTS_E2E_RUN_SUPPORT_H

#include "platform/watch.h"
#include "tests/harness/wrapper.h"

#define RUN(t, ...) ARGS(test_program(t, "procstat-build"), "run", __VA_ARGS__)
#define RUN_LOGGED(t, ...) RUN(t, "--log", TEST_LOG, __VA_ARGS__)

// A step of a fake's script that runs `command`, a fake too, with a script of its own.
#define RUN_STEP(command, script) "setenv=(FAKE_SCRIPT=" script ");run=" command ";"

// A script that stays until release_job, and is large enough to be announced as running at once.
#define WAITING_JOB "hold=80;await=go"

// A link to the fake, which so lies outside the tree as an installed tool does, and is traced.
static inline void install_system_tool(Test *t, const char *name)
{
    test_make_folders(t, "tools");
    const char *path = test_path(t, program_name(t, test_format(t, "tools/%s", name)));
    CHECK_INT(t, os_link_program(test_program(t, "fake-compiler"), path), 0);
}

// Puts fakes named make, gcc and protoc first on PATH, and gives the first to run this script.
static inline void set_up_tools(Test *t, const char *script)
{
    if (!test_exists(program_name(t, "tools/make"))) {
        test_install_fake(t, "tools/make");
        test_install_fake(t, "tools/gcc");
        install_system_tool(t, "protoc");
        test_prepend_path(t, "tools");
    }
    test_setenv(t, "FAKE_SCRIPT", script);
}

static inline Result run_make(Test *t, const char *makefile)
{
    set_up_tools(t, makefile);
    return test_run(t, RUN_LOGGED(t, "--", "make"));
}

static inline Running start_run(Test *t, const char *const *arguments)
{
    return test_start(t, arguments, TEST_CAPTURE, TEST_CAPTURE, TEST_CAPTURE);
}

// Skips the case and returns false where a build cannot be traced.
static inline bool require_tracing(Test *t)
{
    set_up_tools(t, "");
    bool traces = os_trace_exists() &&
                  !strstr(test_run(t, RUN_LOGGED(t, "make")).err, "cannot trace the build");
    os_remove(TEST_LOG);
    if (!traces) {
        test_skip(t, "processes cannot be traced here");
    }
    return traces;
}

// The same for a case in which a fake runs other jobs, or needs exact figures.
static inline bool require_traced_fakes(Test *t)
{
    if (!require_tracing(t)) {
        return false;
    }
    test_run(t, RUN_LOGGED(t, "protoc"));
    bool is_traced = !strstr(test_read_file(t, TEST_LOG), ",sample,");
    os_remove(TEST_LOG);
    if (!is_traced) {
        test_skip(t, "the fakes are built with a sanitizer, so they are not traced");
    }
    return is_traced;
}

// The first row that has this value in the column, or log_rows if there is none.
static inline size_t row_with(Test *t, Column column, const char *value)
{
    size_t count = log_rows(t);
    size_t row = 0;
    while (row < count && strcmp(log_field(t, row, column), value) != 0) {
        row++;
    }
    return row;
}

// Each job and probe in the log's order, as KIND:NAME with a space after it.
static inline const char *jobs_in_log(Test *t)
{
    const char *list = "";
    for (size_t row = 0, count = log_rows(t); row < count; row++) {
        const char *output = log_field(t, row, COLUMN_OUTPUT);
        const char *tool = log_field(t, row, COLUMN_TOOL);
        if (*tool) {
            list = test_format(t, "%s%s:%s ", list, log_field(t, row, COLUMN_KIND),
                               *output ? output : tool);
        }
    }
    return list;
}

// Waits until a `running` row names the job with at least this size.
static inline bool await_running(Test *t, const char *name, int64_t memory_mib)
{
    for (int64_t deadline_us = os_monotonic_us() + 30000000; os_monotonic_us() < deadline_us;) {
        for (size_t row = 0, count = log_rows(t); row < count; row++) {
            if (strcmp(log_field(t, row, COLUMN_DETAIL), name) == 0 &&
                log_figure(t, row, COLUMN_MEMORY_KIB) >= memory_mib * 1024) {
                return true;
            }
        }
        os_sleep_us(20000);
    }
    return CHECK_CONTAINS(t, test_read_file(t, TEST_LOG), "a running row of that size");
}

static inline Result release_job(Test *t, Running running, const char *name)
{
    await_running(t, name, 64);
    test_write_file(t, "go", "");
    return test_finish(t, running);
}

#endif
