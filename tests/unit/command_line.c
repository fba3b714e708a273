// What the wrapper learns from the command lines of gcc-style drivers, ar, ld and rustc.
#include "tests/harness/test.h"
#include "toolchain/command_line/invocation.h"

typedef struct {
    const char *command;
    const char *expected; // Kind, output, source ("." for none), then what else holds.
} Example;

static const char *describe_in(Test *t, const char *command, const char *folder)
{
    Words words = words_split(test_arena(t), slice_of(command), ' ');
    CommandLine line = {words.items, folder, os_environment(test_arena(t))};
    Invocation found = invocation_read(test_arena(t), tool_family(words.items[0]), line);
    if (found.query) {
        return "query";
    }
    char *text =
        arena_format(test_arena(t), "%s %s %s%s%s%s", row_kind_name(found.kind),
                     found.output ? found.output : ".", found.source ? found.source : ".",
                     found.data_on_stdout ? " data" : "", found.stdout_unknown ? " unknown" : "",
                     found.wants_raw ? " raw" : "");
    for (char *separator; (separator = strchr(text, '\\'));) {
        *separator = '/';
    }
    return text;
}

static const char *describe(Test *t, const char *command)
{
    return describe_in(t, command, os_current_folder(test_arena(t)));
}

static void check_examples(Test *t, const Example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        test_context(t, examples[i].command);
        CHECK_TEXT(t, describe(t, examples[i].command), examples[i].expected);
    }
}

static void a_driver_names_its_output_in_many_ways(Test *t)
{
    static const Example EXAMPLES[] = {
        {"gcc -c src/a.c -o x.o", "compile x.o src/a.c"},
        {"ar rcl -lm x.a a.o", "archive x.a ."},
        {"ar rcl x.a a.o", "archive x.a ."},
        {"gcc -c a.c -ox.o", "compile x.o a.c"},
        {"gcc -c a.c --output=x.o", "compile x.o a.c"},
        {"gcc -c a.c --output x.o", "compile x.o a.c"},
        {"gcc -o first.o -c a.c -o last.o", "compile last.o a.c"},
        {"gcc -c a.c -MD -MF -odd.d", "compile a.o a.c"},
        {"gcc a.o -o p -Xlinker -oq", "link q ."},
        {"clang a.o -o p -order_file x.c", "link p ."},
        {"clang -c a.m -objcmt-migrate-all", "compile a.o a.m"},
        {"gcc -include pre.h -MT t.c -c a.c", "compile a.o a.c"},
        {"gcc -dumpbase x.c -c a.c", "compile a.o a.c"},
        {"gcc -c a.c -o foo.o -openmp", "compile penmp a.c"},
        {"nvcc -cubin k.cu -odir out", "compile out/k.cubin k.cu"},
        {"nvcc -c k.cu --output-file k4.o", "compile k4.o k.cu"},
        {"nvcc --ptx k.cu -o=g.txt", "compile g.txt k.cu"},
        {"nvcc -lib k.o -o k.a", "archive k.a ."},
        {"gcc -c a.c -o", "compile a.o a.c"},
    };
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
}

static void a_driver_picks_a_default_output(Test *t)
{
    static const Example EXAMPLES[] = {
        {"gcc -c src/a.b.cpp", "compile a.b.o src/a.b.cpp"},
        {"gcc -c -S a.c", "compile a.s a.c"},
        {"clang -c -emit-llvm a.c", "compile a.bc a.c"},
        {"clang -S -emit-llvm a.c", "compile a.ll a.c"},
        {"clang --precompile a.cppm", "compile a.pcm a.cppm"},
        {"gcc inc/a.h", "compile inc/a.h.gch inc/a.h"},
        {"gcc -x c++-header a.txt -o a.pch", "compile a.pch a.txt"},
        {"gcc -xc notes.txt -c", "compile notes.o notes.txt"},
        {"gcc -o p h.h a.c", "link p a.c"},
        {"gcc -o p a.o h.h", "link p ."},
        {"x86_64-w64-mingw32-gcc -Wl,a.o", "link a.exe ."},
        {"x86_64-w64-mingw32-gcc -Wl,main.a", "link a.exe ."},
        {"x86_64-w64-mingw32-gcc -L. -l:main.a", "link a.exe ."},
        {"gcc -c a.c -Wl,--version", "compile a.o a.c"},
        {"nvcc -ptx k.cu", "compile k.ptx k.cu"},
        {"gcc a.o -Wl,-o,p", "link p ."},
        {"gcc -fsyntax-only a.c", "compile . a.c"},
        {"x86_64-w64-mingw32-gcc b.o a.c", "link a.exe a.c"},
        {"gcc -shared -o libx.so -Wl,--whole-archive,libx.a", "link libx.so ."},
    };
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
    CHECK_TEXT(t, describe(t, "gcc a.o"),
               OS_TRAITS.windows_conventions ? "link a.exe ." : "link a.out .");
}

