// `why` names the root cause of real builds' work, and counts as waste only what was.
#include "tests/e2e/rebuild_cases.h"

// For each cause: its name, its reason, its jobs, and how many of those were wasted.
static const char *causes(Test *t)
{
    const char *json = RUN_BUILD(t, "why", TEST_LOG, "--format", "json").out;
    const char *list = strstr(json, "\"causes\"");
    return values_of(t, list ? list : "", "name reason count wasted_count");
}

static const char *why_text(Test *t)
{
    return RUN_BUILD(t, "why", TEST_LOG).out;
}

static void an_edit_a_touch_and_a_deletion_are_told_apart(Test *t)
{
    if (!set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        return;
    }
    act(t, "run make; echo '#define A 2' >a.h; run make");
    CHECK_TEXT(t, causes(t), "a.h changed 3 1");
    CHECK_CONTAINS(t, RUN_BUILD(t, "why", TEST_LOG, "--job", "app").out,
                   "a.h changed -> a.o -> app");
    act(t, "touch a.h; run make 2>summary");
    CHECK_TEXT(t, causes(t), "a.h touched 3 3");
    CHECK(t, slice_starts_with(slice_trim(test_read_bytes(t, "summary")), "a.h was touched"));
    act(t, "rm app; run make 2>summary");
    CHECK_TEXT(t, causes(t), "app missing 1 0");
    CHECK_LACKS(t, test_read_file(t, "summary"), "wasted");
    act(t, "run make");
    CHECK_TEXT(t, why_text(t), "The run had no job to do.\n");
}

static void a_clean_may_leave_lesser_outputs_and_ranlib_finds_its_archive(Test *t)
{
    if (set_up_project(t, "make",
                       "CFLAGS = --coverage\nlib.a: a.o b.o\n\tar qc $@ a.o\n\tar q $@ b.o\n"
                       "\tranlib $@\n" DEPENDING_RULE)) {
        act(t, "run make; rm lib.a *.o; touch a.h; run make");
        CHECK_LACKS(t, causes(t), "a.h");
    }
}

static void a_links_order_is_its_command_and_its_new_object_is_not(Test *t)
{
    if (!set_up_project(t, "make", "app: $(O) order\n\tcc -o $@ $(O)\n" DEPENDING_RULE)) {
        return;
    }
    act(t, "touch order; run make O='main.o a.o'; touch order; run make O='a.o main.o'");
    CHECK_TEXT(t, causes(t), "cc command 1 0");
    act(t, "run make O='b.o a.o main.o'");
    CHECK_TEXT(t, causes(t), "b.o missing 2 0");
}

static void a_clean_build_is_no_waste_whatever_was_touched(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        act(t, "run make; rm app *.o; touch a.h; run make");
        CHECK_LACKS(t, causes(t), "a.h");
        CHECK_CONTAINS(t, why_text(t), "None of it is known to be wasted.");
    }
}

static void why_and_diff_take_the_same_patterns(Test *t)
{
    if (!set_up_project(t, "make", "src/a.o: a.c\n\tcd src && cc -c ../a.c\n")) {
        return;
    }
    act(t, "mkdir src; run make; touch a.c; run make");
    for (const char *const *glob = ARGS("src/a.o", "a.c", "../a.c", "b.c"); *glob; glob++) {
        bool is_chosen = RUN_BUILD(t, "why", TEST_LOG, "--job", *glob).status == 0;
        const char *notes = RUN_BUILD(t, "diff", TEST_LOG, "--ignore", *glob).out;
        CHECK_INT(t, is_chosen, !strstr(notes, "No job matches"));
        CHECK(t, is_chosen || (*glob)[0] == '.' || (*glob)[0] == 'b');
    }
}

static void the_first_run_is_explained_by_dates(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        act(t, "make; tick; touch a.h; run make");
        CHECK_TEXT(t, causes(t), "a.h newer 3 3");
    }
}

static void a_build_without_us_voids_the_record(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        act(t, "run make; echo '#define A 2' >a.h; make; tick; touch b.c; run make");
        CHECK_TEXT(t, causes(t), "b.c newer 2 2");
    }
}

static void a_failed_job_is_not_the_record_to_compare_with(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        act(t, "run make; echo bad >main.c; run make || :; echo 'int main(void) { return 1; }' "
               ">main.c;"
               "run make");
        CHECK_TEXT(t, causes(t), "main.c changed 2 0");
        act(t, "echo '#include \"none.h\"' >a.h; run make || :");
        CHECK_CONTAINS(t, why_text(t), "a.o failed before it listed its headers");
    }
}

