// `procstat-build diff`: telling a change in the build from a change in the machine.
#include "record/header_set.h"
#include "tests/e2e/diff_gate.h"

enum {
    MOST_JOBS = 60,
};

typedef struct {
    int cpu_ms;
    int peak_kib;
    int pace_ns; // 0 for none.
    int content; // Of its source; 0 for no fingerprint.
    int bytes;
    int system_ms;
} Compile;

typedef struct {
    uint32_t count;
    Compile at[MOST_JOBS];
    const char *option;
    const char *unseen;
} Jobs;

static Jobs make_jobs(uint32_t count, int pace_ns, int content)
{
    Jobs jobs = {.count = count, .option = "-O1", .unseen = ""};
    for (uint32_t i = 0; i < count; i++) {
        jobs.at[i] = (Compile){1000, 50000, pace_ns, content, 100000, 0};
    }
    return jobs;
}

static const char *set_of(Test *t, uint32_t number)
{
    Buffer set = {0};
    header_set_append(&set, (HeaderRange){0}, (HeaderRange){number, number + 1});
    const char *text = arena_string(test_arena(t), buffer_slice(&set));
    buffer_free(&set);
    return text;
}

static const char *log_of(Test *t, const Jobs *jobs)
{
    const char *log = "output,kind,user_us,system_us,peak_kib,pace_ns,headers,detail,versions,"
                      "command,files,unseen,directory,run,start\n"
                      ",files,,,,,d:<,/bin/cc,1t1h1,,,,/p,r," AT(00) "\n";
    for (uint32_t i = 0; i < jobs->count; i++) {
        Compile job = jobs->at[i];
        const char *source = set_of(t, i + 1);
        log = test_format(t,
                          "%s,files,,,,,d:%s,/p/%d.c,%xt1h%x,,,,/p,r," AT(
                              00) "\n"
                                  "%d.o,compile,%d000,%d000,%d,%s,%s,/p,r,\n",
                          log, source, (int)i, (unsigned)job.bytes, (unsigned)job.content + 1,
                          (int)i, job.cpu_ms, job.system_ms, job.peak_kib,
                          job.pace_ns ? test_format(t, "%d", job.pace_ns) : "",
                          job.content ? test_format(t, "d:,,,aa%s,d:<:%s::,%s", jobs->option,
                                                    source, jobs->unseen)
                                      : ",,,,,");
    }
    return log;
}

static Result judge(Test *t, const Jobs *before, const Jobs *after)
{
    return gate(t, log_of(t, before), log_of(t, after));
}

// The first `count` jobs are edited, if they have fingerprints, and take `percent` of their time.
static Jobs edited(Jobs jobs, uint32_t count, int percent)
{
    for (Compile *job = jobs.at; job < jobs.at + count; job++) {
        job->cpu_ms = job->cpu_ms * percent / 100;
        job->content *= 2;
    }
    return jobs;
}

// Each job takes `percent` of its time, give or take `scatter` percent.
static Jobs on_machine(Test *t, Jobs jobs, int percent, uint32_t scatter)
{
    for (Compile *job = jobs.at; job < jobs.at + jobs.count; job++) {
        job->cpu_ms =
            job->cpu_ms * (percent - (int)scatter + (int)test_random(t, scatter * 2 + 1)) / 100;
    }
    return jobs;
}

static void a_job_that_did_not_change_is_never_blamed(Test *t)
{
    Jobs before = make_jobs(20, 0, 1);
    Jobs after = on_machine(t, before, 300, 200);
    Result r = judge(t, &before, &after);
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "(20 matched: 0 changed, 20 unchanged)");
    CHECK_CONTAINS(t, r.out, "\nNo job changed.\n");

    // Unless its memory shows that something did, or its fingerprint may have missed it.
    after = before;
    after.at[3].peak_kib = 60000;
    CHECK_CONTAINS(t, judge(t, &before, &after).out, "memory grew by more than 10%");
    before.unseen = "headers";
    after = on_machine(t, before, 300, 0);
    CHECK_INT(t, judge(t, &before, &after).status, 1);
}

static void the_unchanged_jobs_give_the_shift_of_the_machine(Test *t)
{
    Jobs before = make_jobs(30, 0, 1);
    Jobs after = on_machine(t, edited(before, 20, 100), 180, 2);
    Result r = judge(t, &before, &after);
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "time for the same work, by the unchanged jobs");
    after = on_machine(t, edited(before, 1, 140), 60, 1);
    r = judge(t, &before, &after);
    CHECK_CONTAINS(t, r.out, "CPU time grew by more than 10% in 1 job.");
    CHECK_CONTAINS(t, r.out, " 1  0.c changed\n");

    // Four are too few, and so are many that took hardly any of the time.
    after = on_machine(t, edited(before, 26, 100), 180, 0);
    CHECK_INT(t, judge(t, &before, &after).status, 1);
    before.at[0].cpu_ms = 900000;
    after = on_machine(t, edited(before, 1, 100), 180, 0);
    CHECK_INT(t, judge(t, &before, &after).status, 1);
}

