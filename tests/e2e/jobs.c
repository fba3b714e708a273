// `procstat-build jobs`.
#include "tests/e2e/procstat_build.h"

#define HEADER "output,peak_kib,tree_peak_kib,status,start,directory,run\n"
#define ROW(output, peaks, status, second, run)                                                    \
    output "," peaks "," status "," AT(second) ",/p," run "\n"

// 1024, 512, 256 and 256 MiB.
#define FULL_BUILD                                                                                 \
    HEADER ROW("a.o", "262144,", "0", 00, "r1") ROW("b.o", "524288,", "0", 01, "r1")               \
        ROW("c.o", "262144,", "0", 02, "r1") ROW("app", "1000,1048576", "0", 03, "r1")

static const char *count_for(Test *t, const char *log, const char *memory)
{
    test_write_file(t, "procstat.csv", log);
    return RUN_BUILD(t, "jobs", "--memory", memory).out;
}

static void running_out_of_memory_still_prints_a_number(Test *t)
{
    test_write_file(t, "procstat.csv",
                    test_repeat(t, "output,peak_kib\n", "a.o,1000\n", 400000, ""));
    Result r;
    if (test_run_within(t, 16, ARGS(test_program(t, "procstat-build"), "jobs", "-m4G"), &r)) {
        CHECK_CONTAINS(t, r.err, "out of memory");
        CHECK_TEXT(t, r.out, "1\n");
        CHECK_INT(t, r.status, 2);
    }
}

static void the_largest_jobs_must_fit_together(Test *t)
{
    static const char *const CASES[][2] = {
        {"1G", "1\n"},       {"1535M", "1\n"},      {"1.5GiB", "2\n"}, {"1792 mb", "3\n"},
        {"2097151k", "3\n"}, {"2147483648", "4\n"}, {"1T", "4\n"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        test_context(t, CASES[i][0]);
        CHECK_BYTES(t, slice_of(count_for(t, FULL_BUILD, CASES[i][0])), slice_of(CASES[i][1]));
    }
    Result r = RUN_BUILD(t, "jobs", "-m", "1600M");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.err, "1.00 GiB  1.00 GiB  app\n");
    CHECK_CONTAINS(t, r.err, " 512 MiB  1.50 GiB  b.o\n");
    CHECK_LACKS(t, r.err, "a.o");
}

static void a_job_that_is_too_large_is_named(Test *t)
{
    test_write_file(t, "procstat.csv", FULL_BUILD);
    Result r = RUN_BUILD(t, "jobs", "--memory=900M");
    CHECK_INT(t, r.status, 1);
    CHECK_TEXT(t, r.out, "1\n");
    CHECK_CONTAINS(t, r.err, "app alone needs 1.00 GiB, more than the 900 MiB");
}

static void each_job_counts_once_with_its_latest_whole_peak(Test *t)
{
    const char *again = FULL_BUILD ROW("app", "1048576,", "0", 10, "r2");
    const char *smaller = FULL_BUILD ROW("app", "262144,", "0", 10, "r2");
    const char *killed = FULL_BUILD ROW("app", "262144,", "SIGKILL", 10, "r2");
    CHECK_BYTES(t, slice_of(count_for(t, again, "1792M")), SLICE("3\n"));
    CHECK_BYTES(t, slice_of(count_for(t, smaller, "1792M")), SLICE("4\n"));
    CHECK_BYTES(t, slice_of(count_for(t, killed, "1792M")), SLICE("3\n"));
    CHECK_CONTAINS(t, RUN_BUILD(t, "jobs", "-m2G").err, "1 job had been killed");
}

static void five_columns_of_one_name_may_be_two_jobs(Test *t)
{
    const char *log = "\"cc\",\"a.o\",1,1,4096\n\"cc\",\"a.o\",1,1,4096\n\"cc\",\"b.o\",1,1,1024\n";
    CHECK_BYTES(t, slice_of(count_for(t, log, "6M")), SLICE("1\n"));
}

static void the_default_is_the_memory_available(Test *t)
{
    test_write_file(t, "procstat.csv", "output,peak_kib\na.o,1\nb.o,1\nc.o,\n");
    Result r = RUN_BUILD(t, "jobs");
    CHECK_TEXT(t, r.out, "2\n");
    CHECK_CONTAINS(t, r.err, " available.");
    CHECK_CONTAINS(t, r.err, "The memory of 1 job is unknown");
}

// A bare -j would run every job at once.
static void an_error_still_prints_a_number(Test *t)
{
    test_write_file(t, "full.csv", FULL_BUILD);
    test_write_file(t, "no-peaks.csv", "output,wall_us\na.o,1\n");
    static const char *const CASES[][3] = {
        {"4G", "missing.csv", "cannot read missing.csv"},
        {"4", "full.csv", "with its unit"},
        {"4X", "full.csv", "with its unit"},
        {"4G", "no-peaks.csv", "figure for its memory"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Result r = RUN_BUILD(t, "jobs", "--memory", CASES[i][0], CASES[i][1]);
        CHECK_INT(t, r.status, 2);
        CHECK_TEXT(t, r.out, "1\n");
        CHECK_CONTAINS(t, r.err, CASES[i][2]);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(running_out_of_memory_still_prints_a_number),
        TEST_CASE(the_largest_jobs_must_fit_together),
        TEST_CASE(a_job_that_is_too_large_is_named),
        TEST_CASE(each_job_counts_once_with_its_latest_whole_peak),
        TEST_CASE(five_columns_of_one_name_may_be_two_jobs),
        TEST_CASE(the_default_is_the_memory_available),
        TEST_CASE(an_error_still_prints_a_number),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
