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

static void a_failure_that_the_build_tolerated_withholds_none(Test *t)
{
    const char *probe =
        test_format(t, "%s,r,compile,cc,try.o,try.c,0,1,/p,,,,,,,,,,\n", graph_time(t, 0));
    WRITE_GRAPH(t, EVEN, test_format(t, "%s%s", graph_run_rows(t, 32, 2, 4000, 0), probe));
    const char *text = graph_report(t, "text");
    CHECK_CONTAINS(t, text, "Building with -j4");
    CHECK_CONTAINS(t, text, "The build succeeded, though a job failed.");
    CHECK_LACKS(t, text, "cover only what ran");
}

static void a_higher_j_stops_at_the_cores_and_at_the_last_gain(Test *t)
{
    WRITE_GRAPH(t, EVEN, graph_run_rows(t, 32, 2, 4000, 0));
    CHECK_CONTAINS(t, graph_report(t, "json"),
                   "{\"text\": \"Building with -j4 would save up to 2.00 s (50%): this build ran 2 "
                   "jobs at a time on 32 cores.\", \"saves_us\": 2000000}");
    WRITE_GRAPH(t, EVEN, graph_run_rows(t, 3, 2, 4000, 0));
    CHECK_LACKS(t, graph_report(t, "text"), "Building with");
}

#define BIG_LAST                                                                                   \
    "build a.o: cc a.c\nbuild b.o: cc b.c\nbuild big.o: cc big.c\nbuild app: ld a.o b.o big.o\n"
#define BIG_LAST_LINES ARGS("0 3000 a.o", "0 3000 b.o", "3000 13000 big.o", "13000 15000 app")

static void the_three_best_come_in_order_with_their_remedies(Test *t)
{
    write_ninja_build(t, BIG_LAST, 5, BIG_LAST_LINES);
    CHECK_CONTAINS(
        t, graph_report(t, "text"),
        "Splitting big.c in two would save up to 5.00 s (33%): it takes 10.0 s on the critical "
        "path. Both halves parse its headers, whose share is unknown.\nStarting big.c first would "
        "save about 3.00 s (20%): it takes 10.0 s, and waited 3.00 s for a free slot. Ninja goes "
        "by the order of its manifest, so list it and its target first.\nLinking app twice as fast "
        "would save about 1.00 s (7%): it takes 2.00 s on the critical path. Try a faster linker");
}