static void without_them_the_pace_does(Test *t)
{
    Jobs before = make_jobs(10, 20000, 0);
    Jobs after = edited(make_jobs(10, 29000, 0), 10, 145);
    Result r = judge(t, &before, &after);
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "The machine: +45% time for the same work, by its pace");
    after = edited(after, 10, 150);
    CHECK_INT(t, judge(t, &before, &after).status, 1);
}

static void a_slowdown_fails_however_many_jobs_share_it(Test *t)
{
    for (int evidence = 0; evidence < 3; evidence++) {
        Jobs before = make_jobs(30, evidence ? 20000 : 0, evidence == 2);
        for (uint32_t count = 9; count <= 30; count++) {
            test_context(t, test_format(t, "%d jobs, evidence %d", (int)count, evidence));
            Jobs after = edited(before, count, 145);
            CHECK_INT(t, judge(t, &before, &after).status, 1);
            after.at[29].cpu_ms /= 3;
            CHECK_INT(t, judge(t, &before, &after).status, 1);
        }
        Jobs after = edited(before, 30, 130);
        CHECK_INT(t, judge(t, &before, &after).status, 1);
    }
}

static void a_total_that_noise_could_explain_gets_no_verdict(Test *t)
{
    Jobs before = make_jobs(10, 20000, 0);
    Jobs after = edited(before, 10, 116);
    Result r = judge(t, &before, &after);
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "grown by 16%, but noise could explain that. Record both sides");
    after = edited(before, 10, 109);
    r = judge(t, &before, &after);
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "One job's time could have grown by up to 73% unseen.");
}

static void memory_input_and_options_tip_the_balance(Test *t)
{
    Jobs before = make_jobs(10, 20000, 1);
    Jobs after = edited(before, 10, 113);
    CHECK_INT(t, judge(t, &before, &after).status, 0);
    after.option = "-O2";
    Result r = judge(t, &before, &after);
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.out, "-O2");
    for (int sign = 0; sign < 2; sign++) {
        after = edited(before, 10, 116);
        for (uint32_t i = 0; i < after.count; i++) {
            after.at[i].peak_kib += sign ? 2000 : 0;
            after.at[i].bytes += sign ? 0 : 2000;
        }
        CHECK_INT(t, judge(t, &before, &after).status, 1);
    }
}

static void system_time_counts_only_with_another_sign(Test *t)
{
    Jobs before = make_jobs(1, 20000, 1);
    Jobs after = edited(before, 1, 100);
    after.at[0].system_ms = 2000;
    CHECK_INT(t, judge(t, &before, &after).status, 0);
    after.at[0].bytes *= 2;
    CHECK_INT(t, judge(t, &before, &after).status, 1);
}

// Each run is a log of its own, with its own id and dictionary.
static const char *as_run(Test *t, const Jobs *jobs, char id)
{
    char *log = arena_string(test_arena(t), slice_of(log_of(t, jobs)));
    for (char *at = log; (at = strstr(at, "/p,r,")) != NULL; at++) {
        at[3] = id;
    }
    for (char *at = log; (at = strstr(at, ",d:")) != NULL; at++) {
        at[1] = id;
    }
    return log;
}

static void a_median_is_unchanged_only_if_every_run_is(Test *t)
{
    Jobs first = make_jobs(2, 0, 1);
    Jobs later = edited(first, 2, 300);
    test_write_file(t, "procstat.csv",
                    test_format(t, "%s%s%s%s", as_run(t, &first, 'a'), as_run(t, &first, 'b'),
                                as_run(t, &later, 'c'), as_run(t, &later, 'e')));
    CHECK_CONTAINS(t, RUN_BUILD(t, "diff", "--fail-cpu=10%").out, "No job changed.");
    CHECK_INT(t, RUN_BUILD(t, "diff", "--fail-cpu=10%", "--run=all").status, 1);
}

static void the_trend_steps_only_where_the_code_changed(Test *t)
{
    Jobs first = make_jobs(2, 0, 1);
    Jobs later[] = {on_machine(t, first, 200, 0), edited(first, 2, 200)};
    for (size_t i = 0; i < COUNT_OF(later); i++) {
        test_write_file(t, "procstat.csv",
                        test_format(t, "%s%s", as_run(t, &first, 'a'), as_run(t, &later[i], 'b')));
        const char *text = RUN_BUILD(t, "runs").out;
        CHECK_INT(t, test_count(text, "it stepped +100% at b"), i);
        CHECK_CONTAINS(t, text, "Input: 196 KiB → 196 KiB");
    }
}

