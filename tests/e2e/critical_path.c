// The critical path and the predictions, on builds that can be worked out on paper.
#include "tests/e2e/graph_log.h"

// The generator names no output: only the time of the header H points to it.
static const GraphJob GENERATED[] = {
    {"compile", "a.o", 0, 4000, NINJA, NULL, "A:4000"},
    {"compile", "b.o", 0, 1000, NINJA, NULL, "B:1000"},
    {"compile", "c.o", 1000, 7000, NINJA, NULL, "C:7000"},
    {"link", "gen", 4000, 5000, NINJA, "B:1000 A:3000", "G:5000"},
    {"other", "tables", 5000, 6000, NINJA, "G:5000", NULL},
    {"compile", "x.o", 6000, 9000, NINJA, "H:5900", "X:9000"},
    {"compile", "y.o", 7000, 9000, NINJA, "H:5900", "Y:9000"},
    {"link", "app", 9000, 10000, NINJA, "C:7000 X:2000 Y:0", "P:10000"},
};

static void the_path_goes_through_a_generator(Test *t)
{
    WRITE_GRAPH(t, GENERATED, "");
    CHECK_TEXT(t, path_names(t), "a.o gen tables x.o app ");
    CHECK_INT(t, predicted_ms(t, 1), 19000);
    CHECK_INT(t, predicted_ms(t, 2), 10000);
    CHECK_INT(t, predicted_ms(t, 64), 10000);
}

static void every_format_shows_the_path(Test *t)
{
    WRITE_GRAPH(t, GENERATED, "");
    const char *text = graph_report(t, "text");
    CHECK_CONTAINS(
        t, text,
        "Critical path: about 10.0 s, through 5 jobs. More cores gain nothing past about -j2.\n");
    CHECK_CONTAINS(t, text, "The critical path is an estimate");
    CHECK_CONTAINS(t, graph_report(t, "json"), "\"graph\": \"observed\"");
    CHECK_CONTAINS(t, text, "4.00 s       40%   compile  a.o\n  ━━          1.00 s       10%");
    CHECK_CONTAINS(t, graph_report(t, "markdown"), "| `tables` | 1.00 s | 10% | other |");
    CHECK_CONTAINS(t, graph_report(t, "json"), "\"critical_path_us\": 10000000,");
    CHECK_CONTAINS(t, graph_report(t, "html"), "\"critical_path_us\":");
    CHECK_INT(t, test_count(graph_report(t, "trace"), "\"critical\":true"), 5);
    CHECK_CONTAINS(t, graph_report(t, "csv"), ",critical\n");
    CHECK_INT(t, test_count(graph_report(t, "csv"), ",1\n"), 5);
}

static void predictions_are_listed_as_asked(Test *t)
{
    WRITE_GRAPH(t, GENERATED, "");
    Result r = RUN_BUILD(t, "report", "log.csv", "--predict", "1, -j2,16");
    CHECK_CONTAINS(t, r.out, "19.0 s  -j1\n");
    CHECK_CONTAINS(t, r.out, "10.0 s  -j2 (as recorded)\n");
    CHECK_CONTAINS(t, r.out, "Real cores share");
    CHECK_LACKS(t, r.out, "are rough");
    static const char *const BAD[] = {"", "0", "1,,2", "four", "-3", "99999999999"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        test_context(t, BAD[i]);
        r = RUN_BUILD(t, "report", "log.csv", "--predict", BAD[i]);
        CHECK_INT(t, r.status, 2);
        CHECK_CONTAINS(t, r.err, "such as 1,4,16");
    }
    CHECK_INT(t, RUN_BUILD(t, "report", "log.csv", "--predict=4", "-f", "csv").status, 2);
}

static void an_idle_slot_shows_a_wait_that_no_file_does(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "first.o", 0, 2000, MAKE, NULL, NULL},
        {"compile", "a.o", 2000, 3000, MAKE, NULL, NULL},
        {"compile", "b.o", 2000, 3000, MAKE, NULL, NULL},
        {"compile", "c.o", 3000, 4000, MAKE, NULL, NULL},
        {"compile", "d.o", 3000, 4000, MAKE, NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_INT(t, predicted_ms(t, 16), 3000);
}

static void a_log_with_no_work_has_a_report(Test *t)
{
    test_write_file(t, "log.csv",
                    test_format(t,
                                GRAPH_HEADER "%s,r,compile,cc,a.o,a.c,0,0,/p," MAKE ",,,5,,,,,,\n",
                                graph_time(t, 0)));
    CHECK_CONTAINS(t, graph_report(t, "json"), "\"useful_jobs\": 1,");
}

