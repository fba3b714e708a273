// The graph that follows from the commands which Cargo runs.
#include "profiler/model/declared_jobs.h"
#include "profiler/model/load.h"
#include "profiler/support/memory.h"
#include "profiler/watch/placement.h"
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

static int64_t moment_us(int seconds)
{
    return (INT64_C(1700000000) + seconds) * 1000000;
}

static Process *start(Test *t, Tree *tree, uint64_t id, Process *parent, const CargoCall *call)
{
    Words words = words_split(test_arena(t), slice_of(call->line), ' ');
    OsProgram program = {.path = words.items[0],
                         .folder = "/w",
                         .arguments = words,
                         .environment = words_split(test_arena(t), slice_of(call->variables), ' ')};
    Process *process = tree_add(tree, id, parent, moment_us(call->start));
    placement_execute(tree, process, &program, moment_us(call->start));
    return process;
}

static void record(Test *t, const CargoCall *calls, size_t count)
{
    RunLog log = {.path = test_path(t, "log.csv"), .run = "r", .host = "h", .directory = "/w"};
    run_log_open(&log);
    Row begin = row_unknown();
    begin.kind = ROW_BEGIN;
    begin.usage.start_us = moment_us(0);
    run_log_add(&log, begin);
    Tree tree = {.log = &log, .arena = memory_arena()};
    Process *cargo = start(t, &tree, CARGO_ID, NULL, &(CargoCall){.line = "cargo test -j4"});
    for (size_t i = 0; i < count; i++) {
        tree_end(&tree, start(t, &tree, i + 1, cargo, &calls[i]), NULL, moment_us(calls[i].end));
    }
    tree_finish(&tree, moment_us(99));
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
#define FROM(folder, name) "CARGO_PKG_NAME=" name " CARGO_MANIFEST_DIR=" folder "/" name
#define REGISTRY "c/registry/src/index"
#define LIBRARY(name)                                                                              \
    "rustc --crate-name " name " lib.rs --crate-type lib --emit=metadata,link --out-dir /t"
#define SCRIPT(name) "rustc --crate-name build_script_build build.rs --out-dir /b/" name
#define SCRIPT_PACKAGE(name) PACKAGE(name) " CARGO_CRATE_NAME=build_script_build"

static void a_library_waits_for_metadata_and_a_program_for_all_the_code(Test *t)
{
    static const CargoCall CALLS[] = {
        {0, 9, FROM(REGISTRY, "a"), LIBRARY("a"), "third party"},
        {2, 4, PACKAGE("b"), "../mine " LIBRARY("b") " --extern a=/t/liba.rmeta", "own 0-7s"},
        {3, 5, PACKAGE("c"), LIBRARY("c"), "own"},
        {9, 10, PACKAGE("p"), "rustc --crate-name p main.rs --extern b=/t/libb.rlib", "own 0 1"},
    };
    test_write_file(t, REGISTRY "/a/.cargo-ok", "");
    check_graph(t, CALLS, COUNT_OF(CALLS));
}

static void each_crate_waits_for_its_own_script_and_a_script_for_those_with_links(Test *t)
{
    static const CargoCall CALLS[] = {
        {0, 1, FROM(REGISTRY, "a") " CARGO_CRATE_NAME=build_script_build", SCRIPT("a"),
         "third party"},
        {0, 1, SCRIPT_PACKAGE("b"), SCRIPT("b"), "own"},
        {0, 1, SCRIPT_PACKAGE("c"), SCRIPT("c"), "own"},
        {1, 2, FROM(REGISTRY, "a") " OUT_DIR=/o/a CARGO_MANIFEST_LINKS=z",
         "/b/a/build-script-build", "third party 0"},
        {1, 2, PACKAGE("b") " OUT_DIR=/o/b", "/b/b/build-script-build", "own 1"},
        {2, 3, PACKAGE("c") " OUT_DIR=/o/c", "/b/c/build-script-build", "own 2 3"},
        {3, 4, FROM(REGISTRY, "a") " OUT_DIR=/o/a", LIBRARY("a"), "third party 3"},
        {3, 4, PACKAGE("b") " OUT_DIR=/o/b", LIBRARY("b"), "own 4"},
        {4, 5, PACKAGE("c") " OUT_DIR=/o/c",
         LIBRARY("c") " --extern a=/t/liba.rmeta --extern b=/t/libb.rmeta", "own 5 6 7"},
    };
    test_write_file(t, REGISTRY "/a/.cargo-ok", "");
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

static void a_third_party_is_known_by_its_folder_alone(Test *t)
{
    static const CargoCall CALLS[] = {
        {0, 1, FROM("c/git/checkouts/repo-1f/9ab", "a"), LIBRARY("a"), "third party"},
        {0, 1, FROM("imported", "b"), LIBRARY("b"), "third party"},
        {0, 1, FROM(REGISTRY, "c") " OUT_DIR=/o/c", "/b/c/build-script-build", "third party"},
        {0, 1, FROM("vendor", "d"), LIBRARY("d") " --cap-lints warn", "own"},
        {0, 1, FROM("me/git/checkouts/shop/crates", "e"), LIBRARY("e"), "own"},
        {0, 1, FROM("registry/src", "f"), LIBRARY("f"), "own"},
        {0, 1, FROM("copied", "g"), LIBRARY("g"), "own"},
    };
    test_write_file(t, "c/git/checkouts/repo-1f/9ab/.cargo-ok", "");
    test_write_file(t, REGISTRY "/c/.cargo-ok", "");
    test_write_file(t, "copied/g/.cargo-ok", "");
    test_write_file(t, "imported/b/.cargo-checksum.json", "{}");
    check_graph(t, CALLS, COUNT_OF(CALLS));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_library_waits_for_metadata_and_a_program_for_all_the_code),
        TEST_CASE(each_crate_waits_for_its_own_script_and_a_script_for_those_with_links),
        TEST_CASE(a_third_party_is_known_by_its_folder_alone),
        TEST_CASE(tests_run_one_by_one_after_the_whole_build),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
