// The wrapper before and behind ccache and sccache, where they are installed.
#include "tests/harness/wrapper.h"

static bool set_up(Test *t, const char *cache)
{
    test_write_file(t, "a.c", "int main(void) { return 0; }\n");
    test_write_file(t, "a.s", ".text\n");
    test_setenv(t, "PROCSTAT_LOG", test_path(t, TEST_LOG));
    test_setenv(t, "CCACHE_DIR", test_path(t, "cache"));
    test_setenv(t, "CCACHE_SLOPPINESS", "include_file_ctime,include_file_mtime");
    return wrapper_require_posix(t) && test_require_tool(t, "gcc") && test_require_tool(t, cache);
}

// A compiler that preprocesses as gcc does, and writes its own `mark` as the object.
static const char *install_compiler(Test *t, const char *gcc, const char *path, const char *mark)
{
    os_remove(path);
    const char *whole = test_install_fake(t, path);
    test_write_file(t, path,
                    test_format(t,
                                "#!/bin/sh\n'%s' \"$@\" || exit\n"
                                "case \" $* \" in *' -E '*) ;; *) printf %s >a.o ;; esac\n",
                                gcc, mark));
    return whole;
}

static const char *object_of(Test *t, const char *const *command)
{
    Result r = test_run(t, command);
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.err, "");
    return test_read_file(t, "a.o");
}

// First with PROCSTAT_CC naming each of two compilers, then through a link whose compiler changes.
static void check_each_compiler_gets_its_object(Test *t, const char *cache, const char *source,
                                                const char *option)
{
    const char *gcc = test_require_tool(t, "gcc");
    const char *const *command =
        ARGS(test_require_tool(t, cache), test_program(t, "procstat-cc"), "-c", source, option);
    test_setenv(t, "PROCSTAT_CC", install_compiler(t, gcc, "native/gcc", "native"));
    CHECK_TEXT(t, object_of(t, command), "native");
    test_setenv(t, "PROCSTAT_CC", install_compiler(t, gcc, "cross/gcc", "cross"));
    CHECK_TEXT(t, object_of(t, command), "cross");
    test_setenv(t, "PROCSTAT_CC", NULL);

    command = ARGS(command[0], wrapper_link(t, "links/gcc"), "-c", source, option);
    test_prepend_path(t, "real");
    install_compiler(t, gcc, "real/gcc", "old");
    CHECK_TEXT(t, object_of(t, command), "old");
    install_compiler(t, gcc, "real/gcc", "upgraded");
    CHECK_TEXT(t, object_of(t, command), "upgraded");
    CHECK_INT(t, test_count(test_read_file(t, TEST_LOG), ",compile,"), 4);
}

static void check_hits_remain(Test *t, const char *cache)
{
    size_t rows = log_rows(t);
    CHECK_TEXT(t,
               object_of(t, ARGS(test_require_tool(t, cache), test_path(t, "links/gcc"), "-c",
                                 "a.c", "-MD")),
               "upgraded");
    CHECK_INT(t, log_rows(t), rows);
}

static void check_preprocessed_text_is_the_builds(Test *t, const char *cache)
{
    const char *plain = test_run(t, ARGS(test_require_tool(t, "gcc"), "-x", "c", "-E", "a.c")).out;
    CHECK_TEXT(t,
               test_run(t, ARGS(test_require_tool(t, cache), test_path(t, "links/gcc"), "-x", "c",
                                "-E", "a.c"))
                   .out,
               plain);
}

static void ccache_tells_the_compilers_behind_us_apart(Test *t)
{
    if (set_up(t, "ccache")) {
        check_each_compiler_gets_its_object(t, "ccache", "a.c", "-MD");
        check_hits_remain(t, "ccache");
        check_preprocessed_text_is_the_builds(t, "ccache");
    }
}

static void ccache_serves_no_other_assemblers_object(Test *t)
{
    if (set_up(t, "ccache")) {
        check_each_compiler_gets_its_object(t, "ccache", "a.s", "-O0");
    }
}

