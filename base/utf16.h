// UTF-16 to and from our text.
//
// Windows allows a name to hold a surrogate that has no partner. Such a unit is written as the
// three bytes that its number would have in UTF-8 (the form known as WTF-8), so every name
// survives the trip.
#ifndef BASE_UTF16_H
#define BASE_UTF16_H

#include "base/arena.h"

// Both need the arena's `exhausted` handler, and put a zero after their result.

Slice utf16_to_text(Arena *arena, const uint16_t *units, size_t count);

// A byte that is part of no character becomes U+FFFD.
uint16_t *utf16_from_text(Arena *arena, Slice text, size_t *count);

#endif
