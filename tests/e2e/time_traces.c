// `procstat-build report` on builds whose jobs left clang's time traces.
#include "tests/harness/test.h"

#include <inttypes.h>

#define HEADER "tool,output,wall_us,user_us,system_us,peak_kib,start,kind,source,directory\n"
#define START_US INT64_C(1772357400000000) // 2026-03-01T09:30:00Z
#define SECOND_US INT64_C(1000000)

#define EVENT(name, start, length, detail)                                                         \
    "{\"pid\":7,\"tid\":7,\"ph\":\"X\",\"ts\":" #start ",\"dur\":" #length ",\"name\":\"" name     \
    "\",\"args\":{\"detail\":\"" detail "\"}},"
#define PAIR(start, end, detail)                                                                   \
    "{\"ts\":" #start ",\"ph\":\"b\",\"id\":0,\"name\":\"Source\",\"args\":{\"detail\":\"" detail  \
    "\"}},{\"ts\":" #end ",\"ph\":\"e\",\"id\":0,\"name\":\"Source\"},"

// clang-format off
#define WORK                                                                                       \
    EVENT("InstantiateClass", 410000, 20000, "F<1>")                                               \
    EVENT("InstantiateClass", 400000, 50000, "F<2>")                                               \
    EVENT("Frontend", 0, 500000, "")                                                               \
    EVENT("Frontend", 500000, 100000, "")                                                          \
    EVENT("LICMPass", 600000, 400, "loop %1 in function _Z4stepi")                                 \
    EVENT("InlinerPass", 610000, 10000, "(_Z4stepi)")                                              \
    EVENT("RunPass", 700000, 50000, "X86 Assembly Printer")                                        \
    EVENT("OptFunction", 700000, 70000, "_Z4stepi")                                                \
    EVENT("Backend", 600000, 200000, "")                                                           \
    EVENT("Total Frontend", 0, 600000, "")                                                         \
    EVENT("Total Source", 0, 300000, "")

static const char CLANG_14_EVENTS[] =
    EVENT("Source", 150000, 100000, "inner.h") EVENT("Source", 100000, 300000, "outer.h") WORK;
static const char CLANG_19_EVENTS[] =
    PAIR(150000, 250000, "inner.h") PAIR(100000, 400000, "outer.h") WORK;
// clang-format on

static const char *trace_of(Test *t, const char *events, int64_t beginning_us)
{
    return test_format(t,
                       "{\"traceEvents\":[%s{\"ph\":\"X\",\"ts\":0,\"dur\":800000,\"name\":"
                       "\"ExecuteCompiler\"}],\"beginningOfTime\":%" PRId64 "}",
                       events, beginning_us);
}

// The trace of a job that starts so many seconds into the build.
static void write_trace(Test *t, const char *path, int second)
{
    test_write_file(t, path, trace_of(t, CLANG_14_EVENTS, START_US + second * SECOND_US + 1000));
}

// A job of one second.
static const char *row(Test *t, const char *output, int second, const char *kind)
{
    return test_format(t, "clang++,%s,1000000,900000,0,1000,2026-03-01T09:30:%02dZ,%s,a.cpp,%s\n",
                       output, second, kind, test_path(t, "build"));
}

// With a compile of each output, one after another.
static void write_log(Test *t, const char *const *outputs)
{
    const char *log = HEADER;
    for (int i = 0; outputs[i]; i++) {
        log = test_format(t, "%s%s", log, row(t, outputs[i], i, "compile"));
    }
    test_write_file(t, "procstat.csv", log);
}

static Result report(Test *t, const char *format, const char *argument)
{
    Result result =
        test_run(t, ARGS(test_program(t, "procstat-build"), "report", "-f", format, argument));
    CHECK_INT(t, result.status, 0);
    return result;
}

// The JSON report's "time_traces", without white space or quotes.
static const char *traces_in(Test *t, Result result)
{
    const char *from = strstr(result.out, "\"time_traces\"");
    char *text = arena_array(test_arena(t), result.out_size + 1, 1);
    for (char *to = text; from && *from; from++) {
        if (!strchr(" \n\"", *from)) {
            *to++ = *from;
        }
    }
    return text;
}