static void products_on_standard_output_are_known(Test *t)
{
    static const Example EXAMPLES[] = {
        {"gcc -E a.c", "preprocess - a.c data"},
        {"gcc -E a.c -o a.i", "preprocess a.i a.c"},
        {"gcc -c -MM a.c", "preprocess - a.c data"},
        {"gcc -M -MF a.d a.c", "preprocess a.d a.c"},
        {"nvcc --generate-dependencies k.cu", "preprocess - k.cu data"},
        {"gcc -S a.c -o -", "compile - a.c data"},
        {"gcc -c a.c -MD -MF -", "compile a.o a.c data"},
        {"gcc -c a.c -Wp,-MD,-", "compile a.o a.c data"},
        {"gcc -c a.c -Wa,-adhln", "compile a.o a.c data"},
        {"gcc -c a.c -fdump-tree-all=stdout", "compile a.o a.c data"},
        {"clang -fsyntax-only -Xclang -ast-dump a.c", "compile . a.c data"},
        {"gcc a.o -o p -Wl,--print-map", "link p . data"},
        {"gcc a.o -o p -Wl,-Map,-", "link p . data"},
        {"gcc a.o -o p -Wl,-Map -Wl,-", "link p . data"},
        {"gcc a.o -o p -Xlinker -Map -Xlinker -", "link p . data"},
        {"gcc -c a.c -Xassembler -al", "compile a.o a.c data"},
        {"gcc -c a.c -Xpreprocessor -MD -Xpreprocessor -", "compile a.o a.c data"},
        {"gcc -c a.c -aux-info /dev/stdout", "compile a.o a.c data"},
        {"clang -c a.c -ftime-trace=-", "compile a.o a.c data"},
        {"clang -c a.c --serialize-diagnostics -", "compile a.o a.c data"},
        {"clang -c a.c -Xclang -dependency-file -Xclang -", "compile a.o a.c data"},
        {"gcc --prepro a.c", "preprocess - a.c data"},
        {"gcc --dep a.c", "preprocess - a.c data"},
        {"gcc --compi a.c -I -", "compile a.o a.c"},
        {"gcc a.o -o p -Wl,-Map=p.map", "link p ."},
    };
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
}

static void queries_build_nothing(Test *t)
{
    static const char *const QUERIES[] = {
        "gcc",
        "gcc -v",
        "gcc --version",
        "gcc -O2 -print-file-name=libc.a",
        "gcc -dumpmachine",
        "gcc -### -c a.c",
        "gcc -Wl,--version a.o",
        "gcc -Xlinker --version",
        "gcc -Wl,-v",
        "gcc -lm",
        "gcc --help=warnings",
        "ar --version",
        "ar t lib.a",
        "ar",
        "ranlib -V",
        "ld -v",
        "ld --verbose",
        "rustc -vV",
        "rustc a.rs -C help",
        "nvcc -V",
        "nvcc --dryrun k.cu",
        "rustc - --crate-name ___ --print=file-names",
        "ccache -s",
        "ccache -M 5G",
        "ocamlopt -version",
    };
    for (size_t i = 0; i < COUNT_OF(QUERIES); i++) {
        test_context(t, QUERIES[i]);
        CHECK_TEXT(t, describe(t, QUERIES[i]), "query");
    }
}

static void raw_output_is_asked_for(Test *t)
{
    static const Example EXAMPLES[] = {
        {"gcc -v -c a.c", "compile a.o a.c raw"},
        {"gcc a.o -o p -Wl,-z,now,--no-demangle", "link p . raw"},
        {"gcc a.o -o p -Xlinker --no-demangle", "link p . raw"},
        {"clang a.o -o p -Wl,/demangle:no", "link p . raw"},
        {"gcc -c a.c -fdiagnostics-format=json", "compile a.o a.c raw"},
        {"clang -c a.c -fdiagnostics-format=sarif", "compile a.o a.c raw"},
        {"clang -c a.c -fdiagnostics-format=msvc", "compile a.o a.c"},
        {"gcc -c a.c -fdiagnostics-generate-patch", "compile a.o a.c raw"},
        {"clang -c a.c -mllvm -print-after=inline", "compile a.o a.c raw"},
        {"clang -c a.c -mllvm=-print-after-all", "compile a.o a.c raw"},
        {"clang -c a.c -Xclang -mllvm -Xclang -print-after-all", "compile a.o a.c raw"},
        {"gcc a.o -o p -Wl,--no-dem", "link p . raw"},
        {"clang -c a.c -mllvm -inline-threshold=9", "compile a.o a.c"},
        {"clang a.o -o p -Wl,-mllvm,-print-after-all", "link p . raw"},
        {"gcc -c a.c -fdump-tree-all=stderr", "compile a.o a.c raw"},
        {"ld --no-demangle a.o -o p", "link p . raw"},
        {"rustc a.rs -o p --error-format json", "compile p a.rs raw"},
    };
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
    test_setenv(t, "COLLECT_NO_DEMANGLE", "1");
    CHECK_TEXT(t, describe(t, "gcc a.o -o p"), "link p . raw");
}

