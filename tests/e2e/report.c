// `procstat-build report`: its arithmetic and its formats, on a build that can be summed on paper.
#include "tests/e2e/procstat_build.h"

//          0  1  2  3  4  5  6  7  8  9  10 s   MiB   waited
//   a.o    [----------]                         100   1 + 2/2 + 1/2 = 2.5 s
//   b.o       [----]                            200   2/2           = 1 s
//   c.o             [-------]                    50   1/2 + 2       = 2.5 s
//   app                         [-------]       250   3             = 3 s
// clang-format off
static const char BUILD[] = LOG_HEADER
    "gcc,conftest,500000,1,9999999,1,," AT(00) ",1,probe,conftest.c,/p,,h,r\n"
    "cc1,b.o,,1200000,204800,300000,,,,step,,/p/lib,,h,r\n"
    "gcc,b.o,2000000,1500000,204800,500000,," AT(01) ",0,compile,b.c,/p/lib,,h,r\n"
    "gcc,a.o,4000000,3000000,102400,500000,," AT(00) ",0,compile,src/a.c,/p,,h,r\n"
    "gcc,c.o,3000000,2000000,51200,500000,," AT(03) ",0,compile,src/c.c,/p,,h,r\n"
    "gcc,app,3000000,900000,10240,100000,256000," AT(07) ",0,link,,/p,,h,r\n";
// clang-format on

static Result report_as(Test *t, const char *log, const char *format)
{
    test_write_file(t, "procstat.csv", log);
    Result result = RUN_BUILD(t, "report", "--format", format);
    CHECK_INT(t, result.status, 0);
    return result;
}

static void text_tells_the_whole_story(Test *t)
{
    test_write_file(t, "procstat.csv", BUILD);
    Result r = RUN_BUILD(t, "report", "--all");
    CHECK_TEXT(t, r.err, "");
    CHECK_TEXT(t, r.out,
               "4 jobs, 10.0 s elapsed, 9.00 s of CPU time\n"
               "Parallelism: 1.2 on average, 2 at most; one job ran alone for 60% of the time; "
               "no job was running for 10% of the time\n"
               "Memory at once: 300 MiB (upper estimate for these jobs)\n"
               "Counted apart: 1 probe (test compiles), 500 ms\n"
               "\n"
               "Slowest         wall       cpu    memory\n"
               "  ━━━━━━━━    4.00 s    3.50 s   100 MiB  a.o\n"
               "  ━━━━━━      3.00 s    2.50 s  50.0 MiB  c.o\n"
               "  ━━━━━━      3.00 s    1.00 s   250 MiB  app\n"
               "  ━━━━        2.00 s    2.00 s   200 MiB  lib/b.o\n"
               "\n"
               "Largest         wall       cpu    memory\n"
               "  ━━━━━━━━    3.00 s    1.00 s   250 MiB  app\n"
               "  ━━━━━━╸     2.00 s    2.00 s   200 MiB  lib/b.o\n"
               "  ━━━         4.00 s    3.50 s   100 MiB  a.o\n"
               "  ━╸          3.00 s    2.50 s  50.0 MiB  c.o\n"
               "\n"
               "Waited on     waited      wall    memory\n"
               "  ━━━━━━━━    3.00 s    3.00 s   250 MiB  app\n"
               "  ━━━━━━╸     2.50 s    4.00 s   100 MiB  a.o\n"
               "  ━━━━━━╸     2.50 s    3.00 s  50.0 MiB  c.o\n"
               "  ━━╸         1.00 s    2.00 s   200 MiB  lib/b.o\n"
               "\n"
               "Ran alone        for      from     share\n"
               "  ━━━━━━━━    3.00 s    7.00 s       30%  app\n"
               "  ━━━━━╸      2.00 s    4.00 s       20%  c.o\n"
               "  ━━╸         1.00 s       0 s       10%  a.o\n"
               "\n"
               "By kind         wall       cpu      jobs\n"
               "  ━━━━━━━━    9.00 s    8.00 s         3  compile\n"
               "  ━━╸         3.00 s    1.00 s         1  link\n"
               "\n"
               "By folder       wall       cpu      jobs\n"
               "  ━━━━━━━━    7.00 s    6.00 s         2  src\n"
               "  ━━━╸        3.00 s    1.00 s         1  .\n"
               "  ━━╸         2.00 s    2.00 s         1  lib\n"
               "\n"
               "By step          cpu    memory     steps\n"
               "  ━━━━━━━━    1.50 s   200 MiB         1  cc1\n"
               "\n"
               "No critical path, prediction or advice: this log does not say what each job waited "
               "for. `procstat-build run` records that.\n");
}

