// Lists of strings in an arena.
#include "base/words.h"

#include "base/buffer.h"

void words_reserve(Arena *arena, Words *words, size_t extra)
{
    size_t needed = words->count + extra + 1;
    if (needed <= words->capacity) {
        return;
    }
    size_t doubled = words->capacity ? words->capacity * 2 : 16;
    words->capacity = doubled < needed ? needed : doubled;
    const char **items = arena_array(arena, words->capacity, sizeof *items);
    for (size_t i = 0; i < words->count; i++) {
        items[i] = words->items[i];
    }
    words->items = items;
}

void words_append(Arena *arena, Words *words, const char *word)
{
    words_reserve(arena, words, 1);
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

void words_append_all(Arena *arena, Words *words, const char *const *more)
{
    while (more && *more) {
        words_append(arena, words, *more++);
    }
}

Words words_split(Arena *arena, Slice text, char separator)
{
    Words words = {0};
    for (bool more = true; more;) {
        more = slice_find_byte(text, separator) != SLICE_NOT_FOUND;
        words_append(arena, &words, arena_string(arena, slice_split(&text, separator)));
    }
    return words;
}

const char *words_join(Arena *arena, Words words, char separator)
{
    Buffer text = BUFFER_ON(arena);
    for (size_t i = 0; i < words.count; i++) {
        buffer_append(&text, (Slice){&separator, i > 0});
        buffer_append_string(&text, words.items[i]);
    }
    return buffer_string(&text);
}

bool words_contain(Words words, const char *word)
{
    for (size_t i = 0; i < words.count; i++) {
        if (strcmp(words.items[i], word) == 0) {
            return true;
        }
    }
    return false;
}
