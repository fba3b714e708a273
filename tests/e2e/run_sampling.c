// `run --watch sample`. Each job stays until it has been seen, so no test depends on speed.
#include "tests/e2e/run_support.h"

#define SAMPLE(t, ...) RUN_LOGGED(t, "--watch", "sample", __VA_ARGS__)

static void a_compile_is_sampled(Test *t)
{
    set_up_tools(t, RUN_STEP("gcc -c a.c -o out.o", "spin=1000;" WAITING_JOB));
    Result r = release_job(t, start_run(t, SAMPLE(t, "make", "-j5")), "out.o");
    CHECK_TEXT(t, jobs_in_log(t), "compile:out.o ");
    size_t row = row_with(t, COLUMN_OUTPUT, "out.o");
    CHECK_TEXT(t, log_field(t, row, COLUMN_WATCH), "sample");
    CHECK_TEXT(t, log_field(t, row, COLUMN_SOURCE), "a.c");
    CHECK_TEXT(t, log_field(t, row, COLUMN_DIRECTORY), os_current_folder(test_arena(t)));
    CHECK_BETWEEN(t, log_figure(t, row, COLUMN_USER_US) + log_figure(t, row, COLUMN_SYSTEM_US),
                  950000, 2000000);
    CHECK_BETWEEN(t, log_figure(t, row, COLUMN_PEAK_KIB), 64 << 10, 130 << 10);
    CHECK_INT(t, log_figure(t, row_with(t, COLUMN_KIND, "end"), COLUMN_SLOTS), 5);
    CHECK_CONTAINS(t, r.err, "CC=procstat-cc");
}

static void a_job_is_all_its_processes(Test *t)
{
    set_up_tools(t, RUN_STEP("protoc", "hold=100;spawn=(hold=100;await=go);wait"));
    // A copy, so that its child has the same name.
    os_remove(program_name(t, "tools/protoc"));
    test_install_fake(t, "tools/protoc");
    Running running = start_run(t, SAMPLE(t, "make"));
    await_running(t, "protoc", 185);
    release_job(t, running, "protoc");
    CHECK_TEXT(t, jobs_in_log(t), "other:protoc ");
    size_t row = row_with(t, COLUMN_TOOL, "protoc");
    CHECK_BETWEEN(t, log_figure(t, row, COLUMN_PEAK_KIB), 100 << 10, 150 << 10);
    // At exit, a sanitizer adds a third process of the same size.
    CHECK_BETWEEN(t, log_figure(t, row, COLUMN_TREE_PEAK_KIB), 185 << 10, 450 << 10);
}

static void a_job_that_names_the_wrapper_has_one_exact_row(Test *t)
{
    const char *const wrappers[] = {test_format(t, "%s gcc", test_program(t, "procstat-cc")),
                                    wrapper_link(t, "links/gcc")};
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        test_context(t, wrappers[i]);
        set_up_tools(t, test_format(t, RUN_STEP("%s -c a.c -o a.o", WAITING_JOB), wrappers[i]));
        release_job(t, start_run(t, SAMPLE(t, "make")), "a.o");
        CHECK_TEXT(t, jobs_in_log(t), "compile:a.o ");
        CHECK_TEXT(t, log_field(t, row_with(t, COLUMN_OUTPUT, "a.o"), COLUMN_WATCH), "");
        os_remove(TEST_LOG);
        os_remove("go");
    }
}

static void jobs_in_turn_do_not_overlap(Test *t)
{
    const char *makefile = "";
    for (int i = 0; i < 8; i++) {
        makefile = test_format(t, "%s" RUN_STEP("gcc -c a.c", "sleep=%d"), makefile, 100 + 4 * i);
    }
    set_up_tools(t, makefile);
    test_run(t, SAMPLE(t, "make"));
    Result r = test_run(t, ARGS(test_program(t, "procstat-build"), "report", TEST_LOG));
    CHECK_LACKS(t, r.out, "2 at most");
    CHECK_CONTAINS(t, jobs_in_log(t), "compile:a.o ");
}

static void the_command_itself_may_be_the_job(Test *t)
{
    set_up_tools(t, WAITING_JOB ";exit=4");
    CHECK_INT(t, release_job(t, start_run(t, SAMPLE(t, "protoc", "SECRET")), "protoc").status, 4);
    CHECK_TEXT(t, jobs_in_log(t), "other:protoc ");
    CHECK_TEXT(t, log_field(t, row_with(t, COLUMN_TOOL, "protoc"), COLUMN_STATUS), "4");
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "SECRET");
}

static void what_a_caches_daemon_runs_has_no_second_row(Test *t)
{
    const char *daemon = "await=client-gone;" RUN_STEP("gcc -c a.c", "sleep=300") "touch=served";
    const char *client = test_format(t, "spawn=(%s);" WAITING_JOB, daemon);
    set_up_tools(t, test_format(t, RUN_STEP("sccache gcc -c a.c", "%s") "%s", client,
                                "sleep=300;touch=client-gone;await=served"));
    test_install_fake(t, "tools/sccache");
    Result r = release_job(t, start_run(t, SAMPLE(t, "make")), "a.o");
    CHECK_TEXT(t, jobs_in_log(t), "compile:a.o ");
    CHECK_CONTAINS(t, r.err, "daemon (sccache)");
}

static void other_processes_are_left_out(Test *t)
{
    set_up_tools(t, RUN_STEP("protoc", WAITING_JOB));
    Running running = start_run(t, SAMPLE(t, "make"));
    await_running(t, "protoc", 64);
    test_setenv(t, "FAKE_SCRIPT", "hold=300;sleep=100");
    test_run(t, ARGS(test_path(t, program_name(t, "tools/gcc")), "-c", "a.c"));
    release_job(t, running, "protoc");
    CHECK_TEXT(t, jobs_in_log(t), "other:protoc ");
    CHECK_BETWEEN(t, log_figure(t, row_with(t, COLUMN_KIND, "end"), COLUMN_MEMORY_KIB), 64 << 10,
                  250 << 10);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_compile_is_sampled),
        TEST_CASE(a_job_is_all_its_processes),
        TEST_CASE(a_job_that_names_the_wrapper_has_one_exact_row),
        TEST_CASE(jobs_in_turn_do_not_overlap),
        TEST_CASE(the_command_itself_may_be_the_job),
        TEST_CASE(what_a_caches_daemon_runs_has_no_second_row),
        TEST_CASE(other_processes_are_left_out),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
