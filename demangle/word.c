// Where a word ends, in each scheme.
#include "demangle/word.h"

#include "base/utf8.h"

enum {
    BLOCK_SIZE = 32,
};

// Identifiers, `$` and `.`; and if `microsoft` is 1, `?` and `@`. It has no branch, so that the
// compiler tests a whole block at once; with `|` in place of `+`, gcc would bring one back.
static inline uint8_t is_in_run(uint8_t byte, uint8_t microsoft)
{
    int letter = (uint8_t)((byte | 0x20) - 'a') < 26;
    int digit = (uint8_t)(byte - '0') < 10;
    int common = letter + digit + (byte == '_') + (byte == '$') + (byte == '.');
    return (uint8_t)(common + (microsoft & ((uint8_t)(byte - '?') < 2)));
}

static size_t run_size(Slice text, uint8_t microsoft)
{
    size_t size = 0;
    for (; text.size - size >= BLOCK_SIZE; size += BLOCK_SIZE) {
        uint8_t marks[BLOCK_SIZE];
        uint8_t all = 1;
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            marks[i] = is_in_run((uint8_t)text.data[size + i], microsoft);
            all &= marks[i];
        }
        if (!all) {
            return size + (size_t)((uint8_t *)memchr(marks, 0, BLOCK_SIZE) - marks);
        }
    }
    while (size < text.size && is_in_run((uint8_t)text.data[size], microsoft)) {
        size++;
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
    return size && !is_punctuation(code) ? size : 0;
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

size_t word_size(Slice text, ProcstatScheme scheme)
{
    bool microsoft = scheme == PROCSTAT_SCHEME_MICROSOFT;
    size_t open_brackets = 0;
    size_t size = 0;
    for (size_t step = 1; step; size += step) {
        size += run_size(slice_skip(text, size), microsoft);
        if (size == text.size) {
            break;
        }
        char byte = text.data[size];
        bool special = microsoft
                           ? accept_microsoft_byte(byte, &open_brackets)
                           : scheme == PROCSTAT_SCHEME_JAVA && word_byte_is_in(byte, "/;()[<>-");
        step = special ? 1 : letter_size(slice_skip(text, size));
    }
    return size;
}