static void a_slower_or_larger_job_never_turns_a_failure_into_a_pass(Test *t)
{
    int failures = 0;
    for (int trial = 0; trial < 25; trial++) {
        Jobs before = make_jobs(1 + test_random(t, 20), (int)test_random(t, 2) * 20000,
                                (int)test_random(t, 2));
        before = on_machine(t, before, 100, 95);
        uint32_t changed = 1 + test_random(t, before.count);
        Jobs after = on_machine(t, edited(before, changed, 100), 105, test_random(t, 30));
        static const int SEVERITY[] = {0, 2, 1};
        for (int step = 0, worst = 0; step < 8; step++) {
            int64_t status = judge(t, &before, &after).status;
            if (!CHECK_BETWEEN(t, status, 0, 2) || !CHECK(t, SEVERITY[status] >= worst)) {
                return;
            }
            worst = SEVERITY[status];
            failures += status == 1;
            for (uint32_t i = test_random(t, changed); i < changed; i++) {
                after.at[i].cpu_ms += after.at[i].cpu_ms * (int)test_random(t, 15) / 100;
                after.at[i].peak_kib += (int)test_random(t, 500);
                after.at[i].bytes += (int)test_random(t, 500);
            }
        }
    }
    CHECK_BETWEEN(t, failures, 25, 175);
}

static void input_is_gated_exactly_or_not_at_all(Test *t)
{
    Jobs before = make_jobs(10, 0, 1);
    Jobs after = edited(before, 1, 100);
    after.at[0].bytes += 20001;
    judge(t, &before, &after);
    Result r = RUN_BUILD(t, "diff", "--fail-input=2%", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out, "input grew by more than 2% in the whole build");
    r = RUN_BUILD(t, "diff", "--fail-input=2.1%", "-fjson", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "\"changed\": 1,\n  \"unchanged\": 9,");
    CHECK_CONTAINS(t, r.out, "\"name\": \"0.c\"");
    CHECK_CONTAINS(t, r.out, "\"input_bytes\": 1020001");
    after.unseen = "headers";
    judge(t, &before, &after);
    r = RUN_BUILD(t, "diff", "--fail-input=50%", "old.csv", "new.csv");
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "run --headers");
}

static void small_figures_have_floors(Test *t)
{
    Result r = gate(t, HEADER STEADY("/p", "r") "ar,4000,0,2000,,/p,r\n",
                    HEADER STEADY("/p", "s") "ar,40000,0,3000,,/p,s\n");
    CHECK_INT(t, r.status, 0);
    CHECK_CONTAINS(t, r.out, "No change beyond noise.");
}

#define LINK(peaks) HEADER STEADY("/p", "r") "app,1000000,0," peaks ",/p,r\n"

static void a_sampled_tree_must_grow_by_more_than_a_process(Test *t)
{
    // Two identical links with -flto=2 gave the first figures.
    Result r = gate(t, LINK("29908,56968"), LINK("29828,76996"));
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.out, "Not judged: 1 job whose memory grew only in samples");
    CHECK_LACKS(t, r.out, "No change");
    CHECK_INT(t, gate(t, LINK("29908,"), LINK("29828,76996")).status, 2);
    CHECK_INT(t, gate(t, LINK("400000,450000"), LINK("415000,800000")).status, 2);
    CHECK_INT(t, gate(t, LINK("29908,56968"), LINK("29828,240000")).status, 1);
    CHECK_INT(t, gate(t, LINK("29908,56968"), LINK("40000,76996")).status, 1);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_job_that_did_not_change_is_never_blamed),
        TEST_CASE(the_unchanged_jobs_give_the_shift_of_the_machine),
        TEST_CASE(without_them_the_pace_does),
        TEST_CASE(a_slowdown_fails_however_many_jobs_share_it),
        TEST_CASE(a_total_that_noise_could_explain_gets_no_verdict),
        TEST_CASE(memory_input_and_options_tip_the_balance),
        TEST_CASE(system_time_counts_only_with_another_sign),
        TEST_CASE(a_median_is_unchanged_only_if_every_run_is),
        TEST_CASE(the_trend_steps_only_where_the_code_changed),
        TEST_CASE(a_slower_or_larger_job_never_turns_a_failure_into_a_pass),
        TEST_CASE(input_is_gated_exactly_or_not_at_all),
        TEST_CASE(small_figures_have_floors),
        TEST_CASE(a_sampled_tree_must_grow_by_more_than_a_process),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
