// `why`, `check` and `diff` on builds that are sampled, as all are off Linux.
#include "tests/e2e/rebuild_cases.h"

static const int64_t MINUTE_US = 60000000;

static void write_dated(Test *t, const char *path, const char *text, int minutes_ago)
{
    test_write_file(t, path, text);
    CHECK_INT(t, os_set_modified(path, os_utc_us() - minutes_ago * MINUTE_US), 0);
}

// Compiles those of a.c and b.c whose letters are given, and links both. Each reads a.h.
static void build(Test *t, const char *letters)
{
    const char *makefile = "";
    for (const char *next = letters; *next; next++) {
        char c = *next;
        // The fake compiler leaves the dependency file as it is.
        test_write_file(t, test_format(t, "%c.d", c), test_format(t, "%c.o: %c.c a.h\n", c, c));
        makefile =
            test_format(t, "%s" RUN_STEP("procstat-cc -MD -c %c.c", "touch=%c.o"), makefile, c, c);
    }
    set_up_tools(t, test_format(t, "%s" RUN_STEP("procstat-cc a.o b.o -o app", "touch=app") "wait",
                                makefile));
    CHECK_INT(t, test_run(t, RUN_LOGGED(t, "--watch=sample", "--", "make")).status, 0);
}

static void build_all(Test *t)
{
    wrapper_set_up(t, "");
    wrapper_link(t, "bin/procstat-cc");
    write_dated(t, "a.h", "int x;\n", 10);
    write_dated(t, "a.c", "#include \"a.h\"\n", 10);
    write_dated(t, "b.c", "#include \"a.h\"\n", 10);
    build(t, "ab");
}

static const char *answer(Test *t, const char *command, const char *keys)
{
    return values_of(t, RUN_BUILD(t, command, "--format", "json", TEST_LOG).out, keys);
}

static void why_tells_a_change_from_a_touch(Test *t)
{
    build_all(t);
    write_dated(t, "a.h", "int yy;\n", 0);
    build(t, "ab");
    CHECK_TEXT(t, answer(t, "why", "name reason count"), "3 a.h changed 3");
    write_dated(t, "a.h", "int yy;\n", 0);
    build(t, "ab");
    CHECK_TEXT(t, answer(t, "why", "name reason count"), "3 a.h touched 3");
}

static void check_finds_the_object_that_was_not_made_again(Test *t)
{
    build_all(t);
    CHECK_INT(t, RUN_BUILD(t, "check", TEST_LOG).status, 0);
    write_dated(t, "a.h", "int yy;\n", 0);
    build(t, "a");
    Result r = RUN_BUILD(t, "check", TEST_LOG);
    CHECK_INT(t, r.status, 1);
    CHECK_CONTAINS(t, r.out, "b.o (from b.c)");
    CHECK_TEXT(t, answer(t, "check", "kind file"), "stale a.h");
}

static void diff_matches_the_jobs_of_two_runs(Test *t)
{
    build_all(t);
    build(t, "ab");
    CHECK_TEXT(t, answer(t, "diff", "matched"), "3");
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(why_tells_a_change_from_a_touch),
        TEST_CASE(check_finds_the_object_that_was_not_made_again),
        TEST_CASE(diff_matches_the_jobs_of_two_runs),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