static void a_job_is_not_started_first_where_that_may_not_be_possible(Test *t)
{
    // Since 1.12 Ninja starts the longest chains first, however they are listed.
    write_ninja_build(
        t,
        "build a.o: cc a.c\nbuild b.o: cc b.c\nbuild big.o: cc big.c\n"
        "build lib: ld a.o b.o\nbuild app: ld lib big.o\n",
        7,
        ARGS("0 3000 a.o", "0 3000 b.o", "3000 3100 lib", "3000 13000 big.o", "13000 15000 app"));
    CHECK_LACKS(t, graph_report(t, "text"), "Starting");
    // Under make, it may have waited for something.
    static const GraphJob JOBS[] = {
        {"compile", "a.o", 0, 3000, MAKE, NULL, NULL},
        {"compile", "b.o", 0, 3000, MAKE, NULL, NULL},
        {"compile", "big.o", 3000, 13000, MAKE, NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_LACKS(t, graph_report(t, "text"), "Starting");
    CHECK_CONTAINS(t, graph_report(t, "text"), "Splitting big.c");
    WRITE_GRAPH(t, JOBS,
                test_format(t, "%s,r,compile,cc,z.o,z.c,1000,1,/p,,,,,,,,,,\n", graph_time(t, 0)));
    CHECK_LACKS(t, graph_report(t, "text"), "would save"); // It failed.
}

static void only_the_projects_own_crate_is_split(Test *t)
{
    for (int flags = 0; flags <= 2; flags += 2) {
        test_write_file(
            t, "log.csv",
            test_format(t,
                        "start,kind,tool,output,source,wall_us,ancestors,process,slots,detail\n"
                        "%s,compile,rustc,a.rlib,src/lib.rs,9000000,cargo/j2:1:0,2,,\n"
                        "%s,graph,,,,,,1,2,part 1 of 1\tdcargo\tn2 0 9000000  %d a\n",
                        graph_time(t, 0), graph_time(t, 0), flags));
        CHECK_INT(t, test_count(graph_report(t, "text"), "Splitting the crate at src/lib.rs"),
                  !flags);
    }
}

static void a_source_that_is_all_headers_is_not_split(Test *t)
{
    if (!test_require_tool(t, "cc")) {
        return;
    }
    static const char *const INCLUDED[] = {"all.h", "part.c"};
    for (size_t i = 0; i < COUNT_OF(INCLUDED); i++) {
        test_write_file(t, INCLUDED[i], "int x;\n");
        test_write_file(t, "a.c", test_format(t, "#include \"%s\"\n", INCLUDED[i]));
        test_write_file(t, "real.csv", "");
        test_setenv(t, "PROCSTAT_LOG", test_path(t, "real.csv"));
        test_setenv(t, "PROCSTAT_ANCESTORS", "make/j2:1:0");
        Result r = test_run(t, ARGS(test_program(t, "procstat-cc"), "cc", "-c", "a.c"));
        CHECK_INT(t, r.status, 0);
        // As if it had taken some thousand times as long.
        Slice log = slice_of(test_read_file(t, "real.csv"));
        size_t wall = slice_find(log, ",a.o,") + strlen(",a.o,");
        test_write_file(
            t, "log.csv",
            test_format(t, "%.*s900%s", (int)wall, log.data, slice_skip(log, wall).data));
        const char *text = graph_report(t, "text");
        CHECK_INT(t, test_count(text, "Compiling a.c twice as fast"), i == 0);
        CHECK_LACKS(t, text, "its headers about");
        CHECK(t, i || !strstr(text, "Splitting"));
    }
}

static void a_pool_that_holds_the_build_up_is_named(Test *t)
{
    write_ninja_build(t,
                      "pool heavy\n  depth = 1\nbuild a.o: cc a.c\n"
                      "build x: ld\n  pool = heavy\nbuild y: ld\n  pool = heavy\n"
                      "build z: ld\n  pool = heavy\n",
                      5, ARGS("0 1000 a.o", "0 2000 x", "2000 4000 y", "4000 6000 z"));
    CHECK_CONTAINS(t, graph_report(t, "text"),
                   "Raising the depth of the pool heavy to 2 would save about 2.00 s (33%): it let "
                   "3 commands run only 1 at a time.");
}

static void a_serial_make_is_named_and_nothing_in_it_is_split(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "a.o", 0, 1000, "make/j4:1:0", NULL, NULL},
        {"compile", "big.o", 1000, 5000, "make/j4:1:0", NULL, NULL},
        {"compile", "c.o", 5000, 6000, "make/j4:1:0", NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    const char *text = graph_report(t, "text");
    CHECK_CONTAINS(t, text,
                   "Compiling big.c and 2 other sources side by side would save up to 2.00");
    CHECK_CONTAINS(t, text, ".NOTPARALLEL");
    CHECK_LACKS(t, text, "Splitting");
}

static void a_recipe_with_a_loop_is_named(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", "a.o", 0, 1000, "make/j4:1:0 sh:2:0", NULL, NULL},
        {"compile", "b.o", 1000, 2000, "make/j4:1:0 sh:2:0", NULL, NULL},
        {"compile", "c.o", 2000, 3000, "make/j4:1:0 sh:2:0", NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    const char *text = graph_report(t, "text");
    CHECK_CONTAINS(t, text, "side by side would save up to 2.00 s (67%): one command ran them");
    CHECK_LACKS(t, text, "Splitting");
}

static void cmakes_makefiles_that_idle_between_targets_are_named(Test *t)
{
    GraphJob jobs[] = {
        {"compile", "CMakeFiles/l.dir/a.o", 0, 3000, MAKE " make:2:0", NULL, "A:3000"},
        {"archive", "lib.a", 3000, 3100, MAKE " make:2:0", "A:3000", "L:3100"},
        {"compile", "CMakeFiles/p.dir/b.o", 3100, 6100, MAKE " make:3:3100", NULL, "B:6100"},
        {"link", "app", 6100, 6200, MAKE " make:3:3100", "L:3100 B:3000", NULL},
    };
    WRITE_GRAPH(t, jobs, graph_run_rows(t, 2, 2, 6200, 0));
    CHECK_CONTAINS(t, graph_report(t, "text"), "Building with Ninja would save up to 3.00 s (48%)");
    jobs[0].output = "a.o";
    jobs[2].output = "b.o";
    WRITE_GRAPH(t, jobs, graph_run_rows(t, 2, 2, 6200, 0));
    CHECK_LACKS(t, graph_report(t, "text"), "Ninja");
}

static void libtools_second_compiles_are_counted_once(Test *t)
{
    static const GraphJob JOBS[] = {
        {"compile", ".libs/a.o", 0, 1000, MAKE " sh:2:0", NULL, NULL},
        {"compile", "a.o", 1000, 2000, MAKE " sh:2:0", NULL, NULL},
        {"compile", ".libs/b.o", 0, 1000, MAKE " sh:3:0", NULL, NULL},
        {"compile", "b.o", 1000, 2000, MAKE " sh:3:0", NULL, NULL},
    };
    WRITE_GRAPH(t, JOBS, "");
    CHECK_CONTAINS(t, graph_report(t, "text"),
                   "Configuring with --disable-static would save about 1.00 s (50%), if you need "
                   "no static library: libtool compiled 2 sources twice.");
    CHECK_LACKS(t, graph_report(t, "text"), "only once");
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
        TEST_CASE(a_failure_that_the_build_tolerated_withholds_none),
        TEST_CASE(a_higher_j_stops_at_the_cores_and_at_the_last_gain),
        TEST_CASE(the_three_best_come_in_order_with_their_remedies),
        TEST_CASE(a_job_is_not_started_first_where_that_may_not_be_possible),
        TEST_CASE(only_the_projects_own_crate_is_split),
        TEST_CASE(a_source_that_is_all_headers_is_not_split),
        TEST_CASE(a_pool_that_holds_the_build_up_is_named),
        TEST_CASE(a_serial_make_is_named_and_nothing_in_it_is_split),
        TEST_CASE(a_recipe_with_a_loop_is_named),
        TEST_CASE(cmakes_makefiles_that_idle_between_targets_are_named),
        TEST_CASE(libtools_second_compiles_are_counted_once),
        TEST_CASE(sources_that_are_compiled_twice_are_counted),
        TEST_CASE(clangs_traces_name_a_header_to_precompile),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
