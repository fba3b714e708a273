// What the wrapper records of a job's files, on every system.
#include "tests/e2e/fingerprint_support.h"

// The fake compiler leaves the dependency file as it is.
static void compile(Test *t, const char *name, const char *option, const char *script)
{
    const char *source = test_format(t, "%s.c", name);
    if (!test_exists(source)) {
        test_write_file(t, source, "#include \"a.h\"\n");
    }
    test_write_file(t, test_format(t, "%s.d", name),
                    test_format(t, "%s.o: %s a.h\n", name, source));
    wrapper_set_up(t, test_format(t, "%stouch=%s.o", script, name));
    CHECK_TEXT(t, test_run(t, WRAPPER(t, option, "-c", source)).err, "");
}

static void a_compile_has_its_tool_inputs_and_output(Test *t)
{
    test_write_file(t, "a.h", "int x;\n");
    compile(t, "a", "-MD", "");
    Recorded r = recorded_in(t, TEST_LOG);
    const Fingerprint *print = print_of(&r, "a.o");
    CHECK(t, print->complete && print->program != NO_VERSION);
    CHECK_TEXT(t, named_by(&r, "a.o"), "a.c");
    CHECK_TEXT(t, headers_of(&r, "a.o"), "a.h");
    CHECK_TEXT(t, outputs_of(&r, "a.o"), "a.o:new");
    CHECK_INT(t, print->input_bytes, strlen("#include \"a.h\"\nint x;\n"));
    recorded_free(&r);
}

static void what_was_not_seen_makes_it_incomplete(Test *t)
{
    test_write_file(t, "a.h", "");
    compile(t, "a", "-MMD", "");
    compile(t, "b", "-O2", "");
    compile(t, "c", "-MD", "");
    wrapper_set_up(t, "");
    test_run(t, WRAPPER(t, "c.o", "-o", "whole"));
    test_run(t, WRAPPER(t, "c.o", "-lnowhere", "-o", "library"));
    test_run(t, WRAPPER(t, "c.o", "a.o", "-o", "object"));
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_INT(t, print_of(&r, "a.o")->unseen, UNSEEN_SYSTEM_HEADERS);
    CHECK_INT(t, print_of(&r, "b.o")->unseen, UNSEEN_HEADERS);
    CHECK_INT(t, print_of(&r, "library")->unseen, UNSEEN_LIBRARIES);
    CHECK(t, print_of(&r, "whole")->complete);
    for (const char *const *name = ARGS("a.o", "b.o", "library", "object"); *name; name++) {
        CHECK(t, !print_of(&r, *name)->complete);
    }
    recorded_free(&r);
}

static void a_change_of_content_or_option_is_told_from_a_touch(Test *t)
{
    test_write_file(t, "a.h", "int x;\n");
    compile(t, "a", "-MD", "");
    CHECK_INT(t, os_set_modified("a.h", os_utc_us() + 100000000), 0);
    compile(t, "a", "-MD", "");
    test_write_file(t, "a.h", "int y;\n");
    compile(t, "a", "-MD", "");
    compile(t, "a", "-MMD", "");
    Recorded r = recorded_in(t, TEST_LOG);
    if (CHECK_INT(t, r.build.job_count, 4)) {
        CHECK(t, r.prints[1].complete && r.prints[1].hash == r.prints[0].hash);
        CHECK(t, r.prints[2].hash != r.prints[1].hash && r.prints[3].hash != r.prints[2].hash);
        InputChanges inputs = {0};
        fingerprint_compare_inputs(&r.table, &r.prints[0], &r.prints[1], &inputs);
        if (CHECK_INT(t, inputs.count, 1)) {
            CHECK_BYTES(t, file_table_name(&r.table, inputs.items[0].after), SLICE("a.h"));
        }
        OptionChanges options = {0};
        fingerprint_compare_commands(&r.prints[2], &r.prints[3], &options);
        if (CHECK_INT(t, options.count, 2)) {
            CHECK(t, slice_is(options.items[0].name, "-MD") &&
                         options.items[0].kind == OPTION_REMOVED &&
                         options.items[1].kind == OPTION_ADDED);
        }
        ARRAY_FREE(&inputs);
        ARRAY_FREE(&options);
    }
    recorded_free(&r);
}

