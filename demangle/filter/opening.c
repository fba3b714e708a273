// What a name starts with, and what may stand before it. Most text passes through only this file.
#include "demangle/filter/opening.h"

#include "base/array.h"
#include "demangle/word.h"

enum {
    BLOCK_SIZE = 32,
    ANCHOR_SIZE = 3,
    MAX_BEFORE_ANCHOR = 8,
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
    if (before.size == 0 || !word_is_identifier_byte(before.data[before.size - 1])) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(DECORATIONS); i++) {
        if (slice_ends_with(before, DECORATIONS[i])) {
            return true;
        }
    }
    return ends_with_colour(before);
}

static bool ends_with_one_of(Slice before, const char *bytes)
{
    return before.size &&
           slice_find_byte(slice_of(bytes), before.data[before.size - 1]) != SLICE_NOT_FOUND;
}

// Whether `rest` starts with `prefix`, as far as it goes.
static bool may_start_with(Slice rest, const char *prefix)
{
    Slice wanted = slice_take(slice_of(prefix), rest.size);
    return slice_equals(slice_take(rest, wanted.size), wanted);
}

// Whether the byte at `at` is one of `bytes`, or has not come yet.
static bool may_have(Slice rest, size_t at, const char *bytes)
{
    return at >= rest.size || slice_find_byte(slice_of(bytes), rest.data[at]) != SLICE_NOT_FOUND;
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
    return rest.size < 2 || word_is_identifier_byte(rest.data[1]) || may_have(rest, 1, "?$<") ||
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

// Every opening has one of these triples within its first few bytes. The loop has no branch and a
// fixed length, so that the compiler tests many bytes at once.
static bool block_has_anchor(const char *block)
{
    uint8_t found = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        uint8_t first = (uint8_t)block[i];
        uint8_t second = (uint8_t)block[i + 1];
        uint8_t third = (uint8_t)block[i + 2];
        int scheme = (second == 'Z') | ((second == 'R') & (third < 'a')) | (second == 'D');
        int ocaml = (first == 'a') & (second == 'm') & (third == 'l');
        found |= (uint8_t)(((first == '_') & scheme) | ocaml | (first == '?') | (first == '$'));
    }
    return found;
}

static size_t find_prefix(Slice text, size_t from)
{
    size_t at = from;
    while (at < text.size) {
        size_t block = at;
        while (text.size - block >= BLOCK_SIZE + ANCHOR_SIZE &&
               !block_has_anchor(text.data + block)) {
            block += BLOCK_SIZE;
        }
        size_t end = text.size - block > BLOCK_SIZE ? block + BLOCK_SIZE : text.size;
        for (at = block > at ? block - MAX_BEFORE_ANCHOR : at; at < end; at++) {
            if (opens_name(text, at)) {
                return at;
            }
        }
    }
    return text.size;
}

size_t opening_find(Slice text, size_t from, ProcstatOptions options)
{
    if (!(options.flags & PROCSTAT_TYPES) && options.scheme != PROCSTAT_SCHEME_JAVA) {
        return find_prefix(text, from);
    }
    // Bare types and Java's descriptors have no prefix, so any word may be one.
    for (size_t at = from; at < text.size; at++) {
        if (opens_name(text, at) ||
            (ascii_is_alphanumeric(text.data[at]) && starts_word(slice_take(text, at)))) {
            return at;
        }
    }
    return text.size;
}
