// What the column `command` tells of a command, and what it keeps to itself.
#include "toolchain/command_line/command_column.h"
#include "record/fingerprint_columns.h"
#include "tests/harness/test.h"

static const char *column_in(Test *t, const char *folder, const char *command,
                             const char *const *environment)
{
    Words words = words_split(test_arena(t), slice_of(command), ' ');
    ToolFamily family = strcmp(words.items[0], "cl") == 0 ? TOOL_CL : tool_family(words.items[0]);
    Invocation invocation =
        invocation_read(test_arena(t), family, (CommandLine){words.items, folder, environment});
    return arena_string(
        test_arena(t), command_column_of_tool(test_arena(t), &invocation, environment, (Words){0}));
}

static const char *column_of(Test *t, const char *command)
{
    return column_in(t, "/p/b", command, NULL);
}

static const char *names_in(Test *t, const char *column)
{
    const char *names = "";
    Slice rest = slice_of(column);
    for (CommandItem item; command_item_next(&rest, &item);) {
        names = test_format(t, "%s[%s]", names, arena_string(test_arena(t), item.name));
    }
    return names;
}

static void options_are_cut_before_their_values(Test *t)
{
    static const char *const EXAMPLES[][2] = {
        {"gcc -O2 -fsanitize=address -DKEY=hush -D OTHER=hush -DF(x)=hush -c a.c -o a.o",
         "[-O2][-fsanitize=][-DKEY][-DOTHER][-DF][-c]"},
        {"gcc -Ihush -I hush -isystem hush -isystemhush -includehush -Xclang -hush -c a.c",
         "[-I][-I][-isystem][-isystem][-include][-Xclang][-c]"},
        {"gcc a.o -Wl,-rpath,hush -Lhush -lhush -phush hush2 --param hush=1 -ohush",
         "[-Wl][-L][-l][-][][--param][]"},
        {"rustc a.rs -C opt-level=3 -Cmetadata=hush --cfg hush --cfg=hush --extern hush=hush",
         "[-Copt-level=][-Cmetadata=][--cfg][--cfg=][--extern]"},
        {"cl /c /O2 /DKEY=hush /D OTHER=hush /Ihush /std:hush /Fdhush a.c",
         "[/c][/O2][/DKEY][/DOTHER][/I][/std:][/Fd]"},
        {"ar qc liba.a a.o", "[][]"},
        {"mystery -DKEY=hush --hush", "[][]"},
    };
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        test_context(t, EXAMPLES[i][0]);
        CHECK_TEXT(t, names_in(t, column_of(t, EXAMPLES[i][0])), EXAMPLES[i][1]);
    }
}

static void only_documented_variables_count_in_a_fixed_order(Test *t)
{
    const char *first = column_in(t, "/p", "gcc -c a.c",
                                  ARGS("SDKROOT=hush", "TOKEN=hush", "LIBRARY_PATH=x", "CPATH=a"));
    CHECK_TEXT(t, names_in(t, first), "[-c][$CPATH][$SDKROOT]");
    CHECK_TEXT(t, column_in(t, "/p", "gcc -c a.c", ARGS("CPATH=a", "SDKROOT=hush")), first);
    CHECK_TEXT(t, names_in(t, column_in(t, "/p", "gcc a.o", ARGS("LIBRARY_PATH=x"))),
               "[][$LIBRARY_PATH]");
}

static void nearly_every_change_of_a_value_changes_its_check(Test *t)
{
    const char *first = column_of(t, "gcc -c a.c -DREV=0");
    int same = 0;
    for (int i = 1; i <= 2560; i++) {
        same += strcmp(column_of(t, test_format(t, "gcc -c a.c -DREV=%d", i)), first) == 0;
    }
    // Some must be the same, or a check could confirm a guess.
    CHECK_BETWEEN(t, same, 2, 25);
}

static const char *repeating(Test *t, int secret)
{
    const char *s = test_format(t, "pw-%04d", secret);
    return column_in(
        t, "/p",
        test_format(t, "gcc -c a.c -DA=%s -DB=x%sy -I/p/%s/z -Wl,%s,%s --key %s", s, s, s, s, s, s),
        ARGS(test_format(t, "CPATH=https://me:%s@host", s)));
}

static void a_repeated_secret_is_no_easier_to_confirm(Test *t)
{
    const char *logged = repeating(t, 0);
    int same = 0;
    for (int guess = 1; guess <= 2560; guess++) {
        same += strcmp(repeating(t, guess), logged) == 0;
    }
    CHECK_BETWEEN(t, same, 2, 25);
}

