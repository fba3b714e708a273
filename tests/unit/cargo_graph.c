// The graph that follows from the commands which Cargo runs.
#include "profiler/watch/cargo_graph.h"
#include "profiler/model/declared_jobs.h"
#include "profiler/model/load.h"
#include "tests/harness/test.h"

enum {
    CARGO_ID = 100,
};

// In order of their starts. Times are in seconds.
typedef struct {
    int start;
    int end;
    const char *variables;
    const char *line;
    const char *expected; // The units that it waits for, each with how early it may start.
} CargoCall;

static Command read_line(Test *t, const char *line)
{
    Words words = words_split(test_arena(t), slice_of(line), ' ');
    return command_read(test_arena(t),
                        &(Launch){.path = words.items[0], .folder = "/w", .arguments = words});
}

static int64_t moment_us(int seconds)
{
    return (INT64_C(1700000000) + seconds) * 1000000;
}

static void record(Test *t, const CargoCall *calls, size_t count)
{
    RunLog log = {.path = test_path(t, "log.csv"), .run = "r", .host = "h", .directory = "/w"};
    run_log_open(&log);
    Row begin = row_unknown();
    begin.kind = ROW_BEGIN;
    begin.usage.start_us = moment_us(0);
    run_log_add(&log, begin);
    JobSetting setting = {.log = &log};
    CargoBuilds builds = {0};
    Command cargo = read_line(t, "cargo test");
    for (size_t i = 0; i < count; i++) {
        Command child = read_line(t, calls[i].line);
        cargo_note_program(&builds, (CargoProcess){CARGO_ID, moment_us(0), &cargo, 4},
                           (CargoProcess){i + 1, moment_us(calls[i].start), &child, 0},
                           words_split(test_arena(t), slice_of(calls[i].variables), ' ').items,
                           &setting);
        cargo_note_end(&builds, i + 1, moment_us(calls[i].end), &setting);
    }
    cargo_note_end(&builds, CARGO_ID, moment_us(99), &setting);
    run_log_flush(&log);
    run_log_close(&log);
}

static const char *describe(Test *t, const DeclaredGraph *graph, uint32_t index)
{
    const DeclaredNode *node = &graph->nodes.items[index];
    const char *text = node->flags & DECLARED_THIRD_PARTY ? "third party" : "own";
    for (uint32_t awaited = 0; awaited < index; awaited++) {
        for (uint32_t i = 0; i < node->link_count; i++) {
            const DeclaredLink *link = declared_link(graph, index, i);
            if (declared_awaited(graph, link) == awaited) {
                int early = (int)(link->early_us / 1000000);
                text = test_format(t, "%s %d%s", text, (int)awaited,
                                   early ? test_format(t, "-%ds", early) : "");
            }
        }
    }
    return text;
}

static void check_graph(Test *t, const CargoCall *calls, size_t count)
{
    record(t, calls, count);
    Build build;
    LoadRequest request = {.paths = ARGS("log.csv"), .path_count = 1, .run = RUN_LATEST};
    if (CHECK(t, build_load(&build, &request))) {
        DeclaredJobs declared = declared_jobs_find(&build);
        if (CHECK_INT(t, declared.graphs.count, 1) &&
            CHECK_INT(t, declared.graphs.items->nodes.count, count)) {
            CHECK_INT(t, declared.graphs.items->slots, 4);
            for (uint32_t i = 0; i < count; i++) {
                test_context(t, calls[i].line);
                CHECK_TEXT(t, describe(t, declared.graphs.items, i), calls[i].expected);
            }
        }
        declared_jobs_free(&declared);
    }
    build_free(&build);
}

#define PACKAGE(name) "CARGO_PKG_NAME=" name " CARGO_MANIFEST_DIR=/w/" name
#define LIBRARY(name)                                                                              \
    "rustc --crate-name " name " lib.rs --crate-type lib --emit=metadata,link --out-dir /t"
#define SCRIPT(name) "rustc --crate-name build_script_build build.rs --out-dir /b/" name
#define SCRIPT_PACKAGE(name) PACKAGE(name) " CARGO_CRATE_NAME=build_script_build"

static void a_library_waits_for_metadata_and_a_program_for_all_the_code(Test *t)
{
    static const CargoCall CALLS[] = {
        {0, 9, PACKAGE("a"), LIBRARY("a") " --cap-lints allow", "third party"},
        {2, 4, PACKAGE("b"), "../mine " LIBRARY("b") " --extern a=/t/liba.rmeta", "own 0-7s"},
        {3, 5, PACKAGE("c"), LIBRARY("c"), "own"},
        {9, 10, PACKAGE("p"), "rustc --crate-name p main.rs --extern b=/t/libb.rlib", "own 0 1"},
    };
    check_graph(t, CALLS, COUNT_OF(CALLS));
}

static void each_crate_waits_for_its_own_script_and_a_script_for_those_with_links(Test *t)
{
    static const CargoCall CALLS[] = {
        {0, 1, SCRIPT_PACKAGE("a"), SCRIPT("a") " --cap-lints allow", "third party"},
        {0, 1, SCRIPT_PACKAGE("b"), SCRIPT("b"), "own"},
        {0, 1, SCRIPT_PACKAGE("c"), SCRIPT("c"), "own"},
        {1, 2, PACKAGE("a") " OUT_DIR=/o/a CARGO_MANIFEST_LINKS=z", "/b/a/build-script-build",
         "third party 0"},
        {1, 2, PACKAGE("b") " OUT_DIR=/o/b", "/b/b/build-script-build", "own 1"},
        {2, 3, PACKAGE("c") " OUT_DIR=/o/c", "/b/c/build-script-build", "own 2 3"},
        {3, 4, PACKAGE("a") " OUT_DIR=/o/a", LIBRARY("a"), "third party 3"},
        {3, 4, PACKAGE("b") " OUT_DIR=/o/b", LIBRARY("b"), "own 4"},
        {4, 5, PACKAGE("c") " OUT_DIR=/o/c",
         LIBRARY("c") " --extern a=/t/liba.rmeta --extern b=/t/libb.rmeta", "own 5 6 7"},
    };
    check_graph(t, CALLS, COUNT_OF(CALLS));
}

static void tests_run_one_by_one_after_the_whole_build(Test *t)
{
    static const CargoCall CALLS[] = {
        {0, 1, PACKAGE("a"), LIBRARY("a"), "own"},
        {0, 2, PACKAGE("b"), LIBRARY("b"), "own"},
        {2, 3, PACKAGE("a"), "/t/a-123", "own 0 1"},
        {3, 4, PACKAGE("a"), "rustdoc --edition=2021 --crate-name a --test lib.rs", "own 2"},
    };
    check_graph(t, CALLS, COUNT_OF(CALLS));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_library_waits_for_metadata_and_a_program_for_all_the_code),
        TEST_CASE(each_crate_waits_for_its_own_script_and_a_script_for_those_with_links),
        TEST_CASE(tests_run_one_by_one_after_the_whole_build),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
