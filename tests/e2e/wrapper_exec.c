// procstat-cc --procstat-exec, by which `run` puts the wrapper in front of the build's own
// compiler.
#include "tests/harness/wrapper.h"

static const char GIVEN_LOG[] = "PROCSTAT_LOG=" TEST_LOG;

// Runs a command with the log as a given setting.
#define EXEC(t, ...) WRAPPER(t, "--procstat-exec", GIVEN_LOG, "--", __VA_ARGS__)

static void the_path_and_the_name_are_taken_as_given(Test *t)
{
    wrapper_set_up(t, "program;args=0");
    const char *other = test_install_fake(t, "elsewhere/cc");
    Result r = test_run(t, EXEC(t, other, "cc", "-c", "a.c"));
    CHECK_CONTAINS(t, r.out, "elsewhere");
    CHECK_CONTAINS(t, r.out, "\ncc\n-c\na.c\n");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_OUTPUT), "a.o");

    // A path with no folder is not searched for, and a name that says nothing is not relied on.
    test_setenv(t, "FAKE_SCRIPT", "args=0");
    test_install_fake(t, "gcc");
    r = test_run(t, EXEC(t, program_name(t, "gcc"), "odd", "a.o", "-o", "p"));
    CHECK_TEXT(t, r.out, "odd\na.o\n-o\np\n");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_KIND), "link");
}

static void given_settings_beat_the_environment_and_stay_out_of_it(Test *t)
{
    wrapper_set_up(t, "env=PROCSTAT_RUN;err=_Z1fv\n");
    test_setenv(t, "PROCSTAT_RUN", "inherited");
    test_setenv(t, "PROCSTAT_DEMANGLE", "0");
    Result r =
        test_run(t, WRAPPER(t, "--procstat-exec", "PROCSTAT_RUN=given", "PROCSTAT_DEMANGLE=", "--",
                            program_name(t, "bin/cc"), "cc", "-c", "a.c"));
    CHECK_CONTAINS(t, r.out, "inherited");
    CHECK_TEXT(t, r.err, "f()\n");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_RUN), "given");
}

static void a_script_gets_exactly_the_environment_that_it_would_have(Test *t)
{
    if (!wrapper_require_posix(t)) {
        return;
    }
    test_install_fake(t, "tools/gcc");
    test_write_file(t, "tools/gcc", "#!/bin/sh\necho \"$0 $*\"\nenv\n");
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    test_setenv(t, "CC_PRINT_PROC_STAT_FILE", "five.csv");
    const char *plain = test_run(t, ARGS("tools/gcc", "-c", "a.c", "-fproc-stat-report")).out;
    CHECK_TEXT(t, test_run(t, EXEC(t, "tools/gcc", "gcc", "-c", "a.c", "-fproc-stat-report")).out,
               plain);
    CHECK(t, !test_exists("five.csv"));
    CHECK_INT(t, log_rows(t), 1);
}

static void a_launcher_keeps_its_arguments(Test *t)
{
    wrapper_set_up(t, "args");
    const char *ccache = test_install_fake(t, "bin/ccache");
    wrapper_link(t, "links/cc");
    test_prepend_path(t, "links");
    CHECK_TEXT(t, test_run(t, EXEC(t, ccache, "ccache", "cc", "-c", "a.c")).out, "cc\n-c\na.c\n");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_TOOL), "cc");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_LAUNCHER), "ccache");
}

static void a_title_is_not_logged(Test *t)
{
    wrapper_set_up(t, "");
    test_run(t, EXEC(t, test_install_fake(t, "kit/gcc"), "SECRET", "-c", "a.c"));
    CHECK_TEXT(t, log_field(t, 0, COLUMN_KIND), "compile");
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "SECRET");
}

static void of_an_unknown_program_only_files_that_exist_are_logged(Test *t)
{
    wrapper_set_up(t, "");
    const char *program = test_install_fake(t, "kit/synccc");
    test_run(t, WRAPPER(t, program, "-c", "https://me:SECRET@host/a.c", "-o", "password=SECRET"));
    CHECK_INT(t, log_rows(t), 1);
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "SECRET");
    test_write_file(t, "a.c", "");
    test_write_file(t, "a.o", "");
    test_run(t, WRAPPER(t, program, "-c", "a.c", "-o", "a.o"));
    CHECK_TEXT(t, log_field(t, 1, COLUMN_SOURCE), "a.c");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_OUTPUT), "a.o");
}

static void a_compiler_is_found_within_a_loader_or_zig(Test *t)
{
    wrapper_set_up(t, "");
    test_run(t, EXEC(t, test_install_fake(t, "sdk/ld-linux-x86-64.so.2"), "ld-linux-x86-64.so.2",
                     "--library-path", "lib", "/sdk/bin/gcc", "-c", "a.c"));
    test_run(t, WRAPPER(t, test_install_fake(t, "sdk/zig"), "cc", "-c", "b.c"));
    CHECK_TEXT(t, log_field(t, 0, COLUMN_TOOL), "gcc");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_OUTPUT), "a.o");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_TOOL), "zig cc");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_OUTPUT), "b.o");
}

