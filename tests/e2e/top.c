// `procstat-build top` and `run --progress`.
#include "tests/e2e/run_support.h"

#include "record/timestamp.h"

#include <stdlib.h>

#define TOP(t, ...) ARGS(test_program(t, "procstat-build"), "top", __VA_ARGS__)

static const int64_t SECOND = 1000000;

// ---- Made-up logs, of a run that is going on elsewhere ----

typedef struct {
    const char *text;
    const char *run;
    int64_t start_us;
    const char *goals;
} Log;

// `figures` are the columns wall_us, status, process and detail.
static void add_row(Test *t, Log *log, const char *kind, const char *output, int second,
                    const char *figures)
{
    Buffer stamp = {0};
    timestamp_append(&stamp, log->start_us + second * SECOND);
    log->text =
        test_format(t, "%s%s,%s,%s,%s,%s,elsewhere,%s,%s.c,%s\n", log->text, log->run, kind, output,
                    buffer_string(&stamp), test_path(t, ""), figures, output, log->goals);
    buffer_free(&stamp);
}

static void add_job(Test *t, Log *log, const char *kind, const char *output, int second,
                    int seconds)
{
    add_row(t, log, kind, output, second, test_format(t, "%d000000,0,%d,", seconds, 100 + second));
}

// Four compiles of 100 s, one at a time, and a link of 600 s. The next run began `age_s` ago.
static Log after_a_full_run(Test *t, int age_s)
{
    Log log = {
        "run,kind,output,start,directory,host,wall_us,status,process,detail,source,command\n",
        "first", os_utc_us() - 9000 * SECOND, "all"};
    add_row(t, &log, "begin", "", 0, ",,,");
    for (int i = 0; i < 4; i++) {
        add_job(t, &log, "compile", test_format(t, "%d.o", i), 100 * i, 100);
    }
    add_job(t, &log, "link", "app", 400, 600);
    add_row(t, &log, "end", "", 1000, ",0,,");
    log.run = "second";
    log.start_us = os_utc_us() - age_s * SECOND;
    add_row(t, &log, "begin", "", 0, ",,,");
    return log;
}

static const char *top_json(Test *t, const Log *log)
{
    test_write_file(t, "log.csv", log->text);
    Result r = test_run(t, TOP(t, "-f", "json", "log.csv"));
    CHECK_TEXT(t, r.err, "");
    return r.out;
}

// -1 if it is unknown.
static int64_t seconds_left(Test *t, const Log *log)
{
    static const char KEY[] = "\"remaining_us\": ";
    const char *found = strstr(top_json(t, log), KEY);
    return !found || found[strlen(KEY)] == 'n' ? -1
                                               : strtoll(found + strlen(KEY), NULL, 10) / SECOND;
}

static void make_old_outputs(Test *t)
{
    static const char *const FILES[] = {"0.o", "1.o", "2.o", "3.o", "app"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        test_write_file(t, FILES[i], "");
        os_set_modified(FILES[i], os_utc_us() - 8000 * SECOND);
    }
}

static void the_time_left_knows_of_the_long_link(Test *t)
{
    Log log = after_a_full_run(t, 340);
    for (int i = 0; i < 3; i++) {
        add_job(t, &log, "compile", test_format(t, "%d.o", i), 100 * i, 100);
    }
    add_row(t, &log, "running", "", 300, ",,7,3.o");
    CHECK_BETWEEN(t, seconds_left(t, &log), 630, 660);
    const char *json = top_json(t, &log);
    CHECK_CONTAINS(t, json, "\"done\": 3,");
    CHECK_CONTAINS(t, json, "\"name\": \"3.o\"");
    CHECK_CONTAINS(t, json, "\"last_wall_us\": 100000000");
    CHECK_CONTAINS(t, test_run(t, TOP(t, "log.csv")).out, "3 of 5 jobs done\n");
}

static void a_slower_machine_has_more_time_left(Test *t)
{
    Log log = after_a_full_run(t, 800);
    for (int i = 0; i < 4; i++) {
        add_job(t, &log, "compile", test_format(t, "%d.o", i), 200 * i, 200);
    }
    CHECK_BETWEEN(t, seconds_left(t, &log), 1100, 1200);
}

