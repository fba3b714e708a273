// Where a word ends, in each scheme.
#include "demangle/word.h"

#include "base/utf8.h"

enum {
    IN_ANY_NAME = 1 << 0,
    IN_MICROSOFT_NAME = 1 << 1,
};

// The bits above, for each byte.
static const uint8_t CLASSES[256] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, // controls
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, // controls
    0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, // !"#$%&'()*+,-./
    3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 0, 0, 0, 0, 0, 2, // 0123456789:;<=>?
    2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, // @ABCDEFGHIJKLMNO
    3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 0, 0, 0, 0, 3, // PQRSTUVWXYZ[\]^_
    0, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, // `abcdefghijklmno
    3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 0, 0, 0, 0, 0, // pqrstuvwxyz{|}~
};

// The length of the run of bytes in a class. Names are long, so eight bytes share one test.
static size_t run_size(Slice text, unsigned wanted)
{
    const uint8_t *at = (const uint8_t *)text.data;
    size_t left = text.size;
    while (left >= 8 &&
           (wanted & CLASSES[at[0]] & CLASSES[at[1]] & CLASSES[at[2]] & CLASSES[at[3]] &
            CLASSES[at[4]] & CLASSES[at[5]] & CLASSES[at[6]] & CLASSES[at[7]])) {
        at += 8;
        left -= 8;
    }
    while (left && (wanted & CLASSES[*at])) {
        at++;
        left--;
    }
    return text.size - left;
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
        size += run_size(slice_skip(text, size), microsoft ? IN_MICROSOFT_NAME : IN_ANY_NAME);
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
