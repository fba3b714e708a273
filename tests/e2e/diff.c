// `procstat-build diff`: matching jobs, listing changes, and the options of a gate.
#include "tests/e2e/diff_gate.h"

static void every_kind_of_change_is_listed(Test *t)
{
    // clang-format off
    Result r = gate(t,
        HEADER STEADY("/old/b", "r") STEADY("/old/b/sub", "r")
        "slow.o,900000,100000,51200,,/old/b,r\n"
        "big.o,900000,100000,51200,,/old/b,r\n"
        "gone.o,400000,100000,51200,,/old/b,r\n",
        HEADER STEADY("/new/out", "s") STEADY("/new/out/sub", "s")
        "slow.o,1900000,100000,51200,,/new/out,s\n"
        "big.o,100000,900000,51200,153600,/new/out,s\n"
        "new.o,400000,100000,10240,,/new/out,s\n");
    // clang-format on
    CHECK_INT(t, r.status, 1);
    CHECK_TEXT(t, r.out,
               "Jobs: 9 → 9 (8 matched)\n"
               "CPU time: 8.50 s → 9.50 s (+12%, within noise)\n"
               "Peak memory: 50.0 MiB → 150 MiB (+200%)\n"
               "\n"
               "Slower           old       new    change\n"
               "  ━━━━━━━━    1.00 s    2.00 s     +100%  slow.o\n"
               "\n"
               "Larger           old       new    change\n"
               "  ━━━━━━━━  50.0 MiB   150 MiB     +200%  big.o\n"
               "\n"
               "Appeared         cpu    memory\n"
               "  ━━━━━━━━    500 ms  10.0 MiB  new.o\n"
               "\n"
               "Vanished         cpu    memory\n"
               "  ━━━━━━━━    500 ms  50.0 MiB  gone.o\n"
               "\n"
               "Over the limit: CPU time grew by more than 10% in 1 job; "
               "memory grew by more than 10% in the build's peak and in 1 job.\n");

    r = RUN_BUILD(t, "diff", "--format", "json", "new.csv", "old.csv");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out,
                   "\"faster\": [\n    {\"name\": \"slow.o\", \"old\": {\"cpu_us\": 2000000, "
                   "\"peak_kib\": 51200}, \"new\": {\"cpu_us\": 1000000, \"peak_kib\": 51200}}");
    r = RUN_BUILD(t, "diff", "-f", "markdown", "--fail-cpu=150", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "| `slow.o` | 1.00 s | 2.00 s | +100% |\n");
}

#define OUTCOMES "output,source,user_us,system_us,peak_kib,status,run\nx.o,x.c,900000,0,51200,0,r\n"

static void a_failed_job_is_no_improvement_and_no_baseline(Test *t)
{
    const char *whole = OUTCOMES "a.o,a.c,2000000,0,204800,0,r\n";
    const char *killed = OUTCOMES "a.o,a.c,100000,0,51200,SIGKILL,r\n";
    Result r = gate(t, whole, killed);
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "1 job failed in new.csv");
    CHECK_LACKS(t, RUN_BUILD(t, "diff", "old.csv", "new.csv").out, "Faster");
    CHECK_CONTAINS(t, gate(t, killed, whole).err, "1 job failed in old.csv");

    // It had outgrown its earlier runs when it was killed.
    r = gate(t, whole,
             OUTCOMES "a.o,a.c,2000000,0,204800,0,r\na.o,a.c,100000,0,3072000,SIGKILL,s\n");
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out, "Larger");

    // Some builds test that a file does not compile.
    const char *expected = OUTCOMES "bad.o,bad.c,100000,0,51200,1,r\n";
    CHECK_INT(t, gate(t, expected, expected).status, 0);
}

static void a_new_file_that_stops_the_build_does_not_pass_the_gate(Test *t)
{
    const char *whole = OUTCOMES "app,,900000,0,51200,0,r\n";
    const char *broken = OUTCOMES "new.o,new.c,1000,0,51200,1,r\n";
    CHECK_CONTAINS(t, gate(t, whole, broken).err, "1 job failed in new.csv");
    CHECK_CONTAINS(t, gate(t, broken, whole).err, "1 job failed in old.csv");
    const char *tolerated = OUTCOMES "try1.o,,1000,0,51200,1,r\napp,,900000,0,51200,0,r\n";
    CHECK_INT(t, gate(t, whole, tolerated).status, 0);
}

