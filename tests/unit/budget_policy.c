// The budget's rules, one at a time, and the sizes that users write.
#include "budget/budget.h"
#include "budget/estimate.h"
#include "budget/peaks.h"
#include "budget/size.h"
#include "tests/harness/test.h"

static const int64_t MIB = 1024; // In KiB.
static const int64_t SECOND = 1000000;
static const int64_t NOW_US = 100000000;

// In a budget of 1,000 MiB. A lower slot is an older job.
static LedgerEntry waiting(uint32_t slot, int64_t peak_mib)
{
    return (LedgerEntry){.state = ENTRY_WAITING,
                         .basis = BASIS_REMEMBERED,
                         .is_tool = true,
                         .can_restart = true,
                         .process = 1,
                         .slot = slot,
                         .budget_kib = 1000 * MIB,
                         .peak_kib = peak_mib * MIB,
                         .mean_kib = peak_mib * MIB,
                         .arrived_us = NOW_US - SECOND + slot,
                         .seen_us = NOW_US,
                         .due_us = NOW_US};
}

static LedgerEntry running(uint32_t slot, int64_t use_mib)
{
    LedgerEntry job = waiting(slot, use_mib);
    job.state = ENTRY_RUNNING;
    job.use_kib = job.peak_kib;
    job.started_us = job.arrived_us;
    job.idle_us = NOW_US + SECOND;
    return job;
}

// For each slot in turn: S if it may start, X if it must stop, and a dot if it stays as it is.
static const char *verdicts_of(Test *t, LedgerEntry *entries, size_t count)
{
    char *letters = arena_array(test_arena(t), count + 1, 1);
    Jobs jobs = policy_arrange(entries, count, NOW_US);
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = entries[i].slot;
        bool starts = entries[i].state == ENTRY_WAITING && policy_may_start(&jobs, slot);
        letters[slot] = (char)(starts ? 'S' : policy_must_stop(&jobs, slot) ? 'X' : '.');
    }
    return letters;
}

#define VERDICTS(t, ...)                                                                           \
    verdicts_of(t, (LedgerEntry[]){__VA_ARGS__}, COUNT_OF(((LedgerEntry[]){__VA_ARGS__})))

static void jobs_start_in_order_while_they_fit(Test *t)
{
    CHECK_TEXT(t, VERDICTS(t, waiting(2, 400), waiting(1, 400), waiting(0, 400)), "SS.");
    CHECK_TEXT(t, VERDICTS(t, running(0, 500), waiting(1, 400), waiting(2, 400)), ".S.");
}

static void the_oldest_runs_whatever_it_needs(Test *t)
{
    CHECK_TEXT(t, VERDICTS(t, waiting(0, 5000), waiting(1, 1)), "S.");
    CHECK_TEXT(t, VERDICTS(t, running(0, 5000), running(1, 1)), ".X");
}

static void overtaking_never_starves_a_heavy_job(Test *t)
{
    CHECK_TEXT(t, VERDICTS(t, running(0, 300), waiting(1, 800), waiting(2, 100), waiting(3, 100)),
               "..S.");
    CHECK_TEXT(t, VERDICTS(t, running(0, 300), waiting(1, 800), running(2, 100), waiting(3, 100)),
               "....");
}

static void a_job_may_start_in_room_that_will_be_free_in_time(Test *t)
{
    LedgerEntry ending = running(0, 600);
    ending.wall_us = 11 * SECOND / 10;
    LedgerEntry slow = waiting(1, 600);
    slow.mean_kib = 300 * MIB;
    slow.wall_us = 10 * SECOND;
    CHECK_TEXT(t, VERDICTS(t, ending, slow), ".S");
    ending.wall_us = 10 * SECOND;
    CHECK_TEXT(t, VERDICTS(t, ending, slow), "..");
}

static void only_the_jobs_that_do_not_fit_are_stopped(Test *t)
{
    CHECK_TEXT(t, VERDICTS(t, running(0, 600), running(1, 500), running(2, 50)), ".X.");
    LedgerEntry archive = running(2, 500);
    archive.can_restart = false;
    CHECK_TEXT(t, VERDICTS(t, running(0, 300), running(1, 300), archive), ".X.");
}

