// Finding what a file includes, and which options a listing of headers may repeat.
#include "toolchain/files/includes.h"
#include "tests/harness/test.h"
#include "toolchain/command_line/listing.h"

static void check_scan(Test *t, const char *text, const char *expected)
{
    Buffer out = {0};
    test_context(t, text);
    includes_scan(&out, slice_of(text));
    CHECK_TEXT(t, buffer_string(&out), expected);
    buffer_free(&out);
}

static void each_form_of_include_is_found(Test *t)
{
    check_scan(t, "\xEF\xBB\xBF#include <a>\r\n  #\tinclude\"b c/d.h\"\n#include_next <e.h>",
               "<a>{b c/d.h>^e.h>");
    check_scan(t, "#if 0\n/* x */ # /* y */ import <a.h> // z\n#endif\n", "<a.h>");
    check_scan(t, "#include NAME\n#include <>\n#include <a\n#include \"a\tb\"\n#include <b", "");
}

static void comments_and_strings_hide_includes(Test *t)
{
    check_scan(t, "/*\n#include <a>\n*/\n// #include <b> /*\n#include <c> /*\n#include <d>*/",
               "<c>");
    check_scan(t, "char *s = \"/*\\\"\", c = '\"'; int n = 1'000;\n#include <a>\n", "!<a>");
    check_scan(t, "#define A \\\r\n#include <a>\n/*\n#include <b>", "");
}

static void code_and_macros_before_an_include_are_marked(Test *t)
{
    check_scan(t, "#pragma once\n#ifndef G\n#define G\n#include <a>\n#endif\nint x;\n", "<a>");
    check_scan(t, "#include <a>\n#define MAIN\n#include <b>\n#include <c>\n", "<a>!<b><c>");
    check_scan(t, "extern \"C\" {\n#include <a>\n}\n", "!<a>");
    Slice rest = SLICE("<a>!{b><c>");
    Include include = {0};
    CHECK(t, includes_next(&rest, &include) && !include.follows_code);
    CHECK(t, includes_next(&rest, &include) && include.form == INCLUDE_QUOTED);
    CHECK(t, includes_next(&rest, &include) && include.follows_code && slice_is(include.name, "c"));
    CHECK(t, !includes_next(&rest, &include));
}

static void check_listing(Test *t, const char *command, const char *expected)
{
    Arena *arena = test_arena(t);
    HeaderListing listing;
    test_context(t, command);
    bool known = listing_read(arena, words_split(arena, slice_of(command), ' ').items, &listing);
    CHECK_TEXT(t,
               known ? test_format(t, "%s|%s|%s", words_join(arena, listing.options, ' '),
                                   words_join(arena, listing.sources, ' '),
                                   words_join(arena, listing.languages, ' '))
                     : "refused",
               expected);
}

static void a_listing_keeps_what_bears_on_preprocessing(Test *t)
{
    check_listing(t, "-c a.c -DA -I x -O2 -std=c11 -fPIC -fno-rtti -m32 -Wp,-DB,-MMD,a.d",
                  "-DA -I x -O2 -std=c11 -fPIC -fno-rtti -m32 -Wp,-DB -M -w|a.c|none");
    check_listing(t, "a.c -x c++ b.inc -xnone c.S d.o -lm", "-M -w|a.c b.inc c.S|none c++ none");
}

static void a_listing_has_no_option_that_writes_a_file(Test *t)
{
    check_listing(t,
                  "-c a.c -o a.o -MMD -MF a.d -MJ a.json --serialize-diagnostics a.dia "
                  "-ftime-trace -fdump-tree-all -save-temps --coverage -mllvm -x -fplugin=p.so",
                  "-M -w|a.c|none");
}

static void what_cannot_be_repeated_safely_is_refused(Test *t)
{
    static const char *const COMMANDS[] = {
        "-c a.F90",         "-c a.c b.f",       "-c -x c -",      "a.o -o a", "-c a.c -Xclang -foo",
        "-c a.c --novelty", "-c a.c -fmodules", "-c a.c -Wp,-dM",
    };
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        check_listing(t, COMMANDS[i], "refused");
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(each_form_of_include_is_found),
        TEST_CASE(comments_and_strings_hide_includes),
        TEST_CASE(code_and_macros_before_an_include_are_marked),
        TEST_CASE(a_listing_keeps_what_bears_on_preprocessing),
        TEST_CASE(a_listing_has_no_option_that_writes_a_file),
        TEST_CASE(what_cannot_be_repeated_safely_is_refused),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
