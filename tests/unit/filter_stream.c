// What every filter promises of a stream: how it may be cut, what is held back, and what it costs.
#include "tests/unit/filtering.h"

static const ProcstatOptions DEFAULTS = {PROCSTAT_SCHEME_AUTO, 0};
static const ProcstatSyntax SYNTAXES[] = {PROCSTAT_SYNTAX_TEXT, PROCSTAT_SYNTAX_JSON,
                                          PROCSTAT_SYNTAX_YAML};

// Pieces that the filters' rules look at. No two of them make a name.
static const char *const FRAGMENTS[] = {
    "\n",
    "\n",
    "\r\n",
    " ",
    "  ",
    ": ",
    "- ",
    ",",
    "\"",
    "'",
    "\\",
    "/",
    ".",
    ".o",
    "_",
    "$",
    "[",
    "]",
    "{",
    "}",
    "#",
    "|",
    "^~",
    "\xff",
    "\xc3\xa9",
    "\033[K",
    " 3 | ",
    "_Z;",
    "? ",
    "caml_",
    "word",
    "__imp_",
    "\" (",
    "---\n",
    "a.c:1:2: error: ",
    "version script",
};
static const char *const NAMES[] = {
    "_Z1fv",         "_Zli2_ke",  "?x@A@@2HA", "_RNvC1a1f",
    "camlA__f$27_1", "_D1a1fFZv", ".?AUA@@",   "$LT$T$GT$::f::h4d3f5f2401327949",
};

static Slice random_text(Test *t, size_t size, bool with_names, bool with_newlines)
{
    Buffer text = {0};
    while (text.size < size) {
        const char *piece = with_names && test_random(t, 4) == 0
                                ? NAMES[test_random(t, COUNT_OF(NAMES))]
                                : FRAGMENTS[test_random(t, COUNT_OF(FRAGMENTS))];
        buffer_append_string(&text, with_newlines || !strchr(piece, '\n') ? piece : "");
        if (test_random(t, 50) == 0) {
            buffer_append_byte(&text, '\0');
        }
    }
    return keep_buffer(t, &text);
}

static void check_cuttings(Test *t, Slice input, uint32_t small_read, uint32_t large_read)
{
    for (size_t i = 0; i < COUNT_OF(SYNTAXES); i++) {
        Slice whole = run_filter(t, SYNTAXES[i], DEFAULTS, input, 0);
        CHECK_BYTES(t, run_filter(t, SYNTAXES[i], DEFAULTS, input, small_read), whole);
        CHECK_BYTES(t, run_filter(t, SYNTAXES[i], DEFAULTS, input, large_read), whole);
    }
}

static void check_unchanged(Test *t, Slice input)
{
    for (size_t i = 0; i < COUNT_OF(SYNTAXES); i++) {
        CHECK_BYTES(t, run_filter(t, SYNTAXES[i], DEFAULTS, input, 70000), input);
    }
}

static void the_output_does_not_depend_on_how_the_input_is_cut(Test *t)
{
    for (int round = 0; round < 500; round++) {
        check_cuttings(t, random_text(t, 300, true, true), 1, 100);
    }
    check_cuttings(t, random_text(t, 300000, true, true), 50, 200000);
    check_cuttings(t, random_text(t, 300000, true, false), 50, 200000);
}

static void text_with_no_names_is_unchanged(Test *t)
{
    for (int round = 0; round < 500; round++) {
        check_unchanged(t, random_text(t, 300, false, true));
    }
    check_unchanged(t, random_text(t, 300000, false, false));
}

// Were these not linear, they would take hours.
static void megabytes_of_false_starts_pass_through(Test *t)
{
    static const char *const UNITS[] = {"?", "_ZN", "._ZN", "?a@<", "$LT$::", "_", " _ZN"};
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        test_context(t, UNITS[i]);
        check_unchanged(t, repeated(t, "\"", UNITS[i], (1 << 20) / strlen(UNITS[i]), "\"\n"));
    }
}

static void costly_names_share_a_budget_that_cheap_ones_do_not_need(Test *t)
{
    const char *bomb = test_format(t, "%s\n", doubling_name(t, 15));
    Slice input = repeated(t, "", bomb, 500, "_Z1fv\n");
    Slice output = run_filter(t, PROCSTAT_SYNTAX_TEXT, DEFAULTS, input, 0);
    CHECK(t, slice_starts_with(output, "f(A, B<A, A>, "));
    CHECK(t, slice_ends_with(output, test_format(t, "%sf()\n", bomb)));
    CHECK_BETWEEN(t, output.size, input.size, (4 << 20) + 64 * input.size);
}