static void zig_is_not_taken_for_the_cc_on_path(Test *t)
{
    wrapper_set_up(t, "");
    // On Windows this is no program, and is not found.
    test_write_file(t, "bin/cc", "#!/bin/sh\n: >asked\n");
    test_write_file(t, "a.c", "");
    test_setenv(t, "PROCSTAT_HEADERS", "1");
    test_run(t, WRAPPER(t, test_install_fake(t, "sdk/zig"), "cc", "-c", "a.c"));
    CHECK_CONTAINS(t, test_read_file(t, TEST_LOG), "sdk/zig");
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "/cc");
    CHECK(t, !test_exists("asked"));
}

static void a_launchers_word_that_names_no_program_is_not_logged(Test *t)
{
    wrapper_set_up(t, "");
    const char *launcher = test_install_fake(t, "kit/distcc");
    test_run(t, WRAPPER(t, launcher, "SECRET", "-c", "a.c"));
    test_run(t, WRAPPER(t, launcher, test_install_fake(t, "kit/mine"), "-c", "a.c"));
    CHECK_TEXT(t, log_field(t, 0, COLUMN_TOOL), program_name(t, "distcc"));
    CHECK_TEXT(t, log_field(t, 1, COLUMN_TOOL), program_name(t, "mine"));
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "SECRET");
}

static void the_real_output_and_source_are_logged(Test *t)
{
    wrapper_set_up(t, "");
    const char *gcc = test_install_fake(t, "kit/gcc");
    test_write_file(t, "m.cc", "module;\n#include <a>\nexport module shop.cart : items;\n");
    test_run(t, WRAPPER(t, gcc, "-fmodules-ts", "-fmodule-only", "-c", "m.cc", "-o", "m.o"));
    CHECK_TEXT(t, log_field(t, 0, COLUMN_OUTPUT),
               os_path_join(test_arena(t), "gcm.cache", "shop.cart-items.gcm"));
    test_run(t, WRAPPER(t, gcc, "-working-directory", test_path(t, "kit"), "-c", "a.c"));
    CHECK_TEXT(t, log_field(t, 1, COLUMN_DIRECTORY), test_path(t, "kit"));
    test_run(t, WRAPPER(t, gcc, "-MM", "a.c", "b.c"));
    CHECK_TEXT(t, log_field(t, 2, COLUMN_SOURCE), "");
}

static void a_wrapper_further_down_adds_no_row(Test *t)
{
    wrapper_set_up(t, "setenv=FAKE_SCRIPT=out=compiled;run=cc -c a.c");
    const char *script = test_install_fake(t, "kit/mpicc");
    wrapper_link(t, "links/cc");
    test_prepend_path(t, "links");
    CHECK_TEXT(t, test_run(t, EXEC(t, script, "mpicc", "-c", "a.c")).out, "compiled");
    CHECK_INT(t, log_rows(t), 1);
}

static void the_wrapper_itself_behaves_as_if_it_had_been_called(Test *t)
{
    wrapper_set_up(t, "");
    test_setenv(t, "PROCSTAT_LOG", NULL);
    Result r = test_run(t, EXEC(t, test_program(t, "procstat-cc"), "procstat-cc", "-c", "a.c",
                                "-fproc-stat-report"));
    CHECK_CONTAINS(t, r.out, "output=a.o");
    CHECK_INT(t, log_rows(t), 1);
}

static void clang_still_writes_the_report_that_the_build_asks_for(Test *t)
{
    const char *clang = test_require_tool(t, "clang");
    if (!clang) {
        return;
    }
    test_write_file(t, "a.c", "int a;\n");
    test_setenv(t, "PROCSTAT_STEPS", "1");
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    test_setenv(t, "CC_PRINT_PROC_STAT_FILE", "five.csv");
    CHECK_INT(t, test_run(t, EXEC(t, clang, clang, "-c", "a.c")).status, 0);
    CHECK_INT(t, test_count(test_read_file(t, "five.csv"), "\n"), 1);
    CHECK_INT(t, log_rows(t), 1);
}

static void a_malformed_call_is_one_line(Test *t)
{
    for (const char *const *last = ARGS("A=1", "--", "cc"); *last; last++) {
        Result r = test_run(t, WRAPPER(t, "--procstat-exec", *last));
        CHECK_INT(t, r.status, 2);
        CHECK_INT(t, test_count(r.err, "\n"), 1);
    }
    CHECK_INT(t, test_run(t, EXEC(t, "missing/cc", "cc", "-c", "a.c")).status, 127);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_path_and_the_name_are_taken_as_given),
        TEST_CASE(given_settings_beat_the_environment_and_stay_out_of_it),
        TEST_CASE(a_script_gets_exactly_the_environment_that_it_would_have),
        TEST_CASE(a_launcher_keeps_its_arguments),
        TEST_CASE(a_title_is_not_logged),
        TEST_CASE(of_an_unknown_program_only_files_that_exist_are_logged),
        TEST_CASE(a_compiler_is_found_within_a_loader_or_zig),
        TEST_CASE(zig_is_not_taken_for_the_cc_on_path),
        TEST_CASE(a_launchers_word_that_names_no_program_is_not_logged),
        TEST_CASE(the_real_output_and_source_are_logged),
        TEST_CASE(a_wrapper_further_down_adds_no_row),
        TEST_CASE(the_wrapper_itself_behaves_as_if_it_had_been_called),
        TEST_CASE(clang_still_writes_the_report_that_the_build_asks_for),
        TEST_CASE(a_malformed_call_is_one_line),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
