// Which lines of a tool's output must keep their mangled names.
#ifndef DEMANGLE_FILTER_LINE_H
#define DEMANGLE_FILTER_LINE_H

#include "base/slice.h"

// What a line says about the one after it.
typedef enum {
    LINE_PLAIN,
    LINE_LOCATED, // `file:line:column: error:`, which source may follow.
    LINE_GUTTER,  // Source or its markings, behind a margin such as `12 |`.
    LINE_CARET,   // `^~~~` with no margin, which suggested source may follow.
} LineKind;

// The kind of the last of `lines`, given the kind of the line before them all.
LineKind line_kind(LineKind previous, Slice lines);

// Whether the line quotes source, or is about a mangled name as such.
bool line_is_left_alone(LineKind previous, Slice line);

// Whether a linker or loader says in this line that it cannot find a symbol, or suggests another.
bool line_is_link_error(Slice line);

// Where the line that holds `offset` starts.
size_t line_start(Slice text, size_t offset);

// The first line, with its newline if it has one.
static inline Slice line_first(Slice text)
{
    size_t newline = slice_find_byte(text, '\n');
    return newline == SLICE_NOT_FOUND ? text : slice_take(text, newline + 1);
}

#endif
