// What `run` keeps out of the build's files and out of its log, and how it owns up to lost rows.
#include "tests/e2e/run_support.h"

static Result run_script(Test *t, const char *script)
{
    return test_run(t, RUN_LOGGED(t, "/bin/sh", "-c", script));
}

static Result ask(Test *t, const char *command)
{
    return test_run(t, ARGS(test_program(t, "procstat-build"), command, TEST_LOG));
}

// With the system's own make, and a fake gcc.
static const char *set_up_real_make(Test *t, const char *makefile)
{
    const char *make = test_require_tool(t, "make");
    test_write_file(t, "Makefile", makefile);
    return make && require_tracing(t) ? make : NULL;
}

static void only_the_streams_that_run_was_given_are_demangled(Test *t)
{
    const char *make = set_up_real_make(t, "all:\n\t@gcc -c a.c\n\t@gcc -c b.c 2>file\n"
                                           "\t@gcc -c c.c 2>&1 | cat >piped\n"
                                           "\t@$(MAKE) -s below 2>inner\n"
                                           "below:\n\t@gcc -c d.c\n");
    if (!make) {
        return;
    }
    test_setenv(t, "FAKE_SCRIPT", "err=_Z1fv\n");
    const char *const OPTIONS[] = {"-j1", "-j2"};
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        // Under -j2, -O gives each recipe a file of make's own.
        CHECK_CONTAINS(t, test_run(t, RUN_LOGGED(t, make, "-O", OPTIONS[i])).err, "f()\n");
        CHECK_TEXT(t, test_read_file(t, "file"), "_Z1fv\n");
        CHECK_TEXT(t, test_read_file(t, "piped"), "_Z1fv\n");
        CHECK_TEXT(t, test_read_file(t, "inner"), "_Z1fv\n");
    }
}

static void what_ninja_prints_for_a_job_is_demangled(Test *t)
{
    const char *ninja = test_require_tool(t, "ninja");
    if (!ninja || !require_tracing(t)) {
        return;
    }
    test_write_file(t, "build.ninja",
                    "rule cc\n  command = gcc -c a.c; gcc -c b.c 2>file\nbuild a.o: cc\n");
    test_setenv(t, "FAKE_SCRIPT", "err=_Z1fv\n");
    CHECK_CONTAINS(t, test_run(t, RUN_LOGGED(t, ninja)).out, "f()\n");
    CHECK_TEXT(t, test_read_file(t, "file"), "_Z1fv\n");
    run_script(t, "ninja >all");
    CHECK_CONTAINS(t, test_read_file(t, "all"), "_Z1fv\n");
}

static void a_command_of_ninjas_that_becomes_another_program_is_still_one(Test *t)
{
    const char *ninja = test_require_tool(t, "ninja");
    if (!ninja || !require_tracing(t)) {
        return;
    }
    test_write_file(t, "build.ninja",
                    "rule compiling\n  command = exec gcc -c a.c\nbuild a.o: compiling\n");
    test_run(t, RUN_LOGGED(t, ninja));
    CHECK_INT(t, test_count(test_read_file(t, TEST_LOG), "compiling"), 1);
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "not in");
}

static void a_compile_that_fails_while_make_asks_is_a_probe(Test *t)
{
    const char *make =
        set_up_real_make(t, "A := $(shell FAKE_SCRIPT=exit=1 gcc -c try.c || echo no)\n"
                            "B := $(shell gcc -c tool.c)\n"
                            "all:\n\t@FAKE_SCRIPT=exit=1 gcc -c a.c\n");
    if (make) {
        test_run(t, RUN_LOGGED(t, make));
        CHECK_TEXT(t, jobs_in_log(t), "probe:try.o compile:tool.o compile:a.o ");
    }
}

static void the_runs_slots_are_those_of_the_driver_that_built(Test *t)
{
    const char *make = set_up_real_make(t, "MAKEFLAGS += -j3\nall:\n\t@gcc -c a.c\n");
    if (make) {
        run_script(t, test_format(t, "%s -j9 --version; %s", make, make));
        CHECK_TEXT(t, log_field(t, row_with(t, COLUMN_KIND, "end"), COLUMN_SLOTS), "3");
    }
}

static void the_state_folder_is_that_of_run(Test *t)
{
    if (!require_tracing(t)) {
        return;
    }
    test_write_file(t, "a.c", "");
    test_write_file(t, "a.h", "");
    test_write_file(t, "a.d", "a.o: a.c a.h\n");
    run_script(t, "mkdir home temporary; unset XDG_STATE_HOME; HOME=$PWD/home gcc -MD -c a.c;"
                  "env -i TMPDIR=$PWD/temporary tools/gcc -MD -c a.c; rmdir home temporary");
    CHECK_TEXT(t, jobs_in_log(t), "compile:a.o compile:a.o ");
    CHECK(t, !test_exists("home") && !test_exists("temporary"));
}

