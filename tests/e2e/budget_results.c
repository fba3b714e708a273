// Under a memory budget, jobs wait or are started again, and the build gets the same result.
#include "tests/harness/budgeted.h"

static void let_go(Test *t, Running holder)
{
    test_write_file(t, "go", "");
    CHECK_INT(t, test_finish(t, holder).status, 0);
}

// Runs the job `young` beside the holder until it has been stopped, and then to its end.
static Result stop_and_repeat(Test *t, const char *script)
{
    Running holder = budgeted_start_holder(t);
    Running young = budgeted_start(t, "young", script);
    test_await_file(t, "tried");
    budgeted_await_held(t);
    let_go(t, holder);
    return test_finish(t, young);
}

static void a_stopped_try_leaves_no_trace(Test *t)
{
    budgeted_set_up(t);
    Result r =
        stop_and_repeat(t, "err=warning: _Z1fv\n;out=note\n;"
                           "once=(tried:temporary=scratch;touch=young.o);" HEAVY ";await=go");
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.err, "warning: f()\n");
    CHECK_TEXT(t, r.out, "note\n");
    CHECK(t, !test_exists("young.o"));
    CHECK_INT(t, budgeted_count_files("tmp"), 0);

    size_t row = budgeted_row(t, "young");
    CHECK_TEXT(t, log_field(t, row, COLUMN_STATUS), "0");
    CHECK_BETWEEN(t, log_figure(t, row, COLUMN_RETRIES), 1, 10);
    CHECK(t, log_figure(t, row, COLUMN_HELD_US) > 0);
    CHECK_INT(t, log_figure(t, row, COLUMN_BUDGET_KIB), 300 * 1024);
    row = budgeted_row(t, "holder");
    CHECK_INT(t, log_figure(t, row, COLUMN_RETRIES), 0);
    CHECK_INT(t, log_figure(t, row, COLUMN_HELD_US), 0);
}

static void raw_diagnostics_are_held_back_too(Test *t)
{
    budgeted_set_up(t);
    test_setenv(t, "PROCSTAT_DEMANGLE", "0");
    Result r = stop_and_repeat(t, "err=error: _Z1fv\n;touch=tried;" HEAVY ";await=go;exit=3");
    CHECK_INT(t, r.status, 3);
    CHECK_TEXT(t, r.err, "error: _Z1fv\n");
}

static void a_stop_ends_the_whole_tree_even_if_it_resists(Test *t)
{
    budgeted_set_up(t);
    const char *resist = os_test_has_signals() ? "ignore=SIGTERM;" : "";
    Result r = stop_and_repeat(
        t, test_format(t, "%sspawn=(touch=tried;" HEAVY ";await=go;out=done\n);wait", resist));
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.out, "done\n");
}

static void a_remembered_job_waits_and_a_light_one_passes(Test *t)
{
    budgeted_set_up(t);
    budgeted_remember_heavy(t, "heavy");
    test_finish(t, budgeted_start(t, "light", "sleep=300"));
    os_remove(TEST_LOG);

    Running holder = budgeted_start_holder(t);
    int64_t before_us = os_monotonic_us();
    Running heavy = budgeted_start(t, "heavy", "touch=started");
    budgeted_await_held(t);
    int64_t held_from_us = os_monotonic_us();
    CHECK_INT(t, test_finish(t, budgeted_start(t, "light", "")).status, 0);
    CHECK(t, !test_exists("started"));
    int64_t held_us = os_monotonic_us() - held_from_us;
    let_go(t, holder);
    CHECK_INT(t, test_finish(t, heavy).status, 0);

    size_t row = budgeted_row(t, "heavy");
    CHECK_INT(t, log_figure(t, row, COLUMN_RETRIES), 0);
    CHECK_BETWEEN(t, log_figure(t, row, COLUMN_HELD_US), held_us,
                  os_monotonic_us() - before_us - log_figure(t, row, COLUMN_WALL_US));
}

static void builds_with_different_budgets_share_the_smaller(Test *t)
{
    budgeted_set_up(t);
    budgeted_remember_heavy(t, "heavy");
    Running holder = budgeted_start_holder(t);
    test_setenv(t, "PROCSTAT_MEMORY", "8G");
    Running heavy = budgeted_start(t, "heavy", "touch=started");
    budgeted_await_held(t);
    CHECK(t, !test_exists("started"));
    let_go(t, holder);
    CHECK_INT(t, test_finish(t, heavy).status, 0);
}

