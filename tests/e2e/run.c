// procstat-build run, with the fake compiler standing in for both make and the compilers.
#include "tests/harness/wrapper.h"

#define RUN(t, ...) ARGS(test_program(t, "procstat-build"), "run", __VA_ARGS__)
#define RUN_MAKE(t) RUN(t, "--log", TEST_LOG, "--", "make")

static void set_up(Test *t, const char *makefile)
{
    if (!test_exists("tools")) {
        test_install_fake(t, "tools/make");
        test_install_fake(t, "tools/gcc");
        test_setenv(t, "PATH", test_path(t, "tools"));
    }
    test_setenv(t, "FAKE_SCRIPT", makefile);
}

static Result run_make(Test *t, const char *makefile)
{
    set_up(t, makefile);
    return test_run(t, RUN_MAKE(t));
}

// The first folder on the build's PATH.
static const char *link_folder(Test *t)
{
    Slice path = slice_of(run_make(t, "env=PATH").out);
    slice_split(&path, '=');
    return arena_string(test_arena(t), slice_split(&path, OS_TRAITS.list_separator));
}

static const char *link_in(Test *t, const char *folder, const char *name)
{
    return os_path_join(test_arena(t), folder, program_name(t, name));
}

static void earlier_runs_take_no_memory_from_the_summary(Test *t)
{
    test_write_file(t, TEST_LOG, test_repeat(t, "output,wall_us,run\n", "a.o,1,old\n", 400000, ""));
    set_up(t, "run=gcc -c a.c;exit=7");
    Result r;
    if (test_run_within(t, 16, RUN_MAKE(t), &r)) {
        CHECK_CONTAINS(t, r.err, "1 job");
        CHECK_INT(t, r.status, 7);
    }
}

static void a_summary_that_runs_out_of_memory_keeps_the_status(Test *t)
{
    const char *yes = test_require_tool(t, "yes");
    const char *head = test_require_tool(t, "head");
    if (!yes || !head) {
        return;
    }
    const char *build = test_format(
        t,
        "(echo output,wall_us,run; '%s' a.o,1,$PROCSTAT_RUN | '%s' -n 400000) >" TEST_LOG
        "; exit 7",
        yes, head);
    set_up(t, "");
    Result r;
    if (test_run_within(t, 16, RUN(t, "--log", TEST_LOG, "/bin/sh", "-c", build), &r)) {
        CHECK_CONTAINS(t, r.err, "out of memory");
        CHECK_INT(t, r.status, 7);
    }
}

static void the_suggested_command_keeps_the_logs_name_as_text(Test *t)
{
    set_up(t, "run=gcc -c a.c");
    CHECK_CONTAINS(t, test_run(t, RUN(t, "--log", "a$(b).csv", "make")).err,
                   OS_TRAITS.windows_conventions ? "report \"a$(b).csv\"" : "report 'a$(b).csv'");
}

static void a_hard_coded_compiler_is_caught(Test *t)
{
    Result r = run_make(t, "run=gcc -c a.c;run=gcc a.o -o prog;out=built\n");
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.out, "built\n");
    CHECK_CONTAINS(t, r.err, "2 jobs");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_OUTPUT), "a.o");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_KIND), "link");
}

static void runs_add_to_one_log_under_fresh_ids(Test *t)
{
    run_make(t, "run=gcc -c a.c");
    CHECK_CONTAINS(t, run_make(t, "run=gcc -c b.c").err, "1 job");
    CHECK_INT(t, log_rows(t), 2);
    CHECK(t, strcmp(log_field(t, 0, COLUMN_RUN), log_field(t, 1, COLUMN_RUN)) != 0);
}

static void the_default_log_is_passed_down_as_an_absolute_path(Test *t)
{
    set_up(t, "env=PROCSTAT_LOG;env=PROCSTAT_STEPS;args");
    CHECK_TEXT(t, test_run(t, RUN(t, "--steps", "make", "--log", "-j2")).out,
               test_format(t, "PROCSTAT_LOG=%s\nPROCSTAT_STEPS=1\n--log\n-j2\n",
                           test_path(t, "procstat.csv")));
}