static void the_chain_goes_through_a_generator_and_an_archive(Test *t)
{
    if (!set_up_project(t, "make",
                        "app: main.o liba.a\n\tcc -o $@ main.o -L. -la\n"
                        "liba.a: a.o\n\trm -f $@\n\tar rcD $@ a.o\n\tranlib -D $@\n"
                        "a.o: a.h\na.h: a.in gen.sh\n\tsh gen.sh a.in a.h\n" DEPENDING_RULE)) {
        return;
    }
    test_write_file(t, "gen.sh", "echo \"#define A $(cat $1)\" >$2\n");
    act(t, "echo 1 >a.in; run make; echo 2 >a.in; run make");
    CHECK_TEXT(t, causes(t), "a.in changed 5 1");
    act(t, "touch a.in; run make");
    CHECK_TEXT(t, causes(t), "a.in touched 5 5");
}

static void a_header_that_every_build_writes_is_the_root(Test *t)
{
    if (!set_up_project(t, "make",
                        LINK_RULE
                        "a.o b.o: a.h\na.h: FORCE\n\tsh gen.sh a.h\nFORCE:\n" DEPENDING_RULE)) {
        return;
    }
    test_write_file(t, "gen.sh", "read v <value; echo \"#define A $v\" >$1\n");
    act(t, "echo 1 >value; run make; run make");
    CHECK_TEXT(t, causes(t), "a.h touched 4 4");
    CHECK_CONTAINS(t, why_text(t), "a.h was written again with the same content by gen.sh: 4 jobs");
    act(t, "echo 2 >value; run make");
    CHECK_TEXT(t, causes(t), "a.h changed 4 1");
    CHECK_CONTAINS(t, why_text(t), "a.h was given new content by gen.sh");
}

static void a_step_after_the_link_has_the_links_cause(Test *t)
{
    if (set_up_project(t, "make",
                       LINK_RULE "\tcc -o $@ " OBJECTS " -lm\n\tsh mark.sh $@\n" DEPENDING_RULE)) {
        test_write_file(t, "mark.sh", "echo >>$1\n");
        act(t, "run make; echo 'int a = 5;' >a.c; run make");
        CHECK_TEXT(t, causes(t), "a.c changed 4 0");
        act(t, "touch a.c; run make");
        CHECK_TEXT(t, causes(t), "a.c touched 4 4");
    }
}

// As CMake does it: the header is forced on its own precompile too.
static void a_precompiled_header_is_not_its_own_cause(Test *t)
{
    if (test_require_tool(t, "gcc") &&
        set_up_project(t, "make",
                       "main.o: a.h.gch\n\tgcc -MD -include a.h -c main.c\n"
                       "a.h.gch: a.h\n\tgcc -MD -x c-header -include a.h -c empty.c -o $@\n")) {
        act(t, "touch empty.c; run make; touch a.h; run make");
        CHECK_TEXT(t, causes(t), "a.h touched 2 2");
    }
}

static void a_shared_library_that_changed_earlier_is_not_the_cause(Test *t)
{
    if (set_up_project(t, "make",
                       "app: main.o | liba.so\n\tcc -o $@ main.o -L. -la\n"
                       "liba.so: a.o\n\tcc -shared -o $@ a.o\n" DEPENDING_RULE)) {
        act(t, "run make; echo '#define A 2' >a.h; run make; touch main.c; run make");
        CHECK_TEXT(t, causes(t), "main.c touched 2 2");
    }
}

static void kbuilds_configuration_is_not_the_cause_of_an_edit(Test *t)
{
    if (set_up_project(t, "make", "CFLAGS = -MD -include autoconf.h\n" LINK_RULE BLIND_RULE)) {
        act(t, "echo '#define X 1' >autoconf.h; run make\n"
               "echo '#define X 2' >autoconf.h; touch a.c; run make");
        CHECK_CONTAINS(t, causes(t), "a.c touched 2");
    }
}

static void a_compile_that_reads_another_file_is_no_waste(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        act(t, "mv a.h 1.h; echo '#define A 2' >2.h; ln -s 1.h a.h; run make\n"
               "ln -sf 2.h a.h; touch a.c; run make");
        CHECK_TEXT(t, causes(t), "a.c touched 2 0");
    }
}

