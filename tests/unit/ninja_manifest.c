// Reading Ninja's manifest, and a declared graph's way through the log.
#include "profiler/model/declared/rows.h"
#include "profiler/model/ninja/manifest.h"
#include "profiler/support/memory.h"
#include "tests/harness/test.h"

#include <inttypes.h>

// `context` holds names and texts in turn.
static const char *read_listed(void *context, Arena *arena, const char *path, Slice *text)
{
    (void)arena;
    for (const char *const *file = context; *file; file += 2) {
        if (strcmp(file[0], path) == 0) {
            *text = slice_of(file[1]);
            return NULL;
        }
    }
    return "it is missing";
}

#define PARSE(...)                                                                                 \
    ninja_manifest_parse(                                                                          \
        "", NINJA_MANIFEST,                                                                        \
        (NinjaFiles){read_listed, (const char *[]){NINJA_MANIFEST, __VA_ARGS__, NULL}})

static void describe_node(Buffer *text, const DeclaredGraph *graph, uint32_t index)
{
    const DeclaredNode *node = &graph->nodes.items[index];
    buffer_append_string(text, node->name);
    for (uint32_t i = 0; i < node->link_count; i++) {
        const DeclaredLink *link = declared_link(graph, index, i);
        buffer_format(text, " %c%s", "<|>"[link->kind], graph -> files.items[link->target].path);
    }
    if (node->pool != DECLARED_NONE) {
        const DeclaredPool *pool = &graph->pools.items[node->pool];
        buffer_format(text, " in %s/%" PRId64, pool->name, pool->depth);
    }
}

// Frees the manifest.
static void check_manifest(Test *t, NinjaManifest manifest, const char *expected)
{
    Buffer text = {0};
    for (uint32_t i = 0; !manifest.graph.problem && i < manifest.graph.nodes.count; i++) {
        describe_node(&text, &manifest.graph, i);
        buffer_append_string(&text, ": ");
        buffer_append(&text, ninja_manifest_command(&manifest, i));
        buffer_append_byte(&text, '\n');
    }
    CHECK_TEXT(t, manifest.graph.problem ? manifest.graph.problem : buffer_string(&text), expected);
    buffer_free(&text);
    ninja_manifest_free(&manifest);
}

#define RULE "rule r\n  command = cc $in -o $out $flags\n"

static void every_kind_of_input_and_output_is_told_apart(Test *t)
{
    check_manifest(t, PARSE(RULE "build a b | c: r d ./x/../e | f || g |@ v\nbuild all: phony a"),
                   "r >a >b >c <d <e <f |g: cc d e -o a b \nphony >all <a: \n");
}

static void escapes_comments_and_line_ends_are_read(Test *t)
{
    const char *text = "# a $\r\nx = p q\r\n\r\n" RULE "build $x/a$ b c$:d$\r\n   e: r $\n  f$$\n"
                       "  # note\n  flags = one $\n    two${x}$$\n  \ndefault c$:de\n";
    check_manifest(t, PARSE(text), "r >p q/a b >c:de <f$: cc f$ -o p q/a b c:de one twop q$\n");
}

static void variables_have_ninjas_scopes(Test *t)
{
    const char *top = "flags = 1\n" RULE "build a: r\n  flags = $flags+\nbuild b: r\n"
                      "build $n: r\n  n = c\nsubninja s\ninclude i\n";
    const char *sub = "flags = ${flags}-sub\nbuild d: r\nrule r\n  command = x\nbuild e: r\n";
    check_manifest(t, PARSE(top, "s", sub, "i", "flags = 2\n"),
                   "r >a: cc  -o a 1+\nr >b: cc  -o b 2\nr >c: cc  -o c 2\nr >d: cc  -o d 1-sub\n"
                   "r >e: x\n");
}

static void a_pool_comes_from_the_rule_or_the_statement(Test *t)
{
    check_manifest(t,
                   PARSE("n = 3\npool p\n  depth = $n\nrule r\n  command = x\n  pool = p\n"
                         "build a: r\nbuild b: r\n  pool = console\nbuild c: r\n  pool =\n"),
                   "r >a in p/3: x\nr >b in console/1: x\nr >c: x\n");
}

static void a_dyndep_file_adds_outputs_and_inputs(Test *t)
{
    check_manifest(t,
                   PARSE(RULE "build a: r s || dd\n  dyndep = dd\nbuild b: r || dd\n  dyndep = dd\n"
                              "build c: r || unmade\n  dyndep = unmade\n",
                         "dd",
                         "ninja_dyndep_version = 1\nbuild a | m.mod: dyndep\n  restat = 1\n"
                         "build b: dyndep | m.mod\n"),
                   "r >a <s |dd >m.mod: cc s -o a \nr >b |dd <m.mod: cc  -o b \n"
                   "r >c |unmade: cc  -o c \n");
}