// Both jobs are seen over the budget together, so the young one was left to run.
static void check_never_stopped(Test *t, const char *const *command)
{
    os_remove("go");
    os_remove(TEST_LOG);
    os_remove(budgeted_ledger_path(t));
    Running holder = budgeted_start_holder(t);
    Running young = budgeted_start_command(t, command, "err=ready\n;" HEAVY ";await=go");
    budgeted_await_heavy(t, 2);
    // As Cargo needs, to start the next crate.
    CHECK_TEXT(t, test_read_file(t, young.err_path), "ready\n");
    let_go(t, holder);
    CHECK_INT(t, test_finish(t, young).status, 0);
    CHECK_INT(t, log_figure(t, 0, COLUMN_RETRIES) + log_figure(t, 1, COLUMN_RETRIES), 0);
}

static void a_job_that_cannot_be_repeated_is_never_stopped(Test *t)
{
    budgeted_set_up(t);
    test_context(t, "standard input");
    check_never_stopped(t, WRAPPER(t, "-c", "-xc", "-", "-o", "a.o"));
    test_context(t, "standard output");
    check_never_stopped(t, WRAPPER(t, "-S", "a.c", "-o", "-"));
    test_context(t, "ar");
    check_never_stopped(t, WRAPPER(t, test_install_fake(t, "bin/ar"), "r", "lib.a", "a.o"));
    test_context(t, "an unknown tool");
    check_never_stopped(t, WRAPPER(t, test_install_fake(t, "bin/generate"), "-o", "a.c"));
    test_context(t, "rustc");
    check_never_stopped(t, WRAPPER(t, test_install_fake(t, "bin/rustc"), "--crate-name", "a",
                                   "a.rs", "--crate-type", "lib", "--emit=metadata,link"));
    test_context(t, "a link that takes make's tokens");
    test_setenv(t, "MAKEFLAGS", "-j4 --jobserver-auth=3,4");
    check_never_stopped(t, WRAPPER(t, "-flto=auto", "a.o", "-o", "program"));
}

static void too_much_output_to_hold_is_shown_once(Test *t)
{
    budgeted_set_up(t);
    Running holder = budgeted_start_holder(t);
    Running young = budgeted_start(t, "young", "flood=30000;" HEAVY ";await=go");
    budgeted_await_heavy(t, 2);
    let_go(t, holder);
    CHECK_INT(t, test_count(test_finish(t, young).err, "mentions step(int)"), 30000);
}

static void a_job_over_the_budget_runs_and_one_line_says_so(Test *t)
{
    budgeted_set_up(t);
    test_setenv(t, "PROCSTAT_MEMORY", "100M");
    for (int round = 0; round < 2; round++) {
        os_remove("go");
        Running holder = budgeted_start_holder(t);
        test_write_file(t, "go", "");
        Result r = test_finish(t, holder);
        CHECK_INT(t, r.status, 0);
        CHECK_INT(t, test_count(r.err, "\n"), 1);
        CHECK_CONTAINS(t, r.err, "procstat-cc: holder.o alone needed ");
        CHECK_CONTAINS(t, r.err, "over the memory budget of 100 MiB");
    }
}

static void a_size_that_is_not_understood_is_one_warning(Test *t)
{
    budgeted_set_up(t);
    test_setenv(t, "PROCSTAT_MEMORY", "8");
    Result r = wrapper_compile(t, "exit=3");
    CHECK_INT(t, r.status, 3);
    CHECK_TEXT(t, r.err,
               "procstat-cc: ignoring PROCSTAT_MEMORY=8: use a size with its unit, such as 8G or "
               "512M, or auto\n");
    CHECK_TEXT(t, log_field(t, 0, COLUMN_BUDGET_KIB), "");
    CHECK(t, !test_exists("ledger"));
}

static void auto_is_a_share_of_what_is_available(Test *t)
{
    budgeted_set_up(t);
    test_setenv(t, "PROCSTAT_MEMORY", "auto");
    CHECK_TEXT(t, wrapper_compile(t, "").err, "");
    int64_t available_kib = os_available_memory_kib();
    CHECK_BETWEEN(t, log_figure(t, 0, COLUMN_BUDGET_KIB), available_kib / 2, available_kib * 2);
}

