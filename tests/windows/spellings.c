// Commands as Windows's own programs spell them: with 8.3 short names, and with cmd.exe's quoting.
#include "tests/e2e/run_support.h"

#include "platform/win32/win32.h"

// Skips the case and returns NULL on a volume that keeps no short names.
static const char *short_path(Test *t, const char *path)
{
    wchar_t spelled[MAX_PATH] = {0};
    GetShortPathNameW(wide_full_path(test_arena(t), path), spelled, MAX_PATH);
    const char *text = narrow_text(test_arena(t), spelled);
    if (!slice_contains(os_path_name(slice_of(text)), "~")) {
        test_skip(t, "this volume has no short names");
        return NULL;
    }
    return text;
}

// As CMake calls a program whose path has spaces.
static void programs_are_known_by_their_short_names(Test *t)
{
    wrapper_set_up(t, "args");
    const char *wrapper = short_path(t, wrapper_link(t, "my tools/procstat-cc"));
    const char *compiler = short_path(t, test_install_fake(t, "my tools/clang-cl-19"));
    if (!wrapper || !compiler) {
        return;
    }
    CHECK_TEXT(t, test_run(t, ARGS(wrapper, "-c", "a.c")).out, "-c\na.c\n");
    CHECK_TEXT(t, test_run(t, ARGS(wrapper, compiler, "/c", "a.c")).out, "/c\na.c\n");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_TOOL), "clang-cl-19.exe");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_KIND), "compile");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_OUTPUT), "a.obj");
}

static void run_knows_a_compiler_by_its_short_name(Test *t)
{
    const char *compiler = short_path(t, test_install_fake(t, "my tools/clang-cl-19"));
    if (compiler) {
        test_setenv(t, "FAKE_SCRIPT", WAITING_JOB);
        release_job(t, start_run(t, RUN_LOGGED(t, compiler, "/c", "a.c")), "a.obj");
        CHECK_TEXT(t, jobs_in_log(t), "compile:a.obj ");
    }
}

static void a_batch_file_splits_its_arguments_as_it_would_without_us(Test *t)
{
    test_write_file(t, "tools/emcc.bat", "@echo [%1] [%2] [%3]\r\n");
    test_write_file(t, "plain.bat", "@tools\\emcc.bat \"-DA=1,2\" -DB=3\r\n");
    test_write_file(t, "wrapped.bat",
                    test_format(t, "@\"%s\" tools\\emcc.bat \"-DA=1,2\" -DB=3\r\n",
                                test_program(t, "procstat-cc")));
    const char *plain = test_run(t, ARGS("plain.bat")).out;
    CHECK_CONTAINS(t, plain, "[\"-DA=1,2\"]");
    CHECK_TEXT(t, test_run(t, ARGS("wrapped.bat")).out, plain);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(programs_are_known_by_their_short_names),
        TEST_CASE(run_knows_a_compiler_by_its_short_name),
        TEST_CASE(a_batch_file_splits_its_arguments_as_it_would_without_us),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