static void names_are_found_all_along_a_long_line(Test *t)
{
    static const char *const SEPARATORS[] = {" ", ";", "\r"};
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        Slice input = repeated(t, "", test_format(t, "_Z3fooii%s", SEPARATORS[i]), 40000, "");
        Slice expected =
            repeated(t, "", test_format(t, "foo(int, int)%s", SEPARATORS[i]), 40000, "");
        CHECK_BYTES(t, run_filter(t, PROCSTAT_SYNTAX_TEXT, DEFAULTS, input, 5000), expected);
    }
    Slice source = repeated(t, "  3 | ", "_Z1fv ", 50000, "\n");
    CHECK_BYTES(t, run_filter(t, PROCSTAT_SYNTAX_TEXT, DEFAULTS, source, 5000), source);
}

static void no_part_of_a_long_word_is_taken_for_a_name(Test *t)
{
    for (size_t size = (128 << 10) - 8; size < (128 << 10) + 2; size++) {
        Slice input = repeated(t, "", "x", size, "_Z1fv _Z1gv\n");
        Slice expected = repeated(t, "", "x", size, "_Z1fv g()\n");
        CHECK_BYTES(t, run_filter(t, PROCSTAT_SYNTAX_TEXT, DEFAULTS, input, 5000), expected);
    }
    check_unchanged(t, repeated(t, "\"_Z1f", "i", 300000, "\"\n"));
}

static void an_unfinished_line_is_held_only_from_where_a_name_may_begin(Test *t)
{
    static const Filtered SENT_AT_ONCE[] = {
        {"Overwrite a.o (y/n)? ", NULL}, {"Continue?", NULL},
        {"Compiling my_lib...", NULL},   {"\r[ 50%] $ ", NULL},
        {"_Z1fv\nnext", "f()\nnext"},    {"calls _", "calls "},
        {"calls _Z1fv in", "calls "},
    };
    for (size_t i = 0; i < COUNT_OF(SENT_AT_ONCE); i++) {
        const Filtered *row = &SENT_AT_ONCE[i];
        Buffer output = {0};
        ProcstatFilter *filter =
            procstat_filter_new(PROCSTAT_SYNTAX_TEXT, DEFAULTS, collect_output, &output);
        procstat_filter_feed(filter, row->input, strlen(row->input));
        CHECK_BYTES(t, keep_buffer(t, &output), slice_of(row->output ? row->output : row->input));
        procstat_filter_free(filter);
    }
}

static void a_long_line_is_not_held_whole(Test *t)
{
    Slice input = repeated(t, "\"_Z", "?", 1 << 20, "");
    for (size_t i = 0; i < COUNT_OF(SYNTAXES); i++) {
        Buffer output = {0};
        ProcstatFilter *filter =
            procstat_filter_new(SYNTAXES[i], DEFAULTS, collect_output, &output);
        procstat_filter_feed(filter, input.data, input.size);
        CHECK_BETWEEN(t, input.size - output.size, 0, 128 << 10);
        procstat_filter_free(filter);
        buffer_free(&output);
    }
}

static bool refuse_first(void *calls, const char *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return ++*(int *)calls > 1;
}

static void a_refusal_ends_the_stream_but_not_the_filter(Test *t)
{
    int calls = 0;
    ProcstatFilter *filter =
        procstat_filter_new(PROCSTAT_SYNTAX_TEXT, DEFAULTS, refuse_first, &calls);
    CHECK(t, !procstat_filter_feed(filter, "a\n", 2));
    CHECK(t, !procstat_filter_feed(filter, "b\n", 2));
    CHECK(t, !procstat_filter_finish(filter));
    CHECK_INT(t, calls, 1);
    CHECK(t, procstat_filter_feed(filter, "c\n", 2));
    CHECK_INT(t, calls, 2);
    procstat_filter_free(filter);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(the_output_does_not_depend_on_how_the_input_is_cut),
        TEST_CASE(text_with_no_names_is_unchanged),
        TEST_CASE(megabytes_of_false_starts_pass_through),
        TEST_CASE(costly_names_share_a_budget_that_cheap_ones_do_not_need),
        TEST_CASE(names_are_found_all_along_a_long_line),
        TEST_CASE(no_part_of_a_long_word_is_taken_for_a_name),
        TEST_CASE(an_unfinished_line_is_held_only_from_where_a_name_may_begin),
        TEST_CASE(a_long_line_is_not_held_whole),
        TEST_CASE(a_refusal_ends_the_stream_but_not_the_filter),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
