// Ninja's own graph: from its log and manifest, and recorded by `run`.
#include "tests/e2e/graph_log.h"

static void an_order_only_input_is_on_the_path_while_all_slots_are_busy(Test *t)
{
    write_ninja_build(t,
                      "build h: gen\nbuild ready: phony h\nbuild filler.o: cc f.c\n"
                      "build a.o: cc a.c || ready\nbuild app: ld a.o |@ filler.o\n",
                      5, ARGS("0 2000 h", "2000 4000 a.o", "0 4500 filler.o", "4000 5000 app"));
    CHECK_TEXT(t, path_names(t), "h a.o app ");
    CHECK_INT(t, predicted_ms(t, 16), 5000);
    CHECK_INT(t, predicted_ms(t, 1), 9500);
    CHECK_CONTAINS(t, graph_report(t, "json"), "\"graph\": \"declared\"");
    CHECK_CONTAINS(t, graph_report(t, "text"), "Critical path: 5.00 s, through 3 jobs.");
    CHECK_LACKS(t, graph_report(t, "text"), "estimate");
}

static void an_idle_slot_adds_no_wait(Test *t)
{
    write_ninja_build(t, "build a.o: cc\nbuild b.o: cc\nbuild c.o: cc\n", 5,
                      ARGS("0 1000 a.o", "0 3000 b.o", "3000 4000 c.o"));
    CHECK_INT(t, predicted_ms(t, 16), 3000);
}

static void predictions_honour_a_pool(Test *t)
{
    const char *statements = "pool one\n  depth = 1\nbuild other: gen\n";
    for (int i = 0; i < 5; i++) {
        statements = test_format(t, "%sbuild p%d: gen\n  pool = one\n", statements, i);
    }
    write_ninja_build(t, statements, 5,
                      ARGS("0 400 p0", "400 800 p1", "0 1000 other", "800 1200 p2", "1200 1600 p3",
                           "1600 2000 p4"));
    CHECK_INT(t, predicted_ms(t, 16), 2000);
    CHECK_INT(t, predicted_ms(t, 1), 3000);
    CHECK_TEXT(t, path_names(t), "p0 p1 p2 p3 p4 ");
}

static void a_wait_goes_through_a_command_that_did_not_run(Test *t)
{
    write_ninja_build(t, "build h: gen\nbuild skipped: gen h\nbuild a.o: cc || skipped\n", 5,
                      ARGS("0 1000 h", "1000 3000 a.o"));
    CHECK_TEXT(t, path_names(t), "h a.o ");
}

static void everything_waits_for_the_manifest_to_be_made(Test *t)
{
    write_ninja_build(t, "build build.ninja: gen\nbuild a.o: cc\n", 5,
                      ARGS("0 1000 build.ninja", "1000 3000 a.o"));
    CHECK_INT(t, predicted_ms(t, 16), 3000);
}

static void a_log_in_a_builddir_finds_its_manifest(Test *t)
{
    static const char *const FOLDERS[] = {"out/deep", "../aside"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        write_ninja_build(
            t, test_format(t, "builddir = %s\nbuild h: gen\nbuild a.o: cc a.c | h\n", FOLDERS[i]),
            5, ARGS("0 1000 h", "1000 3000 a.o"));
        const char *log = i ? "aside/.ninja_log" : "top/out/deep/.ninja_log";
        test_write_file(t, "top/build.ninja", test_read_file(t, "build.ninja"));
        test_write_file(t, log, test_read_file(t, ".ninja_log"));
        test_write_file(t, "top/other/.ninja_log", test_read_file(t, ".ninja_log"));
        CHECK_INT(t, os_change_folder(i ? "top" : "."), 0);
        const char *text = RUN_BUILD(t, "report", i ? "../aside/.ninja_log" : log).out;
        CHECK_CONTAINS(t, text, "Critical path: 3.00 s, through 2 jobs.");
        text = RUN_BUILD(t, "report", i ? "other/.ninja_log" : "top/other/.ninja_log").out;
        CHECK_CONTAINS(t, text, "those need build.ninja");
    }
}

static void a_cycle_in_a_manifest_gives_a_report(Test *t)
{
    write_ninja_build(t,
                      "build p: phony p q\nbuild q: phony p a\nbuild a: gen p\nbuild b: gen q b\n",
                      5, ARGS("0 1000 a", "1000 2000 b"));
    CHECK_BETWEEN(t, predicted_ms(t, 16), 1000, 2000);
}

