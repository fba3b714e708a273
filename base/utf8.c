// The UTF-8 encoding form, as RFC 3629 defines it.
#include "base/utf8.h"

// By the number of continuation bytes.
static const uint32_t SMALLEST_CODE[] = {0, 0x80, 0x800, 0x10000};
static const uint32_t LEAD_BITS[] = {0, 0xC0, 0xE0, 0xF0};

void utf8_append(Buffer *buffer, uint32_t code)
{
    code = utf8_is_scalar(code) ? code : UTF8_REPLACEMENT;
    unsigned more = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80 ? 1 : 0;
    buffer_append_byte(buffer, (char)(LEAD_BITS[more] | code >> 6 * more));
    while (more--) {
        buffer_append_byte(buffer, (char)(0x80 | (code >> 6 * more & 0x3F)));
    }
}

size_t utf8_decode(Slice text, uint32_t *code)
{
    if (text.size == 0) {
        return 0;
    }
    uint32_t lead = (unsigned char)text.data[0];
    size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC0 ? 1 : 0;
    if (more >= text.size || (more == 0 && lead >= 0x80)) {
        return 0;
    }
    uint32_t value = lead - LEAD_BITS[more];
    for (size_t i = 1; i <= more; i++) {
        uint32_t byte = (unsigned char)text.data[i];
        if ((byte & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (byte & 0x3F);
    }
    if (value < SMALLEST_CODE[more] || !utf8_is_scalar(value)) {
        return 0;
    }
    *code = value;
    return more + 1;
}
