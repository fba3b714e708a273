// A build that links a prebuilt object is a full build. One that links an earlier build's is not.
#include "tests/e2e/rebuild_cases.h"

#define CLEAN "rm main.o a.o app; "

// A letter for each run: f if it is full, p if it is partial.
static const char *kinds_of_runs(Test *t)
{
    const char *kinds = "";
    Slice rest = slice_of(RUN_BUILD(t, "runs", TEST_LOG).out);
    slice_split(&rest, '\n');
    for (Slice line; (line = slice_split(&rest, '\n')).size;) {
        kinds = test_format(t, "%s%c", kinds, slice_contains(line, "partial") ? 'p' : 'f');
    }
    return kinds;
}

static void an_object_that_outlasts_a_clean_is_prebuilt(Test *t)
{
    if (!set_up_project(t, "make", LINK_RULE BLIND_RULE)) {
        return;
    }
    act(t, "cc -c b.c; rm b.c; run make");
    CHECK_TEXT(t, kinds_of_runs(t), "p");
    const char *doubt = "came from a build that is not in the log";
    CHECK_CONTAINS(t, RUN_BUILD(t, "jobs", "--memory=4G", TEST_LOG).err, doubt);
    act(t, CLEAN "run make");
    CHECK_TEXT(t, kinds_of_runs(t), "ff");
    CHECK_CONTAINS(t, RUN_BUILD(t, "runs", TEST_LOG).out, "over 2 full builds");
    CHECK_LACKS(t, RUN_BUILD(t, "jobs", "--memory=4G", TEST_LOG).err, doubt);
    act(t, "touch a.c; run make; touch a.c main.c; run make");
    act(t, CLEAN "cp b.o checked_out; mv checked_out b.o; run make");
    CHECK_TEXT(t, kinds_of_runs(t), "ffpff");
}

static void a_build_that_runs_ranlib_may_have_a_prebuilt_object(Test *t)
{
    if (set_up_project(t, "make",
                       "app: lib.a b.o\n\tcc -o $@ lib.a b.o\n"
                       "lib.a: main.o a.o\n\tar qc $@ $^\n\tranlib $@\n" BLIND_RULE)) {
        act(t, "cc -c b.c; rm b.c; run make; rm lib.a; " CLEAN "run make");
        CHECK_TEXT(t, kinds_of_runs(t), "ff");
    }
}

static void an_object_that_a_job_wrote_is_not_prebuilt(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE BLIND_RULE)) {
        act(t, "run make; " CLEAN "run make; " CLEAN "run make");
        CHECK_TEXT(t, kinds_of_runs(t), "fpp");
    }
}

static void rebuilds_of_a_tree_built_without_us_stay_partial(Test *t)
{
    if (set_up_project(t, "make", LINK_RULE BLIND_RULE)) {
        act(t, "make; tick; touch a.c; run make; touch a.c; run make");
        CHECK_TEXT(t, kinds_of_runs(t), "pp");
    }
}

static void half_the_compiles_are_a_part_however_many_jobs_follow(Test *t)
{
    test_write_file(t, TEST_LOG,
                    "run,kind,output,wall_us\n"
                    "1,compile,a,1\n1,compile,b,1\n1,link,c,1\n1,link,d,1\n"
                    "2,compile,a,1\n2,link,c,1\n2,link,d,1\n");
    CHECK_TEXT(t, kinds_of_runs(t), "fp");
}

static void a_smaller_project_in_another_log_is_no_part(Test *t)
{
    test_write_file(t, "a.csv", "run,kind,output,wall_us\n1,compile,a,1\n1,compile,b,1\n");
    test_write_file(t, "b.csv", "run,kind,output,wall_us\n2,compile,c,1\n");
    CHECK_TEXT(t, values_of(t, RUN_BUILD(t, "runs", "-fjson", "a.csv", "b.csv").out, "full"),
               "true true");
}

static void new_programs_on_old_objects_stay_partial(Test *t)
{
    if (set_up_project(t, "make", "one two: main.o\n\tcc -o $@ main.o\n" BLIND_RULE)) {
        act(t, "make main.o; run make one; run make two");
        CHECK_TEXT(t, kinds_of_runs(t), "pp");
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(an_object_that_outlasts_a_clean_is_prebuilt),
        TEST_CASE(a_build_that_runs_ranlib_may_have_a_prebuilt_object),
        TEST_CASE(an_object_that_a_job_wrote_is_not_prebuilt),
        TEST_CASE(rebuilds_of_a_tree_built_without_us_stay_partial),
        TEST_CASE(half_the_compiles_are_a_part_however_many_jobs_follow),
        TEST_CASE(a_smaller_project_in_another_log_is_no_part),
        TEST_CASE(new_programs_on_old_objects_stay_partial),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
