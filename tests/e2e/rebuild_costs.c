// From the dependency files that a build writes to what a change to each header rebuilds.
#include "record/state_folder.h"
#include "tests/e2e/procstat_build.h"
#include "tests/harness/wrapper.h"

// The fake compiler leaves the dependency file as it is.
static void compile(Test *t, const char *name, const char *headers)
{
    const char *source = test_format(t, "%s.c", name);
    if (headers) {
        test_write_file(t, test_format(t, "%s.d", name),
                        test_format(t, "%s.o: %s %s\n", name, source, headers));
    }
    wrapper_set_up(t, "");
    Result r = test_run(t, WRAPPER(t, "-MD", "-c", source));
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.err, "");
}

static const char *report(Test *t)
{
    return RUN_BUILD(t, "report", "--format", "json", "--top", "all", TEST_LOG).out;
}

static const char *cost(Test *t, const char *name, size_t count)
{
    return test_format(t, "{\"name\": \"%s\", \"count\": %d,", name, (int)count);
}

static void each_header_counts_the_jobs_that_read_it(Test *t)
{
    compile(t, "a", "x/sysroot/include/stdio.h inc/common.h a.h inc/../inc/common.h");
    compile(t, "b", "x/sysroot/include/stdio.h ./inc/common.h");
    compile(t, "c", "x/sysroot/include/stdio.h");
    compile(t, "b", "x/sysroot/include/stdio.h ./inc/common.h");
    const char *json = report(t);
    CHECK_CONTAINS(t, json, cost(t, "inc/common.h", 2));
    CHECK_CONTAINS(t, json, cost(t, "a.h", 1));
    CHECK_LACKS(t, json, "{\"name\": \"a.c\"");
    // The project's own headers come before a costlier one of the system's.
    const char *system = strstr(json, "include/stdio.h\", \"count\": 3,");
    CHECK(t, system && system > strstr(json, cost(t, "a.h", 1)));
    CHECK_INT(t, test_count(test_read_file(t, TEST_LOG), "include/stdio.h"), 1);
}

static void a_precompiled_header_passes_its_headers_on(Test *t)
{
    compile(t, "a", "a.h");
    test_write_file(t, "all.h.d", "all.h.gch: all.h big.h a.h shared.h\n");
    test_write_file(t, "all.h", "");
    wrapper_set_up(t, "touch=all.h.gch");
    test_run(t, WRAPPER(t, "-MD", "-c", "all.h", "-o", "all.h.gch"));
    wrapper_set_up(t, "");
    test_write_file(t, "b.d", "b.o: shared.h b.c b.h\n");
    test_run(t, WRAPPER(t, "-MD", "-include", "all.h", "-c", "b.c"));
    const char *json = report(t);
    CHECK_CONTAINS(t, json, cost(t, "a.h", 3));
    CHECK_CONTAINS(t, json, cost(t, "big.h", 2));
    CHECK_CONTAINS(t, json, cost(t, "shared.h", 2));
    CHECK_CONTAINS(t, json, cost(t, "b.h", 1));
    CHECK_LACKS(t, json, "{\"name\": \"b.c\"");
}

static void names_do_not_depend_on_where_the_log_lies(Test *t)
{
    compile(t, "a", "a.h");
    CHECK_INT(t, os_rename(TEST_LOG, "../above.csv"), 0);
    const char *json = RUN_BUILD(t, "report", "--format", "json", "../above.csv").out;
    CHECK_CONTAINS(t, json, "{\"name\": \"a.o\"");
    CHECK_CONTAINS(t, json, cost(t, "a.h", 1));
}

static void random_sets_add_up_exactly(Test *t)
{
    enum {
        HEADERS = 1500,
        JOBS = 8,
    };
    size_t counts[HEADERS] = {0};
    for (int job = 0; job < JOBS; job++) {
        Buffer names = {0};
        uint32_t density = 1 + test_random(t, 100);
        for (int i = 0; i < HEADERS; i++) {
            if (test_random(t, 100) < density) {
                buffer_format(&names, " a/rather/long/folder/header%d.h", i);
                counts[i]++;
            }
        }
        compile(t, test_format(t, "unit%d", job), buffer_string(&names));
        buffer_free(&names);
    }
    const char *json = strstr(report(t), "\"rebuild_costs\"");
    for (int i = 0; CHECK(t, json != NULL) && i < HEADERS; i += 7) {
        const char *name = test_format(t, "a/rather/long/folder/header%d.h", i);
        CHECK_INT(t, test_count(json, cost(t, name, counts[i])), counts[i] > 0);
    }
}

