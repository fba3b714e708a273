// The files that real compilers, linkers and recipes are seen to read and write.
#include "tests/e2e/fingerprint_support.h"

static bool require(Test *t, const char *const *tools)
{
    bool found = wrapper_require_posix(t) && test_require_tool(t, "sh");
    for (; found && *tools; tools++) {
        found = test_require_tool(t, *tools) != NULL;
    }
    return found;
}

// $W is the wrapper.
static void shell(Test *t, const char *commands)
{
    test_setenv(t, "W", test_program(t, "procstat-cc"));
    test_setenv(t, "PROCSTAT_LOG", test_path(t, TEST_LOG));
    Result r = test_run(t, ARGS(test_require_tool(t, "sh"), "-ec", commands));
    test_context(t, r.err);
    CHECK_INT(t, r.status, 0);
}

static void two_checkouts_agree_though_their_objects_differ(Test *t)
{
    if (!require(t, ARGS("gcc", "ar", "ranlib"))) {
        return;
    }
    shell(t,
          "for d in one two/deeper; do mkdir -p $d/b $d/inc; (cd $d; top=$PWD\n"
          "echo '#include <stdio.h>' >inc/a.h; echo '#include \"a.h\"\nint main(){}' >a.c; cd b\n"
          "export PROCSTAT_LOG=log.csv; $W gcc -g -MD -I$top/inc -c $top/a.c\n"
          "$W ar qc liba.a a.o; $W ranlib liba.a; $W gcc -L$top/b -la -o p) done");
    CHECK(t,
          !slice_equals(test_read_bytes(t, "one/b/a.o"), test_read_bytes(t, "two/deeper/b/a.o")));
    Recorded one = recorded_in(t, "one/b/log.csv");
    Recorded two = recorded_in(t, "two/deeper/b/log.csv");
    for (const char *const *job = ARGS("a.o", "liba.a", "p"); *job; job++) {
        test_context(t, *job);
        CHECK(t, print_of(&one, *job)->complete);
        CHECK(t, print_of(&one, *job)->hash == print_of(&two, *job)->hash);
    }
    CHECK_TEXT(t, headers_of(&two, "a.o"), "../inc/a.h");
    CHECK_TEXT(t, named_by(&two, "p"), "liba.a<liba.a");
    recorded_free(&one);
    recorded_free(&two);
}

static void a_header_that_quotes_the_trees_path_is_the_same_in_another(Test *t)
{
    if (!require(t, ARGS("gcc"))) {
        return;
    }
    shell(t, "for d in one two/deeper edited; do mkdir -p $d/b; (cd $d; top=$(pwd -P); cd b\n"
             "echo >../a.h; echo >../a.c; echo \"#include \\\"$top/a.h\\\"\" >all.h\n"
             "[ $d != edited ] || echo 'int x;' >>all.h\n"
             "PROCSTAT_LOG=log.csv $W gcc -MD -include all.h -c ../a.c) done");
    Recorded one = recorded_in(t, "one/b/log.csv");
    Recorded two = recorded_in(t, "two/deeper/b/log.csv");
    Recorded edited = recorded_in(t, "edited/b/log.csv");
    CHECK(t, print_of(&one, "a.o")->complete);
    CHECK(t, print_of(&one, "a.o")->hash == print_of(&two, "a.o")->hash);
    CHECK(t, print_of(&one, "a.o")->hash != print_of(&edited, "a.o")->hash);
    recorded_free(&one);
    recorded_free(&two);
    recorded_free(&edited);
}

static void the_headers_within_a_precompiled_one_are_no_input(Test *t)
{
    if (!require(t, ARGS("clang"))) {
        return;
    }
    shell(t, "echo '#include <stdio.h>' >all.h; echo 'int a;' >a.c\n"
             "$W clang -MD -x c-header all.h -o all.h.pch; $W clang -MD -include all.h -c a.c");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_INT(t, print_of(&r, "a.o")->input_bytes, 7);
    recorded_free(&r);
}

static void a_precompiled_header_is_not_its_own_input(Test *t)
{
    if (!require(t, ARGS("gcc"))) {
        return;
    }
    shell(t, "echo 'int x;' >all.h; echo >all.c\n"
             "$W gcc -MD -x c-header -include $PWD/all.h -o all.h.gch -c all.c");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, named_by(&r, "all.h.gch"), "all.c");
    CHECK(t, print_of(&r, "all.h.gch")->complete);
    recorded_free(&r);
}

static void an_output_shows_whether_its_bytes_changed(Test *t)
{
    if (!require(t, ARGS("gcc"))) {
        return;
    }
    shell(t, "echo 'int a;' >a.c; echo 'int b;' >b.c; echo 'int c;' >c.c; gcc -c a.c b.c c.c\n"
             "touch -t 202001010000 a.o b.o; echo 'int b2;' >b.c; echo bad >c.c\n"
             "$W gcc -c a.c; $W gcc -c b.c; ! $W gcc -c c.c");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, outputs_of(&r, "a.o"), "a.o:same");
    CHECK_TEXT(t, outputs_of(&r, "b.o"), "b.o:changed");
    CHECK_TEXT(t, named_by(&r, "c.o"), "c.c");
    recorded_free(&r);
}

