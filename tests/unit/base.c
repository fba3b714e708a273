// Slices, buffers, arenas, word lists and UTF-8.
#include "base/utf8.h"
#include "base/words.h"
#include "tests/harness/test.h"

static void slices_are_searched_within_their_size(Test *t)
{
    Slice text = slice_take(SLICE("abcabd!"), 6);
    CHECK_INT(t, slice_find(text, "abd"), 3);
    CHECK(t, !slice_contains(text, "d!"));
    CHECK_INT(t, slice_find_last_byte(text, 'a'), 3);
    CHECK_BYTES(t, slice_split(&text, 'c'), SLICE("ab"));
    CHECK_BYTES(t, slice_split(&text, 'c'), SLICE("abd"));
    CHECK_INT(t, text.size, 0);
}

static void integers_that_overflow_are_refused(Test *t)
{
    int64_t value = 0;
    CHECK(t, slice_to_integer(SLICE("9223372036854775807"), &value) && value == INT64_MAX);
    CHECK(t, !slice_to_integer(SLICE("9223372036854775808"), &value));
    CHECK(t, !slice_to_integer(SLICE(""), &value));
    CHECK(t, !slice_to_integer(SLICE("1x"), &value));
}

static void buffers_spell_numbers_and_grow_to_fit(Test *t)
{
    char space[8];
    Buffer text = BUFFER_IN(space);
    buffer_append_string(&text, "n=");
    buffer_append_integer(&text, INT64_MIN);
    buffer_append_digits(&text, 0xbeef, 16, 6);
    CHECK_TEXT(t, buffer_string(&text), "n=-922337203685477580800beef");
    buffer_format(&text, "%1000d", 7);
    CHECK_INT(t, text.size, 1028);
    CHECK(t, slice_ends_with(buffer_slice(&text), " 7"));
    CHECK(t, !buffer_reserve(&text, SIZE_MAX - 1) && text.failed);
    buffer_free(&text);
}

static void arena_pieces_are_aligned_and_apart(Test *t)
{
    Arena arena = {0};
    unsigned char *pieces[200];
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        pieces[i] = memset(arena_allocate(&arena, i * i + 1), (int)i, i * i + 1);
        CHECK_INT(t, (uintptr_t)pieces[i] % ARENA_ALIGNMENT, 0);
    }
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        CHECK(t, pieces[i][0] == i && pieces[i][i * i] == i);
    }
    CHECK(t, !arena_array(&arena, SIZE_MAX / 2, 4));
    arena_free(&arena);
}

static void short_and_long_text_is_formatted_into_an_arena(Test *t)
{
    int64_t space[1024] = {0};
    Arena arena = ARENA_IN(space, NULL);
    CHECK_TEXT(t, arena_format(&arena, "%d%s", 1, "st"), "1st");
    Slice text = slice_of(arena_format(&arena, "%1000d", 7));
    CHECK(t, text.size == 1000 && slice_ends_with(text, " 7"));
    CHECK(t, !arena.blocks);
}

static void splitting_and_joining_keep_empty_words(Test *t)
{
    Words words = words_split(test_arena(t), SLICE(":a::b:"), ':');
    CHECK_INT(t, words.count, 5);
    CHECK_TEXT(t, words_join(test_arena(t), words, '|'), "|a||b|");
}

static void utf8_round_trips_and_refuses_what_is_ill_formed(Test *t)
{
    static const uint32_t CODES[] = {0, 0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF};
    static const char *const ILL_FORMED[] = {
        "\x80", "\xC0\x80", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF\x80\x80\x80"};
    uint32_t code = 0;
    for (size_t i = 0; i < COUNT_OF(CODES); i++) {
        Buffer text = {0};
        utf8_append(&text, CODES[i]);
        CHECK_INT(t, utf8_decode(buffer_slice(&text), &code), i / 2 + 1);
        CHECK_INT(t, code, CODES[i]);
        buffer_free(&text);
    }
    for (size_t i = 0; i < COUNT_OF(ILL_FORMED); i++) {
        CHECK_INT(t, utf8_decode(slice_of(ILL_FORMED[i]), &code), 0);
    }
}

int main(int argc, char **argv)
{
    static const TestCase CASES[] = {
        TEST_CASE(slices_are_searched_within_their_size),
        TEST_CASE(integers_that_overflow_are_refused),
        TEST_CASE(buffers_spell_numbers_and_grow_to_fit),
        TEST_CASE(arena_pieces_are_aligned_and_apart),
        TEST_CASE(short_and_long_text_is_formatted_into_an_arena),
        TEST_CASE(splitting_and_joining_keep_empty_words),
        TEST_CASE(utf8_round_trips_and_refuses_what_is_ill_formed),
    };
    return test_main(argc, argv, CASES, COUNT_OF(CASES));
}
