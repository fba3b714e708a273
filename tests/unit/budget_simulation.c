// Whole builds under the budget's policy, on a simulated clock. Each job grows evenly to its peak
// and then stays there. It looks when the policy says, and a stop takes effect 10 ms later.
#include "budget/estimate.h"
#include "tests/harness/test.h"

enum {
    MIB = 1024, // In KiB.
    MS = 1000,  // In microseconds.
    JOBS = 100,
    SLOTS = 16,
    FINISHED = 32,
    STEP_US = 2 * MS,
    STOPPING_US = 10 * MS,
};

typedef struct {
    int64_t peak_kib;
    int64_t remembered_kib; // 0 if it has no history.
    int64_t rise_us;
    int64_t wall_us;
    int64_t remembered_us;
} Plan;

typedef struct {
    Plan plans[JOBS];
    int64_t budget_kib; // 0 for none.
    // The first SLOTS entries are those of make's slots. The others are of finished jobs.
    LedgerEntry entries[SLOTS + FINISHED];
    const Plan *running[SLOTS];
    int64_t retries[SLOTS];
    size_t next;
    size_t finished;
    int64_t now_us;
    int64_t highest_kib;
    int64_t wasted_us;
} Build;

static int64_t use_kib(const Build *build, size_t slot)
{
    const LedgerEntry *entry = &build->entries[slot];
    if (entry->state != ENTRY_RUNNING && entry->state != ENTRY_STOPPING) {
        return 0;
    }
    const Plan *plan = build->running[slot];
    int64_t age_us = build->now_us - entry->started_us;
    return age_us < plan->rise_us ? plan->peak_kib * age_us / plan->rise_us : plan->peak_kib;
}

static int64_t mean_kib(const Plan *plan, int64_t peak_kib)
{
    return peak_kib * (plan->wall_us - plan->rise_us / 2) / plan->wall_us;
}

static Jobs look(const Build *build, LedgerEntry *copies)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(build->entries); i++) {
        if (build->entries[i].state != ENTRY_FREE) {
            copies[count++] = build->entries[i];
        }
    }
    return policy_arrange(copies, count, build->now_us);
}

static void enter(Build *build, size_t slot)
{
    const Plan *plan = build->running[slot] = &build->plans[build->next++];
    build->retries[slot] = 0;
    build->entries[slot] = (LedgerEntry){
        .state = ENTRY_WAITING,
        .basis = plan->remembered_kib ? BASIS_REMEMBERED : BASIS_NONE,
        .is_tool = true,
        .can_restart = true,
        .process = 1,
        .slot = (uint32_t)slot,
        .budget_kib = build->budget_kib ? build->budget_kib : INT64_C(1) << 36,
        .peak_kib = plan->remembered_kib,
        .mean_kib = mean_kib(plan, plan->remembered_kib),
        .wall_us = plan->remembered_us,
        .arrived_us = build->now_us,
        .due_us = build->now_us,
        .idle_us = INT64_MAX,
    };
}

static void finish(Build *build, size_t slot)
{
    const Plan *plan = build->running[slot];
    size_t place = SLOTS + build->finished++ % FINISHED;
    build->entries[place] = (LedgerEntry){.state = ENTRY_FINISHED,
                                          .slot = (uint32_t)place,
                                          .peak_kib = plan->peak_kib,
                                          .mean_kib = mean_kib(plan, plan->peak_kib),
                                          .wall_us = plan->wall_us,
                                          .seen_us = build->now_us};
    build->entries[slot].state = ENTRY_FREE;
}

static void decide(Build *build, size_t slot)
{
    LedgerEntry *entry = &build->entries[slot];
    LedgerEntry copies[SLOTS + FINISHED];
    if (entry->state == ENTRY_STOPPING) {
        build->wasted_us += build->now_us - entry->started_us;
        estimate_after_stop(entry, entry->use_kib, build->retries[slot]++);
    } else if (entry->state == ENTRY_RUNNING) {
        estimate_from_use(entry, use_kib(build, slot), build->now_us);
    }
    Jobs jobs = look(build, copies);
    if (entry->state == ENTRY_WAITING) {
        estimate_from_others(entry, &jobs);
        jobs = look(build, copies);
        if (policy_may_start(&jobs, entry->slot)) {
            estimate_at_start(entry, build->now_us);
        }
    } else if (policy_must_stop(&jobs, entry->slot)) {
        entry->state = ENTRY_STOPPING;
    }
    entry->due_us =
        build->now_us +
        (entry->state == ENTRY_STOPPING ? STOPPING_US : policy_interval_us(&jobs, entry, SLOTS));
}

