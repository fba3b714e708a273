// What each setting records, and where.
#include "tests/harness/wrapper.h"

static const char *five_column_start(Test *t)
{
    return test_format(t, "\"%s\",\"a.o\",", program_name(t, "cc"));
}

static void the_full_log_describes_the_job(Test *t)
{
    test_setenv(t, "PROCSTAT_RUN", "nightly");
    Result r = wrapper_compile(t, "exit=3");
    CHECK_INT(t, r.status, 3);
    CHECK_TEXT(t, r.out, "");
    CHECK_TEXT(t, r.err, "");
    CHECK_CONTAINS(t, test_read_file(t, TEST_LOG),
                   "tool,output,wall_us,user_us,peak_kib,system_us,tree_peak_kib,start,status,kind,"
                   "source,directory,launcher,host,run,");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_OUTPUT), "a.o");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_STATUS), "3");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_KIND), "compile");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_SOURCE), "a.c");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_DIRECTORY), os_current_folder(test_arena(t)));
    CHECK_TEXT(t, log_field(t, 0, COLUMN_HOST), os_host_name(test_arena(t)));
    CHECK_TEXT(t, log_field(t, 0, COLUMN_RUN), "nightly");
    CHECK_INT(t, strlen(log_field(t, 0, COLUMN_START)), strlen("2026-03-01T09:30:00.123456Z"));
}

static void the_readable_line_follows_the_compilers_output(Test *t)
{
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    Result r = wrapper_compile(t, "out=first\n");
    CHECK_CONTAINS(t, r.out,
                   test_format(t, "first\n%s: output=a.o, total=", program_name(t, "cc")));
    test_setenv(t, "CC_PRINT_PROC_STAT", "0");
    CHECK_TEXT(t, wrapper_compile(t, "").out, "");
}

static void the_file_takes_the_place_of_the_line(Test *t)
{
    test_setenv(t, "CC_PRINT_PROC_STAT_FILE", "five.csv");
    wrapper_compile(t, "");
    CHECK(t, !test_exists("five.csv"));

    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    CHECK_TEXT(t, wrapper_compile(t, "").out, "");
    CHECK_CONTAINS(t, test_read_file(t, "five.csv"), five_column_start(t));

    test_setenv(t, "CC_PRINT_PROC_STAT_FILE", "-");
    CHECK_CONTAINS(t, wrapper_compile(t, "").out, five_column_start(t));
}

static void the_flag_is_removed_and_beats_the_variables(Test *t)
{
    wrapper_set_up(t, "args");
    CHECK_CONTAINS(t, test_run(t, WRAPPER(t, "-c", "-fproc-stat-report", "a.c")).out,
                   "-c\na.c\ncc");

    test_setenv(t, "CC_PRINT_PROC_STAT_FILE", "variable.csv");
    test_run(t, WRAPPER(t, "-c", "a.c", "-fproc-stat-report=flag.csv", "-fproc-stat-report"));
    CHECK_CONTAINS(t, test_read_file(t, "flag.csv"), five_column_start(t));
    CHECK(t, !test_exists("variable.csv"));
    CHECK_TEXT(t, test_run(t, WRAPPER(t, "-c", "a.c", "-fproc-stat-report")).out, "-c\na.c\n");
    CHECK(t, test_exists("variable.csv"));

    CHECK_TEXT(t, test_run(t, WRAPPER(t, "a.c", "-o", "-fproc-stat-report")).out,
               "a.c\n-o\n-fproc-stat-report\n");
}

static void clang_does_not_see_its_variables(Test *t)
{
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    test_setenv(t, "CC_PRINT_PROC_STAT_FILE", "five.csv");
    CHECK_TEXT(t, wrapper_compile(t, "env=CC_PRINT_PROC_STAT;env=CC_PRINT_PROC_STAT_FILE").out,
               "CC_PRINT_PROC_STAT is unset\nCC_PRINT_PROC_STAT_FILE is unset\n");
}

static void the_line_never_enters_data(Test *t)
{
    wrapper_set_up(t, "out=data");
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    Result r = test_run(t, WRAPPER(t, "-E", "a.c"));
    CHECK_TEXT(t, r.out, "data");
    CHECK_TEXT(t, r.err, "");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_KIND), "preprocess");

    test_setenv(t, "CC_PRINT_PROC_STAT_FILE", "-");
    CHECK_TEXT(t, test_run(t, WRAPPER(t, "-S", "a.c", "-o", "-")).out, "data");

    // The output is standard output under another name.
    OsFile file;
    CHECK_INT(t, os_open("a.s", OS_OPEN_REPLACE, &file), 0);
    test_finish(
        t, test_start(t, WRAPPER(t, "-S", "a.c", "-o", "a.s"), TEST_CAPTURE, file, TEST_CAPTURE));
    CHECK_TEXT(t, test_read_file(t, "a.s"), "data");
}

static void beside_data_the_line_goes_to_a_terminal(Test *t)
{
    OsFile screen;
    OsFile device;
    if (!wrapper_require_posix(t) || !CHECK(t, os_test_terminal(80, &screen, &device))) {
        return;
    }
    wrapper_set_up(t, "out=data");
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    Running running = test_start(t, WRAPPER(t, "-E", "a.c"), TEST_CAPTURE, TEST_CAPTURE, device);
    CHECK_CONTAINS(t, test_drain(t, screen).data, "cc: output=-, total=");
    CHECK_TEXT(t, test_finish(t, running).out, "data");
}

