// Rust's legacy mangling: an Itanium nested name whose last part is a hash, with the punctuation
// in its other parts escaped.
#include "base/array.h"
#include "base/utf8.h"
#include "demangle/rust/rust.h"

enum {
    HASH_DIGITS = 16,
    HASH_SIZE = 1 + HASH_DIGITS, // With its `h`.
    MAX_CODE_DIGITS = 6,
};

static const struct {
    const char *escape;
    char character;
} ESCAPES[] = {
    {"$LT$", '<'}, {"$GT$", '>'}, {"$C$", ','},  {"$RF$", '&'},
    {"$LP$", '('}, {"$RP$", ')'}, {"$BP$", '*'}, {"$SP$", '@'},
};

static bool is_hash(Slice part)
{
    if (part.size != HASH_SIZE || part.data[0] != 'h') {
        return false;
    }
    for (size_t i = 1; i < HASH_SIZE; i++) {
        if (ascii_hex_value(part.data[i]) < 0) {
            return false;
        }
    }
    return true;
}

// Skips each part by its length, without reading it.
static bool parts_end_with_hash(Slice input)
{
    Demangling scratch = {.input = input};
    NameReader r = reader_over(&scratch, slice_skip(input, strlen("_ZN")));
    Slice part = {0};
    size_t count = 0;
    for (; ascii_is_digit(reader_peek(&r)) && count < DEMANGLE_MAX_DEPTH; count++) {
        part = reader_take(&r, reader_count(&r));
    }
    // A C++ function's parameters would follow the `E`.
    return count > 1 && is_hash(part) && reader_accept(&r, 'E') && !word_is_plain(reader_peek(&r));
}

bool rust_legacy_matches(NameWord input)
{
    // A plain word has no suffix, so its end rules out nearly every C++ name.
    Slice text = input.text;
    size_t hash_and_after = HASH_DIGITS + strlen("E");
    if (input.plain_size == text.size &&
        (text.size < hash_and_after ||
         !slice_ends_with(slice_take(text, text.size - hash_and_after), "17h"))) {
        return false;
    }
    return parts_end_with_hash(text);
}

// escape → `$` name `$` | `$u` {hex-digit} `$`
// False, with nothing read, if no escape that rustc writes is next.
static bool escape(NameReader *r)
{
    NameReader ahead = *r;
    if (reader_accept_string(&ahead, "$u")) {
        Slice digits = reader_take_while(&ahead, reader_is_lower_hex);
        uint32_t code = (uint32_t)reader_hex_value(digits);
        if (digits.size > MAX_CODE_DIGITS || !utf8_is_scalar(code) || utf8_is_control(code) ||
            !reader_accept(&ahead, '$')) {
            return false;
        }
        utf8_append(r->d->out, code);
        *r = ahead;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(ESCAPES); i++) {
        if (reader_accept_string(r, ESCAPES[i].escape)) {
            reader_print_byte(r, ESCAPES[i].character);
            return true;
        }
    }
    return false;
}

static void print_part(Demangling *d, Slice part)
{
    NameReader r = reader_over(d, part);
    reader_require(&r, part.size > 0);
    // An identifier cannot start with `$`, so rustc puts an underscore before a leading escape.
    r.at += slice_starts_with(part, "_$");
    while (r.at < r.end) {
        reader_print_slice(&r, reader_take_while(&r, word_is_plain));
        if (reader_accept_string(&r, "..")) {
            reader_print(&r, "::");
        } else if (r.at < r.end && !escape(&r)) {
            char c = reader_next(&r);
            reader_require(&r, c == '.' || c == '$');
            reader_print_byte(&r, c);
        }
    }
}

// symbol → `_ZN` {length part} `17h` hash `E` suffix?
void rust_legacy_demangle(Demangling *d)
{
    NameReader r = reader_over(d, slice_skip(d->input, strlen("_ZN")));
    for (const char *separator = ""; reader_until(&r, 'E'); separator = "::") {
        Slice part = reader_take(&r, reader_count(&r));
        if (reader_peek(&r) != 'E' || d->flags & PROCSTAT_HASHES) {
            reader_print(&r, separator);
            print_part(d, part);
        }
    }
    rust_finish(&r);
}