static void a_file_that_changed_under_its_reader_has_no_content(Test *t)
{
    test_write_file(t, "a.h", "int x;\n");
    // Past a tick of the clock that dates files.
    compile(t, "a", "-MD", "sleep=30;touch=a.h;sleep=30;");
    compile(t, "b", "-MD", "");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, headers_of(&r, "a.o"), "a.h?");
    CHECK(t, !print_of(&r, "a.o")->complete);
    CHECK_TEXT(t, headers_of(&r, "b.o"), "a.h");
    recorded_free(&r);
}

static void a_version_is_logged_once_for_each_run(Test *t)
{
    test_write_file(t, "a.h", "");
    for (const char *const *run = ARGS("one", "one", "two", "two"); *run; run++) {
        test_setenv(t, "PROCSTAT_RUN", *run);
        compile(t, "a", "-MD", "");
    }
    CHECK_INT(t, test_count(test_read_file(t, TEST_LOG), "/a.h"), 2);
}

static void a_link_hashes_large_inputs_as_it_runs_up_to_a_bound(Test *t)
{
    const char *text = test_repeat(t, "", "0123456789", 300000, "");
    test_write_file(t, "large.a", text);
    OsFile file;
    CHECK(t, !os_open("huge.a", OS_OPEN_APPEND, &file) &&
                 !os_truncate(file, CONTENT_MAX_BYTES + 1) && !os_close(file));
    wrapper_set_up(t, "sleep=100");
    test_run(t, WRAPPER(t, "large.a", "huge.a", "-o", "p"));
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, named_by(&r, "p"), "huge.a? large.a");
    VersionSet named = print_of(&r, "p")->named;
    CHECK(t, version_set_next(&named) &&
                 r.table.versions.items[named.first].content == content_hash(slice_of(text)));
    CHECK(t, !print_of(&r, "p")->complete);
    recorded_free(&r);
}

static void a_wrapped_generator_writes_the_operands_that_changed(Test *t)
{
    test_write_file(t, "in.def", "");
    wrapper_set_up(t, "sleep=30;touch=out.h");
    test_run(t, WRAPPER(t, test_install_fake(t, "emit"), "in.def", "out.h"));
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, named_by(&r, program_name(t, "emit")), "in.def");
    CHECK_TEXT(t, outputs_of(&r, program_name(t, "emit")), "out.h:new");
    recorded_free(&r);
}

static void a_sampled_compile_has_a_fingerprint_but_no_earlier_output(Test *t)
{
    test_write_file(t, "a.c", "");
    set_up_tools(t, "touch=a.o;" WAITING_JOB);
    Running running = start_run(t, RUN_LOGGED(t, "--watch", "sample", "gcc", "-c", "a.c"));
    release_job(t, running, "a.o");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK(t, print_of(&r, "a.o")->program != NO_VERSION);
    CHECK_INT(t, print_of(&r, "a.o")->unseen, UNSEEN_HEADERS | UNSEEN_BEFORE);
    CHECK_TEXT(t, outputs_of(&r, "a.o"), "a.o:new");
    recorded_free(&r);
}

static void no_value_reaches_the_log(Test *t)
{
    test_write_file(t, "a.c", "");
    test_write_file(t, "more.rsp", "-DINNER=hush -Ihush");
    wrapper_set_up(t, "");
    test_setenv(t, "CPATH", "hush");
    test_setenv(t, "TOKEN", "hush");
    test_run(t, WRAPPER(t, "a.c", "@more.rsp", "-DKEY=hush", "-include", "hush.h", "hush.o",
                        "-lhush", "-Wl,-T,hush", "-fplugin=hush", "--token=hush", "hush"));
    const char *log = test_read_file(t, TEST_LOG);
    CHECK_CONTAINS(t, log, "-DINNER");
    CHECK_CONTAINS(t, log, "$CPATH");
    CHECK_LACKS(t, log, "hush");
    // Its hash would be one of the arguments in it.
    CHECK_LACKS(t, log, "more.rsp");
}

static void five_columns_touch_nothing_else(Test *t)
{
    test_write_file(t, "a.c", "");
    wrapper_set_up(t, "");
    test_setenv(t, "PROCSTAT_LOG", NULL);
    test_setenv(t, "XDG_STATE_HOME", test_path(t, "state"));
    test_run(t, WRAPPER(t, "-fproc-stat-report=five.csv", "-c", "a.c"));
    CHECK_INT(t, test_count(test_read_file(t, "five.csv"), "\n"), 1);
    CHECK(t, !test_exists("state"));
}

