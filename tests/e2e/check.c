// `check` finds stale outputs and races in real builds, and nothing in those that are sound.
#include "tests/e2e/rebuild_cases.h"

// The kind and the file of each finding.
static const char *findings(Test *t)
{
    Result r = RUN_BUILD(t, "check", TEST_LOG, "--format", "json");
    const char *found = values_of(t, r.out, "kind file");
    CHECK_INT(t, r.status, *found ? 1 : 0);
    return found;
}

static const char *check_text(Test *t)
{
    return RUN_BUILD(t, "check", TEST_LOG).out;
}

static void a_header_that_no_rule_lists_makes_outputs_stale(Test *t)
{
    if (!set_up_project(t, "make", LINK_RULE BLIND_RULE)) {
        return;
    }
    act(t, "run --headers make; touch a.h; run --headers make");
    CHECK_TEXT(t, findings(t), "");
    act(t, "echo '#define A 2' >a.h");
    CHECK_TEXT(t, findings(t), "");
    act(t, "run --headers make -j2");
    CHECK_TEXT(t, findings(t), "stale a.h");
    CHECK_CONTAINS(t, check_text(t), "a.o (from a.c), b.o (from b.c).");
    act(t, "rm a.o b.o; run --headers make");
    CHECK_TEXT(t, check_text(t), "No stale output and no race in 4 jobs.\n");
}

static void a_generator_may_leave_an_output_that_is_right_alone(Test *t)
{
    static const char *const RECIPES[] = {
        "sh gen.sh in.txt $@",
        "cut -c1 in.txt >t; cmp -s t $@ || mv t $@",
        "cut -c1 in.txt >t; cmp -s t $@ || cp t $@; rm t",
    };
    if (!set_up_project(t, "make", "")) {
        return;
    }
    test_write_file(t, "gen.sh", "[ -f $2 ] || cut -c1 $1 >$2\n");
    for (size_t i = 0; i < 2 * COUNT_OF(RECIPES); i++) {
        bool is_listed = i % 2;
        test_write_file(t, "Makefile",
                        test_format(t, "b.o: out.h\n\tcc -MD -c b.c\nout.h: %s\n\t%s\n",
                                    is_listed ? "in.txt" : "", RECIPES[i / 2]));
        act(t, "rm -f out.h " TEST_LOG "; echo 1 >in.txt; run make; echo 12 >in.txt; run make");
        CHECK_TEXT(t, findings(t), is_listed ? "" : "stale in.txt");
    }
}

static void an_edit_that_keeps_size_and_date_is_seen(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        act(t, "run make; echo '#define A 2' >new.h; touch -r a.h new.h; mv new.h a.h; run make");
        CHECK_TEXT(t, findings(t), "stale a.h");
    }
}

static void unknown_headers_are_not_called_clean(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE BLIND_RULE)) {
        act(t, "run make");
        CHECK_CONTAINS(t, check_text(t),
                       "Nothing was found in 1 job, but 3 jobs could not be examined.");
        CHECK_CONTAINS(t, check_text(t), "run --headers");
    }
}

static void outputs_that_an_older_version_logged_are_not_examined(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        test_write_file(
            t, TEST_LOG,
            test_format(t, LOG_HEADER "cc,main.o,1,1,1,1,," AT(00) ",0,compile,main.c,%s,,h,r\n",
                        os_current_folder(test_arena(t))));
        act(t, "make main.o; run make");
        CHECK_CONTAINS(t, check_text(t), "in 3 jobs, but 1 job could not be examined.");
    }
}

static void a_later_link_shows_a_stale_object_whatever_its_goals(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE BLIND_RULE)) {
        act(t, "run --headers make; echo '#define A 2' >a.h; touch a.c; run --headers make app");
        CHECK_TEXT(t, findings(t), "stale a.h");
        CHECK_LACKS(t, check_text(t), "a.o");
    }
}

static void a_build_that_did_not_have_to_make_it_shows_nothing(Test *t)
{
    if (!set_up_project(t, "make", LINK_RULE DEPENDING_RULE)) {
        return;
    }
    act(t, "run make; echo '#define A 2' >a.h; run make a.o");
    CHECK_TEXT(t, findings(t), "");
    act(t, "run make -n");
    CHECK_TEXT(t, findings(t), "");
    act(t, "cp main.c good; echo bad >main.c; run make || :");
    CHECK_TEXT(t, findings(t), "");
    act(t, "cp good main.c; make; run make; touch b.c; run make");
    CHECK_TEXT(t, findings(t), "");
}