static void a_log_names_its_headers_whatever_became_of_the_index(Test *t)
{
    compile(t, "a", "x.h y.h");
    os_remove(TEST_LOG);
    compile(t, "b", "y.h z.h");
    for (int i = 0; i < 32; i++) {
        const char *folder = state_folder(test_arena(t), "headers");
        test_write_file(t, test_format(t, "%s/%02d", folder, i),
                        test_repeat(t, "", "junk", 32, ""));
    }
    compile(t, "c", "x.h y.h");
    test_setenv(t, "PROCSTAT_RUN", "other");
    compile(t, "d", "y.h");
    CHECK_CONTAINS(t, report(t), cost(t, "y.h", 1));
    Result r = RUN_BUILD(t, "report", "-fjson", "--run", "all", TEST_LOG);
    CHECK_CONTAINS(t, r.out, cost(t, "y.h", 3));
    CHECK_CONTAINS(t, r.out, cost(t, "x.h", 1));
}

static void a_merged_table_gives_the_same_costs(Test *t)
{
    compile(t, "a", "x.h y.h");
    compile(t, "b", "y.h");
    CHECK_INT(t, RUN_BUILD(t, "report", "-o", "merged.csv", TEST_LOG).status, 0);
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "-fjson", "merged.csv").out, cost(t, "y.h", 2));
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "-fjson", "merged.csv", TEST_LOG).out,
                   cost(t, "y.h", 2));
}

static void bad_dependency_files_are_passed_over_and_counted(Test *t)
{
    compile(t, "good", "x.h");
    compile(t, "missing", NULL);
    test_write_file(t, "malformed.d", "x.h y.h\n");
    compile(t, "malformed", NULL);
    test_write_file(t, "stale.d", "stale.o: stale.c x.h\n");
    CHECK_INT(t, os_set_modified("stale.d", os_utc_us() - INT64_C(60000000)), 0);
    compile(t, "stale", NULL);
    test_run(t, WRAPPER(t, "-c", "plain.c"));
    const char *json = report(t);
    CHECK_CONTAINS(t, json, cost(t, "x.h", 1));
    CHECK_CONTAINS(t, json, "Passed over 3 dependency files");
    CHECK_CONTAINS(t, json, "leave out 1 compile with no dependency file");
}

static void a_real_compiler_names_its_headers(Test *t)
{
    const char *gcc = test_require_tool(t, "gcc");
    if (gcc) {
        test_write_file(t, "my $dir/x #1.h", "int x;\n");
        test_write_file(t, "a.c", "#include \"my $dir/x #1.h\"\n");
        test_setenv(t, "PROCSTAT_LOG", TEST_LOG);
        CHECK_INT(t, test_run(t, WRAPPER(t, gcc, "-MMD", "-MP", "-c", "a.c")).status, 0);
        CHECK_CONTAINS(t, report(t), cost(t, "my $dir/x #1.h", 1));
        CHECK_CONTAINS(t, RUN_BUILD(t, "report", TEST_LOG, "--all").out, " 1  my $dir/x #1.h\n");
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(each_header_counts_the_jobs_that_read_it),
        TEST_CASE(a_precompiled_header_passes_its_headers_on),
        TEST_CASE(names_do_not_depend_on_where_the_log_lies),
        TEST_CASE(random_sets_add_up_exactly),
        TEST_CASE(a_log_names_its_headers_whatever_became_of_the_index),
        TEST_CASE(a_merged_table_gives_the_same_costs),
        TEST_CASE(bad_dependency_files_are_passed_over_and_counted),
        TEST_CASE(a_real_compiler_names_its_headers),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
