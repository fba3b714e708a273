// Code points to and from UTF-8.
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/buffer.h"

enum {
    UTF8_REPLACEMENT = 0xFFFD,
};

// False for surrogates and for numbers past U+10FFFF.
static inline bool utf8_is_scalar(uint32_t code)
{
    return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

// The C0 and C1 controls and DEL: what a terminal would obey.
static inline bool utf8_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

// The code point that two UTF-16 units make, or 0 if they are no surrogate pair.
static inline uint32_t utf8_from_surrogates(uint32_t high, uint32_t low)
{
    bool pair = high >= 0xD800 && high <= 0xDBFF && low >= 0xDC00 && low <= 0xDFFF;
    return pair ? 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00) : 0;
}

// Appends U+FFFD in place of what is no scalar value.
void utf8_append(Buffer *buffer, uint32_t code);

// Reads the first character and returns its size, or 0 if the text is empty or ill-formed there.
size_t utf8_decode(Slice text, uint32_t *code);

#endif