static void probes_are_told_from_real_work(Test *t)
{
    static const Example EXAMPLES[] = {
        {"gcc -c conftest.c", "probe conftest.o conftest.c"},
        {"gcc -o ztest123 ztest123.o", "probe ztest123 ."},
        {"ar cr libconftest.a conftest.o", "probe libconftest.a ."},
        {"gcc -c -x c /dev/null -o x.o", "probe x.o /dev/null"},
        {"gcc -c -x c - -o /dev/null", "probe /dev/null -"},
        {"gcc try.c -lm -o /dev/null", "probe /dev/null try.c"},
        {"gcc -E -xc -", "probe - - data"},
        {"gcc -E -xc - -o a.i", "preprocess a.i -"},
        {"gcc -E -dM -", "probe - - data"},
        {"gcc -c b/meson-private/tmp1/testfile.c",
         "probe testfile.o b/meson-private/tmp1/testfile.c"},
        {"gcc -c a.c -o /dev/null", "compile /dev/null a.c"},
        {"gcc -c a.c -o CMakeFiles/x.dir/a.o", "compile CMakeFiles/x.dir/a.o a.c"},
        {"gcc tmp.Ab3dEf6hIj.c -o tmp.Ab3dEf6hIj", "probe tmp.Ab3dEf6hIj tmp.Ab3dEf6hIj.c"},
        {"gcc -c tmp.controller.c", "compile tmp.controller.o tmp.controller.c"},
        {"gcc -c conftest.util.c", "compile conftest.util.o conftest.util.c"},
        {"gcc -c tmp.c", "compile tmp.o tmp.c"},
        {"gcc -c conftest2.c", "probe conftest2.o conftest2.c"},
        {"gcc -c conftest_utils.c", "compile conftest_utils.o conftest_utils.c"},
        {"gcc -c ztest.c", "compile ztest.o ztest.c"},
        {"gcc -c ztest_mock.c", "compile ztest_mock.o ztest_mock.c"},
        {"gcc -c conftests/a.c", "compile a.o conftests/a.c"},
    };
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
    CHECK_TEXT(t, describe_in(t, "gcc -c a.c", "/b/CMakeFiles/CMakeScratch/TryCompile-x"),
               "probe a.o a.c");
    CHECK_TEXT(t, describe_in(t, "gcc -c a.c", "/b/CMakeFiles/3.25.1/CompilerIdC"),
               "probe a.o a.c");
    CHECK_TEXT(t, describe_in(t, "gcc -c a.c", "/src/CompilerIdea"), "compile a.o a.c");
    test_write_file(t, "configuring/confdefs.h", "");
    CHECK_TEXT(t, describe_in(t, "gcc -c conftest_c.c", test_path(t, "configuring")),
               "probe conftest_c.o conftest_c.c");
}

static void cargos_build_scripts_have_probes_too(Test *t)
{
    static const Example EXAMPLES[] = {
        {"rustc --crate-name try --out-dir /t/out --emit=llvm-ir -", "probe /t/out/try.ll -"},
        {"cc -c /t/out/flag_check.c -o /t/out/flag_check",
         "probe /t/out/flag_check /t/out/flag_check.c"},
        {"cc -c src/z.c -o /t/out/z.o", "compile /t/out/z.o src/z.c"},
        {"rustc --crate-name a --out-dir /t/deps --emit=metadata a.rs",
         "compile /t/deps/liba.rmeta a.rs"},
    };
    test_setenv(t, "OUT_DIR", "/t/out");
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
}

static void archivers_and_linkers_name_their_outputs(Test *t)
{
    static const Example EXAMPLES[] = {
        {"ar rcs lib.a a.o", "archive lib.a ."},
        {"ar -r -c lib.a a.o", "archive lib.a ."},
        {"gcc-ar --plugin lto.so qc lib.a a.o", "archive lib.a ."},
        {"ar rb first.o lib.a a.o", "archive lib.a ."},
        {"ar -M", "archive . ."},
        {"ar x lib.a", "other . ."},
        {"ranlib -D lib.a", "archive lib.a ."},
        {"ld -m elf_x86_64 -o p a.o", "link p ."},
        {"ld.lld a.o --output=p --oformat binary", "link p ."},
        {"ld -o p -soname -ox a.o", "link p ."},
        {"ld a.o --outp=p -orphan-handling=place", "link p ."},
        {"x86_64-w64-mingw32-ld a.o", "link a.exe ."},
        {"clang --emit-static-lib a.o -o lib.a", "archive lib.a ."},
        {"ld -M -op a.o", "link p . data"},
    };
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
    CHECK_TEXT(t, describe(t, "ld -soname -ox a.o"),
               OS_TRAITS.windows_conventions ? "link a.exe ." : "link a.out .");
}

