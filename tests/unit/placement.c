// Which job a sampled program belongs to.
#include "profiler/watch/placement.h"
#include "tests/harness/test.h"

static bool is_left_to_a_wrapper(Test *t, const char *variables)
{
    RunLog log = {.run = "r"};
    Tree tree = {.log = &log};
    OsProgram program = {.path = "gcc",
                         .folder = ".",
                         .arguments = words_split(test_arena(t), SLICE("gcc -c a.c"), ' '),
                         .environment = words_split(test_arena(t), slice_of(variables), ' ')};
    Process *process = tree_add(&tree, 1, NULL, 0);
    log.path = "log.csv";
    placement_execute(&tree, process, &program, 0);
    log.path = NULL; // So that no row is written.
    bool is_wrappers = process->job && process->job->is_wrappers;
    tree_finish(&tree, 1);
    return is_wrappers;
}

static void a_compiler_whose_wrapper_was_not_recognised_gets_no_second_row(Test *t)
{
    CHECK(t, is_left_to_a_wrapper(t, "PROCSTAT_RUN=r PROCSTAT_LOG=log.csv PROCSTAT_TRIED=x"));
    CHECK(t, !is_left_to_a_wrapper(t, "PROCSTAT_RUN=r PROCSTAT_LOG=log.csv"));
    CHECK(t, !is_left_to_a_wrapper(t, "PROCSTAT_RUN=other PROCSTAT_LOG=log.csv PROCSTAT_TRIED=x"));
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_compiler_whose_wrapper_was_not_recognised_gets_no_second_row),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