#define TRY(status, second) "x.o,900000,0,51200," #status "," AT(second) ",r" #second "\n"
#define TRIES "output,user_us,system_us,peak_kib,status,start,run\n"

static void the_last_try_is_told_by_the_clock(Test *t)
{
    CHECK_INT(t, gate(t, TRIES TRY(0, 00), TRIES TRY(0, 20) TRY(1, 10)).status, 0);
    CHECK_INT(t, gate(t, TRIES TRY(0, 00), TRIES TRY(1, 20) TRY(0, 10)).status, 2);
}

static void a_rebuild_of_one_subfolder_meets_its_own_jobs(Test *t)
{
    Result r = gate(t, HEADER "util.o,100000,0,1,,/p,r\nutil.o,2000000,0,1,,/p/lib,r\n",
                    HEADER "util.o,2000000,0,1,,/p/lib,s\n");
    CHECK_INT(t, r.status, 0);
    CHECK_LACKS(t, r.out, "Slower");
}

static void a_time_that_one_side_lacks_is_in_neither_total(Test *t)
{
    Result r = gate(t, HEADER STEADY("/p", "r") "a.o,,,1,,/p,r\n",
                    HEADER STEADY("/p", "r") "a.o,900000,0,1,,/p,r\n");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "3.00 s → 3.00 s");
    CHECK_CONTAINS(t, r.out, "Old: The CPU time of 1 job is unknown");
}

static void unrelated_builds_do_not_pass_the_gate(Test *t)
{
    CHECK_INT(t, gate(t, HEADER "a.o,1,1,1,,/p,r\n", HEADER "b.o,1,1,1,,/p,r\n").status, 2);
}

static void files_of_one_name_in_other_folders_are_other_jobs(Test *t)
{
    Result r = gate(t, OUTCOMES "y.o,,1,0,1,0,r\nnet/util.o,../net/util.c,100000,0,51200,0,r\n",
                    OUTCOMES "y.o,,1,0,1,0,r\ngui/util.o,../gui/util.c,100000,0,51200,0,r\n");
    CHECK_CONTAINS(t, r.out, "(2 matched)");
    CHECK_CONTAINS(t, r.out, "net/util.o");
}

static void jobs_match_across_build_folders_and_systems(Test *t)
{
    Result r =
        gate(t,
             HEADER "debug/a/util.o,1,1,1,,/p,r\ndebug/b/util.o,900000,1,1,,/p,r\n"
                    "/p/debug/libsyn-0123456789abcdef.rlib,1,1,1,,/p,r\n",
             HEADER "out\\x\\b\\util.o,900000,1,1,,C:\\q,r\nout\\x\\a\\util.o,1,1,1,,C:\\q,r\n"
                    "c:\\q\\out\\libsyn-fedcba9876543210.rlib,1,1,1,,C:\\q,r\n");
    CHECK_CONTAINS(t, r.out, "(3 matched)");
    CHECK_CONTAINS(t, r.out, "No change beyond noise.");
}

static void all_runs_give_their_median(Test *t)
{
    // clang-format off
    Result r = gate(t, HEADER STEADY("/p", "r") "a.o,1000000,0,1,,/p,r\n",
        HEADER STEADY("/p", "r1") "a.o,900000,0,1,,/p,r1\n"
        "a.o,1000000,0,1,,/p,r2\n"
        STEADY("/p", "r3") "a.o,9000000,0,1,,/p,r3\n");
    // clang-format on
    CHECK_INT(t, r.status, 1);
    r = RUN_BUILD(t, "diff", "--fail-cpu", "10%", "--run", "all", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "medians of 1 and 3 runs)\nCPU time: 4.00 s → 4.00 s");
    r = RUN_BUILD(t, "diff", "--fail-cpu", "10%", "--old-run", "r1", "--new-run", "latest",
                  "new.csv", "new.csv");
    CHECK_INT(t, r.status, 1);
}