static void check_incomplete(Test *t, Result run)
{
    CHECK_INT(t, run.status, 0);
    CHECK_INT(t, test_count(run.err, "procstat-build:") + test_count(run.err, "procstat-cc:"), 1);
    CHECK_CONTAINS(t, run.err, "lacks some of this run's rows");
    CHECK_CONTAINS(t, ask(t, "report").out, "is incomplete");
    CHECK_LACKS(t, ask(t, "report").out, "never finished");
    CHECK_CONTAINS(t, ask(t, "jobs").err, "lost some rows");
    Result diff = test_run(
        t, ARGS(test_program(t, "procstat-build"), "diff", TEST_LOG, TEST_LOG, "--fail-cpu", "5%"));
    CHECK_INT(t, diff.status, 2);
    CHECK_CONTAINS(t, test_format(t, "%s%s", diff.out, diff.err), "is incomplete");
}

static void a_job_that_cannot_write_its_row_makes_the_run_incomplete(Test *t)
{
    if (require_tracing(t)) {
        check_incomplete(t, run_script(t, "gcc -c a.c; ulimit -f 0; gcc -c b.c; gcc -c c.c"));
    }
}

static void a_log_that_cannot_grow_still_says_so(Test *t)
{
    if (require_tracing(t)) {
        const char *script = "ulimit -f 4; exec \"$0\" run --log " TEST_LOG
                             " sh -c 'for i in $(seq 40); do gcc -c $i.c; done'";
        check_incomplete(
            t, test_run(t, ARGS("/bin/sh", "-c", script, test_program(t, "procstat-build"))));
    }
}

static void a_log_that_the_build_removes_says_so(Test *t)
{
    if (require_tracing(t)) {
        check_incomplete(t, run_script(t, "gcc -c a.c; rm " TEST_LOG "; gcc -c b.c"));
    }
}

static void a_whole_run_is_not_marked(Test *t)
{
    set_up_tools(t, "");
    Result r = test_run(t, RUN_LOGGED(t, test_program(t, "procstat-cc"), "gcc", "-c", "a.c"));
    CHECK_LACKS(t, r.err, "lacks");
    CHECK_LACKS(t, ask(t, "report").out, "incomplete");
}

static void a_sampled_programs_title_is_not_logged(Test *t)
{
    const char *bash = wrapper_require_posix(t) ? test_require_tool(t, "bash") : NULL;
    if (bash) {
        set_up_tools(t, WAITING_JOB);
        test_install_fake(t, "tools/flatc");
        Running run =
            start_run(t, RUN_LOGGED(t, "--watch", "sample", bash, "-c", "exec -a SECRET flatc"));
        release_job(t, run, "flatc");
        CHECK_LACKS(t, test_read_file(t, TEST_LOG), "SECRET");
    }
}

static void an_ancestors_title_is_not_logged(Test *t)
{
    const char *perl = wrapper_require_posix(t) ? test_require_tool(t, "perl") : NULL;
    if (perl) {
        wrapper_set_up(t, "");
        test_run(t, ARGS(perl, "-e", "$0 = 'SECRET'; system @ARGV", test_program(t, "procstat-cc"),
                         "-c", "a.c"));
        CHECK_CONTAINS(t, log_field(t, 0, COLUMN_ANCESTORS), "perl");
        CHECK_LACKS(t, test_read_file(t, TEST_LOG), "SECRET");
    }
}

