// What a name starts with, and what may stand before it. Most text passes through only this file.
#include "demangle/filter/scanner.h"

#include "base/array.h"

enum {
    BLOCK_SIZE = 32,
    ANCHOR_SIZE = 3,
    MAX_UNDERSCORES = 4, // A block's function on Mach-O: ____Z3foov_block_invoke.
    MAX_COLOUR_SIZE = 64,
};

// What toolchains join to the front of a name. It stays in the output.
static const char *const DECORATIONS[] = {
    "_GLOBAL__sub_I_",
    "_GLOBAL__sub_D_",
    "_GLOBAL__I_",
    "_GLOBAL__D_",
    "_imp_",
    "__imp_aux_",
    "__wrap_",
    "__real_",
    "__profc_",
    "__profd_",
    "__profn_",
    "__profvp_",
    "__cfi_",
    "__kcfi_typeid_",
    "__device_stub_",
    "__odr_asan_gen_",
    ".L",
    "\\01",
    "\033(B",
};

// ESC [ <digits and semicolons> <letter>
static bool ends_with_colour(Slice before)
{
    size_t floor = before.size > MAX_COLOUR_SIZE ? before.size - MAX_COLOUR_SIZE : 0;
    size_t end = before.size - 1;
    while (end > floor && (ascii_is_digit(before.data[end - 1]) || before.data[end - 1] == ';')) {
        end--;
    }
    return slice_ends_with(slice_take(before, end), "\033[");
}

static bool starts_word(Slice before)
{
    if (before.size == 0 || !word_is_plain(before.data[before.size - 1])) {
        return true;
    }
    if (ends_with_colour(before)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(DECORATIONS); i++) {
        if (slice_ends_with(before, DECORATIONS[i])) {
            return true;
        }
    }
    return false;
}

static bool ends_with_one_of(Slice before, const char *bytes)
{
    return before.size && word_byte_is_in(before.data[before.size - 1], bytes);
}

// Whether `rest` starts with `prefix`, as far as it goes.
static bool may_start_with(Slice rest, const char *prefix)
{
    size_t size = word_matching_size(rest, prefix);
    return size == rest.size || prefix[size] == '\0';
}

// Whether the byte at `at` is one of `bytes`, or has not come yet.
static bool may_have(Slice rest, size_t at, const char *bytes)
{
    return at >= rest.size || word_byte_is_in(rest.data[at], bytes);
}

static bool may_be_ocaml(Slice rest)
{
    return may_start_with(rest, "caml") && (rest.size <= 4 || ascii_is_upper(rest.data[4]));
}

// The first escape in a Rust path that a linker has read as C++.
static bool may_be_rust_escape(Slice rest)
{
    return may_start_with(rest, "$LT$") || may_start_with(rest, "$u7b$");
}

static bool may_be_microsoft(Slice rest)
{
    return rest.size < 2 || word_is_plain(rest.data[1]) || may_have(rest, 1, "?$<") ||
           (uint8_t)rest.data[1] >= 0x80;
}

static bool may_follow_underscores(Slice rest)
{
    for (int count = 0; count < MAX_UNDERSCORES && slice_accept(&rest, "_"); count++) {
    }
    switch (rest.size ? rest.data[0] : 'Z') {
    case 'Z':
        return true;
    case 'R':
        return may_have(rest, 1, "CIMNXY");
    case 'D':
        return may_have(rest, 1, "0123456789Tm");
    case 'T':
        return may_have(rest, 1, "I") && may_have(rest, 2, "0123456789CUV");
    case 'C':
        return may_have(rest, 1, "T") && may_have(rest, 2, "?A");
    default:
        return may_be_ocaml(rest) || may_be_rust_escape(rest);
    }
}

