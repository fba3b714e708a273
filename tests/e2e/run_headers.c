// `run --headers` with real compilers.
#include "tests/e2e/run_support.h"

static bool set_up(Test *t, const char *compiler)
{
    if (!require_tracing(t) || os_remove("tools/gcc") || !test_require_tool(t, compiler)) {
        return false;
    }
    test_write_file(t, "src/a.c", "#ifdef ON\n#include \"a b.h\"\n#endif\n#warning once\n");
    test_write_file(t, "src/a b.h", "#include <stdio.h>\n");
    test_write_file(t, "src/b.c", "#include \"b.h\"\nint main(void) { return 0; }\n");
    test_write_file(t, "src/b.h", "");
    test_make_folders(t, "out");
    test_make_folders(t, "tmp");
    test_setenv(t, "TMPDIR", test_path(t, "tmp"));
    return true;
}

// Runs a shell command in `out`, and returns what the report then knows of headers.
static const char *headers_after(Test *t, const char *command, Result *result)
{
    os_remove(TEST_LOG);
    *result = test_run(
        t, RUN_LOGGED(t, "--headers", "/bin/sh", "-c", test_format(t, "cd out && %s", command)));
    CHECK_INT(t, result->status, 0);
    return test_run(t, ARGS(test_program(t, "procstat-build"), "report", "--format", "json",
                            "--top", "999", TEST_LOG))
        .out;
}

static const char *shell(Test *t, const char *command)
{
    return test_run(t, ARGS("/bin/sh", "-c", command)).out;
}

static void check_build_is_unchanged(Test *t, const char *compiler, const char *options)
{
    const char *command = test_format(t, "%s -DON -c ../src/a.c %s", compiler, options);
    test_context(t, command);
    const char *plain = shell(t, test_format(t, "cd out && %s; cksum *; rm *", command));
    Result result;
    const char *report = headers_after(t, command, &result);
    CHECK_CONTAINS(t, report, "a b.h");
    CHECK_CONTAINS(t, report, "stdio.h");
    CHECK_TEXT(t, shell(t, "ls tmp; cd out; cksum *; rm *"), plain);
    CHECK_TEXT(t, result.out, "");
    CHECK_INT(t, test_count(result.err, "warning:"), 1);
    CHECK_TEXT(t, jobs_in_log(t), "compile:a.o ");
}

static void gcc_gives_every_header_and_the_same_files(Test *t)
{
    if (set_up(t, "gcc")) {
        check_build_is_unchanged(t, "gcc", "");
        check_build_is_unchanged(t, "gcc", "-MMD -MP");
        check_build_is_unchanged(t, "gcc", "-Wp,-MMD,x.d -fstack-usage");
    }
}

static void clang_gives_every_header_and_the_same_files(Test *t)
{
    if (set_up(t, "clang")) {
        check_build_is_unchanged(t, "clang", "-MMD -MJ a.json --serialize-diagnostics a.dia");
        test_setenv(t, "CC_PRINT_HEADERS", "1");
        test_setenv(t, "CC_PRINT_HEADERS_FILE", "headers.txt");
        check_build_is_unchanged(t, "clang", "");
    }
}

static void every_source_of_a_command_counts(Test *t)
{
    Result result;
    if (set_up(t, "gcc")) {
        const char *report = headers_after(t, "gcc -DON ../src/a.c ../src/b.c -o app", &result);
        CHECK_CONTAINS(t, report, "/a b.h");
        CHECK_CONTAINS(t, report, "/b.h");
    }
}

static void a_source_from_a_pipe_is_not_read_again(Test *t)
{
    Result result;
    if (set_up(t, "gcc")) {
        const char *command = "mkfifo p.c; (echo '#include <stdio.h>' > p.c &); gcc -c p.c";
        CHECK_LACKS(t, headers_after(t, command, &result), "stdio.h");
    }
}

static void a_header_that_is_a_pipe_does_not_hang_the_build(Test *t)
{
    Result result;
    if (set_up(t, "gcc")) {
        test_write_file(t, "out/p.c", "#include <stdio.h>\n#include \"p.h\"\n");
        const char *command = "mkfifo p.h; (echo 'int p;' > p.h &); gcc -c p.c";
        CHECK_LACKS(t, headers_after(t, command, &result), "stdio.h");
        CHECK_INT(t, result.status, 0);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(gcc_gives_every_header_and_the_same_files),
        TEST_CASE(clang_gives_every_header_and_the_same_files),
        TEST_CASE(every_source_of_a_command_counts),
        TEST_CASE(a_source_from_a_pipe_is_not_read_again),
        TEST_CASE(a_header_that_is_a_pipe_does_not_hang_the_build),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
