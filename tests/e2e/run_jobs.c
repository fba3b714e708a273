// Which jobs `run` finds by tracing, what it calls them, and what it says of the whole build.
#include "tests/e2e/run_support.h"

// A real shell's script, since a fake cannot be given one.
static bool write_script(Test *t, const char *path, const char *text)
{
    test_write_file(t, path, test_format(t, "#!/bin/sh\n%s\n", text));
    const char *chmod = test_require_tool(t, "chmod");
    return chmod && CHECK_INT(t, test_run(t, ARGS(chmod, "+x", path)).status, 0);
}

static Result run_shell(Test *t, const char *line)
{
    set_up_tools(t, NULL);
    return test_run(t, RUN_LOGGED(t, "/bin/sh", "-c", line));
}

static int64_t cpu_us_of(Test *t, size_t row)
{
    return log_figure(t, row, COLUMN_USER_US) + log_figure(t, row, COLUMN_SYSTEM_US);
}

static void a_compiler_is_caught_however_it_is_called(Test *t)
{
    if (!require_tracing(t)) {
        return;
    }
    Result r = run_shell(t, "gcc -c a.c; $PWD/tools/gcc -c b.c; env -i tools/gcc a.o -o prog");
    CHECK_CONTAINS(t, r.err, "3 jobs");
    CHECK_TEXT(t, jobs_in_log(t), "compile:a.o compile:b.o link:prog ");
    CHECK_TEXT(t, log_field(t, row_with(t, COLUMN_OUTPUT, "prog"), COLUMN_WATCH), "");
}

static void diagnostics_are_demangled(Test *t)
{
    if (require_traced_fakes(t)) {
        CHECK_CONTAINS(t, run_make(t, RUN_STEP("gcc a.o", "err=undefined _Z1fv\n")).err,
                       "undefined f()\n");
    }
}

static void a_job_that_names_the_wrapper_has_one_row(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    test_setenv(t, "WRAPPER", test_program(t, "procstat-cc"));
    wrapper_link(t, "copied/gcc");
    run_shell(t, "$WRAPPER gcc -c a.c; mkdir linked; ln -s $WRAPPER linked/gcc; linked/gcc -c b.c;"
                 "copied/gcc -c c.c; env -i $WRAPPER tools/gcc -c d.c;"
                 "PROCSTAT_LOG=own.csv $WRAPPER gcc -c e.c");
    CHECK_TEXT(t, jobs_in_log(t), "compile:a.o compile:b.o compile:c.o compile:d.o compile:e.o ");
    CHECK_INT(t, test_count(test_read_file(t, "own.csv"), ",compile,"), 1);
}

static void a_generator_is_named_without_its_arguments(Test *t)
{
    if (!require_traced_fakes(t) || !write_script(t, "gen.sh", "protoc --key=SECRET")) {
        return;
    }
    test_install_fake(t, "tools/python3.11");
    test_write_file(t, "src/gen_tables.py", "");
    test_write_file(t, "shop/gen.py", "");
    run_make(t, "run=protoc --token SECRET;run=python3.11 -X SECRET src/gen_tables.py SECRET;"
                "run=python3.11 -c SECRET src/gen_tables.py;run=python3.11 -m shop.gen SECRET;"
                "run=env KEY=SECRET protoc;run=python3.11 -m SECRET");
    CHECK_TEXT(t, jobs_in_log(t),
               "other:protoc other:gen_tables.py other:python3.11 other:shop.gen other:protoc "
               "other:python3.11 ");
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "SECRET");
}

static void a_script_is_one_job_named_for_what_did_its_work(Test *t)
{
    if (!require_traced_fakes(t) || !write_script(t, "many.sh", "mkdir a; rmdir a; mkdir a") ||
        !write_script(t, "one.sh", "FAKE_SCRIPT=spin=200 protoc; exit 3")) {
        return;
    }
    run_make(t, "run=./many.sh;run=./one.sh");
    CHECK_TEXT(t, jobs_in_log(t), "other:many.sh other:protoc ");
    size_t row = row_with(t, COLUMN_TOOL, "protoc");
    CHECK_BETWEEN(t, cpu_us_of(t, row), 190000, 400000);
    CHECK_TEXT(t, log_field(t, row, COLUMN_STATUS), "3");
    CHECK_TEXT(t, log_field(t, row, COLUMN_WATCH), "trace");
}