static void a_terminal_gets_colour_unless_it_is_unwanted(Test *t)
{
    test_write_file(t, "procstat.csv", "output,wall_us\nlib/a-long-folder/another/a.o,1000\n");
    test_setenv(t, "TERM", "xterm");
    for (int unwanted = 0; unwanted < 2; unwanted++) {
        OsFile screen;
        OsFile device;
        if (!os_test_terminal(44, &screen, &device)) {
            test_skip(t, "this system has no pseudo-terminals");
            return;
        }
        test_setenv(t, "NO_COLOR", unwanted ? "1" : NULL);
        Running running = test_start(t, ARGS(test_program(t, "procstat-build"), "report"),
                                     TEST_CAPTURE, device, TEST_CAPTURE);
        const char *shown = test_drain(t, screen).data;
        CHECK_INT(t, test_finish(t, running).status, 0);
        CHECK_CONTAINS(t, shown, "1.00 ms  lib/…/another/a.o\n");
        CHECK_INT(t, strchr(shown, '\033') == NULL, unwanted);
    }
}

static void json_has_exact_figures(Test *t)
{
    const char *json = report_as(t, BUILD, "json").out;
    CHECK_CONTAINS(t, json, "{\n  \"jobs\": 4,\n  \"failed\": 0,\n  \"probes\": 1,\n");
    CHECK_CONTAINS(t, json, "\n  \"wall_us\": 12000000,\n  \"cpu_us\": 9000000,\n");
    CHECK_CONTAINS(t, json, "\"span_us\": 10000000,\n  \"alone_us\": 6000000,\n");
    CHECK_CONTAINS(t, json, "\"memory_at_once_kib\": 307200,\n");
    CHECK_CONTAINS(t, json, "{\"name\": \"app\", \"from_us\": 7000000, \"length_us\": 3000000}");
}

static void the_trace_has_lanes_and_a_memory_counter(Test *t)
{
    const char *trace = report_as(t, BUILD, "trace").out;
    CHECK_INT(t, test_count(trace, "\"ph\":\"X\""), 4);
    CHECK_CONTAINS(t, trace,
                   "\"name\":\"c.o\",\"cat\":\"compile\",\"pid\":1,\"tid\":2,\"ts\":3000000,"
                   "\"dur\":3000000,");
    CHECK_CONTAINS(t, trace, "estimate)\",\"pid\":1,\"ts\":1000000,\"args\":{\"KiB\":307200}}");
    CHECK_CONTAINS(t, trace, "\"ts\":10000000,\"args\":{\"KiB\":0}}\n]}\n");
}

static void csv_gives_the_log_back(Test *t)
{
    CHECK_BYTES(t, slice_of(report_as(t, BUILD, "csv").out), slice_of(BUILD));
}

static void by_default_there_is_one_list_of_jobs(Test *t)
{
    test_write_file(t, "procstat.csv", BUILD);
    const char *text = RUN_BUILD(t, "report", "--top=1").out;
    CHECK_CONTAINS(t, text,
                   "Slowest         wall       cpu    memory\n"
                   "  ━━━━━━━━    4.00 s    3.50 s   100 MiB  a.o\n"
                   "  ━━━━━━      3.00 s    1.00 s   250 MiB  app (most memory)\n\nBy step");
    CHECK_CONTAINS(t, text, "\n--all adds");
    CHECK_LACKS(t, text, "By folder");
}

static void options_adjust_the_lists(Test *t)
{
    test_write_file(t, "a.csv", BUILD);
    Result r = RUN_BUILD(t, "report", "a.csv", "--top=1", "--sort", "memory", "--by", "directory");
    CHECK_CONTAINS(t, r.out, "250 MiB  app\n\nBy directory");
    CHECK_CONTAINS(t, r.out, "  250 MiB    10.0 s         3  /p\n");
    CHECK_CONTAINS(t, r.out, "and 1 more\n");
    CHECK_LACKS(t, r.out, "Slowest");
    CHECK_INT(t, RUN_BUILD(t, "report", "a.csv", "--header=*.h").status, 2);

    CHECK_INT(t, RUN_BUILD(t, "report", "-o", "out.HTM", "a.csv").status, 0);
    CHECK_CONTAINS(t, test_read_file(t, "out.HTM"), "</html>");
    CHECK_INT(t, RUN_BUILD(t, "report", "-o", "out.md", "a.csv").status, 0);
    CHECK_CONTAINS(t, test_read_file(t, "out.md"), "| `a.o` | 4.00 s | 3.50 s | 100 MiB |\n");

    r = RUN_BUILD(t, "report", "--sort", "size", "a.csv");
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "--sort takes wall, cpu, user, memory or waited, not \"size\"");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--tpo").err, "unknown option --tpo");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--top").err, "--top needs a value");
}

