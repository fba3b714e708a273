// `procstat-build report --format html`, as far as it can be checked without a browser.
#include "base/utf8.h"
#include "tests/harness/test.h"

#define HEADER "tool,output,wall_us,user_us,system_us,peak_kib,start,status,kind,host\n"

static const char TWO_HOSTS[] =
    HEADER "gcc,a.o,4000,3000,500,100,2026-03-01T09:30:00Z,0,compile,x\n"
           "gcc,b.o,2000,1000,,,2026-03-01T09:30:00.001Z,0,compile,x\n"
           "ld,app,1000,900,50,300,2026-03-01T09:30:00.004Z,1,link,y\n";

static const char *page_of(Test *t, const char *log)
{
    test_write_file(t, "procstat.csv", log);
    Result result = test_run(t, ARGS(test_program(t, "procstat-build"), "report", "-f", "html"));
    CHECK_INT(t, result.status, 0);
    CHECK_TEXT(t, result.err, "");
    return result.out;
}

// What a browser takes for the data: everything up to the first end tag.
static const char *data_of(Test *t, const char *log)
{
    static const char START[] = "<script id=\"data\" type=\"application/json\">";
    Slice page = slice_of(page_of(t, log));
    Slice rest = slice_skip(slice_skip(page, slice_find(page, START)), strlen(START));
    return arena_string(test_arena(t), slice_trim(slice_take(rest, slice_find(rest, "</script"))));
}

static void page_refers_to_no_other_file(Test *t)
{
    const char *page = page_of(t, TWO_HOSTS);
    CHECK(t, slice_starts_with(slice_of(page), "<!doctype html>"));
    CHECK(t, slice_ends_with(slice_of(page), "</html>\n"));
    CHECK_CONTAINS(t, page, "default-src 'none'");
    CHECK_CONTAINS(t, page, "color-scheme: light dark;");
    CHECK_CONTAINS(t, page, "\nmain();\n");
    CHECK_INT(t, test_count(page, "</script"), 2);
    const char *const references[] = {"://", "src=", "href=", "url(", "\nimport "};
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        CHECK_LACKS(t, page, references[i]);
    }
}

static void suffix_chooses_the_format(Test *t)
{
    const char *page = page_of(t, TWO_HOSTS);
    test_run(t, ARGS(test_program(t, "procstat-build"), "report", "-o", "build.html"));
    CHECK_TEXT(t, test_read_file(t, "build.html"), page);
}

// The page and the JSON report space their values differently.
static const char *without_spaces(Test *t, const char *json)
{
    char *text = arena_allocate(test_arena(t), strlen(json) + 1);
    char *end = text;
    for (const char *byte = json; *byte; byte++) {
        if (*byte != ' ' && *byte != '\n') {
            *end++ = *byte;
        }
    }
    *end = '\0';
    return text;
}

static const char *report_of(Test *t, const char *format, const char *run)
{
    Result result = test_run(t, ARGS(test_program(t, "procstat-build"), "report", "procstat.csv",
                                     "--top=10", "-f", format, "--run", run));
    CHECK_INT(t, result.status, 0);
    return without_spaces(t, result.out);
}

static void page_holds_the_json_report(Test *t)
{
    test_write_file(t, "procstat.csv", TWO_HOSTS);
    CHECK_CONTAINS(t, report_of(t, "html", "all"),
                   test_format(t, "\"report\":%s,\"findings\":{", report_of(t, "json", "all")));
}

static void each_run_has_the_report_that_it_has_alone(Test *t)
{
    test_write_file(
        t, "procstat.csv",
        "tool,output,wall_us,user_us,system_us,peak_kib,start,status,kind,host,run,memory_kib\n"
        ",,,,,,2026-03-01T09:30:00Z,,begin,y,two,\n"
        "gcc,a.o,4000,3000,500,100,2026-03-01T09:30:00Z,0,compile,x,one,\n"
        "gcc,conftest.o,10,5,5,1,2026-03-01T09:30:00Z,0,probe,x,one,\n"
        ",,,,,,2026-03-01T09:30:00.001Z,,memory,y,two,777\n"
        "cc1,b.o,1500,900,10,50,2026-03-01T09:30:00.001Z,SIGKILL,step,y,two,\n"
        "gcc,b.o,2000,1000,10,50,2026-03-01T09:30:00.001Z,1,compile,y,two,\n"
        "ld,app,1000,900,50,300,2026-03-01T09:30:00.004Z,0,link,x,one,\n");
    const char *page = report_of(t, "html", "all");
    const char *const runs[] = {"one", "two"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        test_context(t, runs[i]);
        // What follows tells of the other runs that were left out, which the page has too.
        Slice alone = slice_of(report_of(t, "json", runs[i]));
        alone = slice_take(alone, slice_find(alone, "\"left_out\""));
        CHECK_CONTAINS(t, page, arena_string(test_arena(t), alone));
    }
}

