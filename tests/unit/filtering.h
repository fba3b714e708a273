// What the tests of the filters share.
#ifndef TESTS_UNIT_FILTERING_H
#define TESTS_UNIT_FILTERING_H

#include "demangle/procstat_demangle.h"
#include "tests/harness/test.h"

typedef struct {
    const char *input;
    const char *output; // NULL if it is the same as the input.
} Filtered;

static inline bool collect_output(void *buffer, const char *bytes, size_t size)
{
    buffer_append(buffer, (Slice){bytes, size});
    return true;
}

// Moves a buffer's bytes, with a NUL after them, to the case's arena.
static inline Slice keep_buffer(Test *t, Buffer *buffer)
{
    Slice kept = {arena_string(test_arena(t), buffer_slice(buffer)), buffer->size};
    buffer_free(buffer);
    return kept;
}

// Feeds the input in reads of random sizes up to `max_read`, or all at once if that is 0.
static inline Slice run_filter(Test *t, ProcstatSyntax syntax, ProcstatOptions options, Slice input,
                               uint32_t max_read)
{
    Buffer output = {0};
    ProcstatFilter *filter = procstat_filter_new(syntax, options, collect_output, &output);
    while (input.size) {
        Slice read = max_read ? slice_take(input, 1 + test_random(t, max_read)) : input;
        CHECK(t, procstat_filter_feed(filter, read.data, read.size));
        input = slice_skip(input, read.size);
    }
    CHECK(t, procstat_filter_finish(filter));
    procstat_filter_free(filter);
    return keep_buffer(t, &output);
}

// Each row is filtered whole, a byte at a time, and in small reads.
static inline void check_filtered(Test *t, ProcstatSyntax syntax, ProcstatOptions options,
                                  const Filtered *rows, size_t count)
{
    static const uint32_t MAX_READS[] = {0, 1, 9};
    for (size_t i = 0; i < count; i++) {
        test_context(t, rows[i].input);
        Slice expected = slice_of(rows[i].output ? rows[i].output : rows[i].input);
        for (size_t j = 0; j < COUNT_OF(MAX_READS); j++) {
            Slice output = run_filter(t, syntax, options, slice_of(rows[i].input), MAX_READS[j]);
            if (!CHECK_BYTES(t, output, expected)) {
                break;
            }
        }
    }
}

// `middle`, `count` times over, between `start` and `end`.
static inline Slice repeated(Test *t, const char *start, const char *middle, size_t count,
                             const char *end)
{
    return slice_of(test_repeat(t, start, middle, count, end));
}

// A valid name whose readable form doubles with each of its `levels`, which is at most 34.
static inline const char *doubling_name(Test *t, int levels)
{
    const char *name = "_Z1f1A1BIS_S_E";
    for (int level = 1; level <= levels; level++) {
        char last = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[level];
        name = test_format(t, "%sS0_IS%c_S%c_E", name, last, last);
    }
    return name;
}

#endif
