// Two commands have the same goals unless they may build different things.
#include "profiler/watch/goals.h"

#include "tests/harness/test.h"

static bool are_same(const char *const *a, const char *const *b)
{
    GoalsDigest first = goals_digest(a);
    GoalsDigest second = goals_digest(b);
    return memcmp(first.letters, second.letters, sizeof first.letters) == 0;
}

static void options_for_speed_and_noise_do_not_count(Test *t)
{
    CHECK(t, are_same(ARGS("make", "all"), ARGS("/usr/bin/make", "-j", "8", "-k", "all", "V=1")));
    CHECK(t, are_same(ARGS("ninja", "-C", "b"), ARGS("ninja", "-j2", "-C", "b", "-v")));
    CHECK(t, are_same(ARGS("cmake", "--build", "b"),
                      ARGS("cmake", "--build", "b", "--parallel", "4")));
}

static void targets_folders_and_variables_do(Test *t)
{
    CHECK(t, !are_same(ARGS("make"), ARGS("make", "-n")));
    CHECK(t, !are_same(ARGS("make", "MODE=a"), ARGS("make", "MODE=b")));
    CHECK(t, !are_same(ARGS("./build.sh", "a"), ARGS("./build.sh", "b")));
    for (int i = 0; i < 2000; i++) {
        const char *name = test_format(t, "b%d", i);
        CHECK(t, !are_same(ARGS("make", "-s", "b"), ARGS("make", "-s", name)));
        CHECK(t, !are_same(ARGS("ninja", "-C", "b"), ARGS("ninja", "-C", name)));
    }
}

static void a_guess_at_a_value_cannot_be_confirmed(Test *t)
{
    size_t alike[3] = {0};
    for (int i = 0; i < 5000; i++) {
        const char *guess = test_format(t, "%d", i);
        alike[0] += are_same(ARGS("make", "KEY=secret"), ARGS("make", test_format(t, "KEY=%d", i)));
        alike[1] += are_same(ARGS("cargo", "--token", "secret"), ARGS("cargo", "--token", guess));
        alike[2] += are_same(ARGS("./deploy", "secret"), ARGS("./deploy", guess));
    }
    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        CHECK_BETWEEN(t, alike[i], 5, 50);
    }
}

static void a_repeated_value_is_no_easier_to_confirm(Test *t)
{
    int same = 0;
    for (int i = 1; i <= 2560; i++) {
        same += are_same(ARGS("make", "A=0000", "B=x0000", "C=0000y"),
                         ARGS("make", test_format(t, "A=%04d", i), test_format(t, "B=x%04d", i),
                              test_format(t, "C=%04dy", i)));
    }
    CHECK_BETWEEN(t, same, 2, 25);
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(options_for_speed_and_noise_do_not_count),
        TEST_CASE(targets_folders_and_variables_do),
        TEST_CASE(a_guess_at_a_value_cannot_be_confirmed),
        TEST_CASE(a_repeated_value_is_no_easier_to_confirm),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