static void fast_growth_is_stopped_early(Test *t)
{
    LedgerEntry young = running(1, 460);
    young.peak_kib = 100 * MIB;
    CHECK_TEXT(t, VERDICTS(t, running(0, 500), young), "..");
    young.growth_kib_per_s = 400 * MIB;
    CHECK_TEXT(t, VERDICTS(t, running(0, 500), young), ".X");
}

static void nobody_waits_for_a_suspended_or_idle_job(Test *t)
{
    LedgerEntry suspended = running(0, 900);
    suspended.due_us -= 3 * SECOND;
    CHECK_TEXT(t, VERDICTS(t, suspended, waiting(1, 400), waiting(2, 400)), ".S.");
    suspended.state = ENTRY_WAITING;
    CHECK_TEXT(t, VERDICTS(t, suspended, waiting(1, 400), waiting(2, 400)) + 1, "SS");
    LedgerEntry idle = running(0, 900);
    idle.idle_us = NOW_US;
    CHECK_TEXT(t, VERDICTS(t, idle, running(1, 400)), "..");
}

static void jobs_look_more_often_as_room_gets_small(Test *t)
{
    LedgerEntry job = running(0, 950);
    Jobs jobs = policy_arrange(&job, 1, NOW_US);
    CHECK_INT(t, policy_interval_us(&jobs, &job, 8), 10000);
    job.budget_kib *= 64;
    jobs = policy_arrange(&job, 1, NOW_US);
    CHECK_INT(t, policy_interval_us(&jobs, &job, 8), 2 * SECOND);
}

static void a_new_job_is_guessed_from_those_that_finished_lately(Test *t)
{
    LedgerEntry finished[] = {waiting(0, 10), waiting(1, 400), waiting(2, 30), waiting(3, 20)};
    for (size_t i = 0; i < COUNT_OF(finished); i++) {
        finished[i].state = ENTRY_FINISHED;
    }
    Jobs jobs = policy_arrange(finished, COUNT_OF(finished), NOW_US);
    LedgerEntry job = waiting(4, 0);
    job.basis = BASIS_NONE;
    estimate_from_others(&job, &jobs);
    CHECK_INT(t, job.peak_kib, 30 * MIB);
    job.can_restart = false;
    estimate_from_others(&job, &jobs);
    CHECK_INT(t, job.peak_kib, 400 * MIB);
    job.arrived_us += 60 * SECOND;
    estimate_from_others(&job, &jobs);
    CHECK_INT(t, job.peak_kib, 1000 * MIB / 3);
}

// A program of no known kind, with no history.
static LedgerEntry program(LedgerEntry job)
{
    job.is_tool = job.can_restart = false;
    job.basis = BASIS_NONE;
    return job;
}

static void a_program_waits_long_only_if_it_is_known_to_be_heavy(Test *t)
{
    LedgerEntry unknown = program(waiting(1, 300));
    CHECK_TEXT(t, VERDICTS(t, running(0, 990), unknown), "..");
    unknown.arrived_us = NOW_US - 2 * SECOND;
    CHECK_TEXT(t, VERDICTS(t, running(0, 990), unknown), ".S");
    unknown.basis = BASIS_SIMILAR;
    CHECK_TEXT(t, VERDICTS(t, running(0, 990), unknown), "..");
    unknown.basis = BASIS_REMEMBERED;
    unknown.peak_kib = 20 * MIB;
    CHECK_TEXT(t, VERDICTS(t, running(0, 990), unknown), ".S");
    unknown.is_tool = true;
    CHECK_TEXT(t, VERDICTS(t, running(0, 990), unknown), "..");
}

