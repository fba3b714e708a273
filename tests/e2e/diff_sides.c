// `procstat-build diff`: comparing like with like.
#include "tests/e2e/diff_gate.h"

#define COLUMNS "output,kind,wall_us,user_us,system_us,peak_kib,launcher,watch,run,start\n"
#define APP "app,link,9,200000,0,9000,,,r,\n"
#define BEGIN ",begin,,,,,,trace,r," AT(00) "\n"
#define END ",end,,,,,,trace,r," AT(09) "\n"

// Compiles 0.o and up, whose columns from `wall_us` to `watch` are `figures`; and then `rest`.
static const char *compiles(Test *t, int count, const char *figures, const char *rest)
{
    const char *log = COLUMNS;
    for (int i = 0; i < count; i++) {
        log = test_format(t, "%s%d.o,compile,%s,r,\n", log, i, figures);
    }
    return test_format(t, "%s%s", log, rest);
}

#define REAL "600000,500000,0,90000,,"

static void the_runs_of_a_copied_log_do_not_count_on_both_sides(Test *t)
{
#define BUILD(run, time) STEADY("/p", run) "a.o," time ",0,1,,/p," run "\n"
    Result r = gate(t, HEADER BUILD("r1", "20000") BUILD("r2", "21000"),
                    HEADER BUILD("r1", "20000") BUILD("r2", "21000") BUILD("r3", "2000000"));
    CHECK_INT(t, r.status, 1);
    r = RUN_BUILD(t, "diff", "--fail-cpu=10%", "--run=all", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out, "medians of 2 and 1 run)");

    r = gate(t, HEADER BUILD("", "20000") BUILD("", "21000"),
             HEADER BUILD("", "20000") BUILD("", "21000") BUILD("", "2000000"));
    CHECK_INT(t, r.status, 1);
}

static void cache_hits_give_no_verdict(Test *t)
{
    const char *real = compiles(t, 10, REAL, APP);
    const char *misses = compiles(t, 10, "600000,500000,0,90000,ccache,", APP);
    const char *hits[] = {compiles(t, 10, "7000,6000,0,5200,ccache,", APP),
                          compiles(t, 10, "99000,90000,0,22000,ccache,", APP)}; // Preprocessed.
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        Result r = gate(t, hits[i], misses);
        CHECK_INT(t, r.status, 2);
        CHECK_CONTAINS(t, r.err, "10 jobs in old.csv came from a cache");
        CHECK_CONTAINS(t, r.err, "CCACHE_DISABLE=1");
        CHECK_CONTAINS(t, gate(t, real, hits[i]).err, "10 jobs in new.csv came from a cache");
        r = RUN_BUILD(t, "diff", "old.csv", "new.csv");
        CHECK_INT(t, r.status, 2);
        CHECK_LACKS(t, r.out, "Faster");
    }
    // A change that an earlier try has cached would pass.
    CHECK_INT(t, gate(t, hits[0], hits[0]).status, 2);
    CHECK_INT(t, RUN_BUILD(t, "diff", "old.csv", "new.csv").status, 0);

    CHECK_INT(t, gate(t, misses, real).status, 0);
    const char *heavier = compiles(t, 9, "600000,500000,0,90000,ccache,",
                                   "9.o,compile,9,9000000,0,900000,ccache,,r,\n" APP);
    CHECK_INT(t, gate(t, misses, heavier).status, 1);
}

static void a_partial_baseline_gives_no_verdict(Test *t)
{
    Result r = gate(t, compiles(t, 1, REAL, APP), compiles(t, 10, REAL, APP));
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err,
                   "old.csv has only 2 of the 11 jobs in new.csv, as after an incremental");
    CHECK_CONTAINS(t, r.out, "CPU time of 2 of 11 jobs: 700 ms → 700 ms");
    r = RUN_BUILD(t, "diff", "--fail-cpu=10%", "-fjson", "old.csv", "new.csv");
    CHECK_CONTAINS(t, r.out, "\"over_limit\": false,\n  \"no_verdict\": \"No verdict: old.csv");

    CHECK_INT(t, RUN_BUILD(t, "diff", "--max-memory=50M", "old.csv", "new.csv").status, 1);

    // Two edits, to different files.
#define LINKS APP "lib.a,archive,9,1000,0,9000,,,r,\n"
    r = gate(t, COLUMNS "a.o,compile,9,1000,0,90000,,,r,\n" LINKS, compiles(t, 1, REAL, LINKS));
    CHECK_INT(t, r.status, 2);
}

// So many compiles, and a link of `inputs`, in a build that started at 5,000 ms.
static const char *linked(Test *t, int count, const char *inputs)
{
    const char *log = "output,kind,user_us,system_us,peak_kib,run,ancestors,inputs\n";
    for (int i = 0; i < count; i++) {
        log = test_format(t, "%s%d.o,compile,500000,0,90000,r,,\n", log, i);
    }
    return test_format(t, "%sapp,link,200000,0,9000,r,make:1:5000,%s\n", log, inputs);
}

