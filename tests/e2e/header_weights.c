// From the files that compiles read to each header's weight, and to the advice to precompile.
#include "record/timestamp.h"
#include "tests/e2e/procstat_build.h"
#include "tests/harness/wrapper.h"

#include <inttypes.h>

#define INSTALLED "x/sysroot/include/"

static void write_sized(Test *t, const char *path, const char *start, size_t size)
{
    test_write_file(t, path, test_repeat(t, start, " ", size - strlen(start), ""));
}

// The fake compiler leaves the dependency file as it is.
static void compile_with(Test *t, const char *output, const char *source, const char *headers,
                         const char *option)
{
    test_write_file(t, "deps.d", test_format(t, "%s: %s %s\n", output, source, headers));
    wrapper_set_up(t, "");
    Result r = test_run(t, WRAPPER(t, option, "-MF", "deps.d", "-c", source, "-o", output, "-MD"));
    CHECK_INT(t, r.status, 0);
}

static void compile(Test *t, const char *source, const char *text, const char *headers)
{
    write_sized(t, source, text, 100);
    compile_with(t, test_format(t, "%s.o", source), source, headers, "-O0");
}

// Of the log as it would be if the first compile, and each other, had taken so many microseconds.
static const char *report_timed(Test *t, const char *format, const char *first, const char *other)
{
    const char *time = first;
    Buffer log = {0};
    for (Slice rest = test_read_bytes(t, TEST_LOG); rest.size;) {
        Slice line = slice_split(&rest, '\n');
        bool is_compile = slice_contains(line, ",compile,");
        for (int i = 0; is_compile && i <= COLUMN_SYSTEM_US; i++) {
            Slice field = slice_split(&line, ',');
            buffer_append(&log, i == COLUMN_WALL_US || i == COLUMN_USER_US ? slice_of(time)
                                : i == COLUMN_SYSTEM_US                    ? SLICE("0")
                                                                           : field);
            buffer_append_byte(&log, ',');
        }
        time = is_compile ? other : time;
        buffer_append(&log, line);
        buffer_append_byte(&log, '\n');
    }
    test_write_bytes(t, "timed.csv", buffer_slice(&log));
    buffer_free(&log);
    return RUN_BUILD(t, "report", "--format", format, "--top", "all", "timed.csv").out;
}

static const char *report_as(Test *t, const char *format)
{
    return report_timed(t, format, "1000000", "1000000");
}

// The header's line in `header_weights`.
static const char *weight(Test *t, const char *name)
{
    const char *list = strstr(report_as(t, "json"), "\"header_weights\": [");
    Slice rest = slice_of(list ? strstr(list, test_format(t, "%s\", \"count\"", name)) : NULL);
    return arena_string(test_arena(t), slice_split(&rest, '\n'));
}

static void a_header_weighs_what_it_is_first_to_include(Test *t)
{
    write_sized(t, INSTALLED "big.h", "", 9000);
    write_sized(t, "a.h", "#include <big.h>\n", 900);
    write_sized(t, "b.h", "#include <big.h>\n", 500);
    compile(t, "1.cc", "#include \"a.h\"\n#include \"b.h\"\n", "a.h b.h " INSTALLED "big.h");
    compile(t, "2.cc", "#include \"a.h\"\n", "a.h " INSTALLED "big.h");
    compile(t, "3.cc", "#include \"b.h\"\n", "b.h " INSTALLED "big.h");
    CHECK_CONTAINS(t, weight(t, "a.h"), "\"weight_bytes\": 19800,");
    CHECK_CONTAINS(t, weight(t, "b.h"), "\"weight_bytes\": 10000,");
    CHECK_CONTAINS(t, weight(t, "big.h"), "\"weight_bytes\": 27000,");
    CHECK_CONTAINS(t, weight(t, "big.h"), "\"through\": \"a.h\", \"through_bytes\": 18000}");
    // At the pace of 1.cc, which read 10,500 bytes in three quarters of its 10 ms.
    CHECK_CONTAINS(t, report_timed(t, "json", "10000", "10000"),
                   "\"weight_bytes\": 27000, \"weight_us\": 19285,");
    CHECK_CONTAINS(t, report_as(t, "json"), "\"input_bytes\": 30100,");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--all", "timed.csv").out,
                   "big.h comes in through a.h (67%) and 1 other file.");
}

