// printf into a buffer or an arena.
#ifndef BASE_FORMAT_H
#define BASE_FORMAT_H

#include "base/buffer.h"
#include "base/words.h"

#include <stdarg.h>

// Has the compiler check a function's arguments against its format, where it can.
#if defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_format_list(Buffer *buffer, const char *format, va_list values) PRINTF_LIKE(2, 0);

char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

// Appends the text to a list, such as one of notes.
#define words_format(arena, words, ...) words_append(arena, words, arena_format(arena, __VA_ARGS__))

#endif