static void only_the_latest_runs_have_reports_of_their_own(Test *t)
{
    Buffer log = {0};
    buffer_append_string(&log, "tool,output,wall_us,user_us,peak_kib,start,run\n");
    for (int i = 0; i < 35; i++) {
        buffer_format(&log, "gcc,a.o,1,1,1,2026-03-01T09:30:%02dZ,r%d\n", i, i);
    }
    test_write_file(t, "procstat.csv", buffer_string(&log));
    buffer_free(&log);
    const char *page = report_of(t, "html", "all");
    CHECK_INT(t, test_count(page, "{\"report\":"), 1 + 30);
    CHECK_CONTAINS(t, page, "\"earlier_runs\":5,");
    CHECK_CONTAINS(t, page, "\"runs\":[\"r5\"]");
    CHECK_LACKS(t, page, "\"runs\":[\"r4\"]");
}

static void jobs_have_their_figures_lanes_and_shared_contexts(Test *t)
{
    const char *data = data_of(t, TWO_HOSTS);
    CHECK_CONTAINS(t, data, "[0,\"a.o\",\"\",0,0,4000,null,3000,3500,100,3000,0]");
    CHECK_CONTAINS(t, data, "[0,\"b.o\",\"\",0,1000,2000,null,1000,null,null,1000,1]");
    CHECK_CONTAINS(t, data, "[1,\"app\",\"\",0,4000,1000,null,900,950,300,1000,0]");
    CHECK_INT(t, test_count(data, "\"host_number\""), 2);
    CHECK_CONTAINS(t, data, "[{\"name\":\"x\",\"lanes\":2},{\"name\":\"y\",\"lanes\":1}]");
    CHECK_CONTAINS(t, data, "\"events\":[0,2,3,1,4,5]");
    CHECK_CONTAINS(t, data, "\"failures\":[2]");
}

static void five_columns_give_no_schedule(Test *t)
{
    const char *data = data_of(t, "\"gcc\",\"a.o\",27939,15965,82756\n");
    CHECK_CONTAINS(t, data, "\"a.o\",\"\",0,null,null,27939,15965,null,82756,null,null]");
    CHECK_LACKS(t, data, "\"schedule\"");
}

static bool is_utf8(Slice text)
{
    uint32_t code = 0;
    for (size_t size; (size = utf8_decode(text, &code)) != 0;) {
        text = slice_skip(text, size);
    }
    return text.size == 0;
}

static void no_name_can_end_the_data(Test *t)
{
    const char *const names[] = {"</script>", "<!--<script>", "\xFF\xC3", "/* DATA */", "\x1B\\"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = names[i];
        test_context(t, name);
        const char *data =
            data_of(t, test_format(t, HEADER "%s,%s,1,1,1,1,2026-03-01T09:30:00Z,0,compile,%s\n",
                                   name, name, name));
        CHECK_CONTAINS(t, data, "\"trend\":{");
        CHECK(t, slice_ends_with(slice_of(data), "\n}}"));
        CHECK(t, is_utf8(slice_of(data)));
        CHECK_LACKS(t, data, "<");
        CHECK_LACKS(t, data, "\x1B");
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(page_refers_to_no_other_file),
        TEST_CASE(suffix_chooses_the_format),
        TEST_CASE(page_holds_the_json_report),
        TEST_CASE(each_run_has_the_report_that_it_has_alone),
        TEST_CASE(only_the_latest_runs_have_reports_of_their_own),
        TEST_CASE(jobs_have_their_figures_lanes_and_shared_contexts),
        TEST_CASE(five_columns_give_no_schedule),
        TEST_CASE(no_name_can_end_the_data),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