static void a_line_under_a_false_condition_brings_in_nothing(Test *t)
{
    write_sized(t, "big.h", "", 9000);
    write_sized(t, "a.h", "#if 0\n#include \"big.h\"\n#endif\n", 900);
    compile(t, "1.cc", "#include \"a.h\"\n#include \"big.h\"\n", "a.h big.h");
    compile(t, "2.cc", "#include \"a.h\"\n", "a.h");
    CHECK_CONTAINS(t, weight(t, "a.h"), "\"weight_bytes\": 1800,");
}

static void headers_of_one_name_are_told_apart(Test *t)
{
    write_sized(t, INSTALLED "sys/t.h", "", 1000);
    write_sized(t, INSTALLED "t.h", "", 2000);
    write_sized(t, INSTALLED "wrap/t.h", "#include_next <t.h>\n", 100);
    write_sized(t, "own/deeper/t.h", "#include \"../a.h\"\n", 300);
    write_sized(t, "own/deeper/b.h", "#include \"t.h\"\n", 50);
    write_sized(t, "own/a.h", "#include <t.h>\n#include \"deeper/b.h\"\n", 60);
    compile(t, "1.cc", "#include <deeper/b.h>\n#include <sys/t.h>\n",
            "own/deeper/b.h own/deeper/t.h own/a.h " INSTALLED "t.h " INSTALLED
            "wrap/t.h " INSTALLED "sys/t.h");
    CHECK_CONTAINS(t, weight(t, "wrap/t.h"), "\"weight_bytes\": 2100,");
    CHECK_CONTAINS(t, weight(t, "deeper/b.h"), "\"weight_bytes\": 2510,");
}

// clang lists them for every compile, though it does not parse them again.
static void precompiled_headers_weigh_only_once(Test *t)
{
    write_sized(t, "big.h", "", 9000);
    write_sized(t, "all.cc", "#include \"big.h\"\n", 100);
    write_sized(t, "a.cc", "#include \"big.h\"\n", 100);
    test_write_file(t, "all.d", "all.pch: all.cc big.h\n");
    test_write_file(t, "a.d", "a.o: a.cc big.h\n");
    wrapper_set_up(t, "touch=all.pch");
    test_run(t, WRAPPER(t, "-MD", "-c", "all.cc", "-o", "all.pch"));
    wrapper_set_up(t, "");
    test_run(t, WRAPPER(t, "-MD", "-c", "a.cc", "-Xclang", "-include-pch", "-Xclang", "all.pch"));
    CHECK_CONTAINS(t, weight(t, "big.h"), "\"count\": 2,");
    CHECK_CONTAINS(t, weight(t, "big.h"), "\"weight_bytes\": 9000,");
}

static void a_list_without_system_headers_gives_no_weights(Test *t)
{
    test_write_file(t, "a.h", "");
    test_write_file(t, "a.c", "#include \"a.h\"\n");
    test_write_file(t, "a.d", "a.o: a.c a.h\n");
    wrapper_set_up(t, "");
    test_run(t, WRAPPER(t, "-MMD", "-c", "a.c"));
    const char *json = report_as(t, "json");
    CHECK_CONTAINS(t, json, "\"weight_bytes\": null");
    CHECK_CONTAINS(t, json, "\"input_bytes\": null");
    CHECK_CONTAINS(t, json, "run --headers");
}

static void header_chooses_the_compiles_that_read_it(Test *t)
{
    test_write_file(t, "inc/a.h", "");
    test_write_file(t, "inc/b.h", "");
    compile(t, "1.cc", "", "inc/a.h inc/b.h");
    compile(t, "2.cc", "", "inc/b.h");
    compile(t, "3.cc", "", "inc/a.h");
    Result r = RUN_BUILD(t, "report", "--header", "a.*", TEST_LOG);
    CHECK_CONTAINS(t, r.out, "1.cc.o");
    CHECK_LACKS(t, r.out, "2.cc.o");
    CHECK_CONTAINS(t, r.out, "1 other job");
    CHECK_LACKS(t, r.out, "Parallelism");
    r = RUN_BUILD(t, "report", "--header", "c.h", TEST_LOG);
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "no compile read a header that matches 'c.h'");
    wrapper_set_up(t, "exit=1");
    test_run(t, WRAPPER(t, "-c", "2.cc"));
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--header", "a.*", TEST_LOG).out,
                   "The build failed, though none of these jobs did.");
}