static void each_driver_keeps_its_own_slots(Test *t)
{
    // A script builds with -j2, and then tests one at a time.
    static const GraphJob IN_TURN[] = {
        {"compile", "a.o", 0, 2000, "sh:1:0 make/j2:2:0", NULL, NULL},
        {"compile", "b.o", 0, 2000, "sh:1:0 make/j2:2:0", NULL, NULL},
        {"compile", "c.o", 2000, 4000, "sh:1:0 make/j2:2:0", NULL, NULL},
        {"compile", "d.o", 2000, 4000, "sh:1:0 make/j2:2:0", NULL, NULL},
        {"other", "one", 4000, 9000, "sh:1:0 ctest/j1:3:4000", NULL, NULL},
        {"other", "two", 9000, 14000, "sh:1:0 ctest/j1:3:4000", NULL, NULL},
    };
    WRITE_GRAPH(t, IN_TURN, "");
    CHECK_INT(t, predicted_ms(t, 2), 14000);
    CHECK_INT(t, predicted_ms(t, 16), 12000);
    CHECK_CONTAINS(t, graph_report(t, "text"), "Giving -j2 to ctest too would save up to 5.00 s");
    CHECK_LACKS(t, graph_report(t, "text"), "twice as fast");

    // make -j2 runs three of Ninja, each with three slots.
    GraphJob nested[9];
    for (int i = 0; i < 9; i++) {
        int start_ms = i < 6 ? 0 : 1000;
        nested[i] = (GraphJob){"compile",
                               test_format(t, "%d.o", i),
                               start_ms,
                               start_ms + 1000,
                               test_format(t, "make/j2:1:0 ninja/j3:%d:%d", 2 + i / 3, start_ms),
                               NULL,
                               NULL};
    }
    WRITE_GRAPH(t, nested, "");
    CHECK_CONTAINS(t, graph_report(t, "json"), "\"recorded_jobs\": 3,");
    CHECK_INT(t, predicted_ms(t, 16), 2000);
    CHECK_INT(t, predicted_ms(t, 1), 6000);
}

static void a_brief_extra_job_does_not_make_a_slot(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "a.o", 0, 2000, MAKE, NULL, NULL},
        {"compile", "b.o", 0, 2000, MAKE, NULL, NULL},
        {"other", "git", 1000, 1020, MAKE, NULL, NULL},
        {"compile", "c.o", 2000, 4000, MAKE, NULL, NULL},
        {"compile", "d.o", 2000, 4000, MAKE, NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_CONTAINS(t, graph_report(t, "json"), "\"recorded_jobs\": 2,");
    CHECK_INT(t, predicted_ms(t, 16), 2000);
}

