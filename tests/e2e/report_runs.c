// What `procstat-build report` says of a run as a whole, and of Ninja's log.
#include "record/timestamp.h"
#include "tests/e2e/procstat_build.h"

#include <inttypes.h>

#define HEADER                                                                                     \
    "kind,start,tool,output,wall_us,user_us,system_us,peak_kib,process,watch,held_us,retries,"     \
    "elapsed_us,cpu_us,memory_kib,budget_kib,detail,directory,run\n"

// clang-format off
#define BEGIN(budget) "begin," AT(00) ",,,,,,,,trace,,,,,," budget ",,/p,r\n"
#define END(cpu_us, daemons) "end," AT(10) ",,,,,,,,trace,,,10000000," cpu_us ",,,"  daemons ",/p,r\n"
#define MEMORY(second, kib) "memory," AT(second) ",,,,,,,,,,,,," kib ",,,/p,r\n"
#define RUNNING(second, process, name, kib)                                                        \
    "running," AT(second) ",,,,,,," process ",,,,,," kib ",," name ",/p,r\n"
// It takes two seconds of both kinds, and 100 MiB.
#define JOB(kind, second, tool, output, process, watch, held, retries)                             \
    kind "," AT(second) "," tool "," output ",2000000,1500000,500000,102400," process "," watch    \
    "," held "," retries ",,,,,,/p,r\n"
#define COMPILE(second, output, process) JOB("compile", second, "gcc", output, process, "", "", "")
// clang-format on

static Result report(Test *t, const char *log, const char *format)
{
    test_write_file(t, "log.csv", log);
    Result r = RUN_BUILD(t, "report", "--format", format, "log.csv");
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.err, "");
    return r;
}

static void work_in_no_job_is_stated(Test *t)
{
    const char *log = HEADER BEGIN("") COMPILE(01, "a.o", "7") END("8000000", "sccache");
    const char *text = report(t, log, "text").out;
    CHECK_CONTAINS(t, text, "1 job, 10.0 s elapsed, 2.00 s of CPU time\n");
    CHECK_CONTAINS(t, text, "Another 6.00 s of CPU time (75%) is in no job");
    CHECK_CONTAINS(t, text, "a daemon (sccache)");
    CHECK_CONTAINS(t, report(t, log, "json").out, "\"unaccounted_cpu_us\": 6000000,");
    CHECK_CONTAINS(t, report(t, log, "json").out, "\"finished\": true,");

    log = HEADER BEGIN("") COMPILE(01, "a.o", "7") END("2100000", "");
    CHECK_LACKS(t, report(t, log, "text").out, "in no job");
    CHECK_LACKS(t, report(t, log, "text").out, "daemon");
}

static void a_build_with_nothing_to_do_says_just_that(Test *t)
{
    const char *log = HEADER BEGIN("") END("9000", "");
    CHECK_TEXT(t, report(t, log, "text").out, "Nothing to do: no job ran, 10.0 s elapsed.\n");
    CHECK_CONTAINS(t, report(t, log, "json").out, "\"nothing_to_do\": true,");
    CHECK_LACKS(t, report(t, HEADER BEGIN("") END("9000", "sccache"), "text").out, "Nothing");
    CHECK_LACKS(t, report(t, HEADER BEGIN("") END("9000000", ""), "text").out, "Nothing");
    CHECK_LACKS(t, report(t, HEADER BEGIN(""), "text").out, "Nothing");
}

static void the_time_in_no_job_is_put_down_to_its_programs(Test *t)
{
    const char *log = "output,wall_us,kind,cpu_us,status,overhead,start\n"
                      ",,end,4000000,0,1000000:make 9:sed 2500000:cmake x," AT(00) "\n";
    CHECK_CONTAINS(t, report(t, log, "text").out, "in no job: 2.50 s in cmake, 1.00 s in make.\n");
    CHECK_CONTAINS(t, report(t, log, "json").out, "{\"name\": \"sed\", \"cpu_us\": 9}");
}

static void a_budget_belongs_to_its_own_run(Test *t)
{
    test_write_file(t, "log.csv", "output,wall_us,budget_kib,run\na.o,5,1024,one\na.o,5,,two\n");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--run=all", "log.csv").out,
                   "Memory budget: 1.00 MiB; in run one alone,");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--run=all", "-fjson", "log.csv").out,
                   "\"budget_kib\": null,");
}

