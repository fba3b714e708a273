// A log's runs: `procstat-build runs`, labels, the trend, and `diff` within one log.
#include "tests/e2e/procstat_build.h"
#include "tests/e2e/run_support.h"

#define HEADER "output,kind,wall_us,user_us,system_us,peak_kib,status,start,elapsed_us,run\n"
#define JOB(time, status, second, run)                                                             \
    "a.o,compile," time "," time ",0,9," status "," AT(second) ",," run "\n"
#define BEGIN(second, run) ",begin,,,,,," AT(second) ",," run "\n"
#define END(status, second, run) ",end,,,,," status "," AT(second) ",4000000," run "\n"

#define FIRST BEGIN(00, "first") JOB("1000000", "0", 01, "first") END("0", 04, "first")
#define SECOND BEGIN(10, "second") JOB("2000000", "0", 11, "second") END("2", 14, "second")
#define THIRD JOB("3000000", "0", 21, "third")

static void each_run_has_a_line(Test *t)
{
    test_write_file(t, "procstat.csv",
                    HEADER THIRD BEGIN(30, "killed") FIRST SECOND JOB("5000", "1", 40, ""));
    CHECK_TEXT(t, RUN_BUILD(t, "runs").out,
               "run      started (UTC)        elapsed      cpu  memory  jobs  ended\n"
               "first    2026-03-01 09:30:00   4.00 s   1.00 s   9 KiB     1  ok\n"
               "second   2026-03-01 09:30:10   4.00 s   2.00 s   9 KiB     1  failed: 2\n"
               "third    2026-03-01 09:30:21   3.00 s   3.00 s   9 KiB     1  -\n"
               "killed   2026-03-01 09:30:30      0 s        -       -     0  never finished\n"
               "(no id)  2026-03-01 09:30:40  5.00 ms  5.00 ms   9 KiB     1  1 job failed\n"
               "\n"
               "CPU time: 1.00 s → 3.00 s (+200%) over 2 full builds; it stepped +200% at third\n"
               "Largest job: 9 KiB → 9 KiB (+0.0%) over 2 full builds\n");
    Result r = RUN_BUILD(t, "runs", "--top=2", "--format=json");
    CHECK_LACKS(t, r.out, "third");
    CHECK_CONTAINS(t, r.out, "\"id\": \"killed\", \"start\": \"" AT(30) "\"");
    CHECK_CONTAINS(t, r.out, "\"finished\": false");
}

static void the_previous_run_is_told_by_the_clock(Test *t)
{
    static const char *const LOGS[] = {HEADER FIRST SECOND THIRD, HEADER THIRD SECOND FIRST,
                                       HEADER SECOND THIRD FIRST, HEADER THIRD FIRST SECOND,
                                       HEADER FIRST THIRD SECOND};
    for (size_t i = 0; i < COUNT_OF(LOGS); i++) {
        test_write_file(t, "procstat.csv", LOGS[i]);
        CHECK_CONTAINS(t, RUN_BUILD(t, "report", "-fjson", "--run=previous").out,
                       "\"cpu_us\": 2000000,");
    }
    test_write_file(t, "procstat.csv", HEADER FIRST);
    Result r = RUN_BUILD(t, "jobs", "--run=previous");
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "no previous run in procstat.csv");
}

static void a_runs_jobs_are_put_back_in_order_with_their_steps(Test *t)
{
    // clang-format off
    test_write_file(t, "procstat.csv", "output,kind,wall_us,status,start,command,files\n"
        "late.o,step,1000,SIGKILL," AT(20) ",,\n"
        "late.o,compile,1000,4," AT(20) ",,d::::\n"
        "early.o,compile,1000,1," AT(10) ",,d::::\n");
    // clang-format on
    const char *text = RUN_BUILD(t, "report").out;
    CHECK_CONTAINS(t, text, "late.o (killed)\n");
    CHECK_LACKS(t, text, "early.o (killed)");
    const char *early = strstr(RUN_BUILD(t, "report", "-fcsv").out, "early.o");
    CHECK_CONTAINS(t, early ? early : "", "late.o");
}