static void both_spellings_of_a_trace_add_up(Test *t)
{
    write_log(t, ARGS("a.o", "b.o"));
    write_trace(t, "build/a.json", 0);
    test_write_file(t, "build/b.json", trace_of(t, CLANG_19_EVENTS, START_US + SECOND_US));
    Result result = report(t, "json", NULL);
    const char *traces = traces_in(t, result);
    CHECK_CONTAINS(t, traces,
                   "read:2,stale:0,skipped:[],"
                   "compiler_us:1600000,front_end_us:1200000,back_end_us:400000");
    CHECK_CONTAINS(t, traces, "outer.h,total_us:600000,self_us:400000,count:2,");
    CHECK_CONTAINS(t, traces,
                   "inner.h,total_us:200000,self_us:200000,count:2,included_through:[a.cpp,");
    CHECK_CONTAINS(t, traces, "outer.h,jobs:2,total_us:600000,saves_us:300000}");
    CHECK_CONTAINS(t, traces, "templates:[{name:F\\u003c2>,total_us:100000,self_us:60000,count:2,");
    CHECK_CONTAINS(t, traces, "sets:[{name:F\\u003c$>,total_us:100000,self_us:100000,count:4,");
    CHECK_CONTAINS(t, traces, "functions:[{name:step(int),total_us:160000,self_us:160000,count:2,");
    CHECK_TEXT(t, result.err, "");
}

static void text_gives_a_digest_until_more_is_asked_for(Test *t)
{
    write_log(t, ARGS("a.o"));
    write_trace(t, "build/a.json", 0);
    const char *digest = report(t, "text", NULL).out;
    CHECK_CONTAINS(t, digest, "1 time trace: front end 600 ms (75%), back end 200 ms (25%)");
    CHECK_CONTAINS(t, digest, "outer.h\n");
    CHECK_CONTAINS(t, digest, "step(int)\n");
    CHECK_CONTAINS(t, digest, "\n\ninner.h comes in through a.cpp → outer.h.\n");
    CHECK_LACKS(t, digest, "outer.h comes in"); // The longer chain shows that too.
    CHECK_LACKS(t, digest, "F<1>");
    CHECK_CONTAINS(t, report(t, "text", "--top=10").out, "F<1>\n");
    const char *markdown = report(t, "markdown", NULL).out;
    CHECK_CONTAINS(t, markdown, "Template sets");
    CHECK_CONTAINS(t, markdown, "inner.h comes in through a.cpp → outer.h.\n");
}

static void text_spells_standard_types_as_people_do(Test *t)
{
    write_log(t, ARGS("a.o"));
    const char *events = EVENT("InstantiateClass", 0, 10, "std::list<std::basic_string<char>>");
    test_write_file(t, "build/a.json", trace_of(t, events, START_US));
    CHECK_CONTAINS(t, report(t, "text", NULL).out, " std::list<std::string>\n");
    const char *traces = traces_in(t, report(t, "json", NULL));
    CHECK_CONTAINS(t, traces, "{name:std::list\\u003cstd::basic_string\\u003cchar>>,");
    CHECK_CONTAINS(t, traces, "tidy_name:std::list\\u003cstd::string>");
}

static void a_trace_is_found_beside_any_output(Test *t)
{
    const char *absolute = test_path(t, "elsewhere/e.o");
    write_log(t,
              ARGS("a.o", "x.dir/b.cpp.o", "c.obj", "../up/d.hxx.pch", absolute, "plain", "f.pch"));
    static const char *const TRACES[] = {
        "build/a.json",     "build/x.dir/b.cpp.json", "build/c.json",      "up/d.hxx.json",
        "elsewhere/e.json", "build/plain.json",       "build/f.pch-f.json"};
    for (int i = 0; i < (int)COUNT_OF(TRACES); i++) {
        write_trace(t, TRACES[i], i);
    }
    CHECK_CONTAINS(t, traces_in(t, report(t, "json", NULL)), "read:7,stale:0,skipped:[]");
}

