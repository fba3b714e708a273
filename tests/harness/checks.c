// Checks, and how their failures read.
#include "tests/harness/state.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    SHOWN_BYTES = 2000,
    SHOWN_BEFORE_DIFFERENCE = 400,
    SHOWN_FAILURES = 20, // For each case: a broken table would otherwise print every row.
};

void test_context(Test *t, const char *context)
{
    t->context = arena_string(&t->arena, slice_of(context));
}

// Returns whether to show the details.
static bool fail(Test *t, const char *file, int line, const char *what)
{
    if (++t->failures > SHOWN_FAILURES) {
        return false;
    }
    printf("%s:%d: in %s: %s\n", file, line, t->name, what);
    if (t->context && *t->context) {
        printf("       for: %s\n", t->context);
    }
    return true;
}

static void show(const char *label, Slice text)
{
    printf("%10s: \"", label);
    for (size_t i = 0; i < text.size && i < SHOWN_BYTES; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte == '\n') {
            fputs("\\n", stdout);
        } else if (byte < ' ') {
            printf("\\x%02x", byte);
        } else {
            putchar(byte);
        }
    }
    puts(text.size > SHOWN_BYTES ? "\"..." : "\"");
}

bool test_check(Test *t, const char *file, int line, const char *what, bool holds)
{
    if (!holds) {
        fail(t, file, line, what);
    }
    return holds;
}

bool test_check_between(Test *t, const char *file, int line, const char *what, int64_t actual,
                        int64_t low, int64_t high)
{
    bool holds = actual >= low && actual <= high;
    if (!holds && fail(t, file, line, what)) {
        printf("    actual: %" PRId64 "\n  expected: %" PRId64, actual, low);
        if (high != low) {
            printf(" to %" PRId64, high);
        }
        putchar('\n');
    }
    return holds;
}

bool test_check_int(Test *t, const char *file, int line, const char *what, int64_t actual,
                    int64_t expected)
{
    return test_check_between(t, file, line, what, actual, expected, expected);
}

bool test_check_bytes(Test *t, const char *file, int line, const char *what, Slice actual,
                      Slice expected)
{
    bool holds = slice_equals(actual, expected);
    if (!holds && fail(t, file, line, what)) {
        size_t same = 0;
        while (same < actual.size && same < expected.size &&
               actual.data[same] == expected.data[same]) {
            same++;
        }
        size_t start = same > SHOWN_BEFORE_DIFFERENCE ? same - SHOWN_BEFORE_DIFFERENCE : 0;
        printf("   differs: at byte %zu\n", same);
        show("actual", slice_skip(actual, start));
        show("expected", slice_skip(expected, start));
    }
    return holds;
}

bool test_check_part(Test *t, const char *file, int line, const char *what, const char *text,
                     const char *part, bool wanted)
{
    bool holds = slice_contains(slice_of(text), part) == wanted;
    if (!holds && fail(t, file, line, what)) {
        show("actual", slice_of(text));
        show(wanted ? "lacks" : "contains", slice_of(part));
    }
    return holds;
}

bool test_require(Test *t, OsError error, const char *what)
{
    return test_check(t, __FILE__, __LINE__,
                      error ? test_format(t, "%s: %s", what, os_error_text(error)) : "", !error);
}

const char *test_repeat(Test *t, const char *head, const char *middle, size_t count,
                        const char *tail)
{
    Buffer buffer = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_append_string(&buffer, middle);
    }
    const char *text = arena_join(test_arena(t), head, buffer_string(&buffer), tail);
    buffer_free(&buffer);
    return text;
}

size_t test_count(const char *text, const char *part)
{
    size_t count = 0;
    Slice rest = slice_of(text);
    for (size_t at; (at = slice_find(rest, part)) != SLICE_NOT_FOUND; count++) {
        rest = slice_skip(rest, at + strlen(part));
    }
    return count;
}