static void one_log_is_compared_with_its_past(Test *t)
{
    CHECK_CONTAINS(t, RUN_BUILD(t, "diff").err, "this folder has no history");
    test_write_file(t, "procstat.csv", HEADER FIRST SECOND THIRD);
    Result r = RUN_BUILD(t, "diff", "--fail-cpu=10%");
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out, "2.00 s → 3.00 s");
    CHECK_LACKS(t, r.out, "Left out");
    CHECK_CONTAINS(t, RUN_BUILD(t, "diff", "--old-run=first", "procstat.csv").out,
                   "1.00 s → 3.00 s");
    CHECK_CONTAINS(t, RUN_BUILD(t, "diff", "--run=all").out, "1.50 s → 3.00 s");
    CHECK_INT(t, RUN_BUILD(t, "diff", "--run=latest").status, 2);
    test_write_file(t, "procstat.csv", HEADER FIRST BEGIN(10, "idle") END("0", 11, "idle") THIRD);
    CHECK_CONTAINS(t, RUN_BUILD(t, "diff").out, "1.00 s → 3.00 s");
    CHECK_CONTAINS(t, RUN_BUILD(t, "diff", "--old-run=previous").err, "no jobs to compare; choose");
}

#define PLAIN "output,kind,user_us,system_us,peak_kib,status,run\n"
#define ROW(name, time, run) #name ".o,compile," #time "000000,0,9,0," #run "\n"

static void after_an_edit_each_job_meets_its_last_record(Test *t)
{
    const char *log = PLAIN ROW(a, 1, r) ROW(b, 2, r) ROW(c, 3, r) ROW(d, 4, r) // In full,
        ROW(a, 5, s) "b.o,compile,1,0,9,1,t\n" ROW(b, 6, u);                    // and in parts.
    test_write_file(t, "procstat.csv", log);
    Result r = RUN_BUILD(t, "diff", "--fail-cpu=10%");
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out, "2.00 s    6.00 s     +200%  b.o");
    CHECK_LACKS(t, r.out, "Vanished");
    CHECK_CONTAINS(t, RUN_BUILD(t, "runs").out, "1  -, partial\n");

    test_write_file(t, "procstat.csv",
                    test_format(t, "%s" ROW(a, 5, v) ROW(b, 6, v) ROW(c, 3, v), log));
    r = RUN_BUILD(t, "diff", "--fail-cpu=10%");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "14.0 s → 14.0 s");
    CHECK_CONTAINS(t, r.out, "Vanished");
}

// A run of one job for each time, in milliseconds, labelled v0 and up.
static void write_course(Test *t, const int *times, size_t count)
{
    const char *log = "output,kind,user_us,system_us,peak_kib,status,start,detail,run\n";
    for (int i = 0; i < (int)count; i++) {
        const char *start = test_format(t, "2026-03-01T09:30:%02dZ", i);
        log = test_format(
            t, "%s,begin,,,,,%s,v%d,r%d\na.o,compile,%d000,0,9,0,,,r%d\n,end,,,,0,%s,,r%d\n", log,
            start, i, i, times[i], i, start, i);
    }
    test_write_file(t, "procstat.csv", log);
}

static void a_step_is_a_change_that_lasts(Test *t)
{
    static const int TIMES[] = {1000, 1400, 1020, 990, 1010, 1300, 1280, 1330};
    write_course(t, TIMES, COUNT_OF(TIMES));
    Result r = RUN_BUILD(t, "runs");
    CHECK_CONTAINS(t, r.out, "r7   v7     2026");
    CHECK_CONTAINS(t, r.out, "1.00 s → 1.33 s (+33%) over 8 full builds; it stepped +29% at v5\n");
    CHECK_CONTAINS(t, RUN_BUILD(t, "runs", "-fjson").out,
                   "{\"run\": \"r5\", \"from\": 1010000, \"to\": 1300000}");

    static const int TINY[] = {10, 10, 10, 14, 14, 14};
    write_course(t, TINY, COUNT_OF(TINY));
    CHECK_CONTAINS(t, RUN_BUILD(t, "runs").out, "(+40%) over 6 full builds\n");
}

