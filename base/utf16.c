// Converting between UTF-16 and UTF-8, keeping unpaired surrogates.
#include "base/utf16.h"

#include "base/utf8.h"

enum {
    MOST_BYTES_PER_UNIT = 3,
    FIRST_PAIRED_CODE = 0x10000,
};

// Unlike utf8_append, this writes a surrogate as it is.
static char *put_code(char *end, uint32_t code)
{
    unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < FIRST_PAIRED_CODE ? 2 : 3;
    *end++ = (char)(more ? 0xFF80U >> more | code >> 6 * more : code);
    while (more--) {
        *end++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    }
    return end;
}

Slice utf16_to_text(Arena *arena, const uint16_t *units, size_t count)
{
    char *text = arena_array(arena, count + 1, MOST_BYTES_PER_UNIT);
    char *end = text;
    for (size_t i = 0; i < count; i++) {
        uint32_t paired = i + 1 < count ? utf8_from_surrogates(units[i], units[i + 1]) : 0;
        end = put_code(end, paired ? paired : units[i]);
        i += paired != 0;
    }
    return slice_between(text, end);
}

// Reads ED A0..BF 80..BF and returns its size, or 0 if the text starts otherwise.
static size_t decode_surrogate(Slice text, uint32_t *code)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (text.size < 3 || bytes[0] != 0xED || (bytes[1] & 0xE0) != 0xA0 ||
        (bytes[2] & 0xC0) != 0x80) {
        return 0;
    }
    *code = 0xD000 | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU);
    return 3;
}

uint16_t *utf16_from_text(Arena *arena, Slice text, size_t *count)
{
    uint16_t *units = arena_array(arena, text.size + 1, sizeof *units);
    for (*count = 0; text.size;) {
        uint32_t code = UTF8_REPLACEMENT;
        size_t size = utf8_decode(text, &code);
        size = size ? size : decode_surrogate(text, &code);
        text = slice_skip(text, size ? size : 1);
        if (code >= FIRST_PAIRED_CODE) {
            units[(*count)++] = (uint16_t)(0xD800 + ((code - FIRST_PAIRED_CODE) >> 10));
            code = 0xDC00 + (code & 0x3FF);
        }
        units[(*count)++] = (uint16_t)code;
    }
    return units;
}
