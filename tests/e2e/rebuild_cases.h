// What the tests of `why` and `check` share: small real projects, driven by a shell.
#ifndef TESTS_E2E_REBUILD_CASES_H
#define TESTS_E2E_REBUILD_CASES_H

#include "tests/e2e/procstat_build.h"
#include "tests/e2e/run_support.h"

// app, from two objects that read a.h and one that does not.
#define OBJECTS "main.o a.o b.o"
#define LINK_RULE "app: " OBJECTS "\n\tcc -o $@ " OBJECTS "\n"
#define BLIND_RULE "%.o: %.c\n\tcc $(CFLAGS) -c $< -o $@\n"
#define DEPENDING_RULE "%.o: %.c\n\tcc $(CFLAGS) -MMD -c $< -o $@\n-include $(wildcard *.d)\n"

#define NINJA_RULES                                                                                \
    "rule cc\n  command = cc $flags -MD -MF $out.d -c $in -o $out\n  depfile = $out.d\n"           \
    "  deps = gcc\n"                                                                               \
    "rule link\n  command = cc -o $out $in $flags\n"                                               \
    "build app: link " OBJECTS "\n"                                                                \
    "build main.o: cc main.c\n"

// Skips the case and returns false unless the driver and a compiler can be traced here.
static inline bool set_up_project(Test *t, const char *driver, const char *rules)
{
    if (!wrapper_require_posix(t) || !test_require_tool(t, driver) || !test_require_tool(t, "cc") ||
        !test_require_tool(t, "ar")) {
        return false;
    }
    test_setenv(t, "MAKEFLAGS", NULL);
    test_setenv(t, "CFLAGS", NULL);
    if (!os_trace_exists() ||
        strstr(RUN_BUILD(t, "run", "--log", "probe.csv", "cc", "--version").err,
               "cannot trace the build")) {
        test_skip(t, "processes cannot be traced here");
        return false;
    }
    test_write_file(t, strcmp(driver, "make") == 0 ? "Makefile" : "build.ninja", rules);
    test_write_file(t, "a.h", "#define A 1\n");
    test_write_file(t, "a.c", "#include \"a.h\"\nint a = A;\n");
    test_write_file(t, "b.c", "#include \"a.h\"\nint b = 2;\n");
    test_write_file(t, "main.c", "int main(void) { return 0; }\n");
    return true;
}

// Runs a script in which `run` is ours. Each of `run` and the script itself waits for the clock of
// files' dates to move on, before and after.
static inline void act(Test *t, const char *script)
{
    const char *whole = test_format(
        t,
        "tick() { for i in 1 2; do touch .0; until [ .1 -nt .0 ]; do touch .1; done; done; }\n"
        "run() { tick; '%s' run --log " TEST_LOG " \"$@\"; s=$?; tick; return $s; }\n"
        "set -e; tick; %s",
        test_program(t, "procstat-build"), script);
    Result r = test_run(t, ARGS("/bin/sh", "-c", whole));
    if (!CHECK_INT(t, r.status, 0)) {
        CHECK_TEXT(t, r.err, "");
    }
}

// The values of each of those keys in a command's JSON, in their order, with spaces between.
static inline const char *values_of(Test *t, const char *json, const char *keys)
{
    const char *values = "";
    for (Slice rest = slice_of(json); rest.size;) {
        slice_split(&rest, '"');
        Slice key = slice_split(&rest, '"');
        if (slice_accept(&rest, ": ") && list_has(keys, key)) {
            Slice value = slice_accept(&rest, "\"") ? slice_split(&rest, '"')
                                                    : slice_take(rest, strcspn(rest.data, ",}\n"));
            values =
                test_format(t, "%s%s%.*s", values, *values ? " " : "", (int)value.size, value.data);
        }
    }
    return values;
}

#endif