static void rustc_names_its_output_by_the_crate(Test *t)
{
    static const Example EXAMPLES[] = {
        {"rustc --crate-name log src/lib.rs --crate-type lib --emit=dep-info,metadata,link -C "
         "extra-filename=-9f --out-dir deps",
         "compile deps/liblog-9f.rlib src/lib.rs"},
        {"rustc --crate-name=log lib.rs --crate-type=lib --emit=dep-info,metadata",
         "compile liblog.rmeta lib.rs"},
        {"rustc my-lib.rs --crate-type staticlib", "compile libmy_lib.a my-lib.rs"},
        {"rustc +nightly my-tool.rs --target x86_64-unknown-linux-gnu",
         "compile my-tool my-tool.rs"},
        {"rustc a.rs --crate-type cdylib --target x86_64-pc-windows-gnu", "compile a.dll a.rs"},
        {"rustc --cfg test -L deps a.rs --emit obj", "compile a.o a.rs"},
        {"rustc a.rs --crate-type lib -C extra_filename=-x", "compile liba-x.rlib a.rs"},
        {"rustc a.rs --emit=link=out/p", "compile out/p a.rs"},
        {"rustc a.rs --crate-type staticlib --print=native-static-libs=f", "compile liba.a a.rs"},
        {"rustc a.rs --emit asm=-", "compile - a.rs data"},
    };
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
}

static void other_programs_are_not_guessed_at(Test *t)
{
    static const Example EXAMPLES[] = {
        {"true", "other . . unknown"},
        {"ocamlopt -c a.ml", "other . . unknown"},
        {"ocamlopt a.ml -o p", "other p ."},
        {"wc -c a.c", "other . . unknown"},
        {"yacc -o parse.c parse.y", "other parse.c ."},
        {"cc1 a.c -o a.s", "other a.s ."},
        {"clang++ -cc1 -emit-obj a.c -o a.o", "other a.o ."},
        {"clang-scan-deps -format=p1689 -- clang++ m.cpp -c -o m.o", "other . . unknown"},
        {"armcc -c a.c", "compile a.o a.c"},
        {"xlc -c a.c -o a.o", "compile a.o a.c"},
    };
    check_examples(t, EXAMPLES, COUNT_OF(EXAMPLES));
}

static void response_files_are_nested_and_quoted(Test *t)
{
    test_write_file(t, "outer", "-c\r\n@inner 'my file.c'\n");
    test_write_file(t, "inner", "-o \"it's\\ a\"\\\".o");
    test_write_file(t, "lines", "-o\nmy program\r\nmain.rs");
    CHECK_TEXT(t, describe(t, "gcc @outer"), "compile it's a\".o my file.c");
    CHECK_TEXT(t, describe(t, "rustc @lines"), "compile my program main.rs");
    CHECK_TEXT(t, describe(t, "clang a.o -o p -install_name @rpath/p"), "link p .");
}

static void what_a_response_file_hides_is_unknown(Test *t)
{
    test_write_file(t, "loop", "@loop @loop");
    CHECK_TEXT(t, describe(t, "gcc @loop"), "other . . unknown");
    CHECK_TEXT(t, describe(t, "gcc -c a.c @loop"), "compile . a.c unknown");
    CHECK_TEXT(t, describe(t, "gcc -o p @loop"), "link p .");

    size_t size = (8 << 20) + 1;
    test_write_bytes(t, "huge",
                     (Slice){memset(arena_allocate(test_arena(t), size), 'x', size), size});
    CHECK_TEXT(t, describe(t, "gcc -c a.c @huge"), "compile . a.c unknown");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_driver_names_its_output_in_many_ways),
        TEST_CASE(a_driver_picks_a_default_output),
        TEST_CASE(products_on_standard_output_are_known),
        TEST_CASE(queries_build_nothing),
        TEST_CASE(raw_output_is_asked_for),
        TEST_CASE(probes_are_told_from_real_work),
        TEST_CASE(cargos_build_scripts_have_probes_too),
        TEST_CASE(archivers_and_linkers_name_their_outputs),
        TEST_CASE(rustc_names_its_output_by_the_crate),
        TEST_CASE(other_programs_are_not_guessed_at),
        TEST_CASE(response_files_are_nested_and_quoted),
        TEST_CASE(what_a_response_file_hides_is_unknown),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
