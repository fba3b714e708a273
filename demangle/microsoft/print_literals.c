// Prints floating-point numbers and strings as C++ literals.
#include "demangle/microsoft/microsoft.h"

#include "base/ascii.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static double value_of(const Node *floating)
{
    if (floating->kind == NODE_FLOAT) {
        uint32_t bits = (uint32_t)floating->number;
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    double value;
    memcpy(&value, &floating->number, sizeof value);
    return value;
}

// Copies what printf wrote, with a full stop for the decimal point of the caller's locale, and
// with a point added to a whole number.
static void append_decimal(Buffer *out, const char *text)
{
    bool is_whole = true;
    for (; *text; text++) {
        if (ascii_is_alphanumeric(*text) || *text == '-' || *text == '+') {
            buffer_append_byte(out, *text);
            is_whole = is_whole && *text != 'e';
        } else if (is_whole) {
            buffer_append_byte(out, '.');
            is_whole = false;
        }
    }
    buffer_append_string(out, is_whole ? ".0" : "");
}

// With the fewest digits that give the same number back.
void microsoft_print_floating(Buffer *out, const Node *floating)
{
    double value = value_of(floating);
    bool is_finite = value >= -DBL_MAX && value <= DBL_MAX;
    if (!is_finite) {
        buffer_append_string(out, value > 0 ? "inf" : value < 0 ? "-inf" : "nan");
        return;
    }
    bool is_float = floating->kind == NODE_FLOAT;
    char text[40];
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DIG + 2; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == value) {
            break;
        }
    }
    append_decimal(out, text);
    buffer_append_string(out, is_float ? "f" : "");
}

static void print_character(Buffer *out, uint32_t code)
{
    static CodeTable ESCAPES = {
        ['\0'] = "\\0", ['\a'] = "\\a", ['\b'] = "\\b",  ['\t'] = "\\t",
        ['\n'] = "\\n", ['\v'] = "\\v", ['\f'] = "\\f",  ['\r'] = "\\r",
        ['"'] = "\\\"", ['\''] = "\\'", ['\\'] = "\\\\",
    };
    if (code <= '\\' && ESCAPES[code]) {
        buffer_append_string(out, ESCAPES[code]);
    } else if (code >= ' ' && code <= '~') {
        buffer_append_byte(out, (char)code);
    } else {
        buffer_append_string(out, "\\x");
        int bits = 8;
        while (bits < 32 && code >> bits) {
            bits += 8;
        }
        while (bits > 0) {
            bits -= 4;
            buffer_append_byte(out, "0123456789ABCDEF"[code >> bits & 0xF]);
        }
    }
}

void microsoft_print_string(Buffer *out, const Node *string)
{
    size_t character_size = (size_t)string->number;
    buffer_append_byte(out, '"');
    for (size_t start = 0; start < string->text.size; start += character_size) {
        uint32_t code = 0;
        for (size_t i = character_size; i > 0; i--) {
            code = code << 8 | (unsigned char)string->text.data[start + i - 1];
        }
        print_character(out, code);
    }
    buffer_append_byte(out, '"');
}