static void what_surrounds_a_compiler_is_no_job(Test *t)
{
    if (!require_traced_fakes(t) ||
        !write_script(t, "libtool", "gcc -c a.c -o pic.o; gcc -c a.c; :")) {
        return;
    }
    run_make(t, "run=./libtool");
    CHECK_TEXT(t, jobs_in_log(t), "compile:pic.o compile:a.o ");
    const char *ancestors = log_field(t, row_with(t, COLUMN_OUTPUT, "a.o"), COLUMN_ANCESTORS);
    CHECK(t, slice_starts_with(slice_of(ancestors), "make/j1:"));
    CHECK_CONTAINS(t, ancestors, " libtool=shell:");
}

static void a_generator_that_compiles_keeps_only_its_own_time(Test *t)
{
    if (require_traced_fakes(t)) {
        run_make(t, RUN_STEP("protoc", "spin=100;" RUN_STEP("gcc -c a.c", "spin=400")));
        CHECK_TEXT(t, jobs_in_log(t), "compile:a.o other:protoc ");
        CHECK_BETWEEN(t, cpu_us_of(t, row_with(t, COLUMN_TOOL, "protoc")), 90000, 300000);
    }
}

static void a_program_that_runs_the_build_is_no_job(Test *t)
{
    if (require_traced_fakes(t)) {
        install_system_tool(t, "builder");
        set_up_tools(t, "run=gcc -c a.c;run=protoc;" RUN_STEP("make", "run=gcc -c b.c"));
        test_run(t, RUN_LOGGED(t, "builder"));
        CHECK_TEXT(t, jobs_in_log(t), "compile:a.o other:protoc compile:b.o ");
    }
}

static void a_script_that_ends_like_a_compilers_name_is_only_a_script(Test *t)
{
    if (!require_traced_fakes(t) || !write_script(t, "build-gcc", "echo _Z1fv; gcc -c a.c")) {
        return;
    }
    run_shell(t, "./build-gcc release >out 2>&1");
    CHECK_TEXT(t, jobs_in_log(t), "compile:a.o ");
    CHECK_TEXT(t, test_read_file(t, "out"), "_Z1fv\n");
}

static void each_driver_keeps_its_own_slots(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    set_up_tools(t, RUN_STEP("make -j1", RUN_STEP("gcc -c a.c", "")));
    test_run(t, RUN_LOGGED(t, "make", "-j2"));
    const char *ancestors = log_field(t, row_with(t, COLUMN_OUTPUT, "a.o"), COLUMN_ANCESTORS);
    CHECK(t, slice_starts_with(slice_of(ancestors), "make/j2:"));
    CHECK_CONTAINS(t, ancestors, " make/j1:");
}

static void configure_is_one_job_and_its_probes_are_apart(Test *t)
{
    if (!require_traced_fakes(t) || !write_script(t, "configure",
                                                  "FAKE_SCRIPT='hold=80;sleep=200' protoc; gcc "
                                                  "dummy.c; FAKE_SCRIPT=run=protoc make; :")) {
        return;
    }
    Result r = run_shell(t, "./configure && FAKE_SCRIPT='run=gcc -c a.c' make");
    CHECK_TEXT(t, jobs_in_log(t), "probe:a.out other:configure compile:a.o ");
    CHECK_CONTAINS(t, r.err, "1 probe");
    CHECK_TEXT(t, log_field(t, row_with(t, COLUMN_KIND, "probe"), COLUMN_WATCH), "trace");
    CHECK_TEXT(t, log_field(t, row_with(t, COLUMN_TOOL, "configure"), COLUMN_WATCH), "trace");
}