static void a_command_that_compiles_and_links_has_a_trace_for_each_source(Test *t)
{
    test_write_file(
        t, "procstat.csv",
        test_format(t, HEADER "%s%s", row(t, "app", 0, "link"), row(t, "a.out", 1, "link")));
    write_trace(t, "build/app-main.json", 0);
    write_trace(t, "build/app-util.json", 0);
    write_trace(t, "build/a-main.json", 1);
    test_write_file(t, "build/app-settings.json", "{}");
    test_write_file(t, "build/app-profile.json", "{\"traceEvents\":[]}");
    CHECK_CONTAINS(t, traces_in(t, report(t, "json", NULL)), "read:3,stale:0,skipped:[]");
}

static void an_archive_does_not_take_the_trace_of_an_object(Test *t)
{
    test_write_file(t, "procstat.csv", test_format(t, HEADER "%s", row(t, "a.lib", 0, "archive")));
    write_trace(t, "build/a.json", 0);
    CHECK_TEXT(t, traces_in(t, report(t, "json", NULL)), "");
}

static void an_event_with_impossible_times_is_dropped(Test *t)
{
    write_log(t, ARGS("a.o"));
    const char *events = EVENT("Source", -5, 10, "early.h") PAIR(20, 10, "backwards.h")
        EVENT("Source", 30, 2000000000000, "endless.h") EVENT("Source", 0, 10, "sound.h");
    test_write_file(t, "build/a.json", trace_of(t, events, START_US));
    const char *traces = traces_in(t, report(t, "json", NULL));
    CHECK_CONTAINS(t, traces, "sound.h,");
    CHECK_INT(t, test_count(traces, "included_through"), 1);
}

static void one_header_has_one_name(Test *t)
{
    write_log(t, ARGS("a.o"));
    test_make_folders(t, "include");
    const char *events = EVENT("Source", 0, 10, "../include/a.h")
        EVENT("Source", 10, 20, "./../build/../include/a.h") EVENT("Source", 30, 5, "a.h");
    test_write_file(t, "build/a.json", trace_of(t, events, START_US));
    const char *traces = traces_in(t, report(t, "json", NULL));
    CHECK_CONTAINS(t, traces, "a.h,total_us:30,self_us:30,count:2,");
    CHECK_CONTAINS(t, traces, "a.h,total_us:5,self_us:5,count:1,");
}

static void traces_of_other_builds_are_passed_over(Test *t)
{
    write_log(t, ARGS("earlier.o", "later.o", "twice.o", "./twice.o"));
    write_trace(t, "build/earlier.json", -1);
    write_trace(t, "build/later.json", 2);
    write_trace(t, "build/twice.json", 3);
    const char *traces = traces_in(t, report(t, "json", NULL));
    CHECK_CONTAINS(t, traces, "read:1,stale:2");
    CHECK_CONTAINS(t, traces, "outer.h,total_us:300000,self_us:200000,count:1,");
    CHECK_CONTAINS(t, report(t, "text", NULL).out, "Passed over 2 stale time traces");
    Result timeline = report(t, "trace", NULL);
    CHECK_INT(t, test_count(timeline.out, "ExecuteCompiler"), 1);
    CHECK_CONTAINS(t, timeline.err, "2 stale time traces");
}

static void date_file(Test *t, const char *path, int second)
{
    CHECK_INT(t, os_set_modified(path, START_US + second * SECOND_US), 0);
}

static void five_columns_go_by_the_log_and_the_dates_of_files(Test *t)
{
    test_write_file(t, "build/log.csv",
                    "\"clang\",\"a.o\",900000,1,1\n\"clang\",\"earlier.o\",900000,1,1\n"
                    "\"clang\",\"later.o\",900000,1,1\n\"ld\",\"other.out\",900000,1,1\n");
    date_file(t, "build/log.csv", 20);
    write_trace(t, "build/a.json", 10);
    write_trace(t, "build/other.json", 10);
    write_trace(t, "build/earlier.json", 0);
    write_trace(t, "build/later.json", 30);
    test_write_file(t, "build/a.o", "");
    test_write_file(t, "build/earlier.o", "");
    date_file(t, "build/a.json", 11);
    date_file(t, "build/a.o", 11);
    date_file(t, "build/earlier.json", 1);
    date_file(t, "build/earlier.o", 11);
    const char *traces = traces_in(t, report(t, "json", "build/log.csv"));
    CHECK_CONTAINS(t, traces, "read:1,stale:2");
    CHECK_CONTAINS(t, traces, "a.json");
}