static void only_the_compilers_that_exist_get_links(Test *t)
{
    set_up(t, "");
    const char *cross = test_install_fake(t, "tools/arm-none-eabi-g++-13");
    test_install_fake(t, "tools/llvm-ar");
    test_install_fake(t, "tools/clang-format");
    const char *folder = link_folder(t);
    CHECK(t, test_exists(link_in(t, folder, "arm-none-eabi-g++-13")));
    CHECK(t, test_exists(link_in(t, folder, "llvm-ar")));
    CHECK(t, !test_exists(link_in(t, folder, "clang")));
    CHECK(t, !test_exists(link_in(t, folder, "clang-format")));
    CHECK(t, !test_exists(link_in(t, folder, "make")));

    os_remove(cross);
    CHECK_TEXT(t, link_folder(t), folder);
    CHECK(t, !test_exists(link_in(t, folder, "arm-none-eabi-g++-13")));
}

static void a_remembered_link_works_without_run_and_on_another_path(Test *t)
{
    const char *link = link_in(t, link_folder(t), "gcc");
    test_install_fake(t, "elsewhere/gcc");
    test_setenv(t, "PATH", test_path(t, "elsewhere"));
    test_setenv(t, "FAKE_SCRIPT", "program");
    CHECK_CONTAINS(t, test_run(t, ARGS(link, "-c", "a.c")).out, test_path(t, "tools"));
    CHECK_INT(t, log_rows(t), 0);
}

static void a_link_that_is_resolved_or_linked_to_means_the_same_compiler(Test *t)
{
    if (!wrapper_require_posix(t)) {
        return;
    }
    const char *link = link_in(t, link_folder(t), "gcc");
    test_setenv(t, "FAKE_SCRIPT", "program");
    CHECK_CONTAINS(t, test_run(t, ARGS(os_real_path(test_arena(t), link), "-c", "a.c")).out,
                   "tools/gcc");
    CHECK_INT(t, os_link_program(link, "cc"), 0);
    CHECK_CONTAINS(t, test_run(t, ARGS("./cc", "-c", "a.c")).out, "tools/gcc");
    test_setenv(t, "PATH", arena_string(test_arena(t), os_path_folder(slice_of(link))));
    CHECK_CONTAINS(t, test_run(t, ARGS(link, "-c", "a.c")).out, "tools/gcc");
}

// That date is all that ccache knows of a compiler which it is given by a link's full path.
static void a_links_date_changes_with_the_compilers(Test *t)
{
    OsFileInfo dates[3];
    for (size_t i = 0; i < COUNT_OF(dates); i++) {
        CHECK_INT(t, os_path_info(link_in(t, link_folder(t), "gcc"), &dates[i]), 0);
        if (i == 1) {
            CHECK_INT(t, os_set_modified(program_name(t, "tools/gcc"), INT64_C(1000000000000000)),
                      0);
        }
    }
    CHECK_INT(t, dates[1].modified_us, dates[0].modified_us);
    CHECK(t, dates[2].modified_us != dates[1].modified_us);
}

static void a_cmake_tree_that_knows_the_real_compiler_keeps_its_cache(Test *t)
{
    set_up(t, "env=PATH");
    test_install_fake(t, "tools/cmake");
    test_write_file(t, "b/CMakeCache.txt",
                    "CMAKE_CACHE_MAJOR_VERSION:INTERNAL=3\nCMAKE_CACHE_MINOR_VERSION:INTERNAL=25\n"
                    "CMAKE_CACHE_PATCH_VERSION:INTERNAL=1\n");
    test_write_file(t, "b/CMakeFiles/3.25.1/CMakeCCompiler.cmake",
                    "set(CMAKE_C_COMPILER \"/usr/bin/gcc\")\n");
    Result r = test_run(t, RUN(t, "--", "cmake", "-B", "b", "-DCMAKE_C_COMPILER=gcc"));
    CHECK_TEXT(t, r.out, test_format(t, "PATH=%s\n", test_path(t, "tools")));
    CHECK_CONTAINS(t, r.err, "absolute path, /usr/bin/gcc\n");
}