#define FIVE(tool, output, time) "\"" tool "\",\"" output "\"," #time "," #time ",30000\n"
#define FIVE_BUILD(time)                                                                           \
    FIVE("cc", "x.o", 1000000)                                                                     \
    FIVE("cc", "y.o", 1000000)                                                                     \
    FIVE("cc", "util.o", 1000000) FIVE("cc", "util.o", time) FIVE("cc", "util.o", 1000000)

static void jobs_that_share_a_name_in_five_columns_are_added_up(Test *t)
{
    Result r = gate(t, FIVE_BUILD(1000000), FIVE_BUILD(20000000));
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out, "5.00 s → 24.0 s");

    r = gate(t, FIVE_BUILD(1000000), FIVE_BUILD(1000000) FIVE_BUILD(1000000) FIVE_BUILD(9000000));
    CHECK_CONTAINS(t, r.out, "5.00 s → 13.0 s");
    r = RUN_BUILD(t, "diff", "--fail-cpu", "10%", "--run", "all", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "5.00 s → 5.00 s");

    // This may be a rebuild of y.o, or another y.o.
    r = gate(t, FIVE_BUILD(1000000), FIVE_BUILD(1000000) FIVE("cc", "y.o", 1000000));
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.out, "Not judged: 1 job with more rows on one side");

    const char *steps =
        FIVE("clang", "app", 2000000) FIVE("clang", "app", 1000000) FIVE("ld", "app", 1000000);
    CHECK_CONTAINS(t, gate(t, steps, steps).out, "4.00 s → 4.00 s");
}

static void what_ccache_has_clang_preprocess_is_no_job(Test *t)
{
    const char *log =
        FIVE("clang", "/c/tmp/cpp_stdout.tmp.TBtLCn.i", 1000) FIVE("clang", "a.o", 1000)
            FIVE("clang", "/c/tmp/tmp.cpp_stdout.x3Fq0a.ii", 1000) FIVE("clang", "b.o", 1000);
    CHECK_CONTAINS(t, gate(t, log, log).out, "Jobs: 2 → 2");
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "-fjson", "old.csv").out, "\"jobs\": 2,");
}

#define ONE_HEAVIER HEADER STEADY("/p", "s") "sub/small.o,200000,0,102400,,/p,s\n"

static void a_gate_can_judge_only_the_total_or_only_the_jobs(Test *t)
{
    const char *before = HEADER STEADY("/p", "r") "sub/small.o,100000,0,30000,,/p,r\n";
    CHECK_INT(t, gate(t, before, ONE_HEAVIER).status, 1);
    Result r = RUN_BUILD(t, "diff", "--fail-cpu=10%", "--only=total", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "+100%  sub/small.o");
    CHECK_INT(t, RUN_BUILD(t, "diff", "--fail-cpu=10%", "--only=jobs", "old.csv", "new.csv").status,
              1);

    CHECK_INT(t,
              gate(t, HEADER STEADY("/p", "r"), HEADER STEADY("/p", "s") "new.o,900000,0,1,,/p,s\n")
                  .status,
              1);
    CHECK_INT(t, RUN_BUILD(t, "diff", "--fail-cpu=10%", "--only=jobs", "old.csv", "new.csv").status,
              0);
    CHECK_INT(t, RUN_BUILD(t, "diff", "--only=some", "old.csv", "new.csv").status, 2);
}