static bool opens_name(Slice text, size_t at)
{
    Slice before = {text.data, at};
    Slice rest = {text.data + at, text.size - at};
    switch (text.data[at]) {
    case '_':
        return may_follow_underscores(rest) && starts_word(before);
    case 'c':
        return may_be_ocaml(rest) && starts_word(before);
    case '?': // Unless it ends a question.
        return may_be_microsoft(rest) && !ends_with_one_of(before, "?)]") && starts_word(before);
    case '.': // The name in an RTTI descriptor.
        return may_start_with(rest, ".?") && (at == 0 || ends_with_one_of(before, "\n\t \"'`("));
    case '$':
        return may_be_rust_escape(rest);
    default:
        return false;
    }
}

// An anchor is `_Z`, `_R`, `_D`, `_TI`, `_CT`, `aml`, `?` or `$`: every opening has one, after
// nothing but `_`, `c` or `.`. The loop has no branch and a fixed length, so that the compiler
// tests many bytes at once.
static bool mark_anchors(const char *block, uint8_t marks[BLOCK_SIZE])
{
    uint8_t found = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        uint8_t first = (uint8_t)block[i];
        uint8_t second = (uint8_t)block[i + 1];
        uint8_t third = (uint8_t)block[i + 2];
        int scheme = (second == 'Z') | ((second == 'R') & (third < 'a')) | (second == 'D');
        scheme |= ((second == 'T') & (third == 'I')) | ((second == 'C') & (third == 'T'));
        int ocaml = (first == 'a') & (second == 'm') & (third == 'l');
        marks[i] = (uint8_t)(((first == '_') & scheme) | ocaml | (first == '?') | (first == '$'));
        found |= marks[i];
    }
    return found;
}

// The next anchor, or else the first offset that is too near the end to be tested in a block.
static size_t skip_to_anchor(Slice text, size_t at)
{
    for (; text.size - at >= BLOCK_SIZE + ANCHOR_SIZE; at += BLOCK_SIZE) {
        uint8_t marks[BLOCK_SIZE];
        if (mark_anchors(text.data + at, marks)) {
            return at + slice_find_byte((Slice){(const char *)marks, BLOCK_SIZE}, 1);
        }
    }
    return at;
}

static size_t find_prefix(Slice text, size_t from)
{
    // In a list of names, the next one starts right after the newline.
    Slice rest = slice_skip(text, from);
    if (rest.size >= 2 && rest.data[0] == '\n' &&
        (slice_starts_with(rest, "\n_Z") || opens_name(text, from + 1))) {
        return from + 1;
    }
    while (from < text.size) {
        size_t anchor = skip_to_anchor(text, from);
        size_t at = anchor;
        while (at > from && word_byte_is_in(text.data[at - 1], "_c.")) {
            at--;
        }
        for (; at <= anchor; at++) {
            if (opens_name(text, at)) {
                return at;
            }
        }
        from = anchor + 1;
    }
    return text.size;
}

static bool opens_readable_name(Slice text, size_t at)
{
    Slice rest = slice_skip(text, at);
    switch (text.data[at]) {
    case ' ':
        return may_start_with(rest, READABLE_AKA);
    case 'c':
    case 's':
        return (may_start_with(rest, "std::") || may_start_with(rest, "class std::") ||
                may_start_with(rest, "struct std::")) &&
               starts_word(slice_take(text, at));
    default:
        return false;
    }
}

size_t opening_find(Slice text, size_t from, ProcstatOptions options)
{
    if (!(options.flags & (PROCSTAT_TYPES | PROCSTAT_TIDY)) &&
        options.scheme != PROCSTAT_SCHEME_JAVA) {
        return find_prefix(text, from);
    }
    // Bare types and Java's descriptors have no prefix, so any word may be one.
    bool any_word = options.flags & PROCSTAT_TYPES || options.scheme == PROCSTAT_SCHEME_JAVA;
    bool tidies = readable_names_are_tidied(options);
    for (size_t at = from; at < text.size; at++) {
        if (opens_name(text, at) || (tidies && opens_readable_name(text, at)) ||
            (any_word && ascii_is_alphanumeric(text.data[at]) &&
             starts_word(slice_take(text, at)))) {
            return at;
        }
    }
    return text.size;
}