static void a_probe_gets_a_row_but_no_word_from_us(Test *t)
{
    wrapper_set_up(t, "err=_Z1fv");
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    test_setenv(t, "PROCSTAT_STEPS", "perhaps");
    Result r = test_run(t, WRAPPER(t, "-c", "conftest.c"));
    CHECK_TEXT(t, r.out, "");
    CHECK_TEXT(t, r.err, "_Z1fv");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_KIND), "probe");
    test_setenv(t, "PROCSTAT_LOG", "missing/log.csv");
    CHECK_TEXT(t, test_run(t, WRAPPER(t, "-c", "conftest.c")).err, "_Z1fv");
}

static void a_query_gets_no_line_and_no_row(Test *t)
{
    wrapper_set_up(t, "out=12");
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    CHECK_TEXT(t, test_run(t, WRAPPER(t, "-dumpversion")).out, "12");
    CHECK(t, !test_exists(TEST_LOG));
}

static void one_file_gets_one_format(Test *t)
{
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    test_setenv(t, "CC_PRINT_PROC_STAT_FILE", TEST_LOG);
    wrapper_compile(t, "");
    CHECK_INT(t, log_rows(t), 1);
}

static void a_bad_setting_costs_one_warning(Test *t)
{
    test_setenv(t, "PROCSTAT_DEMANGLE", "lo\nng");
    Result r = wrapper_compile(t, "err=_Z1fv\n");
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(
        t, r.err,
        "procstat-cc: ignoring PROCSTAT_DEMANGLE=lo?ng: use 1, 0, short, tidy or both\nf()\n");
}

static void with_nothing_to_do_the_wrapper_becomes_the_compiler(Test *t)
{
    if (!wrapper_require_posix(t)) {
        return;
    }
    wrapper_set_up(t, "touch=pid");
    test_setenv(t, "PROCSTAT_LOG", NULL);
    test_setenv(t, "PROCSTAT_DEMANGLE", "0");
    Running running = test_start(t, WRAPPED_COMPILE(t), TEST_CAPTURE, TEST_CAPTURE, TEST_CAPTURE);
    test_finish(t, running);
    CHECK_TEXT(t, test_read_file(t, "pid"),
               test_format(t, "%llu", (unsigned long long)running.process.id));
}

static void a_response_file_that_is_a_pipe_is_left_for_the_compiler(Test *t)
{
    if (!wrapper_require_posix(t) || !CHECK(t, os_test_make_fifo("fifo"))) {
        return;
    }
    wrapper_set_up(t, "args");
    CHECK_TEXT(t, test_run(t, WRAPPER(t, "-c", "-o", "a.o", "@fifo")).out, "-c\n-o\na.o\n@fifo\n");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_OUTPUT), "a.o");
}

static void running_out_of_memory_costs_one_warning(Test *t)
{
    test_write_file(t, "big.rsp", test_repeat(t, "-c a.c", " -w", 2500000, ""));
    wrapper_set_up(t, "out=compiled;exit=3");
    Result r;
    if (test_run_within(t, 16, WRAPPER(t, "@big.rsp"), &r)) {
        CHECK_TEXT(t, r.err, "procstat-cc: cannot measure this command: out of memory\n");
        CHECK_TEXT(t, r.out, "compiled");
        CHECK_INT(t, r.status, 3);
    }
}

static void running_out_of_memory_beside_a_link_does_not_run_it_again(Test *t)
{
    if (!wrapper_require_posix(t)) {
        return;
    }
    // Each name is short to read, and long once it is joined to its folder.
    const char *folder = test_repeat(t, "", "f", 200, "");
    test_write_file(t, test_format(t, "%s/a.o", folder), "");
    test_write_file(t, test_format(t, "%s/big.rsp", folder),
                    test_repeat(t, "", " a.o", 100000, ""));
    wrapper_set_up(t, "out=linked;sleep=300;exit=3");
    Result r;
    if (CHECK(t, !os_change_folder(folder)) && test_run_within(t, 16, WRAPPER(t, "@big.rsp"), &r)) {
        CHECK_TEXT(t, r.out, "linked");
        CHECK_INT(t, r.status, 3);
    }
}

static void steps_that_cannot_be_had_leave_the_jobs_row(Test *t)
{
    test_setenv(t, "PROCSTAT_STEPS", "1");
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    CHECK_CONTAINS(t, wrapper_compile(t, "args").out, "-c\na.c\ncc");
    CHECK_INT(t, log_rows(t), 1);
    CHECK_TEXT(t, log_field(t, 0, COLUMN_KIND), "compile");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_full_log_describes_the_job),
        TEST_CASE(the_readable_line_follows_the_compilers_output),
        TEST_CASE(the_file_takes_the_place_of_the_line),
        TEST_CASE(the_flag_is_removed_and_beats_the_variables),
        TEST_CASE(clang_does_not_see_its_variables),
        TEST_CASE(the_line_never_enters_data),
        TEST_CASE(beside_data_the_line_goes_to_a_terminal),
        TEST_CASE(a_probe_gets_a_row_but_no_word_from_us),
        TEST_CASE(a_query_gets_no_line_and_no_row),
        TEST_CASE(one_file_gets_one_format),
        TEST_CASE(a_bad_setting_costs_one_warning),
        TEST_CASE(with_nothing_to_do_the_wrapper_becomes_the_compiler),
        TEST_CASE(a_response_file_that_is_a_pipe_is_left_for_the_compiler),
        TEST_CASE(running_out_of_memory_costs_one_warning),
        TEST_CASE(running_out_of_memory_beside_a_link_does_not_run_it_again),
        TEST_CASE(steps_that_cannot_be_had_leave_the_jobs_row),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