static void a_small_child_of_a_large_parent_shows_its_own_size(Test *t)
{
    if (require_traced_fakes(t)) {
        run_make(t, "hold=500;" RUN_STEP("protoc", "hold=10") "run=gcc -c a.c");
        CHECK_BETWEEN(t, log_figure(t, row_with(t, COLUMN_TOOL, "protoc"), COLUMN_PEAK_KIB), 10240,
                      60000);
        CHECK_BETWEEN(t, log_figure(t, row_with(t, COLUMN_TOOL, "gcc"), COLUMN_PEAK_KIB), 1, 60000);
    }
}

static void the_whole_builds_time_and_memory_are_measured(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    set_up_tools(t, "hold=100;spin=300;" RUN_STEP("gcc -c a.c", "spin=200;" WAITING_JOB));
    Result r = release_job(t, start_run(t, RUN_LOGGED(t, "make", "-j3")), "a.o");
    size_t end = row_with(t, COLUMN_KIND, "end");
    CHECK_BETWEEN(t, log_figure(t, end, COLUMN_MEMORY_KIB), 164 << 10, 260 << 10);
    CHECK(t, log_figure(t, end, COLUMN_CPU_US) - cpu_us_of(t, row_with(t, COLUMN_TOOL, "gcc")) >=
                 290000);
    CHECK_INT(t, log_figure(t, end, COLUMN_SLOTS), 3);
    CHECK_CONTAINS(t, r.err, "(measured)");
}

static void a_killed_build_leaves_its_culprit(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    set_up_tools(t, "run=gcc -c small.c;" RUN_STEP("gcc -c huge.c", "hold=200;await=go"));
    OsFile reader;
    OsFile writer;
    CHECK_INT(t, os_test_pipe(&reader, &writer), 0);
    Running running = test_start(t, RUN_LOGGED(t, "make"), TEST_CAPTURE, writer, TEST_CAPTURE);
    os_close(writer);
    await_running(t, "huge.o", 180);
    os_test_signal(running.process.id, "SIGKILL");
    test_finish(t, running);
    Result r = test_run(t, ARGS(test_program(t, "procstat-build"), "report", TEST_LOG));
    test_write_file(t, "go", "");
    // The pipe ends with the last of the orphans, which must see that file before it is removed.
    char byte;
    for (size_t size; !os_read(reader, &byte, 1, &size) && size;) {
    }
    os_close(reader);
    CHECK_CONTAINS(t, r.out, "never finished");
    CHECK_CONTAINS(t, r.out, "huge.o");
}

static void a_nested_run_is_one_job_and_keeps_its_own(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    set_up_tools(t, RUN_STEP("gcc -c a.c", WAITING_JOB));
    Running running = start_run(
        t, RUN_LOGGED(t, test_program(t, "procstat-build"), "run", "--log", "inner.csv", "make"));
    Result r = release_job(t, running, "procstat-build");
    CHECK_LACKS(t, r.err, "cannot");
    CHECK_TEXT(t, jobs_in_log(t), "other:procstat-build ");
    CHECK_INT(t, test_count(test_read_file(t, "inner.csv"), ",compile,"), 1);
}

static void the_jobs_of_a_program_that_cannot_be_traced_are_sampled(Test *t)
{
    if (!require_tracing(t)) {
        return;
    }
    const char *strace = test_require_tool(t, "strace");
    if (strace) {
        test_setenv(t, "ASAN_OPTIONS", "detect_leaks=0");
        set_up_tools(t, RUN_STEP("gcc -c a.c", WAITING_JOB));
        release_job(t, start_run(t, RUN_LOGGED(t, strace, "-o", "calls", "make")), "a.o");
        CHECK_CONTAINS(t, jobs_in_log(t), "compile:a.o ");
        CHECK_TEXT(t, log_field(t, row_with(t, COLUMN_OUTPUT, "a.o"), COLUMN_WATCH), "sample");
    }
}

static void work_that_goes_to_a_daemon_is_named(Test *t)
{
    if (require_traced_fakes(t)) {
        test_install_fake(t, "tools/sccache");
        Result r = run_make(t, "run=sccache gcc -c a.c;run=sccache gcc -c b.c");
        CHECK_TEXT(t, jobs_in_log(t), "compile:a.o compile:b.o ");
        CHECK_CONTAINS(t, r.err, "daemon (sccache)");
    }
}