// Ten compiles that read big.h, of which one also reads rare.h.
static void compile_ten(Test *t, const char *folder, const char *suffix, const char *text)
{
    if (!test_exists(INSTALLED "big.h")) {
        write_sized(t, INSTALLED "big.h", "", 1000000);
        write_sized(t, INSTALLED "rare.h", "", 20000);
    }
    for (int i = 0; i < 10; i++) {
        const char *source = test_format(t, "%d%s", i, suffix);
        write_sized(t, source, i ? text : test_format(t, "#include <rare.h>\n%s", text), 100);
        compile_with(t, test_format(t, "%s%d.o", folder, i), source,
                     i ? INSTALLED "big.h" : INSTALLED "rare.h " INSTALLED "big.h", "-O0");
    }
}

static void what_many_compiles_read_is_to_be_precompiled(Test *t)
{
    compile_ten(t, "CMakeFiles/app.dir/", ".cc", "#include <big.h>\n");
    compile_ten(t, "CMakeFiles/lib.dir/", ".cc", "#include <big.h>\n");
    const char *json = strstr(report_as(t, "json"), "\"precompile\": {");
    if (CHECK(t, json != NULL)) {
        CHECK_CONTAINS(t, json, "/" INSTALLED "big.h\"");
        CHECK_CONTAINS(t, json, "\"count\": 20,");
        CHECK_CONTAINS(t, json, "#include \\u003cbig.h");
        CHECK_LACKS(t, json, "rare.h");
        CHECK_CONTAINS(t, json, "target_precompile_headers(app PRIVATE");
        CHECK_CONTAINS(t, json, "target_precompile_headers(lib PRIVATE");
    }
}

static void each_build_system_gets_its_own_lines(Test *t)
{
    compile_ten(t, "app.p/", ".cc", "#include <big.h>\n");
    CHECK_CONTAINS(t, report_as(t, "json"), "cpp_pch: 'pch/pch.h'");
    os_remove(TEST_LOG);
    compile_ten(t, "CMakeFiles/a) evil(.dir/", ".cc", "#include <big.h>\n");
    CHECK_LACKS(t, report_as(t, "json"), "target_precompile_headers");
    os_remove(TEST_LOG);
    compile_ten(t, "", ".cc", "#include <big.h>\n");
    compile_with(t, "other.o", "1.cc", INSTALLED "big.h", "-O2");
    const char *json = strstr(report_as(t, "json"), "\"precompile\": {");
    CHECK(t, json && strstr(json, "\"count\": 10,") && strstr(json, "-include pch.h"));
}

// Each compile's trace says that big.h took 0.2 s, where its bytes alone would say 0.7 s.
static void time_traces_give_the_time_that_is_saved(Test *t)
{
    compile_ten(t, "", ".cc", "#include <big.h>\n");
    const char *big = os_real_path(test_arena(t), INSTALLED "big.h");
    for (size_t i = 0; wrapper_require_posix(t) && i < log_rows(t); i++) {
        int64_t start_us = 0;
        CHECK(t, timestamp_parse(slice_of(log_field(t, i, COLUMN_START)), &start_us));
        test_write_file(
            t, test_format(t, "%d.json", (int)i),
            test_format(t,
                        "{\"traceEvents\":[{\"ph\":\"X\",\"ts\":0,\"dur\":200000,\"name\":"
                        "\"Source\",\"args\":{\"detail\":\"%s\"}},{\"ph\":\"X\",\"ts\":0,\"dur\":"
                        "900000,\"name\":\"ExecuteCompiler\"}],\"beginningOfTime\":%" PRId64 "}",
                        big, start_us + 1));
    }
    // Ten parses, less three to build it and a fifth of one for each load.
    const char *saving = strstr(report_as(t, "json"), "\"saves_cpu_us\": ");
    if (!OS_TRAITS.windows_conventions && CHECK(t, saving != NULL)) {
        CHECK_CONTAINS(t, saving, "\"measured\": true");
        int64_t saves_us = 0;
        Slice rest = slice_skip(slice_of(saving), strlen("\"saves_cpu_us\": "));
        slice_to_integer(slice_split(&rest, ','), &saves_us);
        CHECK_BETWEEN(t, saves_us, 999000, 1001000);
    }
}

