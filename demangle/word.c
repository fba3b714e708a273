// Where a word ends, in each scheme.
#include "demangle/word.h"

#include "base/utf8.h"

enum {
    LANES = 16,
};

static bool is_common_byte(char byte)
{
    return word_is_identifier_byte(byte) || byte == '$' || byte == '.';
}

// Has no branch and a fixed length, so that the compiler tests all the bytes at once.
static bool are_common_bytes(const char *bytes, uint8_t also_from, uint8_t also_count)
{
    uint8_t count = 0;
    for (size_t i = 0; i < LANES; i++) {
        uint8_t byte = (uint8_t)bytes[i];
        count += (uint8_t)(((uint8_t)((byte | 0x20) - 'a') < 26) | ((uint8_t)(byte - '0') < 10) |
                           (byte == '_') | (byte == '$') | (byte == '.') |
                           ((uint8_t)(byte - also_from) < also_count));
    }
    return count == LANES;
}

// The length of the run of common bytes, with `?` and `@` among them for Microsoft.
static size_t common_size(Slice text, bool microsoft)
{
    size_t size = 0;
    while (text.size - size >= LANES &&
           are_common_bytes(text.data + size, '?', microsoft ? 2 : 0)) {
        size += LANES;
    }
    for (; size < text.size; size++) {
        char byte = text.data[size];
        if (!is_common_byte(byte) && !(microsoft && (byte == '?' || byte == '@'))) {
            break;
        }
    }
    return size;
}

// The quotes, brackets and spaces that translated messages put around a name.
static bool is_punctuation(uint32_t code)
{
    return code <= 0xA0 || code == 0xAB || code == 0xBB || (code >= 0x2000 && code <= 0x203A) ||
           (code >= 0x2190 && code <= 0x25FF) || (code >= 0x3000 && code <= 0x3003) ||
           (code >= 0x3008 && code <= 0x3020) || (code >= 0xFF01 && code <= 0xFF1F);
}

// The size of the first character if it is a letter beyond ASCII, else 0.
static size_t letter_size(Slice text)
{
    uint32_t code = 0;
    size_t size = (uint8_t)text.data[0] < 0x80 ? 0 : utf8_decode(text, &code);
    return is_punctuation(code) ? 0 : size;
}

// Microsoft's names hold parts such as `<unnamed-type-x>`.
static bool accept_microsoft_byte(char byte, size_t *open_brackets)
{
    if (byte == '<') {
        ++*open_brackets;
        return true;
    }
    if (byte == '>' && *open_brackets) {
        --*open_brackets;
        return true;
    }
    return byte == '-' && *open_brackets;
}

static bool is_descriptor_byte(char byte)
{
    return slice_find_byte(SLICE("/;()[<>-"), byte) != SLICE_NOT_FOUND;
}

size_t word_size(Slice text, ProcstatScheme scheme)
{
    bool microsoft = scheme == PROCSTAT_SCHEME_MICROSOFT;
    size_t open_brackets = 0;
    size_t size = 0;
    for (size_t step = 1; step; size += step) {
        size += common_size(slice_skip(text, size), microsoft);
        if (size == text.size) {
            break;
        }
        char byte = text.data[size];
        bool special = microsoft ? accept_microsoft_byte(byte, &open_brackets)
                                 : scheme == PROCSTAT_SCHEME_JAVA && is_descriptor_byte(byte);
        step = special ? 1 : letter_size(slice_skip(text, size));
    }
    return size;
}