static void a_build_on_old_outputs_has_no_time_left_unless_it_redoes_all(Test *t)
{
    make_old_outputs(t);
    Log log = after_a_full_run(t, 200);
    CHECK_INT(t, seconds_left(t, &log), -1);
    Log some = log;
    add_job(t, &some, "compile", "0.o", 0, 100);
    add_job(t, &some, "compile", "3.o", 100, 100);
    CHECK_INT(t, seconds_left(t, &some), -1);
    add_job(t, &log, "compile", "0.o", 0, 100);
    add_job(t, &log, "compile", "1.o", 100, 100);
    CHECK_BETWEEN(t, seconds_left(t, &log), 799, 800);
}

static void another_target_has_no_time_left(Test *t)
{
    Log log = after_a_full_run(t, 200);
    add_job(t, &log, "compile", "other.o", 0, 200);
    CHECK_INT(t, seconds_left(t, &log), -1);
}

static void edits_to_the_first_files_say_nothing_of_the_rest(Test *t)
{
    make_old_outputs(t);
    Log log = after_a_full_run(t, 200);
    for (int i = 0; i < 2; i++) {
        test_write_file(t, test_format(t, "%d.o.c", i), "");
        add_job(t, &log, "compile", test_format(t, "%d.o", i), 100 * i, 100);
    }
    CHECK_INT(t, seconds_left(t, &log), -1);
}

static void missing_outputs_say_nothing_if_the_goals_differ(Test *t)
{
    Log log = after_a_full_run(t, 200);
    CHECK_BETWEEN(t, seconds_left(t, &log), 999, 1000);
    log.run = "third";
    log.goals = "lib";
    add_row(t, &log, "begin", "", 1, ",,,");
    add_job(t, &log, "compile", "0.o", 1, 100);
    add_job(t, &log, "compile", "1.o", 101, 100);
    CHECK_INT(t, seconds_left(t, &log), -1);
}

static void a_run_whose_process_has_gone_is_not_going(Test *t)
{
    test_write_file(t, "log.csv",
                    test_format(t,
                                "run,kind,output,wall_us,start,host,process\n"
                                "r,begin,,,2020-01-01T00:00:00Z,%s,7\n",
                                os_host_name(test_arena(t))));
    CHECK_CONTAINS(t, test_run(t, TOP(t, "log.csv")).out, "never finished");
}

static void names_are_shown_as_text(Test *t)
{
    Log log = after_a_full_run(t, 5);
    add_row(t, &log, "running", "", 0, ",,7,\033[2J.o");
    top_json(t, &log);
    CHECK_CONTAINS(t, test_run(t, TOP(t, "log.csv")).out, "\\x1b[2J.o");
}

// ---- Real runs ----

static const char *await_top(Test *t, const char *part)
{
    const char *json = "";
    for (int64_t end_us = os_monotonic_us() + 30 * SECOND;
         !strstr(json, part) && os_monotonic_us() < end_us; os_sleep_us(50000)) {
        json = test_run(t, TOP(t, "-f", "json", TEST_LOG)).out;
    }
    CHECK_CONTAINS(t, json, part);
    return json;
}

static void a_first_build_is_shown_until_it_ends(Test *t)
{
    set_up_tools(t, RUN_STEP("gcc -c a.c", WAITING_JOB));
    Running run = start_run(t, RUN_LOGGED(t, "make"));
    const char *json = await_top(t, "\"name\": \"a.o\"");
    CHECK_CONTAINS(t, json, "\"still_going\": true");
    CHECK_CONTAINS(t, json, "\"remaining_us\": null");
    release_job(t, run, "a.o");
    CHECK_CONTAINS(t, await_top(t, "\"still_going\": false"), "\"running\": []");
    CHECK_CONTAINS(t, test_run(t, TOP(t, TEST_LOG)).out, "The last one finished");
}

static void a_held_job_is_told_from_a_running_one(Test *t)
{
    if (!require_traced_fakes(t)) {
        return;
    }
    test_setenv(t, "PROCSTAT_LEDGER", test_path(t, "ledger"));
    set_up_tools(
        t,
        "spawn=(" RUN_STEP("gcc -c a.c", "hold=100;touch=full;await=next") ");await=full;" RUN_STEP(
            "gcc -c b.c", "await=go") "wait");
    Running run = start_run(t, RUN_LOGGED(t, "--memory", "64M", "make"));
    await_top(t, "\"name\": \"b.o\", \"held\": true");
    CHECK_CONTAINS(t, await_top(t, "\"name\": \"a.o\""), "\"name\": \"a.o\", \"held\": false");
    test_write_file(t, "next", "");
    await_top(t, "\"name\": \"b.o\", \"held\": false");
    CHECK_LACKS(t, await_top(t, "\"done\": 1"), "a.o");
    test_write_file(t, "go", "");
    CHECK_CONTAINS(t, test_finish(t, run).err, "Over the budget by");
}

