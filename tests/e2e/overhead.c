// The time that is in no job is named for the programs that used it.
#include "tests/e2e/rebuild_cases.h"

static void a_shells_time_is_not_named_for_a_utility_that_it_ran(Test *t)
{
    if (!set_up_project(t, "make",
                        "all:\n\ti=0; while [ $$i -lt 50000 ]; do i=$$((i + 1)); done; "
                        "mkdir x; cc -c a.c; :\n")) {
        return;
    }
    act(t, "run make");
    const char *list = strstr(RUN_BUILD(t, "report", TEST_LOG, "-fjson").out, "\"unaccounted\"");
    Slice names = slice_of(values_of(t, list ? list : "", "name"));
    CHECK(t, slice_is(slice_split(&names, ' '), "shells")); // The costliest comes first.
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(a_shells_time_is_not_named_for_a_utility_that_it_ran),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