static void measured_memory_replaces_the_estimate(Test *t)
{
    const char *log = HEADER BEGIN("") MEMORY(01, "716800") MEMORY(02, "1024")
        JOB("other", 01, "gen_tables.py", "", "7", "trace", "", "") END("2000000", "");
    const char *text = report(t, log, "text").out;
    CHECK_CONTAINS(t, text, "Memory at once: 700 MiB (measured)\n");
    CHECK_CONTAINS(t, text, "  gen_tables.py\n");
    const char *json = report(t, log, "json").out;
    CHECK_CONTAINS(t, json, "\"memory_measured_kib\": 716800,");
    CHECK_CONTAINS(t, json, "\"memory_at_once_is_upper_estimate\": false,");
}

static void a_log_of_wrappers_alone_claims_nothing_of_the_whole(Test *t)
{
    const char *json = report(t, HEADER COMPILE(01, "a.o", "7"), "json").out;
    CHECK_CONTAINS(t, json, "\"finished\": null,");
    CHECK_CONTAINS(t, json, "\"unaccounted_cpu_us\": null,");
    CHECK_CONTAINS(t, json, "\"memory_measured_kib\": null,");
}

static void a_killed_run_names_what_was_running(Test *t)
{
    // Process 7 ends, and its id is then used again.
    const char *log = HEADER BEGIN("") RUNNING(01, "7", "a.o", "1000") RUNNING(01, "9", "b.o", "9")
        RUNNING(01, "8", "big.o", "2048") COMPILE(01, "a.o", "7") COMPILE(01, "b.o", "9")
            RUNNING(01, "8", "big.o", "382976") RUNNING(05, "7", "late.o", "1024");
    const char *text = report(t, log, "text").out;
    CHECK_CONTAINS(t, text, "never finished");
    CHECK_CONTAINS(t, text, "374 MiB  big.o\n");
    CHECK_CONTAINS(t, text, "--memory");
    CHECK_LACKS(t, text, "upper estimate");
    CHECK_LACKS(t, text, "Parallelism");
    const char *json = report(t, log, "json").out;
    CHECK_CONTAINS(t, json, "\"jobs\": 2,");
    CHECK_CONTAINS(t, json, "\"finished\": false,");
    CHECK_CONTAINS(
        t, json,
        "\"unfinished\": [\n    {\"name\": \"big.o\", \"peak_kib\": 382976, \"held\": false},\n"
        "    {\"name\": \"late.o\", \"peak_kib\": 1024, \"held\": false}\n  ]");
    CHECK_CONTAINS(t, report(t, HEADER BEGIN("") RUNNING(01, "8", "only.o", "2048"), "text").out,
                   "  only.o\n");
}

#define KILLED(budget)                                                                             \
    "kind,start,output,wall_us,status,budget_kib\nbegin," AT(00) ",,,," budget "\ncompile," AT(    \
        01) ",a.o,1000,SIGKILL,\n"

static void a_build_that_had_a_budget_is_not_advised_to_get_one(Test *t)
{
    static const char *const FORMATS[] = {"text", "html"};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        CHECK_CONTAINS(t, report(t, KILLED(""), FORMATS[i]).out, "run --memory auto");
        const char *with_budget = report(t, KILLED("4096"), FORMATS[i]).out;
        CHECK_CONTAINS(t, with_budget, "A killed job most likely ran out of memory.");
        CHECK_LACKS(t, with_budget, "run --memory");
    }
    CHECK_LACKS(t, report(t, HEADER BEGIN("4096") RUNNING(01, "8", "a.o", "2048"), "text").out,
                "run --memory");
}

static const char *report_on_run_by(Test *t, uint64_t process, int64_t start_us)
{
    Buffer start = {0};
    timestamp_append(&start, start_us);
    const char *log =
        test_format(t, "kind,output,wall_us,start,process,host\nbegin,,,%s,%" PRIu64 ",%s\n",
                    buffer_string(&start), process, os_host_name(test_arena(t)));
    buffer_free(&start);
    return report(t, log, "text").out;
}

static void a_run_is_still_going_while_its_process_lives(Test *t)
{
    test_setenv(t, "FAKE_SCRIPT", "await=go");
    Running run = test_start(t, ARGS(test_program(t, "fake-compiler")), TEST_CAPTURE, TEST_CAPTURE,
                             TEST_CAPTURE);
    int64_t start_us = os_utc_us();
    CHECK_CONTAINS(t, report_on_run_by(t, run.process.id, start_us), "is still going");
    CHECK_CONTAINS(t, report_on_run_by(t, run.process.id, start_us - INT64_C(3600000000)),
                   "never finished");
    test_write_file(t, "go", "");
    test_finish(t, run);
    CHECK_CONTAINS(t, report_on_run_by(t, run.process.id, start_us), "never finished");
}

