// The files that a command line reads and writes, and whether its job can be restarted.
#include "tests/harness/test.h"
#include "toolchain/command_line/invocation.h"

static Invocation read_in(Test *t, const char *command, const char *folder, const char *variable)
{
    test_context(t, command);
    Words words = words_split(test_arena(t), slice_of(command), ' ');
    return invocation_read(test_arena(t), tool_family(words.items[0]),
                           (CommandLine){words.items, test_path(t, folder), ARGS(variable)});
}

// With the separator that the examples use.
static const char *spell(Test *t, Words words)
{
    char *text = arena_string(test_arena(t), slice_of(words_join(test_arena(t), words, ' ')));
    for (char *separator; (separator = strchr(text, '\\'));) {
        *separator = '/';
    }
    return text;
}

// The inputs, the other outputs and the dependency file.
static const char *files_of(Test *t, const char *command)
{
    Invocation found = read_in(t, command, ".", NULL);
    return test_format(t, "%s|%s|%s", spell(t, found.inputs), spell(t, found.other_outputs),
                       found.dependency_file ? found.dependency_file : "");
}

static void every_named_file_is_listed(Test *t)
{
    static const char *const EXAMPLES[][2] = {
        {"gcc -include pre.h -I inc -c a.c -MMD -o o/a.c.o", "pre.h a.c||o/a.c.d"},
        {"gcc -c a.c -MF unused.d -MD -MF a.dep", "a.c||a.dep"},
        {"clang -c a.cpp -fmodule-file=m=m.pcm -include-pch p.pch", "a.cpp m.pcm p.pch||"},
        {"gcc a.o x.a -o p -T m.ld -Wl,--version-script=v,-Map,p.map,-rpath,r,y.a",
         "a.o x.a m.ld v y.a|p.map|"},
        {"ld -o p --dependency-file p.d -e start a.o", "a.o||p.d"},
        {"ar rcs x.a a.o b.o", "a.o b.o||"},
        {"ar x x.a a.o", "x.a|a.o|"},
        {"ranlib x.a", "x.a||"},
        {"rustc a.rs --extern b=libb.rmeta --extern c --crate-type lib "
         "--emit=dep-info,metadata,link",
         "a.rs libb.rmeta|liba.rmeta|a.d"},
        {"nvcc -c k.cu -include a.h,b.h -MD -MF k.dep", "k.cu a.h b.h||k.dep"},
        {"cl /c a.c b.c /FIpre.h /Yupre.h /Fppre.pch", "a.c b.c pre.h pre.pch|b.obj|"},
        {"clang-cl /c a.c /clang:-MD /clang:-MFa.dep", "a.c||a.dep"},
        {"link a.obj /DEF:a.def /DLL /IMPLIB:a.lib", "a.obj a.def|a.lib|"},
    };
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        CHECK_TEXT(t, files_of(t, EXAMPLES[i][0]), EXAMPLES[i][1]);
    }
}

static const char *libraries_of(Test *t, const char *command)
{
    Invocation found = read_in(t, command, "tree", NULL);
    return spell(t, invocation_find_libraries(test_arena(t), &found));
}

static void libraries_are_found_as_the_linker_finds_them(Test *t)
{
    for (const char *const *name =
             ARGS("one/libx.a", "two/libx.so", "two/liby.a", "two/liby.so", "two/z.lib");
         *name; name++) {
        test_write_file(t, test_format(t, "tree/%s", *name), "");
    }
    CHECK_TEXT(t, libraries_of(t, "gcc a.o -lx -l y -lm -Lone -L two"), "one/libx.a two/liby.so");
    CHECK_TEXT(t, libraries_of(t, "gcc a.o -Ltwo -Wl,-Bstatic -ly -Wl,-Bdynamic -lx"),
               "two/liby.a two/libx.so");
    CHECK_TEXT(t, libraries_of(t, "ld a.o --library-path=two -l:z.lib"), "two/z.lib");
    CHECK_TEXT(t, libraries_of(t, "rustc a.rs -L native=two -l static=y"), "two/liby.a");
    CHECK_TEXT(t, libraries_of(t, "link a.obj z.lib /LIBPATH:two"), "two/z.lib");
}

static void the_folder_and_the_environment_are_the_commands_own(Test *t)
{
    test_write_file(t, "words", "-c ours.c");
    test_write_file(t, "tree/words", "-c theirs.c");
    CHECK_TEXT(t, read_in(t, "gcc @words", "tree", NULL).source, "theirs.c");
    CHECK_TEXT(t, read_in(t, "nvcc --options-file words", "tree", NULL).source, "theirs.c");

    const char *trial = "cc -c /out/flag_check.c";
    test_setenv(t, "OUT_DIR", "/out");
    CHECK_INT(t, read_in(t, trial, "tree", "OUT_DIRECTORY=/out").kind, ROW_COMPILE);
    test_setenv(t, "OUT_DIR", NULL);
    CHECK_INT(t, read_in(t, trial, "tree", "OUT_DIR=/out").kind, ROW_PROBE);
    CHECK_TEXT(t, read_in(t, "cl a.c", "tree", "CL=/c /Fob.obj").output, "b.obj");
    CHECK_TEXT(t, read_in(t, "nvcc k.cu", "tree", "NVCC_APPEND_FLAGS=-ptx").output, "k.ptx");
}

static bool can_restart(Test *t, const char *command)
{
    Invocation found = read_in(t, command, ".", NULL);
    return invocation_can_restart(test_arena(t), &found);
}

static void only_a_job_that_starts_from_nothing_can_restart(Test *t)
{
    test_write_file(t, "all.o", "");
    test_write_file(t, "loop", "@loop");
    for (const char *const *command =
             ARGS("gcc -c a.c -o all.o -MD", "gcc all.o -o p", "ld -r a.o -o all.o", "rustc a.rs",
                  "nvcc -c k.cu", "cl /c /Z7 a.c", "clang-cl /c /Zi a.c", "lld-link a.obj");
         *command; command++) {
        CHECK(t, can_restart(t, *command));
    }
    for (const char *const *command =
             ARGS("ar rcs x.a a.o", "ranlib x.a", "ocamlopt a.ml -o p", "xlc -c a.c -o a.o",
                  "gcc -E a.c", "gcc -c -x c - -o a.o", "gcc -c -x c /dev/stdin -o a.o",
                  "gcc -c a.c -MD -MF -", "gcc -c a.c -o a.o @loop", "ld -r ./all.o a.o -o all.o",
                  "gold --incremental a.o", "nvcc --run k.cu", "nvcc -lib k.cu", "cl /c /Zi a.c",
                  "link a.obj", "lib a.obj");
         *command; command++) {
        CHECK(t, !can_restart(t, *command));
    }
    if (os_test_make_fifo("pipe.c")) {
        CHECK(t, !can_restart(t, "gcc -c pipe.c"));
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(every_named_file_is_listed),
        TEST_CASE(libraries_are_found_as_the_linker_finds_them),
        TEST_CASE(the_folder_and_the_environment_are_the_commands_own),
        TEST_CASE(only_a_job_that_starts_from_nothing_can_restart),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
