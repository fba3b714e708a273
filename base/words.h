// A growable list of strings, such as a command's arguments. A zeroed Words is empty.
//
// The arena must have an `exhausted` handler. The list borrows its strings.
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include "base/arena.h"

typedef struct {
    const char **items; // Ends with NULL once there is a word, so it can be passed to a program.
    size_t count;
    size_t capacity;
} Words;

// Makes room for `extra` more words in one step.
void words_reserve(Arena *arena, Words *words, size_t extra);

void words_append(Arena *arena, Words *words, const char *word);

// `more` ends with NULL.
void words_append_all(Arena *arena, Words *words, const char *const *more);

// Copies of the parts of `text` between separators, empty ones too.
Words words_split(Arena *arena, Slice text, char separator);

const char *words_join(Arena *arena, Words words, char separator);

bool words_contain(Words words, const char *word);

#endif