static void a_manifest_that_does_not_fit_costs_one_note(Test *t)
{
    write_ninja_build(t, "build a.o: cc\n", 5, ARGS("0 1000 a.o", "0 2000 gone.o"));
    CHECK_CONTAINS(t, graph_report(t, "text"), "no longer makes all that the last build made");
    write_ninja_build(t, "build a.o: what\n", 5, ARGS("0 1000 a.o", "0 2000 b.o"));
    CHECK_INT(t, test_count(graph_report(t, "text"), "build.ninja:7: "), 1);
    CHECK_CONTAINS(t, graph_report(t, "json"), "\"critical_path\": null");
    os_remove(test_path(t, "build.ninja"));
    CHECK_CONTAINS(t, graph_report(t, "text"), "build.ninja, which is not beside this log");
}

static void a_merged_copy_gives_the_same_path(Test *t)
{
    write_ninja_build(t, "build h: gen\nbuild b.o: cc\nbuild a.o: cc || h\n", 5,
                      ARGS("0 2000 h", "0 2500 b.o", "2000 4000 a.o"));
    test_write_file(t, "log.csv", graph_report(t, "csv"));
    test_write_file(t, "build.ninja", "");
    CHECK_TEXT(t, path_names(t), "h a.o ");
}

static const char *random_graph(Test *t, uint32_t driver)
{
    const char *row =
        test_format(t, "%s,graph,,,,,%" PRIu32 ",%" PRIu32 ",part 1 of 1\tr%" PRIu32 "\tp1 p",
                    graph_time(t, 0), driver, test_random(t, 3), test_random(t, 3));
    for (int i = 0; i < 6; i++) {
        row = test_format(t, "%s\tn%" PRIu32 " %s %" PRIu32 " %s 0 r", row, 1 + test_random(t, 9),
                          test_random(t, 4) ? test_random(t, 2) ? "0" : "100000" : "",
                          test_random(t, 4) * 300000, test_random(t, 2) ? "0" : "");
        for (uint32_t left = test_random(t, 3); left--;) {
            row = test_format(t, "%s\tw%" PRIu32 " %" PRIu32, row, test_random(t, 6),
                              test_random(t, 2) * 400000);
        }
    }
    return row;
}

// Cycles, nodes that share a process, drivers within each other, and jobs that have no node.
static void graphs_that_contradict_their_jobs_give_sane_answers(Test *t)
{
    static const char *const ABOVE[] = {"",
                                        "ninja:1:0",
                                        "ninja:1:0 sh:3:0",
                                        "ninja:1:0 ninja:2:0",
                                        "ninja:1:0 make/j2:4:0",
                                        "make:5:0 ninja:2:0 sh:6:0"};
    for (int round = 0; round < 60; round++) {
        const char *log = "start,kind,output,source,wall_us,ancestors,process,slots,detail\n";
        for (int i = 0; i < 8; i++) {
            log = test_format(t, "%s%s,compile,%d.o,%d.c,%" PRIu32 ",%s,%" PRIu32 ",,\n", log,
                              graph_time(t, (int)test_random(t, 3) * 100), i, i / 2,
                              test_random(t, 4) * 300000, ABOVE[test_random(t, COUNT_OF(ABOVE))],
                              6 + test_random(t, 5));
        }
        log = test_format(t, "%s%s\n", log, random_graph(t, 1));
        test_write_file(t, "log.csv", test_format(t, "%s%s\n", log, random_graph(t, 2)));
        CHECK_BETWEEN(t, number_after(graph_report(t, "json"), "\"critical_path_us\": "), -1,
                      20000000);
    }
}

// ---- Recorded ----

// Returns false if the test cannot be run here.
static bool record(Test *t, const char *method, const char *manifest, const char *script)
{
    if (!test_require_tool(t, "ninja") || !test_require_tool(t, "cc") ||
        !test_require_tool(t, "sh")) {
        return false;
    }
    test_write_file(t, "b/s.c", "int main(void) { return 0; }\n");
    test_write_file(t, "b/m.ninja", manifest);
    test_setenv(t, "MAKEFLAGS", NULL);
    Result r = *method ? RUN_BUILD(t, "run", "--log", "log.csv", method, "--", "sh", "-c", script)
                       : RUN_BUILD(t, "run", "--log", "log.csv", "--", "sh", "-c", script);
    CHECK_INT(t, r.status, 0);
    return true;
}

// Long enough for sampling to see each compile's process.
static const char CHAIN[] = "rule cc\n  command = cc -DK=hunter2 -c s.c -o $out && sleep 0.3\n"
                            "rule same\n  command = true\n"
                            "build unused: same\nbuild a.o: cc\nbuild step: same a.o\n"
                            "build b.o: cc || step\nbuild other: same\ndefault b.o other\n";