static void a_preset_leads_to_its_tree(Test *t)
{
    set_up(t, "env=PATH");
    test_install_fake(t, "tools/cmake");
    test_write_file(t, "CMakePresets.json",
                    "{\"include\": [\"more/base.json\"], \"configurePresets\": ["
                    "{\"name\": \"loop\", \"inherits\": \"loop\"}, {\"name\": \"plain\"},"
                    "{\"name\": \"new\", \"inherits\": \"base\"},"
                    "{\"inherits\": [\"plain\", \"base\"], \"name\": \"old\"}],"
                    "\"buildPresets\": [{\"name\": \"all\", \"configurePreset\": \"old\"}]}");
    test_write_file(t, "more/base.json",
                    "{\"configurePresets\": [{\"name\": \"base\","
                    "\"binaryDir\": \"${sourceDir}/out/${presetName}\"}]}");
    test_write_file(t, "out/old/CMakeCache.txt", "CMAKE_C_COMPILER:FILEPATH=/usr/bin/gcc\n");
    CHECK_LACKS(t, test_run(t, RUN(t, "cmake", "--preset", "old")).out, "links");
    CHECK_CONTAINS(t, test_run(t, RUN(t, "cmake", "--preset=new")).out, "links");
    CHECK_CONTAINS(t, test_run(t, RUN(t, "cmake", "--preset", "loop")).out, "links");
    CHECK_CONTAINS(t, test_run(t, RUN(t, "cmake", "--build", "--preset", "all")).err,
                   "absolute path, /usr/bin/gcc\n");
}

static void a_cmake_tree_keeps_its_links_while_its_compiler_is_the_same(Test *t)
{
    const char *first = link_folder(t);
    test_install_fake(t, "tools/cmake");
    test_write_file(t, "b/CMakeCache.txt",
                    test_format(t, "CMAKE_C_COMPILER:FILEPATH=%s\n", link_in(t, first, "gcc")));
    test_install_fake(t, "more/rustc");
    test_prepend_path(t, "more");
    CHECK_CONTAINS(t, test_run(t, RUN(t, "cmake", "-Bb")).out, test_format(t, "PATH=%s", first));
    test_install_fake(t, "more/gcc");
    CHECK_LACKS(t, test_run(t, RUN(t, "cmake", "-Bb")).out, first);
}

static void a_user_with_no_home_is_served_too(Test *t)
{
    test_write_file(t, "not-a-folder", "");
    test_make_folders(t, "temporary");
    test_setenv(t, "XDG_DATA_HOME", test_path(t, "not-a-folder"));
    test_setenv(t, "LOCALAPPDATA", test_path(t, "not-a-folder"));
    test_setenv(t, "TMPDIR", test_path(t, "temporary"));
    test_setenv(t, "TMP", test_path(t, "temporary"));
    CHECK_CONTAINS(t, link_folder(t), "temporary");
    CHECK_CONTAINS(t, run_make(t, "run=gcc -c a.c").err, "1 job");
}

static void run_exits_as_the_build_did(Test *t)
{
    Result r = run_make(t, "setenv=FAKE_SCRIPT=exit=7;run=gcc -c a.c");
    CHECK_INT(t, r.status, 7);
    CHECK_CONTAINS(t, r.err, "a.o");
    r = test_run(t, RUN(t, "--", "absent"));
    CHECK_INT(t, r.status, 127);
    CHECK_TEXT(t, r.err, "procstat-build: cannot run absent: not found\n");
}

static void an_interrupted_build_is_summed_up(Test *t)
{
    if (!wrapper_require_posix(t)) {
        return;
    }
    set_up(t, "run=gcc -c a.c;touch=waiting;await=never");
    Running running = test_start(t, RUN_MAKE(t), TEST_CAPTURE, TEST_CAPTURE, TEST_CAPTURE);
    test_await_file(t, "waiting");
    os_test_signal(running.process.id, "SIGINT");
    Result r = test_finish(t, running);
    CHECK_TEXT(t, r.signal, "SIGINT");
    CHECK_CONTAINS(t, r.err, "1 job");
}

static void an_unwritable_log_costs_one_warning(Test *t)
{
    set_up(t, "run=gcc -c a.c;run=gcc -c b.c;out=built");
    Result r = test_run(t, RUN(t, "--log", "missing/log.csv", "--", "make"));
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.out, "built");
    CHECK_INT(t, test_count(r.err, "\n"), 1);
}

static void a_file_that_is_no_log_is_left_alone(Test *t)
{
    test_write_file(t, TEST_LOG, "all: prog\n");
    Result r = run_make(t, "out=built");
    CHECK_INT(t, r.status, 2);
    CHECK_TEXT(t, r.out, "");
    CHECK_TEXT(t, test_read_file(t, TEST_LOG), "all: prog\n");
    CHECK_INT(t, test_run(t, RUN(t, "--log", "-", "make")).status, 2);
}