static Build simulate(Build build, size_t slots)
{
    for (; build.finished < JOBS; build.now_us += STEP_US) {
        int64_t total_kib = 0;
        for (size_t slot = 0; slot < slots; slot++) {
            const LedgerEntry *entry = &build.entries[slot];
            if (entry->state == ENTRY_RUNNING &&
                build.now_us - entry->started_us >= build.running[slot]->wall_us) {
                finish(&build, slot);
            }
            if (entry->state == ENTRY_FREE && build.next < JOBS) {
                enter(&build, slot);
            }
            if (entry->state != ENTRY_FREE && build.now_us >= entry->due_us) {
                decide(&build, slot);
            }
            total_kib += use_kib(&build, slot);
        }
        build.highest_kib = figure_max(build.highest_kib, total_kib);
    }
    return build;
}

static int64_t work_us(const Build *build)
{
    int64_t sum_us = 0;
    for (size_t i = 0; i < JOBS; i++) {
        sum_us += build->plans[i].wall_us;
    }
    return sum_us;
}

// The budget must hold with no history, with history, and after a tenth of the jobs have doubled.
// In the first two, the build must have `speed_percent` of the speed that -j`safe` gives.
static void check_build(Test *t, Build build, size_t safe, int64_t speed_percent)
{
    Build plain = build;
    plain.budget_kib = 0;
    int64_t safe_us = simulate(plain, safe).now_us;
    static const char *const ROUNDS[] = {"no history", "with history", "a tenth doubled"};
    for (size_t round = 0; round < COUNT_OF(ROUNDS); round++) {
        test_context(t, ROUNDS[round]);
        Build result = simulate(build, SLOTS);
        CHECK_BETWEEN(t, result.highest_kib, 1, build.budget_kib);
        if (round < 2) {
            CHECK_BETWEEN(t, safe_us * 100 / result.now_us, speed_percent, 1600);
            CHECK_BETWEEN(t, result.wasted_us, 0, work_us(&build) / 20);
        }
        for (size_t i = 0; i < JOBS; i++) {
            build.plans[i].remembered_kib = build.plans[i].peak_kib;
            // Timings are never quite repeated.
            build.plans[i].remembered_us = build.plans[i].wall_us * (85 + test_random(t, 31)) / 100;
            build.plans[i].peak_kib *= round == 1 && i % 10 == 3 ? 2 : 1;
        }
    }
}

static Plan plan_job(Test *t, uint32_t least_mib, uint32_t most_mib, uint32_t rise_ms,
                     uint32_t stay_ms)
{
    Plan plan = {.peak_kib = (int64_t)(least_mib + test_random(t, most_mib - least_mib + 1)) * MIB};
    plan.rise_us = (int64_t)(rise_ms + test_random(t, rise_ms / 2 + 1)) * MS;
    plan.wall_us = plan.rise_us + (int64_t)stay_ms * MS;
    return plan;
}

static void a_skewed_build_is_twice_as_fast(Test *t)
{
    Build build = {.budget_kib = (int64_t)1024 * MIB};
    for (size_t i = 0; i < JOBS; i++) {
        build.plans[i] =
            i % 25 == 5 ? plan_job(t, 400, 480, 1500, 500) : plan_job(t, 10, 60, 300, 200);
    }
    check_build(t, build, 2, 200);
}

static void a_uniform_build_is_no_slower(Test *t)
{
    Build build = {.budget_kib = (int64_t)1024 * MIB};
    for (size_t i = 0; i < JOBS; i++) {
        build.plans[i] = plan_job(t, 150, 200, 600, 300);
    }
    check_build(t, build, 5, 100);
}

static void jobs_that_peak_at_once_lose_little(Test *t)
{
    Build build = {.budget_kib = (int64_t)512 * MIB};
    for (size_t i = 0; i < JOBS; i++) {
        build.plans[i] = plan_job(t, 110, 110, 80, 500);
    }
    check_build(t, build, 4, 95);
}

static void growth_of_400_mib_a_second_is_caught(Test *t)
{
    Build build = {.budget_kib = (int64_t)512 * MIB};
    for (size_t i = 0; i < JOBS; i++) {
        build.plans[i] = (Plan){(int64_t)200 * MIB, 0, (int64_t)500 * MS, (int64_t)700 * MS, 0};
    }
    check_build(t, build, 2, 98);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_skewed_build_is_twice_as_fast),
        TEST_CASE(a_uniform_build_is_no_slower),
        TEST_CASE(jobs_that_peak_at_once_lose_little),
        TEST_CASE(growth_of_400_mib_a_second_is_caught),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