static void progress_is_told_in_whole_lines_only_if_asked_for(Test *t)
{
    set_up_tools(t, RUN_STEP("gcc -c a.c", "sleep=100") "out=built;await=go");
    Running run = start_run(t, RUN_LOGGED(t, "--progress", "make"));
    for (int64_t end_us = os_monotonic_us() + 30 * SECOND;
         !strstr(test_read_file(t, run.err_path), "1 job done") && os_monotonic_us() < end_us;) {
        os_sleep_us(50000);
    }
    test_write_file(t, "go", "");
    Result r = test_finish(t, run);
    CHECK_TEXT(t, r.out, "built");
    CHECK_CONTAINS(t, r.err, "procstat-build: 1 job done; ");
    CHECK_LACKS(t, r.err, "\033");
    CHECK_LACKS(t, run_make(t, "sleep=1300").err, "so far");
}

// Reads the terminal until `part` has been shown.
static void await_screen(Test *t, OsFile screen, const char *part)
{
    const char *shown = "";
    char piece[512];
    for (size_t size;
         !strstr(shown, part) && !os_read(screen, piece, sizeof piece, &size) && size;) {
        shown = test_format(t, "%s%.*s", shown, (int)size, piece);
    }
    CHECK_CONTAINS(t, shown, part);
}

static void on_a_terminal_both_last_as_long_as_the_build(Test *t)
{
    OsFile screens[2];
    OsFile devices[2];
    if (!os_test_terminal(60, &screens[0], &devices[0]) ||
        !os_test_terminal(60, &screens[1], &devices[1])) {
        test_skip(t, "there are no pseudo-terminals here");
        return;
    }
    test_setenv(t, "TERM", "xterm");
    set_up_tools(t, RUN_STEP("gcc -c a.c", WAITING_JOB));
    Running run =
        test_start(t, RUN_LOGGED(t, "--progress", "make"), TEST_CAPTURE, TEST_CAPTURE, devices[0]);
    await_screen(t, screens[0], "\033]9;4;3");
    Running top = test_start(t, TOP(t, TEST_LOG), TEST_CAPTURE, devices[1], TEST_CAPTURE);
    await_screen(t, screens[1], "a.o");
    test_write_file(t, "go", "");
    CHECK_CONTAINS(t, test_drain(t, screens[0]).data, "\033]9;4;0");
    CHECK_CONTAINS(t, test_drain(t, screens[1]).data, "1 job done");
    CHECK_INT(t, test_finish(t, top).status, 0);
    CHECK_INT(t, test_finish(t, run).status, 0);
}

static void what_cannot_be_followed_is_refused(Test *t)
{
    test_write_file(t, "notes.txt", "not a log\n");
    CHECK_CONTAINS(t, test_run(t, TOP(t, "notes.txt")).err, "not a build log");
    CHECK_CONTAINS(t, test_run(t, TOP(t, ".")).err, "only a file");
    CHECK_INT(t, test_run(t, TOP(t, "missing.csv")).status, 2);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_time_left_knows_of_the_long_link),
        TEST_CASE(a_slower_machine_has_more_time_left),
        TEST_CASE(a_build_on_old_outputs_has_no_time_left_unless_it_redoes_all),
        TEST_CASE(another_target_has_no_time_left),
        TEST_CASE(edits_to_the_first_files_say_nothing_of_the_rest),
        TEST_CASE(missing_outputs_say_nothing_if_the_goals_differ),
        TEST_CASE(a_run_whose_process_has_gone_is_not_going),
        TEST_CASE(names_are_shown_as_text),
        TEST_CASE(a_first_build_is_shown_until_it_ends),
        TEST_CASE(a_held_job_is_told_from_a_running_one),
        TEST_CASE(progress_is_told_in_whole_lines_only_if_asked_for),
        TEST_CASE(on_a_terminal_both_last_as_long_as_the_build),
        TEST_CASE(what_cannot_be_followed_is_refused),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