static void another_compiler_is_not_the_same_one_changed(Test *t)
{
    if (set_up_project(t, "make", "a.o: a.c\n\t$(CC) -c a.c\n") && test_require_tool(t, "gcc") &&
        test_require_tool(t, "clang")) {
        act(t, "run make CC=gcc; run make -B CC=clang");
        CHECK_CONTAINS(t, why_text(t), "clang is now used in place of ");
    }
}

static void a_generator_is_named_by_a_quoted_file(Test *t)
{
    if (set_up_project(t, "make", "all:\n\tsh gen.sh >'my out.h' && :\n")) {
        test_write_file(t, "gen.sh", "cat a.h\n");
        act(t, "run make");
        CHECK_CONTAINS(t, test_read_file(t, TEST_LOG), "gen.sh (my out.h)");
    }
}

static void a_generator_that_reads_its_own_output_has_not_changed(Test *t)
{
    if (!set_up_project(t, "make", "all:\n\tsh gen.sh out.txt\n")) {
        return;
    }
    test_write_file(t, "gen.sh", "sleep 0.1; [ -f $1 ] || echo x >$1\n");
    act(t, "run make; run make");
    CHECK_TEXT(t, values_of(t, RUN_BUILD(t, "diff", TEST_LOG, "-fjson").out, "matched changed"),
               "1 0");
}

static void a_run_that_only_configures_is_not_refused(Test *t)
{
    if (set_up_project(t, "make", "") && test_require_tool(t, "cmake")) {
        test_write_file(t, "CMakeLists.txt",
                        "cmake_minimum_required(VERSION 3.10)\nproject(x NONE)\n");
        act(t, "run cmake -S . -B b");
        CHECK_CONTAINS(t, why_text(t), "such as cmake");
    }
}

static void a_date_in_the_future_is_named(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        act(t, "touch -t $(($(date +%Y) + 2))01010000 a.h; run make; run make");
        CHECK_TEXT(t, causes(t), "a.h touched 3 3");
        CHECK_CONTAINS(t, why_text(t), "a.h is dated in the future");
    }
}

static void a_phony_prerequisite_is_unknown(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE "app: always\n.PHONY: always\n" DEPENDING_RULE)) {
        act(t, "run make; run make");
        CHECK_TEXT(t, causes(t), "app unknown 1 1");
        CHECK_CONTAINS(t, why_text(t), "make --trace");
    }
}

static void unknown_headers_are_no_proof_of_waste(Test *t)
{
    if (!set_up_project(t, "make", LINK_RULE "a.o: a.h\n" BLIND_RULE)) {
        return;
    }
    act(t, "run make; echo '#define A 2' >a.h; run make");
    CHECK_TEXT(t, causes(t), "a.o unknown 2 0");
    CHECK_CONTAINS(t, why_text(t), "run --headers");
    act(t, "echo '#define A 3' >a.h; touch a.c; run make");
    CHECK_CONTAINS(t, why_text(t), "None of it is known to be wasted.");
}

static void an_option_is_named_without_its_value(Test *t)
{
    if (!set_up_project(t, "ninja",
                        "include flags\n" NINJA_RULES "build a.o: cc a.c\nbuild b.o: cc b.c\n")) {
        return;
    }
    act(t, "echo 'flags = -DSAME=1 -DREV=first' >flags; run ninja;"
           "echo 'flags = -DSAME=1 -DREV=second' >flags; run ninja");
    CHECK_TEXT(t, causes(t), "-DREV command 4 4");
    CHECK_LACKS(t, test_read_file(t, TEST_LOG), "second");
}

static void ninjas_declared_files_are_causes_too(Test *t)
{
    if (!set_up_project(t, "ninja",
                        NINJA_RULES "build a.o: cc a.c | data\nbuild b.o: cc b.c || other\n"
                                    "rule gen\n  command = sh gen.sh\nbuild promised: gen\n")) {
        return;
    }
    test_write_file(t, "gen.sh", "echo >delivered\n");
    act(t, "touch data other; run ninja app; touch data other b.c; run ninja a.o");
    CHECK_TEXT(t, causes(t), "data newer 1 1");
    act(t, "run ninja promised; run ninja promised");
    CHECK_TEXT(t, causes(t), "promised missing 1 0");
}