static void outputs_of_another_branch_are_not_stale(Test *t)
{
    if (!set_up_project(t, "make",
                        "all: app $(patsubst %.c,%,$(wildcard x*.c))\n"
                        "x: %: %.o\n\tcc -o $@ $<\n" LINK_RULE DEPENDING_RULE)) {
        return;
    }
    const char *program = "#include \"a.h\"\nint main(void) { return A; }\n";
    test_write_file(t, "x.c", program);
    test_write_file(t, "y.c", program);
    act(t, "run make; rm x.c x.d; echo '#define A 2' >a.h; run make");
    CHECK_TEXT(t, findings(t), "");
    act(t, "cp Makefile short; printf 'all: y\\ny: y.o\\n' >>Makefile; run make; cp short Makefile;"
           "echo '#define A 3' >a.h; run make");
    CHECK_TEXT(t, findings(t), "");
}

static void a_dependency_that_is_taken_out_of_the_makefile_is_missed(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE BLIND_RULE)) {
        act(t, "cp Makefile short; echo 'a.o b.o: a.h' >>Makefile; run --headers make;"
               "cp short Makefile; echo '#define A 2' >a.h; run --headers make");
        CHECK_TEXT(t, findings(t), "stale a.h");
    }
}

static void a_linker_script_and_a_library_are_inputs(Test *t)
{
    if (!set_up_project(
            t, "make",
            "all: liba.a app\napp: main.o\n\tcc -o $@ main.o -L. -la -Wl,--version-script=x.map\n"
            "liba.a: a.o\n\tar rcs $@ a.o\n" DEPENDING_RULE)) {
        return;
    }
    act(t, "echo '{ local: *; };' >x.map; run make; echo '#define A 2' >a.h; run make");
    CHECK_TEXT(t, findings(t), "stale liba.a");
    act(t, "rm app; run make; echo '{ global: *; };' >x.map; run make");
    CHECK_TEXT(t, findings(t), "stale x.map");
}

static void a_program_is_not_made_from_a_shared_library(Test *t)
{
    if (set_up_project(t, "make",
                       "app: main.o | liba.so\n\tcc -o $@ main.o -L. -la\n"
                       "liba.so: a.o\n\tcc -shared -o $@ a.o\n" DEPENDING_RULE)) {
        act(t, "run make; echo '#define A 2' >a.h; run make");
        CHECK_TEXT(t, findings(t), "");
    }
}

static void a_header_that_is_written_after_its_reader_is_unordered(Test *t)
{
    if (!set_up_project(t, "make",
                        "all: a.o a.h\n.PHONY: a.h\na.h:\n\tsh gen.sh a.h\n" BLIND_RULE)) {
        return;
    }
    test_write_file(t, "gen.sh", "sleep 0.05; echo '#define A 2' >$1\n");
    act(t, "run --headers make");
    CHECK_TEXT(t, findings(t), "unordered a.h");
    CHECK_CONTAINS(t, check_text(t), "written by gen.sh");
}

static void a_path_in_ninjas_manifest_orders_a_reader(Test *t)
{
    if (!set_up_project(t, "ninja",
                        NINJA_RULES "rule copy\n  command = cp $in $out\nbuild a.h: copy a.in\n"
                                    "build headers: phony a.h\n"
                                    "build a.o: cc a.c || headers\nbuild b.o: cc b.c\n")) {
        return;
    }
    act(t, "mv a.h a.in; run ninja a.o; run ninja");
    CHECK_TEXT(t, findings(t), "unordered a.h");
    CHECK_CONTAINS(t, check_text(t), "wait for it: b.o (from b.c).");
}

static void the_manifest_that_ninja_was_given_is_the_one_checked(Test *t)
{
    if (set_up_project(t, "ninja",
                       NINJA_RULES "rule copy\n  command = cp $in $out\nbuild a.h: copy a.in\n"
                                   "build a.o: cc a.c || a.h\nbuild b.o: cc b.c\n")) {
        act(t, "mv a.h a.in; mv build.ninja other; run ninja -f other a.o; run ninja -f other");
        CHECK_TEXT(t, findings(t), "unordered a.h");
    }
}

// Each side waits for a file of the other's, so the order is the same however busy the machine is.
#define AWAIT(file) "\t@until [ -e " file " ]; do sleep 0.01; done\n"

static void two_rules_that_write_one_object_are_found(Test *t)
{
    if (set_up_project(
            t, "make",
            "all: one two\n"
            "one: main.o\n\tcc -c a.c -o k.o\n\ttouch 1\n" AWAIT(
                "two") "\tcc -o $@ main.o k.o\n"
                       "two: main.o\n" AWAIT(
                           "1") "\tcc -c b.c -o k.o\n\tcc -o $@ main.o k.o\n" DEPENDING_RULE)) {
        act(t, "run make -j2");
        CHECK_TEXT(t, findings(t), "two_writers k.o");
    }
}

