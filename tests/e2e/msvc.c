// The wrapper in front of Microsoft's tools, which the fake compiler plays on every system.
#include "tests/harness/test.h"

#include "base/words.h"

static Result run_as(Test *t, const char *tool, const char *script, const char *const *arguments)
{
    const char *path = test_format(t, "tools/%s", tool);
    if (!test_exists(test_format(t, "%s%s", path, OS_TRAITS.program_suffix))) {
        test_install_fake(t, path);
    }
    test_prepend_path(t, "tools");
    test_setenv(t, "FAKE_SCRIPT", script);
    Words command = {0};
    words_append_all(test_arena(t), &command, ARGS(test_program(t, "procstat-cc"), tool));
    words_append_all(test_arena(t), &command, arguments);
    return test_run(t, command.items);
}

static void both_streams_of_cl_and_link_are_demangled(Test *t)
{
    const char *script = "out=LNK2001: ?f@@YAXXZ\r\n;err=see ?x@@3HA\r\n;exit=2";
    for (const char *const *tool = ARGS("cl", "link", "lib"); *tool; tool++) {
        test_context(t, *tool);
        Result r = run_as(t, *tool, script, ARGS("a.obj"));
        CHECK_TEXT(t, r.out, "LNK2001: void __cdecl f(void)\r\n");
        CHECK_TEXT(t, r.err, "see int x\r\n");
        CHECK_INT(t, r.status, 2);
    }
}

static void preprocessed_text_is_neither_changed_nor_added_to(Test *t)
{
    test_setenv(t, "CC_PRINT_PROC_STAT", "1");
    for (const char *const *option = ARGS("/E", "-EP"); *option; option++) {
        Result r = run_as(t, "cl", "out=f = ?f@@YAXXZ\r\n;err=?x@@3HA\r\n", ARGS(*option, "a.c"));
        CHECK_TEXT(t, r.out, "f = ?f@@YAXXZ\r\n");
        CHECK_TEXT(t, r.err, "int x\r\n");
    }
}

static void included_files_are_listed_unchanged_in_any_language(Test *t)
{
    const char *lines = "_Z4stepi.c\r\n"
                        "Note: including file: C:\\my src\\_Z4stepi.h\r\n"
                        "Note: including file:  C:\\a _Z4stepi b\\vector\r\n"
                        "Hinweis: Einlesen der Datei:   C:\\Program Files\\_Z4stepi\\_Z4stepi\r\n";
    test_write_file(t, "a.rsp", "/showIncludes /c _Z4stepi.c");
    Result r = run_as(t, "cl", test_format(t, "out=%s", lines), ARGS("@a.rsp"));
    CHECK_TEXT(t, r.out, lines);
}

static void bytes_of_a_console_code_page_pass_through(Test *t)
{
    test_setenv(t, "FAKE_SCRIPT", "cat");
    const char *cl = test_install_fake(t, "cl");
    Result r = test_run_with_input(t, ARGS(test_program(t, "procstat-cc"), cl, "/c", "a.c"),
                                   SLICE("Nicht aufgel\x94stes \x83\x5C\x1A ?x@@3HA\r\n"));
    CHECK_TEXT(t, r.out, "Nicht aufgel\x94stes \x83\x5C\x1A int x\r\n");
}

static void visual_studios_side_channel_is_closed_only_when_relaying(Test *t)
{
    const char *script = "env=VS_UNICODE_OUTPUT";
    test_setenv(t, "VS_UNICODE_OUTPUT", "1234");
    CHECK_TEXT(t, run_as(t, "cl", script, ARGS("a.c")).out, "VS_UNICODE_OUTPUT is unset\n");
    test_setenv(t, "PROCSTAT_DEMANGLE", "0");
    CHECK_TEXT(t, run_as(t, "cl", script, ARGS("a.c")).out, "VS_UNICODE_OUTPUT=1234\n");
}

static void awkward_arguments_arrive_intact(Test *t)
{
    Result r = run_as(t, "cl", "args",
                      ARGS("a b.c", "/DA=\"x y\"", "/Fomy dir\\", "\\\"", "", "%OS%&^",
                           "caf\xC3\xA9\xE6\x97\xA5\xF0\x9F\x98\x80.c"));
    CHECK_TEXT(t, r.out,
               "a b.c\n/DA=\"x y\"\n/Fomy dir\\\n\\\"\n\n%OS%&^\n"
               "caf\xC3\xA9\xE6\x97\xA5\xF0\x9F\x98\x80.c\n");
}

static void rows_name_the_product_and_end_in_lf(Test *t)
{
    test_setenv(t, "PROCSTAT_LOG", "log.csv");
    run_as(t, "cl", "", ARGS("/c", "/Foobj\\", "a.c"));
    run_as(t, "link", "", ARGS("/OUT:app.exe", "obj\\a.obj"));
    run_as(t, "cl", "", ARGS("/?"));
    const char *log = test_read_file(t, "log.csv");
    CHECK_CONTAINS(t, log, ",obj\\a.obj,");
    CHECK_CONTAINS(t, log, ",compile,a.c,");
    CHECK_CONTAINS(t, log, ",app.exe,");
    CHECK_INT(t, test_count(log, "\n") - test_count(log, ",,files,"), 3);
    CHECK_LACKS(t, log, "\r");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(both_streams_of_cl_and_link_are_demangled),
        TEST_CASE(preprocessed_text_is_neither_changed_nor_added_to),
        TEST_CASE(included_files_are_listed_unchanged_in_any_language),
        TEST_CASE(bytes_of_a_console_code_page_pass_through),
        TEST_CASE(visual_studios_side_channel_is_closed_only_when_relaying),
        TEST_CASE(awkward_arguments_arrive_intact),
        TEST_CASE(rows_name_the_product_and_end_in_lf),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