static void ninjas_log_has_no_dates_and_still_finds_its_traces(Test *t)
{
    test_write_file(t, "build/.ninja_log",
                    "# ninja log v5\n0\t900\t0\ta.o\t1\n2000\t2900\t0\tb.o\t2\n"
                    "2000\t2950\t0\tlater.o\t3\n");
    date_file(t, "build/.ninja_log", 20);
    write_trace(t, "build/b.json", 10);
    write_trace(t, "build/later.json", 30);
    CHECK_CONTAINS(t, traces_in(t, report(t, "json", "build/.ninja_log")), "read:1,stale:1");
    CHECK_CONTAINS(t, report(t, "trace", "build/.ninja_log").out, "\"ts\":2100000,\"dur\":300000,");
}

static void a_bad_trace_is_named_and_adds_nothing(Test *t)
{
    const char *whole = trace_of(t, CLANG_14_EVENTS, START_US + SECOND_US);
    const char *brackets = memset(arena_array(test_arena(t), 1001, 1), '[', 1000);
    const char *pairs = "";
    for (int i = 0; i < 300; i++) {
        pairs = test_format(t, "%s{\"ph\":\"b\"},", pairs);
    }
    const char *const bad[][2] = {
        {test_format(t, "%.*s", (int)strlen(whole) - 1, whole), "it is cut off"},
        {"", "it is cut off"},
        {test_format(t, "%s}", whole), "it is not valid JSON"},
        {trace_of(t, brackets, START_US), "it is nested too deeply"},
        {trace_of(t, pairs, START_US), "it is nested too deeply"},
        {"{\"traceEvents\":[" EVENT("Paint", 0, 1, "") "{}]}", "it is not a time trace of clang's"},
        {"{\"name\":\"b\"}", "it is not a time trace"},
    };
    write_log(t, ARGS("a.o", "b.o"));
    write_trace(t, "build/a.json", 0);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        test_write_file(t, "build/b.json", bad[i][0]);
        Result result = report(t, "json", NULL);
        CHECK_CONTAINS(t, result.err, test_format(t, "b.json: %s\n", bad[i][1]));
        CHECK_CONTAINS(t, traces_in(t, result), "outer.h,total_us:300000,self_us:200000,count:1,");
        CHECK_INT(t, test_count(report(t, "trace", NULL).out, "outer.h"), 1);
    }
}

static void other_json_files_change_nothing(Test *t)
{
    static const char *const FORMATS[] = {"text", "markdown", "json", "trace"};
    const char *before[COUNT_OF(FORMATS)];
    write_log(t, ARGS("config.o", "commands.o", "folder.o", "missing/a.o"));
    test_make_folders(t, "build/folder.json");
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        before[i] = report(t, FORMATS[i], NULL).out;
    }
    test_write_file(t, "build/config.json", "{\"debug\": true}");
    test_write_file(t, "build/commands.json", "{\"file\": \"commands.c\"},\n"); // As -MJ writes.
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        Result result = report(t, FORMATS[i], NULL);
        CHECK_TEXT(t, result.out, before[i]);
        CHECK_TEXT(t, result.err, "");
    }
}

static void events_lie_under_their_job_with_readable_names(Test *t)
{
    write_log(t, ARGS("a.o", "b.o"));
    test_write_file(t, "build/b.json", trace_of(t, CLANG_19_EVENTS, START_US + 1300000));
    const char *timeline = report(t, "trace", NULL).out;
    CHECK_CONTAINS(t, timeline,
                   "\"Source\",\"cat\":\"clang\",\"pid\":1,\"tid\":1,\"ts\":1400000,\"dur\":300000,"
                   "\"args\":{\"detail\":\"outer.h\"}");
    // It would end after the job.
    CHECK_CONTAINS(t, timeline,
                   "\"ExecuteCompiler\",\"cat\":\"clang\",\"pid\":1,\"tid\":1,"
                   "\"ts\":1300000,\"dur\":700000}");
    CHECK_CONTAINS(t, timeline, "\"(step(int))\"");
    CHECK_CONTAINS(t, timeline, "\"loop %1 in function step(int)\"");
    CHECK_LACKS(t, timeline, "_Z");
    CHECK_LACKS(t, timeline, "Total");
}