static void one_recipe_may_write_a_file_twice(Test *t)
{
    if (set_up_project(
            t, "make",
            "all: main.o\n\tcc -c a.c -o k.o\n\tcc -o one main.o k.o\n\tcc -c b.c -o k.o\n"
            "\tcc -o two main.o k.o\n\tcc -o three main.o k.o\n"
            "\tar rc x.a main.o\n\tar r x.a k.o\n\tranlib x.a\n" DEPENDING_RULE)) {
        act(t, "run make -j2");
        CHECK_TEXT(t, findings(t), "");
    }
}

static void two_makes_that_write_one_archive_are_found(Test *t)
{
    if (set_up_project(t, "make",
                       "all: one two\none two:\n\t$(MAKE) in-$@\n"
                       "in-one: a.o\n" AWAIT("b.o") "\tar rc x.a a.o\n\ttouch 1\n"
                                                    "in-two: b.o\n" AWAIT(
                                                        "1") "\tar rc x.a b.o\n" DEPENDING_RULE)) {
        act(t, "run make -j3");
        CHECK_TEXT(t, findings(t), "two_writers x.a");
    }
}

static void a_command_that_only_names_a_file_did_not_write_it(Test *t)
{
    if (set_up_project(
            t, "make",
            "all: watch app\nwatch:\n\t@touch 1; until [ -e app ]; do sleep 0.01; done; : a.o\n"
            "a.o: | ready\nready:\n" AWAIT("1") LINK_RULE DEPENDING_RULE)) {
        act(t, "run make -j2");
        CHECK_TEXT(t, findings(t), "");
    }
}

static void a_tool_may_make_its_own_source_again(Test *t)
{
    if (set_up_project(t, "make", "all: app\n\t./app >a.h\n" LINK_RULE BLIND_RULE)) {
        act(t, "run --headers make");
        CHECK_TEXT(t, findings(t), "");
    }
}

static void an_object_that_is_no_longer_linked_is_a_left_over(Test *t)
{
    if (set_up_project(t, "make", "app: main.o b.o $(MORE)\n\tcc -o $@ $^\n" DEPENDING_RULE)) {
        act(t, "export MORE=a.o; run make; MORE=; echo '#define A 2' >a.h; run make");
        CHECK_TEXT(t, findings(t), "");
    }
}

static void a_generator_that_runs_twice_at_once_is_found(Test *t)
{
    if (!set_up_project(t, "make", "a.o: x.h y.h\nx.h y.h:\n\tsh gen.sh\n" DEPENDING_RULE)) {
        return;
    }
    test_write_file(t, "gen.sh",
                    "touch here.$$; until [ $(ls here.* | wc -l) = 2 ]; do sleep 0.01; done\n"
                    "echo '#define A 2' >a.h\n");
    act(t, "run make -j2");
    CHECK_TEXT(t, findings(t), "two_writers a.h");
    CHECK_CONTAINS(t, check_text(t), "The same command ran twice at once");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_header_that_no_rule_lists_makes_outputs_stale),
        TEST_CASE(a_generator_may_leave_an_output_that_is_right_alone),
        TEST_CASE(an_edit_that_keeps_size_and_date_is_seen),
        TEST_CASE(unknown_headers_are_not_called_clean),
        TEST_CASE(outputs_that_an_older_version_logged_are_not_examined),
        TEST_CASE(a_later_link_shows_a_stale_object_whatever_its_goals),
        TEST_CASE(a_build_that_did_not_have_to_make_it_shows_nothing),
        TEST_CASE(outputs_of_another_branch_are_not_stale),
        TEST_CASE(a_dependency_that_is_taken_out_of_the_makefile_is_missed),
        TEST_CASE(a_linker_script_and_a_library_are_inputs),
        TEST_CASE(a_program_is_not_made_from_a_shared_library),
        TEST_CASE(a_header_that_is_written_after_its_reader_is_unordered),
        TEST_CASE(a_path_in_ninjas_manifest_orders_a_reader),
        TEST_CASE(the_manifest_that_ninja_was_given_is_the_one_checked),
        TEST_CASE(two_rules_that_write_one_object_are_found),
        TEST_CASE(one_recipe_may_write_a_file_twice),
        TEST_CASE(two_makes_that_write_one_archive_are_found),
        TEST_CASE(a_command_that_only_names_a_file_did_not_write_it),
        TEST_CASE(a_tool_may_make_its_own_source_again),
        TEST_CASE(an_object_that_is_no_longer_linked_is_a_left_over),
        TEST_CASE(a_generator_that_runs_twice_at_once_is_found),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