static void a_step_that_configures_is_no_full_build(Test *t)
{
    static const char *const GOALS[] = {"cmake", "make"};
    for (size_t i = 0; i < COUNT_OF(GOALS); i++) {
        // clang-format off
        test_write_file(t, "procstat.csv", test_format(t,
            "output,kind,user_us,system_us,status,start,command,run\n"
            ",begin,,,," AT(00) ",%s,r0\n"
            "x.o,compile,1000,0,0,,,r0\n"
            ",end,,,0," AT(01) ",,r0\n"
            ",begin,,,," AT(02) ",make,r1\n"
            "a.o,compile,1000,0,0,,,r1\n"
            "b.o,compile,1000,0,0,,,r1\n"
            ",end,,,0," AT(03) ",,r1\n", GOALS[i]));
        // clang-format on
        const char *text = RUN_BUILD(t, "runs").out;
        CHECK_CONTAINS(t, text, i ? "(+100%) over 2 full builds" : "ok, partial\n");
        CHECK_LACKS(t, text, i ? "partial" : "full builds");
    }
}

static void creep_is_shown_and_fails_against_a_label(Test *t)
{
    int times[11] = {1000};
    for (size_t i = 1; i < COUNT_OF(times); i++) {
        times[i] = times[i - 1] * 1047 / 1000;
    }
    write_course(t, times, COUNT_OF(times));
    CHECK_INT(t, RUN_BUILD(t, "diff", "--fail-cpu=10%").status, 0);
    CHECK_CONTAINS(t, RUN_BUILD(t, "diff", "--fail-cpu=10%", "--run=all").out,
                   "grown by 58% since the first full build. `--old-run v0`");
    CHECK_INT(t, RUN_BUILD(t, "diff", "--fail-cpu=10%", "--old-run=v0").status, 1);
}

static void a_label_means_the_latest_run_that_has_it(Test *t)
{
    set_up_tools(t, "");
    static const char *const SOURCES[] = {"a.c", "b.c", "c.c"};
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        RUN_BUILD(t, "run", "--label", i < 2 ? "=1, \"x\"" : "other",
                  test_program(t, "procstat-cc"), "gcc", "-c", SOURCES[i]);
    }
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--run", "=1, \"x\"").out, " b.o\n");
    test_write_file(t, "sorted.csv",
                    "output,kind,wall_us,detail,start,run\na.o,compile,1,,,r\nb.o,compile,1,,,s\n"
                    ",begin,,v1," AT(00) ",r\n");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--run=v1", "sorted.csv").out, " a.o\n");
    CHECK_INT(t, RUN_BUILD(t, "run", "--label", "latest", "make").status, 2);
}

static void a_run_that_is_still_going_is_all_that_diff_tells(Test *t)
{
    set_up_tools(t, "");
    RUN_BUILD(t, "run", test_program(t, "procstat-cc"), "gcc", "-c", "a.c");
    set_up_tools(t, "touch=waiting;await=go");
    Running going = start_run(t, RUN(t, "make"));
    test_await_file(t, "waiting");
    Result r = RUN_BUILD(t, "diff");
    CHECK_TEXT(t, r.out, "No verdict: the build in the latest run is still going.\n");
    CHECK_INT(t, r.status, 2);
    test_write_file(t, "go", "");
    test_finish(t, going);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(each_run_has_a_line),
        TEST_CASE(the_previous_run_is_told_by_the_clock),
        TEST_CASE(a_runs_jobs_are_put_back_in_order_with_their_steps),
        TEST_CASE(one_log_is_compared_with_its_past),
        TEST_CASE(after_an_edit_each_job_meets_its_last_record),
        TEST_CASE(a_step_is_a_change_that_lasts),
        TEST_CASE(a_step_that_configures_is_no_full_build),
        TEST_CASE(creep_is_shown_and_fails_against_a_label),
        TEST_CASE(a_label_means_the_latest_run_that_has_it),
        TEST_CASE(a_run_that_is_still_going_is_all_that_diff_tells),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