static void run_records_the_graph_and_no_command(Test *t)
{
    if (record(t, "", CHAIN, "ninja -C b -fm.ninja -j4 && echo")) {
        test_write_file(t, "b/m.ninja", "");
        CHECK_CONTAINS(t, graph_report(t, "json"), "\"graph\": \"declared\"");
        CHECK_CONTAINS(t, graph_report(t, "json"), "\"recorded_jobs\": 4,");
        CHECK(t, predicted_ms(t, 16) >= 600);
        CHECK_LACKS(t, test_read_file(t, "log.csv"), "hunter2");
        // Of the statements with one command, Ninja's log tells which ran.
        CHECK_CONTAINS(t, test_read_file(t, "log.csv"), " step\t");
        CHECK_LACKS(t, test_read_file(t, "log.csv"), " unused\t");
    }
}

static void sampling_records_it_too(Test *t)
{
    const char *manifest = test_format(
        t,
        "rule slow\n  command = sh -c 'i=0; while [ $$i -lt 200000 ]; do i=$$((i+1)); done'\n"
        "build slow: slow\ndefault slow\n%s",
        CHAIN);
    if (record(t, "--watch=sample", manifest, "ninja -C b -f m.ninja -j4")) {
        CHECK_CONTAINS(t, graph_report(t, "json"), "\"graph\": \"declared\"");
        CHECK(t, predicted_ms(t, 16) >= 600);
    }
}

static void a_manifest_that_is_gone_leaves_the_observed_graph(Test *t)
{
    if (record(t, "", CHAIN, "ninja -C b -f m.ninja && rm b/m.ninja")) {
        CHECK_CONTAINS(t, graph_report(t, "json"), "\"graph\": \"observed\"");
        CHECK_INT(t, test_count(graph_report(t, "json"), "ninja could not be read: m.ninja"), 1);
    }
}

static void a_manifest_of_other_commands_is_not_believed(Test *t)
{
    test_write_file(t, "b/old.ninja", "rule cc\n  command = other\nbuild a.o: cc\nbuild b.o: cc\n");
    if (!record(t, "", CHAIN, "ninja -C b -f m.ninja && mv b/old.ninja b/m.ninja")) {
        return;
    }
    if (strstr(test_read_file(t, "log.csv"), ",sample,")) {
        test_skip(t, "only tracing sees each command as Ninja gave it");
    } else {
        CHECK_CONTAINS(t, graph_report(t, "json"), "it ran a command that is not in m.ninja");
    }
}

static void a_manifest_written_after_the_build_is_not_believed(Test *t)
{
    if (record(t, "", CHAIN, "ninja -C b -f m.ninja && sleep 1 && echo >>b/m.ninja")) {
        CHECK_CONTAINS(t, graph_report(t, "json"), "m.ninja was written again after that build");
    }
}

static void a_manifest_that_the_build_makes_again_is_joined(Test *t)
{
    const char *old = "rule re\n  command = sleep 0.3 && cp new.ninja m.ninja\n"
                      "build always: phony\nbuild m.ninja: re always\n";
    test_write_file(t, "b/new.ninja", CHAIN);
    if (record(t, "", old, "ninja -C b -f m.ninja -j4")) {
        CHECK_CONTAINS(t, graph_report(t, "json"), "\"graph\": \"declared\"");
        CHECK(t, predicted_ms(t, 16) >= 900);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(an_order_only_input_is_on_the_path_while_all_slots_are_busy),
        TEST_CASE(an_idle_slot_adds_no_wait),
        TEST_CASE(predictions_honour_a_pool),
        TEST_CASE(a_wait_goes_through_a_command_that_did_not_run),
        TEST_CASE(everything_waits_for_the_manifest_to_be_made),
        TEST_CASE(a_log_in_a_builddir_finds_its_manifest),
        TEST_CASE(a_cycle_in_a_manifest_gives_a_report),
        TEST_CASE(a_manifest_that_does_not_fit_costs_one_note),
        TEST_CASE(a_merged_copy_gives_the_same_path),
        TEST_CASE(graphs_that_contradict_their_jobs_give_sane_answers),
        TEST_CASE(run_records_the_graph_and_no_command),
        TEST_CASE(sampling_records_it_too),
        TEST_CASE(a_manifest_that_is_gone_leaves_the_observed_graph),
        TEST_CASE(a_manifest_of_other_commands_is_not_believed),
        TEST_CASE(a_manifest_written_after_the_build_is_not_believed),
        TEST_CASE(a_manifest_that_the_build_makes_again_is_joined),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