static void a_shell_runs_its_commands_in_turn(Test *t)
{
    // As automake goes through its folders, and libtool compiles a source twice in one recipe.
    static const GraphJob JOBS[] = {
        {"compile", "pic/a.o", 0, 1000, MAKE " sh:2:0 make:3:0 bash:4:0", NULL, NULL},
        {"compile", "a.o", 1000, 2000, MAKE " sh:2:0 make:3:0 bash:4:0", NULL, NULL},
        {"compile", "b.o", 0, 1000, MAKE " sh:2:0 make:3:0", NULL, NULL},
        {"compile", "c.o", 1000, 2000, MAKE " sh:2:0 make:3:0", NULL, NULL},
        {"compile", "d.o", 2000, 3000, MAKE " sh:2:0 make:3:2000", NULL, NULL},
        {"compile", "e.o", 2000, 2500, MAKE " sh:2:0 make:3:2000", NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_TEXT(t, path_names(t), "pic/a.o a.o d.o ");
}

static void sub_makes_in_one_recipe_take_turns(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "a.o", 0, 1000, MAKE " make:2:0", NULL, NULL},
        {"compile", "b.o", 0, 1010, MAKE " make:2:0", NULL, NULL},
        {"compile", "c.o", 1020, 3000, MAKE " make:3:1010", NULL, NULL},
        {"compile", "d.o", 1020, 2990, MAKE " make:3:1010", NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_TEXT(t, path_names(t), "b.o c.o ");
}

static void a_make_that_uses_anothers_product_waits_for_all_of_it(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "other.o", 0, 4000, MAKE " make:2:0", NULL, NULL},
        {"archive", "lib.a", 0, 2000, MAKE " make:3:0", NULL, "L:2000"},
        {"compile", "main.o", 2000, 5000, MAKE " make:4:2000", NULL, "M:5000"},
        {"link", "app", 5000, 6000, MAKE " make:4:2000", "L:2000 M:3000", NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_TEXT(t, path_names(t), "lib.a main.o app ");
}

static void a_job_may_start_from_a_file_of_one_that_still_runs(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "base.o", 0, 4000, "cargo:1:0", NULL, "META:1000 LIB:3000"},
        {"compile", "user.o", 1000, 6000, "cargo:1:0", "META:1000", NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_TEXT(t, path_names(t), "base.o user.o ");
    CHECK_INT(t, predicted_ms(t, 1), 9000);
    CHECK_INT(t, predicted_ms(t, 8), 6000);
    CHECK_CONTAINS(t, graph_report(t, "html"), "\"critical_path_parts_us\":[1000000,5000000]");
    // The path's own lane has no overlap.
    CHECK_CONTAINS(t, graph_report(t, "trace"), "\"tid\":3,\"ts\":0,\"dur\":1000000}");
}

static void a_file_from_an_unseen_tool_waits_for_what_had_ended(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "long.o", 0, 4000, MAKE, NULL, NULL},
        {"compile", "a.o", 0, 3000, MAKE, NULL, "A:3000"},
        {"link", "app", 3020, 5000, MAKE, "ARCHIVE:3010", NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_TEXT(t, path_names(t), "a.o app ");
}

static void waiting_for_memory_is_not_work(Test *t)
{
    static const GraphJob JOBS[] = {{"compile", "a.o", 0, 2000, NINJA, NULL, NULL}};
    WRITE_GRAPH(t, JOBS,
                test_format(t, "%s%s,r,compile,cc,b.o,b.c,2000000,0,/p," NINJA ",,,2000000,,,,,,\n",
                            graph_run_rows(t, 2, 2, 4000, 0), graph_time(t, 2000)));
    CHECK_INT(t, predicted_ms(t, 1), 4000);
    CHECK_INT(t, predicted_ms(t, 2), 2000);
    CHECK_CONTAINS(t, graph_report(t, "text"), "leave out the memory budget");
}

static void a_poor_recording_is_called_so(Test *t)
{
    static const GraphJob SERIAL[] = {{"compile", "a.o", 0, 1000, MAKE, NULL, NULL},
                                      {"compile", "b.o", 3000, 4000, MAKE, NULL, NULL}};
    WRITE_GRAPH(t, SERIAL, "");
    CHECK_CONTAINS(t, graph_report(t, "text"), "Record with -j2 or more.");
    CHECK_CONTAINS(t, graph_report(t, "json"), "50% of the build's work was between the recorded");
    WRITE_GRAPH(t, GENERATED, graph_run_rows(t, 2, 2, 10000, 9000));
    CHECK_CONTAINS(t, graph_report(t, "text"), "the machine was busy with other work");
    WRITE_GRAPH(t, GENERATED, graph_run_rows(t, 2, 2, 10000, 100));
    CHECK_LACKS(t, graph_report(t, "text"), "are rough");
    CHECK_CONTAINS(t, graph_report(t, "text"), "Critical path: at least 10.0 s");
}

static void a_log_without_waits_says_what_it_lacks(Test *t)
{
    static const char *const LOGS[] = {
        "\"cc\",\"a.o\",3000,2000,2048\n\"ld\",\"app\",1000,10,10\n",
        LOG_HEADER "cc,a.o,1000,1,1,1,," AT(00) ",0,compile,a.c,/p,,h,r\n"
                                                "cc,app,1000,1,1,1,," AT(01) ",0,link,,/p,,h,r\n",
    };
    for (size_t i = 0; i < COUNT_OF(LOGS); i++) {
        test_write_file(t, "log.csv", LOGS[i]);
        CHECK_CONTAINS(t, graph_report(t, "text"), "does not say what each job waited for");
        CHECK_CONTAINS(t, graph_report(t, "json"), "\"critical_path\": null,");
        Result r = RUN_BUILD(t, "report", "log.csv", "--predict", "4");
        CHECK_INT(t, r.status, 2);
        CHECK_CONTAINS(t, r.err, "does not say what each job waited for");
    }
    WRITE_GRAPH(t, GENERATED, graph_rows(t, "other", GENERATED, 2));
    CHECK_CONTAINS(t, RUN_BUILD(t, "report", "log.csv", "--run=all").out, "one run on one host");
}

static const char *random_list(Test *t, const char *const *tags, uint32_t count)
{
    static const char *const ODD_TIMES[] = {"-5", "", "x", "999999999999999999", "253402300799999"};
    const char *list = "";
    for (uint32_t left = test_random(t, 4); left--;) {
        const char *time = test_random(t, 12) ? test_format(t, "%" PRIu32, test_random(t, 4) * 500)
                                              : ODD_TIMES[test_random(t, COUNT_OF(ODD_TIMES))];
        list =
            test_format(t, "%s%s%s:%s", list, *list ? " " : "", tags[test_random(t, count)], time);
    }
    return list;
}

// Jobs that read each other's outputs, files from the future, parents younger than their children.
static void cycles_and_wrong_clocks_give_sane_answers(Test *t)
{
    static const char *const PROCESSES[] = {"make:1",  "sh:2", "make:3",     "python:4",
                                            "ninja:2", ":",    "ninja/j2:2", "make/j3:5"};
    static const char *const FILES[] = {"A", "B", "C", "more"};
    static const char *const KINDS[] = {"compile", "archive", "other"};
    for (uint32_t round = 0; round < 60; round++) {
        GraphJob jobs[12];
        int longest_ms = 0;
        for (size_t i = 0; i < COUNT_OF(jobs); i++) {
            int start_ms = (int)test_random(t, 8) * 500;
            int wall_ms = (int)test_random(t, 4) * 500;
            longest_ms = wall_ms > longest_ms ? wall_ms : longest_ms;
            jobs[i] = (GraphJob){
                KINDS[test_random(t, 3)], "a.o", start_ms, start_ms + wall_ms, "", "", ""};
            jobs[i].ancestors = random_list(t, PROCESSES, round % 2 ? 6 : 8);
            jobs[i].inputs = random_list(t, FILES, COUNT_OF(FILES));
            jobs[i].outputs = random_list(t, FILES, COUNT_OF(FILES));
        }
        WRITE_GRAPH(t, jobs, "");
        const char *json = graph_report(t, "json");
        int64_t path_us = number_after(json, "\"critical_path_us\": ");
        // A job that took no time counts as a microsecond. A driver that keeps its -j may be
        // replayed in a worse order than it had.
        CHECK_BETWEEN(t, path_us, longest_ms * 1000,
                      number_after(json, "\n  \"span_us\": ") * (round % 2 ? 1 : 2) +
                          (int64_t)COUNT_OF(jobs));
        CHECK(t, number_after(json, "{\"jobs\": 1, \"span_us\": ") >= path_us);
    }
}

static void a_real_make_is_recorded_with_its_waits(Test *t)
{
    const char *make = test_require_tool(t, "make");
    if (!make || !test_require_tool(t, "cc")) {
        return;
    }
    test_write_file(t, "a.c", "int main(void) { return 0; }\n");
    test_write_file(
        t, "Makefile",
        "app: link.o\n\t$(CC) link.o -o app\n"
        "link.o: a.c\n\t$(CC) -c a.c -o a.o\n\tmv a.o moved.o\n\tln -s moved.o link.o\n");
    test_setenv(t, "PROCSTAT_LOG", test_path(t, "log.csv"));
    test_setenv(t, "CC", test_format(t, "'%s'", test_program(t, "procstat-cc")));
    test_setenv(t, "MAKEFLAGS", NULL);
    test_setenv(t, "MAKELEVEL", NULL);
    CHECK_INT(t, test_run(t, ARGS(make)).status, 0);
    CHECK_INT(t, test_count(test_read_file(t, "log.csv"), "make:"), 2);
    CHECK_TEXT(t, path_names(t), "a.o app ");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_path_goes_through_a_generator),
        TEST_CASE(every_format_shows_the_path),
        TEST_CASE(predictions_are_listed_as_asked),
        TEST_CASE(an_idle_slot_shows_a_wait_that_no_file_does),
        TEST_CASE(a_log_with_no_work_has_a_report),
        TEST_CASE(each_driver_keeps_its_own_slots),
        TEST_CASE(a_brief_extra_job_does_not_make_a_slot),
        TEST_CASE(a_shell_runs_its_commands_in_turn),
        TEST_CASE(sub_makes_in_one_recipe_take_turns),
        TEST_CASE(a_make_that_uses_anothers_product_waits_for_all_of_it),
        TEST_CASE(a_job_may_start_from_a_file_of_one_that_still_runs),
        TEST_CASE(a_file_from_an_unseen_tool_waits_for_what_had_ended),
        TEST_CASE(waiting_for_memory_is_not_work),
        TEST_CASE(a_poor_recording_is_called_so),
        TEST_CASE(a_log_without_waits_says_what_it_lacks),
        TEST_CASE(cycles_and_wrong_clocks_give_sane_answers),
        TEST_CASE(a_real_make_is_recorded_with_its_waits),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