// After siblings have finished at these sizes. The list ends with 0.
static int64_t guess_mib(const int64_t *sizes_mib, uint64_t their_program)
{
    LedgerEntry finished[8];
    uint32_t count = 0;
    for (; sizes_mib[count]; count++) {
        finished[count] = waiting(count, sizes_mib[count]);
        finished[count].state = ENTRY_FINISHED;
        finished[count].program = their_program;
    }
    Jobs jobs = policy_arrange(finished, count, NOW_US);
    LedgerEntry job = program(waiting(count, 0));
    estimate_from_others(&job, &jobs);
    return job.peak_kib / MIB;
}

static void one_heavy_use_of_a_program_is_soon_outweighed(Test *t)
{
    CHECK_INT(t, guess_mib((int64_t[]){600, 0}, 0), 600);
    CHECK_INT(t, guess_mib((int64_t[]){600, 0}, 1), 333);
    CHECK_INT(t, guess_mib((int64_t[]){500, 600, 450, 0}, 0), 600);
    CHECK_INT(t, guess_mib((int64_t[]){600, 2, 2, 2, 2, 2, 0}, 0), 101);
}

static void a_sibling_that_is_still_growing_does_not_lower_the_guess(Test *t)
{
    LedgerEntry siblings[] = {waiting(0, 600), program(running(1, 600))};
    siblings[0].state = ENTRY_FINISHED;
    siblings[1].use_kib = 60 * MIB;
    siblings[1].grew_us = NOW_US;
    Jobs jobs = policy_arrange(siblings, COUNT_OF(siblings), NOW_US);
    LedgerEntry job = program(waiting(2, 0));
    estimate_from_others(&job, &jobs);
    CHECK_INT(t, job.peak_kib, 600 * MIB);
}

static void a_program_is_not_taken_for_light_before_its_siblings_had_grown(Test *t)
{
    LedgerEntry sibling = waiting(0, 600);
    sibling.state = ENTRY_FINISHED;
    sibling.light_us = SECOND;
    Jobs jobs = policy_arrange(&sibling, 1, NOW_US);
    LedgerEntry job = program(waiting(1, 0));
    estimate_from_others(&job, &jobs);
    estimate_at_start(&job, NOW_US);
    for (int64_t tenths = 1; tenths <= 12; tenths++) {
        estimate_from_use(&job, 2 * MIB, NOW_US + tenths * SECOND / 10);
        CHECK_INT(t, job.peak_kib / MIB, tenths < 12 ? 600 : 4);
    }
}

static void loading_a_compiler_is_not_taken_for_growth(Test *t)
{
    LedgerEntry young = waiting(1, 20);
    estimate_at_start(&young, NOW_US - SECOND / 100);
    estimate_from_use(&young, 23 * MIB, NOW_US);
    CHECK_TEXT(t, VERDICTS(t, running(0, 900), young), "..");
}

// For how many seconds, up to 1,000, others wait for a job that has stopped growing.
static int64_t patience_s(LedgerEntry job, int64_t cpu_percent, const LedgerEntry *older)
{
    Jobs jobs = {older, older != NULL, NOW_US, 0};
    Activity activity = {0};
    job.grew_us = NOW_US;
    int64_t seconds = 0;
    while (seconds < 1000 &&
           job.seen_us <
               patience_end_us(&activity, &job, seconds * SECOND * cpu_percent / 100, &jobs)) {
        job.seen_us = NOW_US + ++seconds * SECOND;
    }
    return seconds;
}

static void nobody_waits_for_ever_for_a_job_that_polls(Test *t)
{
    LedgerEntry tool = running(1, 800);
    CHECK_INT(t, patience_s(program(tool), 0, NULL), 15);
    CHECK_INT(t, patience_s(program(tool), 10, NULL), 15);
    CHECK_INT(t, patience_s(program(tool), 100, NULL), 30);
    CHECK_INT(t, patience_s(tool, 0, NULL), 15);
    CHECK_INT(t, patience_s(tool, 10, NULL), 300);
    CHECK_INT(t, patience_s(tool, 100, NULL), 1000);
    LedgerEntry given_up = running(0, 800);
    given_up.idle_us = NOW_US;
    CHECK_INT(t, patience_s(program(tool), 100, &given_up), 120);
}

