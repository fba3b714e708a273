// Text as a JSON string.
#include "base/json_writer.h"

#include "base/utf8.h"

enum {
    LINE_SEPARATOR = 0x2028,
    PARAGRAPH_SEPARATOR = 0x2029,
};

static bool is_plain(char byte)
{
    unsigned char code = (unsigned char)byte;
    return code >= ' ' && code <= '~' && code != '"' && code != '\\' && code != '<';
}

static void append_character(Buffer *buffer, uint32_t code)
{
    if (code == '"' || code == '\\') {
        buffer_append_byte(buffer, '\\');
        buffer_append_byte(buffer, (char)code);
    } else if (code == '\n') {
        buffer_append(buffer, SLICE("\\n"));
    } else if (code == '\t') {
        buffer_append(buffer, SLICE("\\t"));
    } else if (utf8_is_control(code) || code == '<' || code == LINE_SEPARATOR ||
               code == PARAGRAPH_SEPARATOR) {
        buffer_append(buffer, SLICE("\\u"));
        buffer_append_digits(buffer, code, 16, 4);
    } else {
        utf8_append(buffer, code);
    }
}

void json_append_string(Buffer *buffer, Slice text)
{
    buffer_append_byte(buffer, '"');
    while (text.size) {
        size_t size = 0;
        while (size < text.size && is_plain(text.data[size])) {
            size++;
        }
        if (size) {
            buffer_append(buffer, slice_take(text, size));
        } else {
            uint32_t code = 0;
            size = utf8_decode(text, &code);
            append_character(buffer, size ? code : UTF8_REPLACEMENT);
        }
        text = slice_skip(text, size ? size : 1);
    }
    buffer_append_byte(buffer, '"');
}