static void memory_is_summed_on_each_host_apart(Test *t)
{
    // clang-format off
    const char *json = report_as(t, LOG_HEADER
        "gcc,a.o,2000000,1,300,1,," AT(00) ",0,compile,,/p,,one,r\n"
        "gcc,b.o,2000000,1,250,1,," AT(00) ",0,compile,,/p,,two,r\n"
        "gcc,c.o,2000000,1,150,1,," AT(01) ",0,compile,,/p,,two,r\n", "json").out;
    // clang-format on
    CHECK_CONTAINS(t, json, "\"most_at_once\": 3,\n  \"memory_at_once_kib\": 400,");
}

static void failures_and_caches_are_pointed_out(Test *t)
{
    // clang-format off
    const char *text = report_as(t, LOG_HEADER
        "gcc,a.o,1000,1,1024,1,," AT(00) ",1,compile,,/p,ccache,h,r\n"
        "gcc,b.o,1000,1,1024,1,," AT(01) ",SIGKILL,compile,,/p,,h,r\n"
        "cc1,c.o,1000,1,1024,1,," AT(02) ",SIGKILL,step,,/p,,h,r\n"
        "gcc,c.o,1000,1,1024,1,," AT(02) ",4,compile,,/p,,h,r\n"
        "cl,obj\\d.obj,1000,1,1024,1,," AT(03) ",3221225477,compile,,C:\\p,,w,r\n", "text").out;
    // clang-format on
    CHECK_CONTAINS(t, text, "4 jobs on 2 hosts, 4 failed,");
    CHECK_CONTAINS(t, text, "SIGKILL   1.00 ms  1.00 MiB  b.o (killed)\n");
    CHECK_CONTAINS(t, text, "exit 4   1.00 ms  1.00 MiB  c.o (killed)\n");
    CHECK_CONTAINS(t, text, "exit 1   1.00 ms  1.00 MiB  a.o\n");
    CHECK_CONTAINS(t, text, "0xC0000005   1.00 ms  1.00 MiB  obj/d.obj\n");
    CHECK_CONTAINS(t, text, "out of memory");
    CHECK_CONTAINS(t, text, "1 job went through ccache");
}

static void what_five_columns_cannot_tell_is_left_out(Test *t)
{
    const char *log = "\"clang\",\"src/a.o\",3000,2000,2048\n\"ld\",\"app\",1000,0,0\n";
    const char *text = report_as(t, log, "text").out;
    CHECK_CONTAINS(t, text, "2 jobs, 4.00 ms in total, 2.00 ms of user time\n\n");
    CHECK_CONTAINS(t, text, "1.00 ms         -         -  app\n");
    CHECK_LACKS(t, text, "By kind");

    const char *json = report_as(t, log, "json").out;
    CHECK_CONTAINS(t, json, "\"failed\": null,");
    CHECK_CONTAINS(t, json, "\"wall_us\": null,\n  \"total_us\": 4000,\n  \"cpu_us\": null,");
    CHECK_CONTAINS(t, json, "\"span_us\": null,");
    CHECK_CONTAINS(t, json, "\"memory_at_once_kib\": null,");

    Result r = RUN_BUILD(t, "report", "-f", "trace");
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "needs start times");

    const char *merged = report_as(t, log, "csv").out;
    CHECK_CONTAINS(t, merged, ",run,total_us\nclang,src/a.o,,2000,2048,,,,,,,,,,,3000\n");
    CHECK_BYTES(t, slice_of(report_as(t, merged, "text").out), slice_of(text));
}

static void file_names_stay_text(Test *t)
{
    const char *log = "output,wall_us\n\"=1+2\033[2J|`x`<b>\n\xFF.o\",1000\na\\|b.o,1\n";
    CHECK_CONTAINS(t, report_as(t, log, "text").out, "  =1+2\\x1b[2J|`x`<b>\\x0a\\xff.o\n");
    const char *markdown = report_as(t, log, "markdown").out;
    CHECK_CONTAINS(t, markdown, "| `` =1+2\\x1b[2J\\|`x`<b>\\x0a\\xff.o `` | 1.00 ms |\n");
    CHECK_CONTAINS(t, markdown, "| `a\\\\x7cb.o` |");
    CHECK_CONTAINS(t, report_as(t, log, "json").out,
                   "=1+2\\u001b[2J|`x`\\u003cb>\\n\xEF\xBF\xBD.o");
    CHECK_CONTAINS(t, report_as(t, log, "csv").out, "\n,\"./=1+2\033[2J|`x`<b>\n\xFF.o\",1000,");
}