static void a_merged_or_sorted_table_has_the_same_fingerprints(Test *t)
{
    test_write_file(t, "a.h", "");
    compile(t, "a", "-MD", "");
    compile(t, "b", "-MD", "");
    Result merged =
        test_run(t, ARGS(test_program(t, "procstat-build"), "report", "--format", "csv", TEST_LOG));
    Words lines = words_split(test_arena(t), slice_of(merged.out), '\n');
    const char *reversed = lines.items[0];
    for (size_t i = lines.count; --i;) {
        reversed = test_format(t, "%s\n%s", reversed, lines.items[i]);
    }
    test_write_file(t, "reversed.csv", test_format(t, "%s\n", reversed));
    Recorded r = recorded_in(t, TEST_LOG);
    Recorded again = recorded_in(t, "reversed.csv");
    CHECK(t, print_of(&again, "b.o")->complete);
    CHECK(t, print_of(&again, "b.o")->hash == print_of(&r, "b.o")->hash);
    recorded_free(&r);
    recorded_free(&again);
}

static void a_deleted_column_leaves_no_fingerprint_complete(Test *t)
{
    test_write_file(t, "a.h", "");
    compile(t, "a", "-MD", "");
    const char *log = test_read_file(t, TEST_LOG);
    for (const char *const *column =
             ARGS(",unseen,", ",headers,", ",command,", ",files,", ",versions,");
         *column; column++) {
        test_context(t, *column);
        // To a reader, a column with another name is as good as gone.
        char *edited = arena_string(test_arena(t), slice_of(log));
        strstr(edited, *column)[1] = 'x';
        test_write_file(t, "edited.csv", edited);
        Result merged = test_run(
            t, ARGS(test_program(t, "procstat-build"), "report", "--format", "csv", "edited.csv"));
        test_write_file(t, "merged.csv", merged.out);
        for (const char *const *path = ARGS("edited.csv", "merged.csv"); *path; path++) {
            Recorded r = recorded_in(t, *path);
            CHECK(t, !print_of(&r, "a.o")->complete);
            recorded_free(&r);
        }
    }
}

static void a_job_whose_files_rows_are_lost_is_incomplete(Test *t)
{
    test_write_file(t, "a.h", "");
    compile(t, "a", "-MD", "");
    Words lines = words_split(test_arena(t), test_read_bytes(t, TEST_LOG), '\n');
    test_write_file(t, TEST_LOG,
                    test_format(t, "%s\n%s\n", lines.items[0], lines.items[lines.count - 2]));
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_INT(t, print_of(&r, "a.o")->unseen & UNSEEN_INPUTS, UNSEEN_HEADERS | UNSEEN_FILES);
    CHECK_TEXT(t, named_by(&r, "a.o"), "");
    recorded_free(&r);
}

static void a_generators_files_are_hashed_up_to_a_bound_on_their_sum(Test *t)
{
    for (const char *const *name = ARGS("a.bin", "b.bin"); *name; name++) {
        OsFile file;
        CHECK(t, !os_open(*name, OS_OPEN_APPEND, &file) &&
                     !os_truncate(file, CONTENT_MAX_BYTES / 2 + 1) && !os_close(file));
    }
    wrapper_set_up(t, "");
    test_run(t, WRAPPER(t, test_install_fake(t, "emit"), "a.bin", "b.bin"));
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, named_by(&r, program_name(t, "emit")), "a.bin b.bin?");
    recorded_free(&r);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_compile_has_its_tool_inputs_and_output),
        TEST_CASE(what_was_not_seen_makes_it_incomplete),
        TEST_CASE(a_change_of_content_or_option_is_told_from_a_touch),
        TEST_CASE(a_file_that_changed_under_its_reader_has_no_content),
        TEST_CASE(a_version_is_logged_once_for_each_run),
        TEST_CASE(a_link_hashes_large_inputs_as_it_runs_up_to_a_bound),
        TEST_CASE(a_wrapped_generator_writes_the_operands_that_changed),
        TEST_CASE(a_sampled_compile_has_a_fingerprint_but_no_earlier_output),
        TEST_CASE(no_value_reaches_the_log),
        TEST_CASE(five_columns_touch_nothing_else),
        TEST_CASE(a_merged_or_sorted_table_has_the_same_fingerprints),
        TEST_CASE(a_deleted_column_leaves_no_fingerprint_complete),
        TEST_CASE(a_job_whose_files_rows_are_lost_is_incomplete),
        TEST_CASE(a_generators_files_are_hashed_up_to_a_bound_on_their_sum),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