static void ccache_serves_no_other_object_with_a_listing(Test *t)
{
    if (set_up(t, "ccache")) {
        check_each_compiler_gets_its_object(t, "ccache", "a.s", "-Wa,-al");
    }
}

static void ccache_is_known_with_a_version_in_its_name(Test *t)
{
    if (set_up(t, "ccache")) {
        test_make_folders(t, "versions");
        CHECK_INT(t, os_copy_file(test_require_tool(t, "ccache"), "versions/ccache-4"), 0);
        test_prepend_path(t, "versions");
        check_each_compiler_gets_its_object(t, "ccache-4", "a.c", "-O0");
    }
}

static void ccache_in_depend_mode_serves_no_other_compilers_object(Test *t)
{
    if (set_up(t, "ccache")) {
        test_write_file(t, "cache/ccache.conf", "depend_mode = true\n");
        check_each_compiler_gets_its_object(t, "ccache", "a.c", "-MD");
    }
}

static const char *install_script(Test *t, const char *path, const char *text)
{
    const char *whole = test_install_fake(t, path);
    test_write_file(t, path, test_format(t, "#!/bin/sh\n%s\n", text));
    return whole;
}

static void check_two_objects(Test *t, const char *const *command)
{
    const char *gcc = test_require_tool(t, "gcc");
    test_setenv(t, "PROCSTAT_CC", install_compiler(t, gcc, "native/gcc", "native"));
    CHECK_TEXT(t, object_of(t, command), "native");
    test_setenv(t, "PROCSTAT_CC", install_compiler(t, gcc, "cross/gcc", "cross"));
    CHECK_TEXT(t, object_of(t, command), "cross");
}

static void ccache_is_seen_through_a_script_or_a_prefix(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    const char *ccache = test_require_tool(t, "ccache");
    const char *wrapper = test_program(t, "procstat-cc");
    const char *via = install_script(t, "via", test_format(t, "'%s' \"$@\"; exit", wrapper));
    check_two_objects(t, ARGS(ccache, via, "-c", "a.s"));
    check_two_objects(t, ARGS(ccache, via, "-c", "a.c"));
    test_setenv(t, "CCACHE_PREFIX", install_script(t, "prefix", "\"$@\"; exit"));
    check_two_objects(t, ARGS(ccache, wrapper, "-c", "a.s"));
}

static void what_cannot_be_kept_from_a_cache_is_refused(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    const char *via = install_script(
        t, "via",
        test_format(t, "'%s' -c a.s -o t.o && mv t.o a.o", test_program(t, "procstat-cc")));
    Result r = test_run(t, ARGS(test_require_tool(t, "ccache"), via, "-c", "a.s"));
    CHECK_INT(t, r.status, 126);
    CHECK_CONTAINS(t, r.err, "`procstat-cc ccache cc`\n");
    CHECK_INT(t, test_count(r.err, "\n"), 1);
    CHECK(t, !test_exists("a.o"));
}

// Some versions leave assembly to the compiler, and the others would store it.
static void check_assembly_is_safe_or_refused(Test *t, const char *sccache, const char *gcc)
{
    const char *const *command = ARGS(sccache, test_path(t, "links/gcc"), "-c", "a.s");
    Result r = test_run(t, command);
    if (r.status) {
        CHECK_CONTAINS(t, r.err, "`procstat-cc sccache gcc`");
    } else {
        install_compiler(t, gcc, "real/gcc", "newest");
        CHECK_TEXT(t, object_of(t, command), "newest");
    }
}