static void the_order_of_a_links_inputs_counts(Test *t)
{
    static const char *const DIFFERENT[][2] = {
        {"gcc m.o liba.a libb.a", "gcc m.o libb.a liba.a"},
        {"gcc m.o /opt/a/libz.a x.o /opt/b/libz.a", "gcc m.o /opt/b/libz.a x.o /opt/a/libz.a"},
        {"gcc m.o -lz", "gcc -lz m.o"},
        {"gcc a.a -Wl,--whole-archive b.a", "gcc a.a b.a -Wl,--whole-archive"},
        {"gcc a.a c.a a.a b.a", "gcc a.a c.a b.a b.a"},
        {"gcc a.c b.c", "gcc b.c a.c"},
        {"ld a.o b.o", "ld b.o a.o"},
        {"ar rc x.a a.o b.o", "ar rc x.a b.o a.o"},
        {"lld-link a.lib b.lib", "lld-link b.lib a.lib"},
    };
    for (size_t i = 0; i < COUNT_OF(DIFFERENT); i++) {
        test_context(t, DIFFERENT[i][0]);
        CHECK(t, strcmp(column_of(t, DIFFERENT[i][0]), column_of(t, DIFFERENT[i][1])) != 0);
    }
    CHECK_TEXT(t, column_of(t, "gcc -o p m.o /home/ann/p/libb.a /usr/lib/liba.a"),
               column_in(t, "/var/b",
                         "gcc m.o -fcolor-diagnostics /var/p/libb.a /usr/lib/liba.a -o q", NULL));
}

static void temporary_names_and_colours_do_not_count(Test *t)
{
    CHECK_TEXT(t,
               column_of(t, "gcc -MD -MT x -MF x.Tpo -fdiagnostics-color=always -c a.c -o a.o.X1z "
                            "-Wp,-MMD,x.d -fmodule-mapper=/tmp/ccA1"),
               column_of(t, "gcc -MD -c b.c -fmodule-mapper=/tmp/ccB2 -ob.o"));
    CHECK_TEXT(t, column_of(t, "rustc a.rs --json=a --diagnostic-width 80 --color always"), "");
}

static const char *in_checkout(Test *t, const char *home, const char *tree, const char *build)
{
    const char *command = test_format(
        t,
        "gcc -I%s/include -I %s/gen -DTOP=\"%s\" -ffile-prefix-map=%s=. -I%s/sdk/include "
        "-I/usr/include/x -Wl,-rpath,%s:%s/lib -c %s/src/a.c",
        tree, build, tree, tree, home, build, build, tree);
    return column_in(t, build, command,
                     ARGS(test_format(t, "HOME=%s", home), test_format(t, "USERPROFILE=%s", home)));
}

static void another_checkout_and_user_have_the_same_command(Test *t)
{
    const char *first = in_checkout(t, "/home/ann", "/home/ann/p", "/home/ann/p/b");
    CHECK_TEXT(t, in_checkout(t, "/root", "/src", "/src/b"), first);
    CHECK_TEXT(t, in_checkout(t, "/Users/bo", "/usr/src/app", "/usr/src/app/out/debug"), first);
    CHECK_TEXT(t, in_checkout(t, "/home/cy", "/home/cy/w/x/p", "/tmp/build"), first);
    CHECK(t, strcmp(column_of(t, "gcc -I/p/one -c a.c"), column_of(t, "gcc -I/p/two -c a.c")) != 0);
}

static void a_very_long_command_is_bounded_and_still_checked(Test *t)
{
    const char *start = test_repeat(t, "gcc -c a.c", " -DSOME_NAME", 5000, " -DLAST=");
    const char *first = column_of(t, test_format(t, "%s1", start));
    CHECK_BETWEEN(t, strlen(first), 1, 25000);
    CHECK(t, strcmp(column_of(t, test_format(t, "%s2", start)), first) != 0);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(options_are_cut_before_their_values),
        TEST_CASE(only_documented_variables_count_in_a_fixed_order),
        TEST_CASE(nearly_every_change_of_a_value_changes_its_check),
        TEST_CASE(a_repeated_secret_is_no_easier_to_confirm),
        TEST_CASE(the_order_of_a_links_inputs_counts),
        TEST_CASE(temporary_names_and_colours_do_not_count),
        TEST_CASE(another_checkout_and_user_have_the_same_command),
        TEST_CASE(a_very_long_command_is_bounded_and_still_checked),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