static void the_wrapper_alone_is_enough(Test *t)
{
    if (set_up_project(t, "make",
                       "app: main.o a.o\n\t$(CC) -o $@ $^\n%.o: %.c\n\t$(CC) -MMD -c $<\n"
                       "-include $(wildcard *.d)\n")) {
        test_setenv(t, "CC", test_program(t, "procstat-cc"));
        test_setenv(t, "PROCSTAT_LOG", test_path(t, TEST_LOG));
        act(t, "make; sleep 0.05; echo '#define A 2' >a.h; sleep 0.05; make");
        CHECK_TEXT(t, causes(t), "a.h changed 2 0");
        // As a spreadsheet may leave it: with the last row first.
        act(t, "sed -n '1p; 1!{G; h;}; $p' " TEST_LOG " | grep . >sorted; mv sorted " TEST_LOG);
        CHECK_TEXT(t, causes(t), "a.h changed 2 0");
    }
}

static void an_archiver_that_is_not_wrapped_is_admitted(Test *t)
{
    if (set_up_project(t, "make",
                       "app: main.o l.a\n\t$(CC) -o $@ $^\nl.a: a.o\n\tsleep 0.05; ar rcD $@ $^\n"
                       "%.o: %.c\n\t$(CC) -MMD -c $<\n")) {
        test_setenv(t, "CC", test_program(t, "procstat-cc"));
        test_setenv(t, "PROCSTAT_LOG", test_path(t, TEST_LOG));
        act(t, "make; sleep 0.05; touch a.c; sleep 0.05; make");
        CHECK_CONTAINS(t, why_text(t), "by a command that is not in the log");
        CHECK_LACKS(t, why_text(t), "cmp -s");
    }
}

static void a_file_that_changed_under_its_reader_is_no_proof(Test *t)
{
    if (!set_up_project(t, "make", "a.o: a.c\n\tgcc -wrapper sh,edit.sh -MD -c a.c\n") ||
        !test_require_tool(t, "gcc")) {
        return;
    }
    test_write_file(
        t, "edit.sh",
        "\"$@\"; [ -e edited ] || { sleep 0.05; echo '#define A 2' >a.h; }; touch edited\n");
    act(t, "run make");
    CHECK_CONTAINS(t, RUN_BUILD(t, "check", TEST_LOG).out,
                   "an input changed while it was compiled");
    act(t, "touch a.c; run make");
    CHECK_CONTAINS(t, why_text(t), "None of it is known to be wasted.");
}

static void cargo_names_what_a_build_script_watches(Test *t)
{
    if (!set_up_project(t, "cargo", "")) {
        return;
    }
    test_write_file(t, "Cargo.toml", "[package]\nname = \"p\"\nversion = \"0.1.0\"\n[workspace]\n");
    test_write_file(t, "build.rs",
                    "fn main() { println!(\"cargo:rerun-if-changed=watched\");"
                    "println!(\"cargo:rerun-if-env-changed=MODE\"); }");
    test_write_file(t, "src/lib.rs", "");
    test_setenv(t, "RUSTC_WRAPPER", NULL);
    act(t, "run cargo build --offline; run cargo build --offline");
    CHECK_TEXT(t, causes(t), "watched missing 2 1");
    act(t, "touch watched; run cargo build --offline; export MODE=1; run cargo build --offline");
    CHECK_CONTAINS(t, causes(t), "MODE command 2");
    act(t, "export MODE=1; touch src/lib.rs; run cargo build --offline");
    CHECK_TEXT(t, causes(t), "src/lib.rs touched 1 1");
    act(t, "export RUSTFLAGS=-Copt-level=1; run cargo build --offline");
    CHECK_TEXT(t, causes(t), "-Copt-level= command 3 0");
    // A script that names nothing watches its whole package.
    act(t, "echo 'fn main() {}' >build.rs; run cargo build --offline; touch src/lib.rs; run cargo "
           "build --offline");
    CHECK_TEXT(t, causes(t), "src/lib.rs touched 2 1");
}

