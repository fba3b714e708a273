// Text from a log, made safe to show and measured in a terminal's columns.
#ifndef PROFILER_SUPPORT_VISIBLE_H
#define PROFILER_SUPPORT_VISIBLE_H

#include "base/arena.h"
#include "base/buffer.h"

// Spells controls and ill-formed bytes as \x1b, and characters that reorder a line as \u202e.
void visible_append(Buffer *out, Slice text);

// The same, as a string: the text itself, if it has none of those.
const char *visible_string(Arena *arena, const char *text);

// How many columns well-formed text takes.
size_t visible_width(Slice text);

// Appends well-formed text. If it is wider than `width`, an ellipsis replaces a part of it, and
// `head_width` columns come before the ellipsis.
void visible_append_fitted(Buffer *out, Slice text, size_t width, size_t head_width);

#endif