static void a_link_reads_its_scripts(Test *t)
{
    if (!require(t, ARGS("gcc", "ld.bfd"))) {
        return;
    }
    shell(t, "echo 'int f;' >a.c; gcc -fPIC -c a.c; echo '{ global: f; };' >v.map; mkdir lib\n"
             "echo 'SECTIONS { .x : { *(.x) } } INSERT AFTER .text' >lib/x.ld\n"
             "$W gcc -shared a.o -Llib -Wl,-T,x.ld -Wl,--version-script=v.map -o a.so");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, named_by(&r, "a.so"), "a.o lib/x.ld v.map");
    CHECK(t, print_of(&r, "a.so")->complete);
    recorded_free(&r);
}

static void a_header_has_one_name_and_each_source_has_its_headers(Test *t)
{
    if (!require(t, ARGS("gcc"))) {
        return;
    }
    shell(t, "mkdir inc; ln -s inc via; echo >inc/a.h; echo >inc/b.h\n"
             "printf '#include \"inc/a.h\"\\n#include \"via/a.h\"\\n' >a.c\n"
             "echo '#include \"via/b.h\"' >b.c; $W gcc -MMD -c a.c b.c");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, headers_of(&r, "a.o"), "inc/a.h inc/b.h");
    CHECK_TEXT(t, outputs_of(&r, "a.o"), "a.o:new b.o:new");
    recorded_free(&r);
}

static void a_precompiled_header_is_found_as_gcc_finds_it(Test *t)
{
    if (!require(t, ARGS("gcc"))) {
        return;
    }
    shell(t, "mkdir p; echo 'int x;' >all.h; echo >meson.c; echo '#include \"all.h\"' >plain.c\n"
             "$W gcc -MD -c all.h -o p/all.h.gch; rm all.h\n"
             "$W gcc -MD -Ip -include all.h -c meson.c; $W gcc -MD -I p -c plain.c");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, named_by(&r, "meson.o"), "meson.c p/all.h.gch<p/all.h.gch");
    CHECK_TEXT(t, named_by(&r, "plain.o"), "p/all.h.gch<p/all.h.gch plain.c");
    CHECK_INT(t, print_of(&r, "meson.o")->precompiled, 0);
    recorded_free(&r);
}

static void a_launcher_is_not_the_tool(Test *t)
{
    if (!require(t, ARGS("gcc", "ccache"))) {
        return;
    }
    shell(t, "export CCACHE_DIR=$PWD/cache; echo >a.c; $W gcc -c a.c; $W ccache gcc -c a.c -o b.o\n"
             "mkdir mask; ln -s $(command -v ccache) mask/gcc; PATH=$PWD/mask:$PATH $W gcc -c a.c "
             "-o c.o");
    Recorded r = recorded_in(t, TEST_LOG);
    for (const char *const *job = ARGS("b.o", "c.o"); *job; job++) {
        CHECK(t, print_of(&r, *job)->program != NO_VERSION);
        CHECK(t, !fingerprint_tool_changed(&r.table, print_of(&r, "a.o"), print_of(&r, *job)));
    }
    recorded_free(&r);
}

static void fortran_modules_link_their_jobs(Test *t)
{
    if (!require(t, ARGS("gfortran"))) {
        return;
    }
    shell(t,
          "printf 'module M\\ninteger x\\nend\\n' >m.f90; printf 'use m\\nend\\n' >u.f90; mkdir j\n"
          "$W gfortran -Jj -c m.f90; $W gfortran -I j -c u.f90");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, outputs_of(&r, "m.o"), "j/m.mod:new m.o:new");
    CHECK_TEXT(t, named_by(&r, "u.o"), "j/m.mod<m.o u.f90");
    recorded_free(&r);
}

static const char MODULES[] =
    "echo 'export module m;' >m.cc; cp m.cc m.cppm; echo 'import m;' >u.cc\n";

static void gccs_modules_link_their_jobs(Test *t)
{
    if (!require(t, ARGS("g++"))) {
        return;
    }
    shell(t, MODULES);
    if (test_run(t, ARGS(test_require_tool(t, "g++"), "-fmodules-ts", "-c", "m.cc")).status ||
        !test_exists("gcm.cache")) {
        test_skip(t, "this g++ has no modules");
        return;
    }
    shell(t, "rm -r gcm.cache; for f in m u; do $W g++ -fmodules-ts -MD -c $f.cc; done\n"
             "printf '$root .\\nm mapped.gcm\\n' >map\n"
             "for f in m u; do $W g++ -fmodules-ts -fmodule-mapper=map -c $f.cc -o $f.2.o; done");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, named_by(&r, "u.o"), "gcm.cache/m.gcm<m.o u.cc");
    CHECK_TEXT(t, named_by(&r, "u.2.o"), "mapped.gcm<m.2.o u.cc");
    CHECK(t, print_of(&r, "u.o")->complete);
    recorded_free(&r);
}