static void cargo_names_a_watched_folders_file_and_keeps_a_checks_record(Test *t)
{
    if (!set_up_project(t, "cargo", "")) {
        return;
    }
    test_write_file(t, "Cargo.toml", "[package]\nname = \"p\"\nversion = \"0.1.0\"\n[workspace]\n");
    test_write_file(t, "build.rs", "fn main() { println!(\"cargo:rerun-if-changed=data\"); }");
    test_write_file(t, "src/lib.rs", "");
    test_setenv(t, "RUSTC_WRAPPER", NULL);
    act(t, "mkdir -p data/deep; touch data/other data/deep/x; run cargo build --offline\n"
           "touch data/deep/x; run cargo build --offline");
    CHECK_CONTAINS(t, causes(t), "data/deep/x newer 2");
    // Cargo sets the date of a check's output back to before rustc started, here by a good margin.
    test_write_file(t, "slow", "#!/bin/sh\nsleep 0.05; exec \"$@\"\n");
    act(t, "chmod +x slow");
    test_setenv(t, "RUSTC_WRAPPER", test_path(t, "slow"));
    act(t,
        "run cargo check --offline; echo 'pub fn f() {}' >src/lib.rs; run cargo check --offline\n"
        "echo 'pub fn g() {}' >src/lib.rs; run cargo check --offline");
    CHECK_TEXT(t, causes(t), "src/lib.rs changed 1 0");
}

static void an_object_from_before_the_log_is_no_change(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE "%.o: %.c\n\tcc -MD -c $<\n")) {
        act(t, "run make; mv " TEST_LOG " old.csv; touch a.c; run make");
        const char *json = RUN_BUILD(t, "diff", "--format", "json", "old.csv", TEST_LOG).out;
        CHECK_TEXT(t, values_of(t, json, "matched changed reason"), "2 0");
    }
}

static void a_log_without_fingerprints_is_refused(Test *t)
{
    test_write_file(t, TEST_LOG, LOG_HEADER "cc,a.o,1,1,1,1,," AT(00) ",0,compile,a.c,/d,,h,r\n");
    Result r = RUN_BUILD(t, "why", TEST_LOG);
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.err, "no fingerprints");
    r = RUN_BUILD(t, "check", TEST_LOG);
    CHECK_INT(t, r.status, 2);
    CHECK_CONTAINS(t, r.out, "No job could be examined.");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(an_edit_a_touch_and_a_deletion_are_told_apart),
        TEST_CASE(a_clean_may_leave_lesser_outputs_and_ranlib_finds_its_archive),
        TEST_CASE(a_links_order_is_its_command_and_its_new_object_is_not),
        TEST_CASE(a_clean_build_is_no_waste_whatever_was_touched),
        TEST_CASE(why_and_diff_take_the_same_patterns),
        TEST_CASE(the_first_run_is_explained_by_dates),
        TEST_CASE(a_build_without_us_voids_the_record),
        TEST_CASE(a_failed_job_is_not_the_record_to_compare_with),
        TEST_CASE(the_chain_goes_through_a_generator_and_an_archive),
        TEST_CASE(a_header_that_every_build_writes_is_the_root),
        TEST_CASE(a_step_after_the_link_has_the_links_cause),
        TEST_CASE(a_precompiled_header_is_not_its_own_cause),
        TEST_CASE(a_shared_library_that_changed_earlier_is_not_the_cause),
        TEST_CASE(kbuilds_configuration_is_not_the_cause_of_an_edit),
        TEST_CASE(a_compile_that_reads_another_file_is_no_waste),
        TEST_CASE(another_compiler_is_not_the_same_one_changed),
        TEST_CASE(a_generator_is_named_by_a_quoted_file),
        TEST_CASE(a_generator_that_reads_its_own_output_has_not_changed),
        TEST_CASE(a_run_that_only_configures_is_not_refused),
        TEST_CASE(a_date_in_the_future_is_named),
        TEST_CASE(a_phony_prerequisite_is_unknown),
        TEST_CASE(unknown_headers_are_no_proof_of_waste),
        TEST_CASE(an_option_is_named_without_its_value),
        TEST_CASE(ninjas_declared_files_are_causes_too),
        TEST_CASE(the_wrapper_alone_is_enough),
        TEST_CASE(an_archiver_that_is_not_wrapped_is_admitted),
        TEST_CASE(a_file_that_changed_under_its_reader_is_no_proof),
        TEST_CASE(cargo_names_what_a_build_script_watches),
        TEST_CASE(cargo_names_a_watched_folders_file_and_keeps_a_checks_record),
        TEST_CASE(an_object_from_before_the_log_is_no_change),
        TEST_CASE(a_log_without_fingerprints_is_refused),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