static void sccache_tells_the_compilers_behind_us_apart(Test *t)
{
    if (!set_up(t, "sccache")) {
        return;
    }
    const char *sccache = test_require_tool(t, "sccache");
    test_setenv(t, "SCCACHE_DIR", test_path(t, "cache"));
    test_setenv(t, "SCCACHE_IDLE_TIMEOUT", "60");
    test_setenv(t, "SCCACHE_SERVER_PORT",
                test_format(t, "%d", 20000 + (int)(os_process_id() % 10000)));
    // Only a server that this case has started may be used, and stopped.
    if (test_run(t, ARGS(sccache, "--start-server")).status != 0) {
        test_skip(t, "sccache cannot start a server of its own");
        return;
    }
    const char *gcc = test_require_tool(t, "gcc");
    check_each_compiler_gets_its_object(t, "sccache", "a.c", "-MD");
    check_hits_remain(t, "sccache");
    check_preprocessed_text_is_the_builds(t, "sccache");
    check_assembly_is_safe_or_refused(t, sccache, gcc);
    test_run(t, ARGS(sccache, "--stop-server"));
}

// A fake cache runs the wrapper on assembly, and answers every question with `answer`.
static Result run_below_fake(Test *t, const char *cache, const char *answer)
{
    wrapper_set_up(t, test_format(t, "setenv=(FAKE_SCRIPT=out=%s);run=procstat-cc -c a.s", answer));
    test_prepend_path(
        t, arena_string(test_arena(t), os_path_folder(slice_of(test_program(t, "procstat-cc")))));
    const char *path = test_install_fake(t, cache);
    test_setenv(t, "PROCSTAT_CC", test_install_fake(t, test_format(t, "%s-kit/gcc", cache)));
    return test_run(t, ARGS(path));
}

static void assembly_is_refused_below_an_sccache_that_stores_it(Test *t)
{
    CHECK_INT(t, run_below_fake(t, "old/sccache", "sccache 0.11.0").status, 0);
    Result r = run_below_fake(t, "new/sccache", "sccache 0.13.0");
    CHECK_INT(t, r.status, 126);
    CHECK_CONTAINS(t, r.err, "put procstat-cc first");
}

static void assembly_is_never_stored_by_ccache_on_any_system(Test *t)
{
    Result r = run_below_fake(t, "fake/ccache", "false");
    CHECK_INT(t, r.status, OS_TRAITS.windows_conventions ? 126 : 0);
    CHECK_TEXT(t, r.out, ""); // The compiler would have printed the answer too.
}

static void an_option_for_the_linker_is_no_request_to_preprocess(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    test_setenv(t, "PROCSTAT_CC", "gcc");
    test_run(t, ARGS(test_require_tool(t, "gcc"), "-c", "a.c", "-o", "plain.o"));
    test_run(t, ARGS(test_require_tool(t, "ccache"), test_program(t, "procstat-cc"), "-c", "a.c",
                     "-Xlinker", "-E", "-o", "a.o"));
    CHECK_BYTES(t, test_read_bytes(t, "a.o"), test_read_bytes(t, "plain.o"));
    CHECK_INT(t, log_rows(t), 1);
}

static void ccache_keeps_assembly_when_it_knows_the_compiler(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    test_setenv(t, "CCACHE_PREFIX", test_program(t, "procstat-cc"));
    for (int i = 0; i < 2; i++) {
        CHECK_INT(t, test_run(t, ARGS(test_require_tool(t, "ccache"), "gcc", "-c", "a.s")).status,
                  0);
    }
    CHECK_INT(t, log_rows(t), 1);
}

// As `run` has it, for a build with CC="ccache procstat-cc".
static void a_wrapper_on_both_sides_of_ccache_names_the_real_compiler(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    const char *wrapper = test_program(t, "procstat-cc");
    test_setenv(t, "PROCSTAT_CC", "gcc");
    object_of(t, ARGS(wrapper, "ccache", wrapper, "gcc", "-c", "a.c"));
    object_of(t, ARGS(wrapper, "ccache", wrapper, "a.o", "-o", "program"));
    CHECK_INT(t, log_rows(t), 2);
    CHECK_TEXT(t, log_field(t, 0, COLUMN_TOOL), "gcc");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_KIND), "compile");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_TOOL), "gcc");
    CHECK_TEXT(t, log_field(t, 1, COLUMN_KIND), "link");
}