static void a_budget_shows_its_waits_and_retries(Test *t)
{
    const char *log = HEADER BEGIN("1048576") JOB("compile", 01, "gcc", "a.o", "7", "", "0", "0")
        JOB("compile", 04, "gcc", "b.o", "8", "", "3000000", "1") END("4000000", "");
    CHECK_CONTAINS(t, report(t, log, "text").out,
                   "Memory budget: 1.00 GiB; 1 job waited 3.00 s in all, with 1 retry\n");
    const char *json = report(t, log, "json").out;
    CHECK_CONTAINS(t, json, "\"held_us\": 3000000,\n  \"retries\": 1,");
    CHECK_CONTAINS(t, json, "\"wall_us\": 4000000,");
}

static void sampled_figures_are_marked(Test *t)
{
    const char *log =
        HEADER BEGIN("") JOB("compile", 01, "gcc", "a.o", "7", "sample", "", "") END("2000000", "");
    CHECK_CONTAINS(t, report(t, log, "text").out, "The figures of 1 job were sampled.\n");
    log = HEADER "begin," AT(00) ",,,,,,,,sample,,,,,,,,/p,r\n" JOB("compile", 01, "gcc", "a.o",
                                                                    "7", "sample", "", "");
    CHECK_CONTAINS(t, report(t, log, "text").out, "short jobs may be missing");
    CHECK_CONTAINS(t, report(t, log, "text").out, "CC=procstat-cc");
}

static void the_rows_of_a_run_survive_a_merge(Test *t)
{
    const char *log = HEADER BEGIN("4096") MEMORY(01, "716800") RUNNING(01, "8", "big.o", "2048")
        JOB("compile", 01, "gcc", "a.o", "7", "sample", "5", "1");
    const char *json = report(t, log, "json").out;
    CHECK_INT(t, RUN_BUILD(t, "report", "-o", "merged.csv", "log.csv").status, 0);
    CHECK_TEXT(t, RUN_BUILD(t, "report", "-fjson", "merged.csv").out, json);
}

static void jobs_are_summed_by_source(Test *t)
{
    test_write_file(t, "log.csv",
                    "output,wall_us,source,directory\na.o,3,../x.c,/p/static\n"
                    "a.o,4,../x.c,/p/shared\napp,9,,/p\n");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "--by", "source", "-fjson", "log.csv").out,
                   "\"by_source\": [\n    {\"name\": \"x.c\", \"count\": 2, \"wall_us\": 7,");
}

static void ninjas_log_gives_its_last_build_and_no_more(Test *t)
{
    test_write_file(t, ".ninja_log",
                    "# ninja log v5\n0\t9000\t0\told.o\t1\n"
                    "0\t1000\t0\ta.o\t2\n0\t2000\t0\tb.o\t3\n2000\t2500\t0\tapp\t4\n");
    Result r = RUN_BUILD(t, "report", ".ninja_log");
    CHECK_CONTAINS(t, r.out, "3 jobs, 2.50 s elapsed\n");
    CHECK_CONTAINS(t, r.out, "without CPU time, memory or failures");
    const char *json = RUN_BUILD(t, "report", "-fjson", ".ninja_log").out;
    CHECK_CONTAINS(t, json, "\"failed\": null,");
    CHECK_CONTAINS(t, json, "\"cpu_us\": null,\n  \"user_us\": null,\n  \"peak_kib\": null,");
    CHECK_CONTAINS(t, json, "\"start\": null,");
    CHECK_LACKS(t, RUN_BUILD(t, "runs", ".ninja_log").out, "1970");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "-ftrace", ".ninja_log").out, "2000000");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "-o", ".ninja_log", ".ninja_log").err,
                   "will not overwrite");

    test_write_file(t, ".ninja_log", "# ninja log v99\n");
    r = RUN_BUILD(t, "report", ".ninja_log");
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "version from 4 to 7");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(work_in_no_job_is_stated),
        TEST_CASE(a_build_with_nothing_to_do_says_just_that),
        TEST_CASE(the_time_in_no_job_is_put_down_to_its_programs),
        TEST_CASE(a_budget_belongs_to_its_own_run),
        TEST_CASE(measured_memory_replaces_the_estimate),
        TEST_CASE(a_log_of_wrappers_alone_claims_nothing_of_the_whole),
        TEST_CASE(a_killed_run_names_what_was_running),
        TEST_CASE(a_build_that_had_a_budget_is_not_advised_to_get_one),
        TEST_CASE(a_run_is_still_going_while_its_process_lives),
        TEST_CASE(a_budget_shows_its_waits_and_retries),
        TEST_CASE(sampled_figures_are_marked),
        TEST_CASE(the_rows_of_a_run_survive_a_merge),
        TEST_CASE(jobs_are_summed_by_source),
        TEST_CASE(ninjas_log_gives_its_last_build_and_no_more),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