static void a_job_that_failed_is_not_remembered(Test *t)
{
    Budget budget;
    CHECK(t, budget_open(&budget, test_arena(t), 1000 * MIB, test_path(t, "ledger")));
    const char *const statuses[] = {"1", "0", ""};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        test_context(t, statuses[i]);
        BudgetJob job;
        Row row = {.status = slice_of(statuses[i])};
        budget_enter(&budget, &job, (BudgetRequest){.key = i, .kind = ROW_LINK});
        CHECK(t, budget_try_start(&budget, &job, false));
        CHECK(t, !budget_leave(&budget, &job, "a.out", 10 * MIB, &row));
        CHECK_INT(t, peaks_recall(budget.peaks, i, &job.entry), i > 0);
    }
    os_close(budget.peaks);
    os_close(budget.ledger.file);
}

static void of_two_jobs_that_find_the_same_room_one_takes_it(Test *t)
{
    Budget budget;
    BudgetJob jobs[2];
    CHECK(t, budget_open(&budget, test_arena(t), 1000 * MIB, test_path(t, "ledger")));
    for (size_t i = 0; i < 2; i++) {
        peaks_remember(budget.peaks, i,
                       (LedgerEntry){.peak_kib = 600 * MIB, .mean_kib = 600 * MIB});
        budget_enter(&budget, &jobs[i], (BudgetRequest){.key = i, .kind = ROW_LINK});
    }
    CHECK(t, budget_find_room(&budget, &jobs[0]));
    CHECK(t, budget_find_room(&budget, &jobs[1]));
    CHECK(t, budget_take_room(&budget, &jobs[1]));
    CHECK(t, !budget_take_room(&budget, &jobs[0]));
    CHECK_INT(t, jobs[0].entry.state, ENTRY_WAITING);
    os_close(budget.peaks);
    os_close(budget.ledger.file);
}

static void sizes_are_read_as_users_write_them(Test *t)
{
    static const struct {
        const char *text;
        int64_t kib; // 0 if it is refused.
    } SIZES[] = {
        {"8G", 8 << 20},
        {" 1.5 GiB ", 3 << 19},
        {"512mb", 512 << 10},
        {"1073741824", 1 << 20},
        {"AUTO", BUDGET_AUTO},
        {"99999999999T", SIZE_LIMIT_KIB},
        {"8", 0},
        {"", 0},
        {"0G", 0},
        {"-1G", 0},
        {"8X", 0},
        {"8G8", 0},
        {"1,5G", 0},
        {"50%", 0},
    };
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        test_context(t, SIZES[i].text);
        int64_t kib;
        CHECK_INT(t, budget_parse(SIZES[i].text, &kib) ? kib : 0, SIZES[i].kib);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(jobs_start_in_order_while_they_fit),
        TEST_CASE(the_oldest_runs_whatever_it_needs),
        TEST_CASE(overtaking_never_starves_a_heavy_job),
        TEST_CASE(a_job_may_start_in_room_that_will_be_free_in_time),
        TEST_CASE(only_the_jobs_that_do_not_fit_are_stopped),
        TEST_CASE(fast_growth_is_stopped_early),
        TEST_CASE(nobody_waits_for_a_suspended_or_idle_job),
        TEST_CASE(jobs_look_more_often_as_room_gets_small),
        TEST_CASE(a_new_job_is_guessed_from_those_that_finished_lately),
        TEST_CASE(a_program_waits_long_only_if_it_is_known_to_be_heavy),
        TEST_CASE(one_heavy_use_of_a_program_is_soon_outweighed),
        TEST_CASE(a_sibling_that_is_still_growing_does_not_lower_the_guess),
        TEST_CASE(a_program_is_not_taken_for_light_before_its_siblings_had_grown),
        TEST_CASE(loading_a_compiler_is_not_taken_for_growth),
        TEST_CASE(nobody_waits_for_ever_for_a_job_that_polls),
        TEST_CASE(a_job_that_failed_is_not_remembered),
        TEST_CASE(of_two_jobs_that_find_the_same_room_one_takes_it),
        TEST_CASE(sizes_are_read_as_users_write_them),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
