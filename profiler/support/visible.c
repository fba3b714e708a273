// Escaping, measuring and shortening text for people to read.
#include "profiler/support/visible.h"

#include "base/utf8.h"
#include "profiler/support/memory.h"

typedef struct {
    uint32_t first;
    uint32_t last;
} Range;

// Bidirectional controls, and the line and paragraph separators.
static const Range REORDERING[] = {
    {0x61C, 0x61C}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}};

// The main blocks of combining marks, joiners and selectors.
static const Range ZERO_WIDTH[] = {
    {0x300, 0x36F},   {0x1160, 0x11FF}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x200B, 0x200D},
    {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F},
};

// The main blocks of East Asian characters and emoji.
static const Range DOUBLE_WIDTH[] = {
    {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},
    {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
};

static bool is_in(const Range *ranges, size_t count, uint32_t code)
{
    for (size_t i = 0; i < count && ranges[i].first <= code; i++) {
        if (code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

void visible_append(Buffer *out, Slice text)
{
    while (text.size) {
        uint32_t code = (unsigned char)text.data[0];
        size_t size = utf8_decode(text, &code);
        if (size == 0 || utf8_is_control(code)) {
            buffer_append_string(out, "\\x");
            buffer_append_digits(out, code, 16, 2);
        } else if (is_in(REORDERING, COUNT_OF(REORDERING), code)) {
            buffer_append_string(out, "\\u");
            buffer_append_digits(out, code, 16, 4);
        } else {
            buffer_append(out, slice_take(text, size));
        }
        text = slice_skip(text, size ? size : 1);
    }
}

const char *visible_string(Arena *arena, const char *text)
{
    Buffer visible = {0};
    visible_append(&visible, slice_of(text));
    if (!slice_is(memory_checked(&visible), text)) {
        text = arena_string(arena, buffer_slice(&visible));
    }
    buffer_free(&visible);
    return text;
}

// Removes the first character and returns its width.
static size_t take_character(Slice *text)
{
    uint32_t code = 0;
    size_t size = utf8_decode(*text, &code);
    *text = slice_skip(*text, size ? size : 1);
    if (is_in(ZERO_WIDTH, COUNT_OF(ZERO_WIDTH), code)) {
        return 0;
    }
    return is_in(DOUBLE_WIDTH, COUNT_OF(DOUBLE_WIDTH), code) ? 2 : 1;
}

size_t visible_width(Slice text)
{
    size_t width = 0;
    while (text.size) {
        width += take_character(&text);
    }
    return width;
}

void visible_append_fitted(Buffer *out, Slice text, size_t width, size_t head_width)
{
    size_t left = visible_width(text);
    if (left <= width) {
        buffer_append(out, text);
        return;
    }
    size_t used = 0;
    for (Slice rest = text; rest.size; text = rest) {
        size_t next = take_character(&rest);
        if (used + next > head_width) {
            break;
        }
        buffer_append(out, slice_between(text.data, rest.data));
        used += next;
        left -= next;
    }
    buffer_append_string(out, "…");
    while (text.size && used + 1 + left > width) {
        left -= take_character(&text);
    }
    buffer_append(out, text);
}