static void a_link_of_older_objects_shows_a_baseline_to_be_partial(Test *t)
{
    const char *full = linked(t, 4, "old-vendor:1 a:6000 b:1 c:1 d:1");
    Result r = gate(t, linked(t, 3, "old-vendor:1 old-d:4000 a:2000 b:1 c:1"), full);
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "old.csv has only 4 of the 5 jobs in new.csv");
    // Without that sign, the fourth source is new.
    CHECK_INT(t, gate(t, linked(t, 3, "old-vendor:1 a:6000 b:1 c:1"), full).status, 1);
}

static void a_partial_new_side_is_judged_on_what_it_holds(Test *t)
{
    const char *full = compiles(t, 10, REAL, APP);
    Result r = gate(t, full, compiles(t, 1, REAL, ""));
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "but only 1 of 11 jobs could be judged.");
    CHECK_LACKS(t, r.out, "Vanished");
    for (int count = 1; count < 10; count += 2) {
        gate(t, full, compiles(t, count, "600000,900000,0,90000,,", APP));
        r = RUN_BUILD(t, "diff", "--fail-cpu=10%", "--only=total", "old.csv", "new.csv");
        CHECK_INT(t, r.status, 1);
    }
}

static void generators_that_the_baseline_could_not_record_are_no_growth(Test *t)
{
    const char *with =
        compiles(t, 3, REAL, BEGIN "gen.py,other,9,5000000,0,700000,,trace,r,\n" END);
    Result r = gate(t, compiles(t, 3, REAL, ""), with);
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "Not judged: 1 job of a kind that the other side did not record");
    CHECK_INT(t, RUN_BUILD(t, "diff", "--max-memory=500M", "old.csv", "new.csv").status, 1);
    CHECK_INT(t, gate(t, compiles(t, 3, REAL, BEGIN END), with).status, 1);
}

static void sampled_jobs_count_from_one_second(Test *t)
{
    const char *glimpsed = compiles(t, 3, "100000,10000,0,3000,,sample", "");
    Result r = gate(t, glimpsed, compiles(t, 4, "200000,180000,0,30000,,sample", ""));
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "too short for sampling");
    CHECK_INT(t, gate(t, glimpsed, compiles(t, 3, "2000000,1900000,0,3000,,sample", "")).status, 1);
}

static void a_build_that_stopped_outside_any_job_gives_no_verdict(Test *t)
{
    const char *begun = "output,kind,user_us,system_us,peak_kib,status,watch,run,start\n"
                        ",begin,,,,,trace,r," AT(00) "\na.o,compile,500000,0,90000,0,,r,\n";
    const char *stopped = test_format(t, "%s,end,,,,2,trace,r," AT(09) "\n", begun);
    const char *whole =
        test_format(t, "%sb.o,compile,500000,0,90000,0,,r,\n,end,,,,0,trace,r," AT(09) "\n", begun);
    Result r = gate(t, whole, stopped);
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "the build in new.csv failed, and lacks jobs");
    CHECK_CONTAINS(t, gate(t, stopped, whole).err, "the build in old.csv failed");
    CHECK_INT(t, gate(t, stopped, stopped).status, 0);
    CHECK_CONTAINS(t, RUN_BUILD(t, "jobs", "-m1G", "new.csv").err, "The build failed");
}

static void a_run_that_lost_rows_gives_no_verdict(Test *t)
{
    const char *whole = "output,kind,user_us,system_us,peak_kib,status,run,start\n"
                        "a.o,compile,500000,0,90000,0,r,\n,end,,,,0,r," AT(09) "\n";
    Result r = gate(t, whole, test_format(t, "%s,begin,,,,lost_rows,r," AT(00) "\n", whole));
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "the build in new.csv is incomplete");
}

static void jobs_with_unknown_figures_are_not_called_judged(Test *t)
{
    Result r = gate(t, compiles(t, 9, REAL, APP), compiles(t, 9, "600000,,,,,", APP));
    CHECK_CONTAINS(t, r.out, "CPU time of 1 of 10 jobs: ");
    CHECK_CONTAINS(t, r.err, "most of the build's time is in jobs that could not be judged");
    CHECK_INT(t, r.status, 2);
}

static void a_run_that_never_finished_gives_no_verdict(Test *t)
{
    Result r = gate(t, compiles(t, 4, REAL, BEGIN END), compiles(t, 3, REAL, BEGIN));
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "the build in new.csv has not finished");
    CHECK_LACKS(t, r.out, "Vanished");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_runs_of_a_copied_log_do_not_count_on_both_sides),
        TEST_CASE(cache_hits_give_no_verdict),
        TEST_CASE(a_partial_baseline_gives_no_verdict),
        TEST_CASE(a_link_of_older_objects_shows_a_baseline_to_be_partial),
        TEST_CASE(a_partial_new_side_is_judged_on_what_it_holds),
        TEST_CASE(generators_that_the_baseline_could_not_record_are_no_growth),
        TEST_CASE(sampled_jobs_count_from_one_second),
        TEST_CASE(a_build_that_stopped_outside_any_job_gives_no_verdict),
        TEST_CASE(a_run_that_lost_rows_gives_no_verdict),
        TEST_CASE(jobs_with_unknown_figures_are_not_called_judged),
        TEST_CASE(a_run_that_never_finished_gives_no_verdict),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