static void without_the_wrapper_compilers_still_have_rows(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    const char *cp = test_require_tool(t, "cp");
    if (!cp) {
        return;
    }
    test_run(t, ARGS(cp, test_program(t, "procstat-build"), "alone"));
    set_up_tools(t, "run=gcc -c a.c;run=gcc -c b.c");
    test_setenv(t, "PATH", test_path(t, "tools"));
    Result r = test_run(t, ARGS(test_path(t, "alone"), "run", "--log", TEST_LOG, "make"));
    CHECK_INT(t, test_count(r.err, "through procstat-cc"), 1);
    CHECK_TEXT(t, jobs_in_log(t), "compile:a.o compile:b.o ");
}

static void a_generator_waits_for_room_in_the_budget(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    // The first is over the budget by itself.
    const char *first = RUN_STEP("protoc first", "hold=100;touch=full;spin=1500;touch=done");
    const char *later = RUN_STEP("protoc second", "touch=second");
    set_up_tools(t, test_format(t, "spawn=(%s);await=full;sleep=200;%swait", first, later));
    Result r = test_run(t, RUN_LOGGED(t, "--memory", "64M", "make"));
    CHECK_TEXT(t, jobs_in_log(t), "other:protoc other:protoc ");
    OsFileInfo done;
    OsFileInfo second;
    CHECK(t, !os_path_info("done", &done) && !os_path_info("second", &second) &&
                 second.modified_us >= done.modified_us);
    CHECK_CONTAINS(t, r.err, "1 job waited");
    CHECK_INT(t, test_count(r.err, "protoc alone needed"), 1);
}

static void jobs_that_need_each_other_never_wait_for_ever(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    set_up_tools(t, RUN_STEP("protoc", "hold=100;sleep=100;run=gcc -c a.c"));
    CHECK_INT(t, test_run(t, RUN_LOGGED(t, "--memory", "64M", "make")).status, 0);
    CHECK_CONTAINS(t, jobs_in_log(t), "compile:a.o");
    const char *pipe = "FAKE_SCRIPT='hold=100;await=go' protoc |"
                       "(sleep 1; FAKE_SCRIPT=touch=go protoc)";
    CHECK_INT(t, test_run(t, RUN_LOGGED(t, "--memory", "64M", "/bin/sh", "-c", pipe)).status, 0);
    CHECK(t, test_exists("go"));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_compiler_is_caught_however_it_is_called),
        TEST_CASE(diagnostics_are_demangled),
        TEST_CASE(a_job_that_names_the_wrapper_has_one_row),
        TEST_CASE(a_generator_is_named_without_its_arguments),
        TEST_CASE(a_script_is_one_job_named_for_what_did_its_work),
        TEST_CASE(what_surrounds_a_compiler_is_no_job),
        TEST_CASE(a_generator_that_compiles_keeps_only_its_own_time),
        TEST_CASE(a_program_that_runs_the_build_is_no_job),
        TEST_CASE(a_script_that_ends_like_a_compilers_name_is_only_a_script),
        TEST_CASE(each_driver_keeps_its_own_slots),
        TEST_CASE(configure_is_one_job_and_its_probes_are_apart),
        TEST_CASE(a_small_child_of_a_large_parent_shows_its_own_size),
        TEST_CASE(the_whole_builds_time_and_memory_are_measured),
        TEST_CASE(a_killed_build_leaves_its_culprit),
        TEST_CASE(a_nested_run_is_one_job_and_keeps_its_own),
        TEST_CASE(the_jobs_of_a_program_that_cannot_be_traced_are_sampled),
        TEST_CASE(work_that_goes_to_a_daemon_is_named),
        TEST_CASE(without_the_wrapper_compilers_still_have_rows),
        TEST_CASE(a_generator_waits_for_room_in_the_budget),
        TEST_CASE(jobs_that_need_each_other_never_wait_for_ever),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