static void clangs_modules_link_their_jobs(Test *t)
{
    if (!require(t, ARGS("clang++-19"))) {
        return;
    }
    shell(t, MODULES);
    shell(t, "c='clang++-19 -std=c++20 -MD'; $W $c -fmodule-output -c m.cppm -o m.o\n"
             "$W $c -fprebuilt-module-path=. -c u.cc; $W $c -fmodule-file=m=m.pcm -c u.cc -o v.o");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, named_by(&r, "u.o"), "m.pcm<m.o u.cc");
    CHECK_TEXT(t, named_by(&r, "v.o"), "m.pcm<m.o u.cc");
    recorded_free(&r);
}

static void rustc_names_its_files_and_variables_but_no_value(Test *t)
{
    if (!require(t, ARGS("rustc"))) {
        return;
    }
    shell(t, "echo 'mod b; pub const K: &str = env!(\"KEY\");' >a.rs; echo >b.rs\n"
             "KEY=hush $W rustc --crate-type lib --emit dep-info,metadata,link a.rs");
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, headers_of(&r, "liba.rlib"), "b.rs");
    CHECK_TEXT(t, outputs_of(&r, "liba.rlib"), "liba.rlib:new liba.rmeta:new");
    CHECK(t, print_of(&r, "liba.rlib")->complete);
    CHECK_CONTAINS(t, test_read_file(t, TEST_LOG), "$KEY");
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "hush");
    recorded_free(&r);
}

static void short_recipes_have_the_files_that_they_wrote(Test *t)
{
    const char *make = require(t, ARGS("make")) ? test_require_tool(t, "make") : NULL;
    if (!make || !require_tracing(t)) {
        return;
    }
    test_write_file(t, "emit.sh", "sed s/a/hush/ \"$1\" > inner.h\n");
    test_write_file(
        t, "Makefile",
        "all:\n\tcd sub && tr a hush < ../in > 'out.h'\n\tcp in sub\n\tsh emit.sh in hush\n"
        "\tmv old moved\n\tln -s in link\n\tcat in\n\techo a | cat\n");
    shell(t,
          "mkdir sub; echo a >in; echo h >sub/out.h; echo >old; touch -t 202001010000 sub/out.h");
    CHECK_INT(t, test_run(t, RUN_LOGGED(t, make)).status, 0);
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_INT(t, r.build.job_count, 3);
    CHECK_TEXT(t, named_by(&r, "tr"), "in");
    CHECK_TEXT(t, outputs_of(&r, "tr"), "sub/out.h:same");
    CHECK_TEXT(t, outputs_of(&r, "cp"), "sub/in:new");
    CHECK_TEXT(t, named_by(&r, "emit.sh"), "emit.sh in");
    CHECK_TEXT(t, outputs_of(&r, "emit.sh"), "inner.h:new");
    CHECK(t, !print_of(&r, "cp")->complete);
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "hush");
    recorded_free(&r);
}

static void a_recipe_does_not_claim_its_compilers_files(Test *t)
{
    const char *make = require(t, ARGS("make", "gcc")) ? test_require_tool(t, "make") : NULL;
    if (!make || !require_traced_fakes(t)) {
        return;
    }
    test_setenv(t, "PATH", strchr(os_getenv("PATH"), ':') + 1); // Without the fakes.
    test_setenv(t, "FAKE_SCRIPT", "spin=100;out=\n");
    test_write_file(t, "Makefile",
                    "all:\n\ttools/protoc >a.c && gcc -c a.c -o a.o\n\tgcc -r a.o -o r.o\n");
    CHECK_INT(t, test_run(t, RUN_LOGGED(t, make)).status, 0);
    Recorded r = recorded_in(t, TEST_LOG);
    CHECK_TEXT(t, outputs_of(&r, "protoc"), "a.c:new");
    CHECK_TEXT(t, named_by(&r, "a.o"), "a.c<protoc");
    CHECK_TEXT(t, named_by(&r, "r.o"), "a.o<a.o");
    recorded_free(&r);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(two_checkouts_agree_though_their_objects_differ),
        TEST_CASE(a_header_that_quotes_the_trees_path_is_the_same_in_another),
        TEST_CASE(the_headers_within_a_precompiled_one_are_no_input),
        TEST_CASE(a_precompiled_header_is_not_its_own_input),
        TEST_CASE(an_output_shows_whether_its_bytes_changed),
        TEST_CASE(a_link_reads_its_scripts),
        TEST_CASE(a_header_has_one_name_and_each_source_has_its_headers),
        TEST_CASE(a_precompiled_header_is_found_as_gcc_finds_it),
        TEST_CASE(a_launcher_is_not_the_tool),
        TEST_CASE(fortran_modules_link_their_jobs),
        TEST_CASE(gccs_modules_link_their_jobs),
        TEST_CASE(clangs_modules_link_their_jobs),
        TEST_CASE(rustc_names_its_files_and_variables_but_no_value),
        TEST_CASE(a_recipe_does_not_claim_its_compilers_files),
        TEST_CASE(short_recipes_have_the_files_that_they_wrote),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