static void a_problem_names_its_place_and_none_of_the_text(Test *t)
{
    check_manifest(t, PARSE("\nsecret secret\n"), "build.ninja:2: an = is missing");
    check_manifest(t, PARSE("include gone\n"), "gone: it is missing");
    check_manifest(t, PARSE("build a: secret"),
                   "build.ninja:1: a build statement has an unknown rule");
    check_manifest(t, PARSE("rule r\n  command = $depfile\n  depfile = $command\nbuild a: r\n"),
                   "a variable of a rule refers to itself");
}

static void a_manifest_past_a_limit_is_refused(Test *t)
{
    check_manifest(t, PARSE("include build.ninja"),
                   "build.ninja:1: files are included past the limit of 64 deep");
    const char *text = "x = 0123456789\n";
    for (int i = 0; i < 8; i++) {
        text = test_format(t, "%sx = $x$x$x$x$x$x$x$x$x$x\n", text);
    }
    check_manifest(t, PARSE(text), "build.ninja:8: its variables expand past the limit");
}

typedef struct {
    Test *t;
    ARRAY(const Row *) rows;
} KeptRows;

static void keep_row(void *context, const Row *row)
{
    KeptRows *kept = context;
    Row *copy = arena_allocate(test_arena(kept->t), sizeof *copy);
    *copy = *row;
    copy->detail.data = arena_string(test_arena(kept->t), row->detail);
    CHECK(kept->t, row->detail.size < 32767); // All that a spreadsheet's cell holds.
    ARRAY_PUSH(&kept->rows, copy);
}

static void a_graph_comes_back_from_its_rows_in_any_order_but_not_from_some(Test *t)
{
    DeclaredGraph graph = declared_graph_make(SLICE("ninja"), SLICE("/b"));
    graph.start_us = 1000;
    DeclaredNode *node = declared_add_node(&graph, SLICE("link"));
    node->start_us = 1500;
    node->wall_us = 7;
    for (int i = 0; i < 5000; i++) {
        uint32_t file = declared_add_file(&graph, slice_of(test_format(t, "a\t%%%d\n ", i)));
        declared_add_link(&graph, (DeclaredLink){DECLARED_INPUT, file, 0});
    }
    KeptRows kept = {.t = t};
    declared_rows_write(&graph, keep_row, &kept);
    const Row *first = kept.rows.items[0];
    kept.rows.items[0] = kept.rows.items[2];
    kept.rows.items[2] = first;
    DeclaredGraph copy = declared_rows_read(kept.rows.items, kept.rows.count);
    CHECK(t, !copy.problem && copy.links.count == 5000 && copy.nodes.items[0].start_us == 1500);
    CHECK_TEXT(t, copy.files.items[4999].path, "a\t%4999\n ");
    declared_graph_free(&copy);
    copy = declared_rows_read(kept.rows.items, kept.rows.count - 1);
    CHECK(t, copy.problem && !copy.nodes.count);
    declared_graph_free(&copy);
    declared_graph_free(&graph);
    ARRAY_FREE(&kept.rows);
}

static void a_row_that_names_what_it_lacks_is_refused(Test *t)
{
    static const char *const ITEMS[] = {"i0", "n    0 r\ti1", "n    0 r\tw1", "n   0 0 r", "f  a"};
    for (size_t i = 0; i < COUNT_OF(ITEMS); i++) {
        Row row = row_unknown();
        row.usage.start_us = 0;
        row.detail = slice_of(test_format(t, "part 1 of 1\tf  a\t%s", ITEMS[i]));
        DeclaredGraph graph = declared_rows_read(&(const Row *){&row}, 1);
        test_context(t, ITEMS[i]);
        CHECK(t, graph.problem && !graph.nodes.count);
        declared_graph_free(&graph);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(every_kind_of_input_and_output_is_told_apart),
        TEST_CASE(escapes_comments_and_line_ends_are_read),
        TEST_CASE(variables_have_ninjas_scopes),
        TEST_CASE(a_pool_comes_from_the_rule_or_the_statement),
        TEST_CASE(a_dyndep_file_adds_outputs_and_inputs),
        TEST_CASE(a_problem_names_its_place_and_none_of_the_text),
        TEST_CASE(a_manifest_past_a_limit_is_refused),
        TEST_CASE(a_graph_comes_back_from_its_rows_in_any_order_but_not_from_some),
        TEST_CASE(a_row_that_names_what_it_lacks_is_refused),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
