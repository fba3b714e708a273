// Where a word ends, in each scheme.
#include "demangle/word.h"

#include "base/utf8.h"

enum {
    BLOCK_SIZE = 32,
};

const unsigned char WORD_PLACES[256] = {
    ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,  ['6'] = 7,  ['7'] = 8,
    ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12, ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16,
    ['g'] = 17, ['h'] = 18, ['i'] = 19, ['j'] = 20, ['k'] = 21, ['l'] = 22, ['m'] = 23, ['n'] = 24,
    ['o'] = 25, ['p'] = 26, ['q'] = 27, ['r'] = 28, ['s'] = 29, ['t'] = 30, ['u'] = 31, ['v'] = 32,
    ['w'] = 33, ['x'] = 34, ['y'] = 35, ['z'] = 36, ['A'] = 37, ['B'] = 38, ['C'] = 39, ['D'] = 40,
    ['E'] = 41, ['F'] = 42, ['G'] = 43, ['H'] = 44, ['I'] = 45, ['J'] = 46, ['K'] = 47, ['L'] = 48,
    ['M'] = 49, ['N'] = 50, ['O'] = 51, ['P'] = 52, ['Q'] = 53, ['R'] = 54, ['S'] = 55, ['T'] = 56,
    ['U'] = 57, ['V'] = 58, ['W'] = 59, ['X'] = 60, ['Y'] = 61, ['Z'] = 62, ['_'] = 63,
};

// The kinds of byte that a run may hold besides the plain ones. Each is 0 or 1.
typedef struct {
    uint8_t joiners;   // `$` and `.`
    uint8_t microsoft; // `?` and `@`
} Extras;

// It has no branch, so that the compiler tests a whole block at once; with `|` in place of `+`, gcc
// would bring one back.
static inline uint8_t is_in_run(uint8_t byte, Extras extras)
{
    int letter = (uint8_t)((byte | 0x20) - 'a') < 26;
    int digit = (uint8_t)(byte - '0') < 10;
    int joiner = extras.joiners & ((byte == '$') + (byte == '.'));
    int microsoft = extras.microsoft & ((uint8_t)(byte - '?') < 2);
    return (uint8_t)(letter + digit + (byte == '_') + joiner + microsoft);
}

static inline size_t run_size(Slice text, Extras extras)
{
    const uint64_t all_marked = UINT64_MAX / UINT8_MAX;
    size_t size = 0;
    for (; text.size - size >= BLOCK_SIZE; size += BLOCK_SIZE) {
        union {
            uint8_t bytes[BLOCK_SIZE];
            uint64_t eights[BLOCK_SIZE / 8];
        } marks;
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            marks.bytes[i] = is_in_run((uint8_t)text.data[size + i], extras);
        }
        if ((marks.eights[0] & marks.eights[1] & marks.eights[2] & marks.eights[3]) != all_marked) {
            return size + (size_t)((uint8_t *)memchr(marks.bytes, 0, BLOCK_SIZE) - marks.bytes);
        }
    }
    while (size < text.size && is_in_run((uint8_t)text.data[size], extras)) {
        size++;
    }
    return size;
}

NameWord word_of(Slice text)
{
    return (NameWord){text, run_size(text, (Extras){0})};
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

// The first `size` bytes are known to belong.
static size_t word_size(Slice text, size_t size, ProcstatScheme scheme)
{
    bool microsoft = scheme == PROCSTAT_SCHEME_MICROSOFT;
    size_t open_brackets = 0;
    for (size_t step = 1; step; size += step) {
        size += run_size(slice_skip(text, size), (Extras){1, microsoft});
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

NameWord word_first(Slice text, ProcstatScheme scheme)
{
    size_t plain_size = word_of(text).plain_size;
    bool ends_here = plain_size == text.size || word_is_separator(text.data[plain_size]);
    return (NameWord){{text.data, ends_here ? plain_size : word_size(text, plain_size, scheme)},
                      plain_size};
}
