// Checks that the tests of the demangling schemes share.
#ifndef TESTS_UNIT_SCHEME_CHECKS_H
#define TESTS_UNIT_SCHEME_CHECKS_H

#include "demangle/procstat_demangle.h"
#include "tests/harness/test.h"

typedef struct {
    const char *name;
    const char *after; // Text that follows the name and is no part of it.
    const char *expected;
} Reading;

// The text lasts until the case ends.
static inline ProcstatResult read_name(Test *t, ProcstatOptions options, const char *input)
{
    test_context(t, test_format(t, "%.80s", input));
    ProcstatDemangler *demangler = procstat_demangler_new();
    ProcstatResult result = procstat_demangle(demangler, input, strlen(input), options);
    result.text = arena_string(test_arena(t), slice_of(result.text));
    procstat_demangler_free(demangler);
    return result;
}

static inline void check_readings(Test *t, ProcstatOptions options, const Reading *rows,
                                  size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *input = test_format(t, "%s%s", rows[i].name, rows[i].after);
        ProcstatResult result = read_name(t, options, input);
        CHECK_TEXT(t, result.text, rows[i].expected);
        CHECK_INT(t, result.consumed, strlen(rows[i].name));
    }
}

static inline void check_statuses(Test *t, ProcstatOptions options, ProcstatStatus expected,
                                  const char *const *inputs)
{
    for (; *inputs; inputs++) {
        CHECK_INT(t, read_name(t, options, *inputs).status, expected);
    }
}

#endif
