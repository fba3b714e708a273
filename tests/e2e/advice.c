// Each kind of advice, with its saving; and silence when there is nothing to gain.
#include "tests/e2e/graph_log.h"

static const GraphJob EVEN[] = {
    {"compile", "a.o", 0, 2000, NINJA, NULL, NULL},
    {"compile", "b.o", 0, 2000, NINJA, NULL, NULL},
    {"compile", "c.o", 2000, 4000, NINJA, NULL, NULL},
    {"compile", "d.o", 2000, 4000, NINJA, NULL, NULL},
};

static void a_build_that_fills_its_cores_gets_none(Test *t)
{
    WRITE_GRAPH(t, EVEN, graph_run_rows(t, 2, 2, 4000, 0));
    CHECK_CONTAINS(t, graph_report(t, "json"), "\"advice\": []");
}

static void a_higher_j_stops_at_the_cores_and_at_the_last_gain(Test *t)
{
    WRITE_GRAPH(t, EVEN, graph_run_rows(t, 32, 2, 4000, 0));
    CHECK_CONTAINS(t, graph_report(t, "json"),
                   "{\"text\": \"Building with -j4 would save about 2.00 s (50%): this build ran 2 "
                   "jobs at a time on 32 cores.\", \"saves_us\": 2000000}");
    WRITE_GRAPH(t, EVEN, graph_run_rows(t, 3, 2, 4000, 0));
    CHECK_LACKS(t, graph_report(t, "text"), "Building with");
}

static void the_three_best_come_in_order(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "a.o", 0, 3000, NINJA, NULL, "A:3000"},
        {"compile", "b.o", 0, 3000, NINJA, NULL, "B:3000"},
        {"compile", "big.o", 3000, 13000, NINJA, NULL, "G:13000"},
        {"link", "app", 13000, 15000, NINJA, "A:3000 B:0 G:10000", NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_CONTAINS(
        t, graph_report(t, "text"),
        "Splitting big.c in two would save about 5.00 s (33%): it takes 10.0 s on the critical "
        "path.\nStarting big.c first would save about 3.00 s (20%): it takes 10.0 s, and waited "
        "3.00 s for a free slot.\nLinking app twice as fast would save about 1.00 s (7%): it takes "
        "2.00 s on the critical path.\n\n");
    WRITE_GRAPH(t, JOBS, graph_run_rows(t, 8, 2, 15000, 0));
    CHECK_INT(t, test_count(graph_report(t, "text"), "would save"), 3);
    CHECK_LACKS(t, graph_report(t, "text"), "Linking");

    WRITE_GRAPH(t, JOBS,
                test_format(t, "%s,r,compile,cc,z.o,z.c,1000,1,/p,,,,,,,,,,\n", graph_time(t, 0)));
    CHECK_LACKS(t, graph_report(t, "text"), "would save");
}

static void rust_is_split_by_crate(Test *t)
{
    WRITE_GRAPH(
        t, EVEN,
        test_format(t, "%s,r,compile,rustc,lib.rlib,src/lib.rs,20000000,0,/p," NINJA ",,,,,,,,,\n",
                    graph_time(t, 0)));
    CHECK_CONTAINS(t, graph_report(t, "text"), "Splitting the crate at src/lib.rs in two");
}

static void sources_that_are_compiled_twice_are_counted(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "shared/a.o", 0, 2000, NINJA, NULL, NULL},
        {"compile", "shared/b.o", 0, 2000, NINJA, NULL, NULL},
        {"compile", "static/a.o", 2000, 4000, NINJA, NULL, NULL},
        {"compile", "static/b.o", 2000, 4000, NINJA, NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_CONTAINS(t, graph_report(t, "text"),
                   "Compiling a.c and 1 other source only once would save about 2.00 s (50%)");
}

static void clangs_traces_name_a_header_to_precompile(Test *t)
{
    const char *log = GRAPH_HEADER;
    for (int i = 0; i < 4; i++) {
        int start_ms = 10000 + i / 2 * 2000;
        log = test_format(t, "%s%s,r,compile,clang++,%d.o,%d.cpp,2000000,0,%s," NINJA ",,,,,,,,,\n",
                          log, graph_time(t, start_ms), i, i, test_path(t, "."));
        test_write_file(
            t, test_format(t, "%d.json", i),
            test_format(t,
                        "{\"traceEvents\":["
                        "{\"ph\":\"X\",\"ts\":0,\"dur\":1000000,\"name\":\"Source\",\"args\":{"
                        "\"detail\":\"all.h\"}},"
                        "{\"ph\":\"X\",\"ts\":0,\"dur\":1500000,\"name\":\"Frontend\"},"
                        "{\"ph\":\"X\",\"ts\":0,\"dur\":1900000,\"name\":\"ExecuteCompiler\"}],"
                        "\"beginningOfTime\":%d001}",
                        start_ms));
    }
    test_write_file(t, "log.csv", log);
    // Three of the four seconds of parsing go, shared between two slots.
    CHECK_CONTAINS(t, graph_report(t, "text"),
                   "all.h would save about 1.50 s (38%): it was parsed by 4 jobs.");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_build_that_fills_its_cores_gets_none),
        TEST_CASE(a_higher_j_stops_at_the_cores_and_at_the_last_gain),
        TEST_CASE(the_three_best_come_in_order),
        TEST_CASE(rust_is_split_by_crate),
        TEST_CASE(sources_that_are_compiled_twice_are_counted),
        TEST_CASE(clangs_traces_name_a_header_to_precompile),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