static void a_damaged_ledger_is_one_warning(Test *t)
{
    budgeted_set_up(t);
    wrapper_compile(t, "");
    test_write_file(t, budgeted_ledger_path(t), test_repeat(t, "", "rubbish", 1000, ""));
    test_write_file(t, "ledger/peaks-1", test_repeat(t, "", "rubbish", 1000000, ""));
    Result r = wrapper_compile(t, "");
    CHECK_INT(t, r.status, 0);
    CHECK_INT(t, test_count(r.err, "\n"), 1);
    CHECK_CONTAINS(t, r.err, "was damaged");
    CHECK_TEXT(t, wrapper_compile(t, "").err, "");
    CHECK_INT(t, log_figure(t, 2, COLUMN_BUDGET_KIB), 300 * 1024);
}

static void check_runs_without_budget(Test *t, const char *cause)
{
    Result r = wrapper_compile(t, "out=compiled");
    CHECK_INT(t, r.status, 0);
    CHECK_TEXT(t, r.out, "compiled");
    CHECK_INT(t, test_count(r.err, "\n"), 1);
    CHECK_CONTAINS(t, r.err, "going on without a memory budget");
    CHECK_CONTAINS(t, r.err, cause);
    CHECK_TEXT(t, log_field(t, 0, COLUMN_BUDGET_KIB), "");
}

static void an_unwritable_ledger_is_one_warning(Test *t)
{
    budgeted_set_up(t);
    test_make_folders(t, budgeted_ledger_path(t));
    check_runs_without_budget(t, "ledger-2-");
}

static void a_ledger_that_is_a_link_is_not_followed(Test *t)
{
    if (wrapper_require_posix(t)) {
        budgeted_set_up(t);
        test_make_folders(t, "ledger");
        CHECK_INT(t, os_link_program(test_path(t, "elsewhere"), budgeted_ledger_path(t)), 0);
        check_runs_without_budget(t, "ledger");
        CHECK(t, !test_exists("elsewhere"));
    }
}

static void a_ledger_that_others_could_write_is_refused(Test *t)
{
    const char *chmod = wrapper_require_posix(t) ? test_require_tool(t, "chmod") : NULL;
    if (chmod) {
        budgeted_set_up(t);
        test_make_folders(t, "ledger");
        test_run(t, ARGS(chmod, "777", "ledger"));
        check_runs_without_budget(t, "not private");
        CHECK_INT(t, budgeted_count_files("ledger"), 0);
    }
}

static void the_usual_ledger_is_for_its_user_alone(Test *t)
{
    const char *find = wrapper_require_posix(t) ? test_require_tool(t, "find") : NULL;
    if (find) {
        budgeted_set_up(t);
        test_setenv(t, "PROCSTAT_LEDGER", NULL);
        test_setenv(t, "XDG_STATE_HOME", test_path(t, "state"));
        wrapper_compile(t, "");
        const char *files = test_run(t, ARGS(find, "state", "-perm", "600")).out;
        CHECK_CONTAINS(t, files, "state/procstat/budget/ledger-2-");
        CHECK_CONTAINS(t, files, "state/procstat/budget/peaks-1");
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_stopped_try_leaves_no_trace),
        TEST_CASE(raw_diagnostics_are_held_back_too),
        TEST_CASE(a_stop_ends_the_whole_tree_even_if_it_resists),
        TEST_CASE(a_remembered_job_waits_and_a_light_one_passes),
        TEST_CASE(builds_with_different_budgets_share_the_smaller),
        TEST_CASE(a_job_that_cannot_be_repeated_is_never_stopped),
        TEST_CASE(too_much_output_to_hold_is_shown_once),
        TEST_CASE(a_job_over_the_budget_runs_and_one_line_says_so),
        TEST_CASE(a_size_that_is_not_understood_is_one_warning),
        TEST_CASE(auto_is_a_share_of_what_is_available),
        TEST_CASE(a_damaged_ledger_is_one_warning),
        TEST_CASE(an_unwritable_ledger_is_one_warning),
        TEST_CASE(a_ledger_that_is_a_link_is_not_followed),
        TEST_CASE(a_ledger_that_others_could_write_is_refused),
        TEST_CASE(the_usual_ledger_is_for_its_user_alone),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