static void a_disabled_ccache_is_no_launcher(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    test_setenv(t, "CCACHE_DISABLE", "1");
    test_run(t, WRAPPER(t, "ccache", "gcc", "-c", "a.c"));
    CHECK_TEXT(t, log_field(t, 0, COLUMN_TOOL), "gcc");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_LAUNCHER), "");
}

static void ccache_stores_no_line_of_ours(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    test_setenv(t, "CCACHE_PREFIX", test_program(t, "procstat-cc"));
    for (int i = 0; i < 2; i++) {
        CHECK_TEXT(t, test_run(t, ARGS(test_require_tool(t, "ccache"), "gcc", "-c", "a.c")).out,
                   "");
    }
    CHECK_INT(t, log_rows(t), 1);
    CHECK_TEXT(t, log_field(t, 0, COLUMN_LAUNCHER), "ccache");
}

static void a_disguised_ccache_finds_the_real_compiler(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    test_make_folders(t, "disguise");
    CHECK_INT(t, os_link_program(test_require_tool(t, "ccache"), "disguise/gcc"), 0);
    test_prepend_path(t, "disguise");
    test_run(t, ARGS("disguise/gcc", "-c", "a.c"));

    const char *link = wrapper_link(t, "links/gcc");
    test_prepend_path(t, "links");
    CHECK_INT(t, test_run(t, ARGS(link, "-c", "a.c")).status, 0);
    CHECK_TEXT(t, log_field(t, 0, COLUMN_LAUNCHER), "ccache");
    CHECK_CONTAINS(t, test_run(t, ARGS(test_require_tool(t, "ccache"), "--print-stats")).out,
                   "\ncache_miss\t1\n");

    test_prepend_path(t, "disguise");
    CHECK_INT(t, test_run(t, ARGS("disguise/gcc", "-O1", "-c", "a.c")).status, 0);
    CHECK_INT(t, log_rows(t), 2);
}

static void ccache_is_seen_through_a_script_that_filters_messages(Test *t)
{
    if (!set_up(t, "ccache")) {
        return;
    }
    const char *ccache = test_require_tool(t, "ccache");
    const char *via = install_script(
        t, "via",
        test_format(t, "{ '%s' \"$@\" 2>&1 >&3 | cat >&2; } 3>&1", test_program(t, "procstat-cc")));
    check_two_objects(t, ARGS(ccache, via, "-c", "a.s"));
    test_setenv(t, "CCACHE_DEPEND", "1");
    check_two_objects(t, ARGS(ccache, via, "-MD", "-c", "a.c"));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(ccache_tells_the_compilers_behind_us_apart),
        TEST_CASE(ccache_serves_no_other_assemblers_object),
        TEST_CASE(ccache_serves_no_other_object_with_a_listing),
        TEST_CASE(ccache_is_known_with_a_version_in_its_name),
        TEST_CASE(ccache_in_depend_mode_serves_no_other_compilers_object),
        TEST_CASE(ccache_is_seen_through_a_script_or_a_prefix),
        TEST_CASE(what_cannot_be_kept_from_a_cache_is_refused),
        TEST_CASE(sccache_tells_the_compilers_behind_us_apart),
        TEST_CASE(assembly_is_refused_below_an_sccache_that_stores_it),
        TEST_CASE(assembly_is_never_stored_by_ccache_on_any_system),
        TEST_CASE(an_option_for_the_linker_is_no_request_to_preprocess),
        TEST_CASE(ccache_keeps_assembly_when_it_knows_the_compiler),
        TEST_CASE(a_wrapper_on_both_sides_of_ccache_names_the_real_compiler),
        TEST_CASE(a_disabled_ccache_is_no_launcher),
        TEST_CASE(ccache_stores_no_line_of_ours),
        TEST_CASE(a_disguised_ccache_finds_the_real_compiler),
        TEST_CASE(ccache_is_seen_through_a_script_that_filters_messages),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