static void the_threshold_leaves_out_short_events(Test *t)
{
    write_log(t, ARGS("a.o"));
    write_trace(t, "build/a.json", 0);
    Result result = report(t, "trace", "--threshold=20");
    CHECK_CONTAINS(t, result.out, "F\\u003c1>");
    CHECK_LACKS(t, result.out, "InlinerPass");
    CHECK_CONTAINS(t, result.err, "Left out 2 clang events shorter than 20.0 ms");
    result = test_run(t, ARGS(test_program(t, "procstat-build"), "report", "--threshold=soon"));
    CHECK_INT(t, result.status, 2);
    CHECK_CONTAINS(t, result.err, "milliseconds");
}

static void a_stale_trace_takes_no_room_on_the_timeline(Test *t)
{
    write_log(t, ARGS("a.o", "b.o"));
    write_trace(t, "build/a.json", 0);
    const char *event = test_repeat(
        t, "{\"ph\":\"X\",\"ts\":0,\"dur\":600,\"args\":{\"detail\":\"_Z", "x", 900000, "\"}},");
    test_write_file(t, "build/b.json",
                    trace_of(t, test_repeat(t, "", event, 20, ""), START_US - 60 * SECOND_US));
    CHECK_CONTAINS(t, report(t, "trace", NULL).out, "LICMPass");
}

static void names_stay_text(Test *t)
{
    write_log(t, ARGS("a.o"));
    const char *events = EVENT("Source", 0, 10, "\\u001b[31m.h");
    test_write_file(t, "build/a.json", trace_of(t, events, START_US));
    CHECK_CONTAINS(t, report(t, "text", NULL).out, "\\x1b[31m.h");
}

static void a_real_trace_names_its_header_template_and_function(Test *t)
{
    const char *clang = test_require_tool(t, "clang++");
    if (!clang) {
        return;
    }
    test_write_file(t, "twice.h", "template <class T> T twice(T x) { return x + x; }\n");
    test_write_file(t, "a.cpp", "#include \"twice.h\"\nint step(int x) { return twice(x); }\n");
    test_setenv(t, "PROCSTAT_LOG", "procstat.csv");
    Result compiled = test_run(t, ARGS(test_program(t, "procstat-cc"), clang, "-c", "a.cpp",
                                       "-ftime-trace", "-ftime-trace-granularity=0"));
    CHECK_INT(t, compiled.status, 0);
    const char *traces = traces_in(t, report(t, "json", NULL));
    CHECK_CONTAINS(t, traces, "read:1,stale:0");
    CHECK_CONTAINS(t, traces, "twice.h,total_us");
    CHECK_CONTAINS(t, traces, "included_through:[a.cpp]");
    CHECK_LACKS(t, traces, "saves_us"); // One job parsed it.
    CHECK_CONTAINS(t, traces, "{name:twice\\u003cint>,");
    CHECK_CONTAINS(t, traces, "step(int),total_us");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(both_spellings_of_a_trace_add_up),
        TEST_CASE(text_gives_a_digest_until_more_is_asked_for),
        TEST_CASE(text_spells_standard_types_as_people_do),
        TEST_CASE(a_trace_is_found_beside_any_output),
        TEST_CASE(a_command_that_compiles_and_links_has_a_trace_for_each_source),
        TEST_CASE(an_archive_does_not_take_the_trace_of_an_object),
        TEST_CASE(an_event_with_impossible_times_is_dropped),
        TEST_CASE(one_header_has_one_name),
        TEST_CASE(traces_of_other_builds_are_passed_over),
        TEST_CASE(five_columns_go_by_the_log_and_the_dates_of_files),
        TEST_CASE(ninjas_log_has_no_dates_and_still_finds_its_traces),
        TEST_CASE(a_bad_trace_is_named_and_adds_nothing),
        TEST_CASE(other_json_files_change_nothing),
        TEST_CASE(events_lie_under_their_job_with_readable_names),
        TEST_CASE(the_threshold_leaves_out_short_events),
        TEST_CASE(a_stale_trace_takes_no_room_on_the_timeline),
        TEST_CASE(names_stay_text),
        TEST_CASE(a_real_trace_names_its_header_template_and_function),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