static void jobs_have_names_that_tell_them_apart(Test *t)
{
    if (!require_tracing(t)) {
        return;
    }
    test_install_fake(t, "tools/ar");
    test_install_fake(t, "tools/ranlib");
    test_install_fake(t, "tools/rustc");
    test_install_fake(t, "tools/flatc");
    test_install_fake(t, "x/build-script-build");
    test_install_fake(t, "x/shop-0123456789abcdef");
    test_install_fake(t, "x/cart-0123456789abcdef");
    run_script(t, ":>a.proto; :>b.proto; :>b.h; tools/protoc a.proto; tools/protoc -o b.h b.proto;"
                  "tools/flatc a.proto; ar rc x.a a.o; ranlib x.a; gcc -MM a.c b.c c.c;"
                  "gcc -c u.c -o u.$$.tmp;"
                  "gcc -c t.c -o t.o.Xy3kQ9; export CARGO_PKG_NAME=shop; x/build-script-build;"
                  "CARGO_CRATE_NAME=cart rustc --test a.rs; for p in x/*-0*; do $p; done");
    const char *json = test_run(t, ARGS(test_program(t, "procstat-build"), "report", TEST_LOG,
                                        "--format", "json", "--top", "20"))
                           .out;
    static const char *const NAMES[] = {"protoc (a.proto)",
                                        "protoc (b.h)",
                                        "flatc",
                                        "x.a",
                                        "x.a (ranlib)",
                                        "a.c and 2 more",
                                        "t.o",
                                        "u.c",
                                        "shop (build script run)",
                                        "shop (test cart)",
                                        "shop (test run)",
                                        "shop (test cart run)"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        CHECK_CONTAINS(t, json, test_format(t, "\"name\": \"%s\"", NAMES[i]));
    }
}

static void a_whole_build_in_one_program_is_one_job(Test *t)
{
    if (require_traced_fakes(t)) {
        install_system_tool(t, "go");
        run_make(t, RUN_STEP("go build", RUN_STEP("gcc -c cgo.c", "")));
        CHECK_TEXT(t, jobs_in_log(t), "other:go build ");
    }
}

static void a_linker_that_is_killed_under_rustc_is_noticed(Test *t)
{
    if (!wrapper_require_posix(t)) {
        return;
    }
    const char *message =
        "{\"message\":\"collect2: fatal error: ld terminated with signal 9 [Killed]\"}";
    wrapper_set_up(t, test_format(t, "err=%s;exit=1", message));
    Result r =
        test_run(t, WRAPPER(t, test_install_fake(t, "kit/rustc"), "--error-format=json", "a.rs"));
    CHECK_TEXT(t, r.err, message);
    CHECK_TEXT(t, log_field(t, 0, COLUMN_STATUS), "SIGKILL");
}

static void a_url_in_place_of_a_file_is_not_logged(Test *t)
{
    const char *ninja = test_require_tool(t, "ninja");
    if (!ninja || !require_tracing(t)) {
        return;
    }
    test_write_file(t, "build.ninja",
                    "rule cc\n  command = gcc -c https://me:hunter2@host/a.c -o $out\n"
                    "build https$://me$:hunter2@host/b: phony\n"
                    "build a.o: cc | https$://me$:hunter2@host/b\n");
    CHECK_INT(t, test_run(t, RUN_LOGGED(t, ninja)).status, 0);
    CHECK_TEXT(t, jobs_in_log(t), "compile:a.o ");
    CHECK_CONTAINS(t, test_read_file(t, TEST_LOG), " https:\t");
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "hunter2");
}

static void a_ledger_that_fails_during_a_run_is_one_warning(Test *t)
{
    if (!require_tracing(t)) {
        return;
    }
    test_setenv(t, "PROCSTAT_LEDGER", test_path(t, "ledger"));
    test_setenv(t, "PROCSTAT_MEMORY", "1G");
    Result r = run_script(t, "rm -r ledger; :>ledger; gcc -c a.c; gcc -c b.c; gcc -c c.c");
    CHECK_INT(t, r.status, 0);
    CHECK_INT(t, test_count(r.err, "going on without a memory budget"), 1);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(only_the_streams_that_run_was_given_are_demangled),
        TEST_CASE(what_ninja_prints_for_a_job_is_demangled),
        TEST_CASE(a_command_of_ninjas_that_becomes_another_program_is_still_one),
        TEST_CASE(a_compile_that_fails_while_make_asks_is_a_probe),
        TEST_CASE(the_runs_slots_are_those_of_the_driver_that_built),
        TEST_CASE(the_state_folder_is_that_of_run),
        TEST_CASE(a_job_that_cannot_write_its_row_makes_the_run_incomplete),
        TEST_CASE(a_log_that_cannot_grow_still_says_so),
        TEST_CASE(a_log_that_the_build_removes_says_so),
        TEST_CASE(a_whole_run_is_not_marked),
        TEST_CASE(a_sampled_programs_title_is_not_logged),
        TEST_CASE(an_ancestors_title_is_not_logged),
        TEST_CASE(jobs_have_names_that_tell_them_apart),
        TEST_CASE(a_whole_build_in_one_program_is_one_job),
        TEST_CASE(a_linker_that_is_killed_under_rustc_is_noticed),
        TEST_CASE(a_url_in_place_of_a_file_is_not_logged),
        TEST_CASE(a_ledger_that_fails_during_a_run_is_one_warning),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
