// A budget delays only what is safe to delay: tests not at all, and other programs not for ever.
#include "tests/e2e/run_support.h"
#include "tests/harness/budgeted.h"

static bool set_up(Test *t)
{
    if (!require_traced_fakes(t)) {
        return false;
    }
    test_setenv(t, "PROCSTAT_LEDGER", test_path(t, "ledger"));
    test_install_fake(t, "tools/ctest");
    test_install_fake(t, "tools/poll");
    return true;
}

static int64_t held_us(Test *t, const char *tool)
{
    return log_figure(t, row_with(t, COLUMN_TOOL, tool), COLUMN_HELD_US);
}

// It fills the budget, and uses a little of the processor until the file `go` appears.
#define POLLER(command)                                                                            \
    "spawn=(" RUN_STEP(command, "hold=100;sleep=200;touch=full;poll=go") ");await=full;"

static void an_unknown_program_waits_only_briefly(Test *t)
{
    if (set_up(t)) {
        set_up_tools(t, POLLER("poll") RUN_STEP("protoc", "touch=go") "wait");
        CHECK_INT(t, test_run(t, RUN_LOGGED(t, "--memory", "64M", "make")).status, 0);
        CHECK_BETWEEN(t, held_us(t, "protoc"), 1000000, 10000000);
    }
}

static void a_job_that_polls_for_a_heavy_one_does_not_hang_the_build(Test *t)
{
    if (set_up(t)) {
        set_up_tools(t, POLLER("protoc first") RUN_STEP("protoc second", "touch=go") "wait");
        CHECK_INT(t, test_run(t, RUN_LOGGED(t, "--memory", "64M", "make")).status, 0);
        CHECK_BETWEEN(t, held_us(t, "protoc"), 0, 45000000);
    }
}

static void nothing_below_a_test_runner_is_held(Test *t)
{
    if (set_up(t)) {
        set_up_tools(t, POLLER("poll") RUN_STEP("protoc", "sleep=600;touch=go") "wait");
        CHECK_INT(t, test_run(t, RUN_LOGGED(t, "--memory", "64M", "ctest")).status, 0);
        CHECK_BETWEEN(t, held_us(t, "protoc"), OS_UNKNOWN, 0);
    }
}

static Running start_test_that_compiles(Test *t, const char *first_step)
{
    wrapper_link(t, "bin/procstat-cc");
    test_prepend_path(t, "bin");
    test_install_fake(t, "bin/check");
    const char *script = test_format(
        t, RUN_STEP("check", "%s;" RUN_STEP("procstat-cc -c held.c -o held.o", "touch=started")),
        first_step);
    return budgeted_start_command(t, ARGS(test_install_fake(t, "bin/ctest")), script);
}

static void a_compile_in_a_test_is_not_held(Test *t)
{
    budgeted_set_up(t);
    budgeted_remember_heavy(t, "held");
    Running holder = budgeted_start_holder(t);
    CHECK_INT(t, test_finish(t, start_test_that_compiles(t, "sleep=0")).status, 0);
    CHECK_INT(t, log_figure(t, budgeted_row(t, "held"), COLUMN_HELD_US), 0);
    test_write_file(t, "go", "");
    test_finish(t, holder);
}

static void a_budget_that_a_test_sets_for_its_own_build_holds(Test *t)
{
    budgeted_set_up(t);
    budgeted_remember_heavy(t, "held");
    Running holder = budgeted_start_holder(t);
    test_setenv(t, "PROCSTAT_MEMORY", NULL);
    Running test = start_test_that_compiles(t, "setenv=PROCSTAT_MEMORY=300M");
    budgeted_await_held(t);
    test_write_file(t, "go", "");
    test_finish(t, holder);
    CHECK_INT(t, test_finish(t, test).status, 0);
}

static void a_program_under_a_time_limit_is_not_held(Test *t)
{
    if (set_up(t)) {
        test_install_fake(t, "tools/timeout");
        set_up_tools(t, POLLER("poll") RUN_STEP("timeout", RUN_STEP("protoc", "touch=go")) "wait");
        CHECK_INT(t, test_run(t, RUN_LOGGED(t, "--memory", "64M", "make")).status, 0);
        CHECK_BETWEEN(t, held_us(t, "protoc"), OS_UNKNOWN, 0);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(an_unknown_program_waits_only_briefly),
        TEST_CASE(a_job_that_polls_for_a_heavy_one_does_not_hang_the_build),
        TEST_CASE(nothing_below_a_test_runner_is_held),
        TEST_CASE(a_compile_in_a_test_is_not_held),
        TEST_CASE(a_budget_that_a_test_sets_for_its_own_build_holds),
        TEST_CASE(a_program_under_a_time_limit_is_not_held),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