static void check_no_advice(Test *t, const char *why)
{
    test_context(t, why);
    CHECK_CONTAINS(t, report_as(t, "json"), "\"precompile\": null");
    os_remove(TEST_LOG);
}

static void no_advice_is_given_that_would_fail_or_not_pay(Test *t)
{
    compile_ten(t, "", ".c", "#include <big.h>\n");
    check_no_advice(t, "C");
    compile_ten(t, "", ".cc", "#define MAIN\n#include <big.h>\n");
    check_no_advice(t, "a macro comes first");
    compile_ten(t, "CMakeFiles/app.dir/", ".cc", "#include <big.h>\n");
    compile_with(t, "CMakeFiles/app.dir/more.o", "1.cc", INSTALLED "big.h", "-O2");
    check_no_advice(t, "a target's options differ");
    compile_ten(t, "", ".cc", "#include <big.h>\n");
    test_write_file(t, "all.h", "");
    compile_with(t, "all.h.gch", "all.h", INSTALLED "big.h", "-O0");
    check_no_advice(t, "there is one already");
    compile_with(t, "1.o", "1.cc", INSTALLED "big.h", "-O0");
    compile_with(t, "2.o", "2.cc", INSTALLED "big.h", "-O0");
    check_no_advice(t, "too few compiles");
    const char *cache = test_install_fake(t, "caches/ccache");
    for (int i = 0; i < 10; i++) {
        test_write_file(t, "deps.d", "9.o: 9.cc " INSTALLED "big.h\n");
        test_run(t, WRAPPER(t, cache, "cc", "-MD", "-MF", "deps.d", "-c", "9.cc", "-o",
                            test_format(t, "%d.o", i)));
    }
    CHECK_CONTAINS(t, weight(t, "big.h"), "\"weight_bytes\": 10000000, \"weight_us\": null");
    check_no_advice(t, "a cache may have answered");
}

static void time_that_parsing_cannot_have_taken_is_not_put_down_to_headers(Test *t)
{
    write_sized(t, "a.h", "", 2000);
    compile(t, "1.cc", "#include \"a.h\"\n", "a.h");
    compile(t, "2.cc", "#include \"a.h\"\n", "a.h");
    const char *text = report_timed(t, "text", "1000000", "800000");
    CHECK_CONTAINS(t, text, "Compiling 1.cc twice as fast");
    CHECK_LACKS(t, text, "Halving");
    CHECK_CONTAINS(t, weight(t, "a.h"), "\"weight_us\": null");
    os_remove(TEST_LOG);
    compile_ten(t, "", ".cc", "#include <big.h>\n");
    CHECK_CONTAINS(t, report_timed(t, "json", "30000000", "30000000"), "\"precompile\": null");
}

static void only_another_compile_can_show_that_headers_are_the_cost(Test *t)
{
    write_sized(t, "a.h", "", 1000000);
    compile(t, "1.cc", "#include \"a.h\"\n", "a.h");
    CHECK_LACKS(t, report_as(t, "text"), "Halving");
    compile(t, "2.cc", "#include \"a.h\"\n", "a.h");
    CHECK_CONTAINS(t, report_timed(t, "text", "1000000", "800000"), "Halving what 1.cc includes");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_header_weighs_what_it_is_first_to_include),
        TEST_CASE(a_line_under_a_false_condition_brings_in_nothing),
        TEST_CASE(headers_of_one_name_are_told_apart),
        TEST_CASE(precompiled_headers_weigh_only_once),
        TEST_CASE(a_list_without_system_headers_gives_no_weights),
        TEST_CASE(header_chooses_the_compiles_that_read_it),
        TEST_CASE(what_many_compiles_read_is_to_be_precompiled),
        TEST_CASE(each_build_system_gets_its_own_lines),
        TEST_CASE(time_traces_give_the_time_that_is_saved),
        TEST_CASE(no_advice_is_given_that_would_fail_or_not_pay),
        TEST_CASE(time_that_parsing_cannot_have_taken_is_not_put_down_to_headers),
        TEST_CASE(only_another_compile_can_show_that_headers_are_the_cost),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