static void ignored_jobs_count_nowhere(Test *t)
{
    gate(t, OUTCOMES "y.o,y.c,1,0,1,0,r\nb/é.o,src/gen.c,100000,0,30000,0,r\n",
         OUTCOMES "y.o,y.c,1,0,1,0,r\nb/é.o,src/gen.c,9000000,0,300000,0,r\n");
    static const struct {
        const char *glob;
        int status;
    } CASES[] = {
        {"b/é.o", 0},    {"é.o", 0},   {"./b/*", 0}, {"b*o", 0},     {"b/?.o", 0},
        {"[!x-z].o", 0}, {"gen.c", 0}, {"src/*", 0}, {"[a-c]/*", 0}, {"b", 1},
        {"??.o", 1},     {"en.c", 1},  {"[", 1},     {"", 1},        {"*", 2},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        test_context(t, CASES[i].glob);
        Result r = RUN_BUILD(t, "diff", "--fail-cpu=10%", "--fail-memory=10%", "--max-memory=99M",
                             "--ignore", CASES[i].glob, "--ignore", "none", "old.csv", "new.csv");
        CHECK_INT(t, r.status, CASES[i].status);
        CHECK_CONTAINS(t, r.out, "No job matches --ignore none");
    }
}

static void no_job_may_pass_the_most_memory_even_if_it_did_not_grow(Test *t)
{
    gate(t, ONE_HEAVIER, ONE_HEAVIER);
    CHECK_INT(t, RUN_BUILD(t, "diff", "--max-memory=100M", "old.csv", "new.csv").status, 0);
    Result r = RUN_BUILD(t, "diff", "--max-memory=99M", "--only=total", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out,
                   "100 MiB  sub/small.o\n\nOver the limit: 1 job took more than 99.0 MiB.");
    r = RUN_BUILD(t, "diff", "--max-memory=99M", "-fjson", "old.csv", "new.csv");
    CHECK_CONTAINS(t, r.out, "\"over_limit\": true");
    CHECK_CONTAINS(t, r.out, "\"too_large\": [\n    {\"name\": \"sub/small.o\"");
    CHECK_INT(t, RUN_BUILD(t, "diff", "--max-memory=99", "old.csv", "new.csv").status, 2);
}

static void five_columns_compare_user_time(Test *t)
{
    Result r =
        gate(t, FIVE("cc", "x.o", 300000) FIVE("cc", "y.o", 900000), HEADER STEADY("/p", "r"));
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out, "300 ms    900 ms     +200%  x.o\n");
    CHECK_CONTAINS(t, r.out, "compares user time");
}

static void errors_exit_2(Test *t)
{
    Result r = gate(t, HEADER STEADY("/p", "r"), "output,wall_us\nx.o,1\n");
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "new.csv has no CPU time to compare");
    CHECK_INT(t, RUN_BUILD(t, "diff", "old.csv", "old.csv", "old.csv").status, 2);
    test_write_file(t, ".ninja_log", "# ninja log v5\n0\t900\t1\tx.o\tab\n");
    CHECK_CONTAINS(t, RUN_BUILD(t, "diff", ".ninja_log", ".ninja_log").err,
                   "has no CPU time to compare");
    CHECK_INT(t, RUN_BUILD(t, "diff", "old.csv", "missing.csv").status, 2);
    CHECK_INT(t, RUN_BUILD(t, "diff", "--fail-cpu", "0.1", "old.csv", "old.csv").status, 2);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(every_kind_of_change_is_listed),
        TEST_CASE(a_failed_job_is_no_improvement_and_no_baseline),
        TEST_CASE(a_new_file_that_stops_the_build_does_not_pass_the_gate),
        TEST_CASE(the_last_try_is_told_by_the_clock),
        TEST_CASE(a_rebuild_of_one_subfolder_meets_its_own_jobs),
        TEST_CASE(a_time_that_one_side_lacks_is_in_neither_total),
        TEST_CASE(unrelated_builds_do_not_pass_the_gate),
        TEST_CASE(files_of_one_name_in_other_folders_are_other_jobs),
        TEST_CASE(jobs_match_across_build_folders_and_systems),
        TEST_CASE(all_runs_give_their_median),
        TEST_CASE(jobs_that_share_a_name_in_five_columns_are_added_up),
        TEST_CASE(what_ccache_has_clang_preprocess_is_no_job),
        TEST_CASE(a_gate_can_judge_only_the_total_or_only_the_jobs),
        TEST_CASE(ignored_jobs_count_nowhere),
        TEST_CASE(no_job_may_pass_the_most_memory_even_if_it_did_not_grow),
        TEST_CASE(five_columns_compare_user_time),
        TEST_CASE(errors_exit_2),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
