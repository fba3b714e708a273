// A report says by how much a build went over its budget, and because of which jobs.
#include "tests/harness/test.h"

// A budget of 400 MiB. Three jobs of `size_mib` run at the highest sample, and one of 390 later.
static const char *report_on(Test *t, const char *watch, int size_mib, int highest_mib,
                             const char *format)
{
    const char *log = "run,kind,tool,output,start,wall_us,peak_kib,memory_kib,budget_kib,watch\n"
                      "r,begin,,,2026-01-01T00:00:00Z,,,,409600,trace\n"
                      "r,compile,gcc,later.o,2026-01-01T00:00:05Z,1000000,399360,,409600,\n";
    for (int i = 0; i < 3; i++) {
        log = test_format(t, "%sr,other,gen,g%d,2026-01-01T00:00:01Z,2000000,%d,,409600,%s\n", log,
                          i, (size_mib - i) * 1024, watch);
    }
    test_write_file(t, "log.csv",
                    test_format(t,
                                "%sr,memory,,,2026-01-01T00:00:02Z,,,%d,,\n"
                                "r,end,,,2026-01-01T00:00:07Z,,,%d,,trace\n",
                                log, highest_mib * 1024, highest_mib * 1024));
    return test_run(t, ARGS(test_program(t, "procstat-build"), "report", "-f", format, "log.csv"))
        .out;
}

static void the_jobs_of_the_worst_moment_are_named(Test *t)
{
    CHECK_CONTAINS(t, report_on(t, "trace", 181, 546, "text"),
                   "Over the budget by 146 MiB, while running g0 (181 MiB), g1 (180 MiB), g2 (179 "
                   "MiB). Tests are never held");
    const char *json = report_on(t, "trace", 181, 546, "json");
    CHECK_CONTAINS(t, json, "\"excess_kib\": 149504");
    CHECK_CONTAINS(t, json, "\"cause\": \"programs\"");
}

static void each_cause_is_told_from_the_others(Test *t)
{
    CHECK_CONTAINS(t, report_on(t, "", 181, 546, "json"), "\"cause\": \"growth\"");
    CHECK_CONTAINS(t, report_on(t, "", 100, 546, "json"), "\"cause\": \"no_job\"");
    CHECK_CONTAINS(t, report_on(t, "", 401, 300, "text"),
                   "by 1.00 MiB, while running g0 (401 MiB). One job alone");
}

static void a_try_that_was_stopped_counts(Test *t)
{
    test_write_file(t, "log.csv",
                    "run,kind,output,start,wall_us,peak_kib,memory_kib,budget_kib,held_us,retries\n"
                    "r,compile,a.o,2026-01-01T00:00:00Z,3000000,300000,,409600,0,0\n"
                    "r,compile,b.o,2026-01-01T00:00:03Z,3000000,200000,,409600,3000000,1\n"
                    "r,compile,c.o,2026-01-01T00:00:03Z,3000000,100000,,409600,3000000,0\n"
                    "r,memory,,2026-01-01T00:00:02Z,,,420000,,,\n");
    CHECK_CONTAINS(t, test_run(t, ARGS(test_program(t, "procstat-build"), "report", "log.csv")).out,
                   "a.o (293 MiB), b.o (195 MiB). They needed more");
}

static void a_build_within_its_budget_has_no_overrun(Test *t)
{
    CHECK_LACKS(t, report_on(t, "trace", 181, 400, "text"), "Over the budget");
    CHECK_CONTAINS(t, report_on(t, "trace", 181, 400, "json"), "\"over_budget\": null");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_jobs_of_the_worst_moment_are_named),
        TEST_CASE(each_cause_is_told_from_the_others),
        TEST_CASE(a_try_that_was_stopped_counts),
        TEST_CASE(a_build_within_its_budget_has_no_overrun),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