static void an_empty_run_is_explained(Test *t)
{
    Result r = run_make(t, "");
    CHECK_CONTAINS(t, r.err, "up to date");
    CHECK_CONTAINS(t, r.err, "--log log.csv -- make -B\n");

    test_write_file(t, "Makefile", "# CC = gcc\nCC := /opt/bin/gcc # old\nCC += -m32\n");
    r = run_make(t, "");
    CHECK_CONTAINS(t, r.err, "absolute path, /opt/bin/gcc\n");
    CHECK_CONTAINS(t, r.err, " /opt/bin/gcc -m32");

    test_write_file(t, "m/build.ninja", "rule c_COMPILER\n command = /usr/bin/clang $ARGS\n");
    CHECK_CONTAINS(t, test_run(t, RUN(t, "--", "make", "-C", "m")).err,
                   " meson setup --wipe m && ");

    test_write_file(
        t, "b/CMakeCache.txt",
        "CMAKE_C_COMPILER:FILEPATH=/usr/bin/cc\nCMAKE_C_COMPILER_LAUNCHER:STRING=ccache\n");
    r = test_run(t, RUN(t, "--", "make", "-C", "b"));
    CHECK_CONTAINS(t, r.err, "-DCMAKE_C_COMPILER_LAUNCHER=");
    CHECK_CONTAINS(t, r.err, ";ccache");
    CHECK_CONTAINS(t, r.err, "cmake --build b --clean-first");
}

static void cargo_gets_the_wrapper_unless_it_has_one(Test *t)
{
    test_setenv(t, "CARGO_HOME", test_path(t, "cargo"));
    CHECK_CONTAINS(t, run_make(t, "env=RUSTC_WRAPPER").out, "procstat-cc");
    test_write_file(t, ".cargo/config.toml", "[build]\nrustc-wrapper = \"sccache\"\n");
    CHECK_TEXT(t, run_make(t, "env=RUSTC_WRAPPER").out, "RUSTC_WRAPPER is unset\n");
}

static void ccache_keeps_its_hits_however_it_is_called(Test *t)
{
    const char *ccache = test_require_tool(t, "ccache");
    if (!ccache || !test_require_tool(t, "gcc")) {
        return;
    }
    test_setenv(t, "CCACHE_DIR", test_path(t, "cache"));
    test_write_file(t, "a.c", "int x;\n");
    test_run(t, ARGS(ccache, "gcc", "-c", "a.c"));
    test_run(t, RUN(t, "--log", TEST_LOG, "--", "ccache", "gcc", "-c", "a.c"));
    test_run(t, RUN(t, "--log", TEST_LOG, "--", ccache, "gcc", "-c", "a.c"));
    CHECK_CONTAINS(t, test_run(t, ARGS(ccache, "--print-stats")).out, "\ncache_miss\t1\n");
    CHECK_INT(t, log_rows(t), 1);

    test_run(t, RUN(t, "--log", TEST_LOG, "--", ccache, "gcc", "-O2", "-c", "a.c"));
    CHECK_TEXT(t, log_field(t, 0, COLUMN_LAUNCHER), "ccache");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_LAUNCHER), "ccache");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(earlier_runs_take_no_memory_from_the_summary),
        TEST_CASE(a_summary_that_runs_out_of_memory_keeps_the_status),
        TEST_CASE(the_suggested_command_keeps_the_logs_name_as_text),
        TEST_CASE(a_hard_coded_compiler_is_caught),
        TEST_CASE(runs_add_to_one_log_under_fresh_ids),
        TEST_CASE(the_default_log_is_passed_down_as_an_absolute_path),
        TEST_CASE(only_the_compilers_that_exist_get_links),
        TEST_CASE(a_remembered_link_works_without_run_and_on_another_path),
        TEST_CASE(a_link_that_is_resolved_or_linked_to_means_the_same_compiler),
        TEST_CASE(a_links_date_changes_with_the_compilers),
        TEST_CASE(a_cmake_tree_that_knows_the_real_compiler_keeps_its_cache),
        TEST_CASE(a_preset_leads_to_its_tree),
        TEST_CASE(a_cmake_tree_keeps_its_links_while_its_compiler_is_the_same),
        TEST_CASE(a_user_with_no_home_is_served_too),
        TEST_CASE(run_exits_as_the_build_did),
        TEST_CASE(an_interrupted_build_is_summed_up),
        TEST_CASE(an_unwritable_log_costs_one_warning),
        TEST_CASE(a_file_that_is_no_log_is_left_alone),
        TEST_CASE(an_empty_run_is_explained),
        TEST_CASE(cargo_gets_the_wrapper_unless_it_has_one),
        TEST_CASE(ccache_keeps_its_hits_however_it_is_called),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