static void a_status_stays_text(Test *t)
{
    const char *log = "output,wall_us,status\na.o,1000,SIG\033[2J\n";
    CHECK_CONTAINS(t, report_as(t, log, "text").out, "SIG\\x1b[2J");
    CHECK_LACKS(t, report_as(t, log, "markdown").out, "\033");
}

static void a_moment_between_two_jobs_is_no_stretch_to_show(Test *t)
{
    // long.o is alone for a millisecond after a.o, and for its last 2 s.
    test_write_file(t, "procstat.csv",
                    "output,wall_us,start\n"
                    "long.o,10000000," AT(00) "\n"
                                              "a.o,3999000," AT(00) "\n"
                                                                    "b.o,4000000," AT(04) "\n");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--all").out, "20%  long.o\n\n");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "-f", "html").out, "\"ran_alone\":[0]");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "-f", "json").out, "\"length_us\": 1000}");
}

static void a_suffix_chooses_the_format_in_any_case(Test *t)
{
    test_write_file(t, "a.csv", "\"cc\",\"a.o\",1,1,1\n");
    CHECK_INT(t, RUN_BUILD(t, "report", "-o", "OUT.JSON", "a.csv").status, 0);
    CHECK_CONTAINS(t, test_read_file(t, "OUT.JSON"), "\"jobs\": 1");
}

static void a_suffix_of_a_format_that_the_command_lacks_is_refused(Test *t)
{
    static const char *const CASES[][3] = {
        {"why", "x.html", "why has no html format"},
        {"why", "x.trace.json", "why has no trace format"},
        {"check", "x.HTM", "check has no html format"},
        {"diff", "x.csv", "diff has no csv format"},
        {"top", "x.md", "top has no markdown format"},
    };
    test_write_file(t, "a.csv", BUILD);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Result r = RUN_BUILD(t, CASES[i][0], "-o", CASES[i][1], "a.csv");
        CHECK_INT(t, r.status, 2);
        CHECK_CONTAINS(t, r.err, CASES[i][2]);
        CHECK(t, !test_exists(CASES[i][1]));
    }
    CHECK_INT(t, RUN_BUILD(t, "top", "-f", "text", "-o", "x.md", "a.csv").status, 0);
    CHECK_CONTAINS(t, test_read_file(t, "x.md"), "No build is going on.");
}

static void csv_sends_no_control_to_a_terminal(Test *t)
{
    OsFile screen;
    OsFile device;
    if (!os_test_terminal(80, &screen, &device)) {
        test_skip(t, "there are no pseudo-terminals here");
        return;
    }
    test_write_file(t, "a.csv", "\"cc\",\"a\x1b[2J.o\",1,1,1\n");
    Running running =
        test_start(t, ARGS(test_program(t, "procstat-build"), "report", "-f", "csv", "a.csv"),
                   TEST_CAPTURE, device, TEST_CAPTURE);
    CHECK_CONTAINS(t, test_drain(t, screen).data, "cc,a\\x1b[2J.o,");
    test_finish(t, running);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(text_tells_the_whole_story),
        TEST_CASE(a_terminal_gets_colour_unless_it_is_unwanted),
        TEST_CASE(json_has_exact_figures),
        TEST_CASE(the_trace_has_lanes_and_a_memory_counter),
        TEST_CASE(csv_gives_the_log_back),
        TEST_CASE(by_default_there_is_one_list_of_jobs),
        TEST_CASE(options_adjust_the_lists),
        TEST_CASE(memory_is_summed_on_each_host_apart),
        TEST_CASE(failures_and_caches_are_pointed_out),
        TEST_CASE(what_five_columns_cannot_tell_is_left_out),
        TEST_CASE(file_names_stay_text),
        TEST_CASE(a_status_stays_text),
        TEST_CASE(a_moment_between_two_jobs_is_no_stretch_to_show),
        TEST_CASE(a_suffix_chooses_the_format_in_any_case),
        TEST_CASE(a_suffix_of_a_format_that_the_command_lacks_is_refused),
        TEST_CASE(csv_sends_no_control_to_a_terminal),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
