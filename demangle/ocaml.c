// OCaml's native-code symbols: `caml`, a module's path, and a value's name with a numeric stamp.
//
//   up to 5.0                   camlStdlib__Printf__k$27_451
//   from 5.1                    camlStdlib__Printf.k$27_451
//   5.4 on macOS and Windows    camlStdlib__Printf$k$$27_451
#include "demangle/reader.h"

typedef struct {
    size_t module_size; // Up to here, `__` separates.
    const char *escape; // What precedes the two hexadecimal digits of a byte.
} OcamlDialect;

static bool is_symbol_character(int c)
{
    return word_is_plain(c) || c == '$' || c == '.';
}

static bool starts_with_byte(Slice text)
{
    return text.size >= 2 && reader_is_lower_hex(text.data[0]) && reader_is_lower_hex(text.data[1]);
}

// The offset of the digits that end `name`, or its size.
static size_t find_final_digits(Slice name)
{
    size_t offset = name.size;
    while (offset && ascii_is_digit(name.data[offset - 1])) {
        offset--;
    }
    return offset;
}

// The offset of a final `_digits`, or SLICE_NOT_FOUND.
static size_t find_stamp(Slice name)
{
    size_t digits = find_final_digits(name);
    bool stamped = digits < name.size && slice_ends_with(slice_take(name, digits), "_");
    return stamped ? digits - 1 : SLICE_NOT_FOUND;
}

// Whether the last of the parts that `__` separates has a capital, as a module's name does.
static bool ends_with_module(Slice path)
{
    size_t start = path.size;
    while (start && !slice_ends_with(slice_take(path, start), "__")) {
        start--;
    }
    return start < path.size && ascii_is_upper(path.data[start]);
}

// The first `$` separates in `Hashtbl$add_12` and `Geo$27`, but escapes in `Geo__k$27_12`.
static bool dollar_separates(Slice name, size_t dollar)
{
    Slice rest = slice_skip(name, dollar + 1);
    if (!starts_with_byte(rest) || find_final_digits(rest) == 0) {
        return true;
    }
    // No value's name starts with a digit. An escape that starts with a letter is of a Latin-1
    // letter, inside the name of a value, which has a stamp.
    return !ascii_is_digit(rest.data[0]) &&
           (ends_with_module(slice_take(name, dollar)) || find_stamp(name) == SLICE_NOT_FOUND);
}

static OcamlDialect find_dialect(Slice name)
{
    size_t dot = slice_find_byte(name, '.');
    size_t dollar = slice_find_byte(name, '$');
    if (dollar < dot && dollar_separates(name, dollar)) {
        // The module's own name may hold escapes.
        while (starts_with_byte(slice_skip(name, dollar + 2)) && name.data[dollar + 1] == '$') {
            Slice rest = slice_skip(name, dollar + 2);
            size_t next = slice_find_byte(rest, '$');
            dollar = next == SLICE_NOT_FOUND ? name.size : dollar + 2 + next;
        }
        return (OcamlDialect){dollar, "$$"};
    }
    return (OcamlDialect){dot == SLICE_NOT_FOUND ? name.size : dot, "$"};
}

static void print_name(Demangling *d, Slice name)
{
    OcamlDialect dialect = find_dialect(name);
    size_t stamp = d->flags & PROCSTAT_HASHES ? SLICE_NOT_FOUND : find_stamp(name);
    bool in_value = false; // A module alone, such as `Iso_8859_1`, has no stamp.
    NameReader r = reader_over(d, name);
    while (r.at < r.end) {
        size_t offset = (size_t)(r.at - r.start);
        bool separator = offset == dialect.module_size;
        r.at += separator;
        if (separator || (offset < dialect.module_size && reader_accept_string(&r, "__"))) {
            reader_print(&r, ".");
            in_value = true;
        } else if (offset == stamp && in_value) {
            return;
        } else if (reader_accept_string(&r, dialect.escape)) {
            reader_require(&r, starts_with_byte(reader_rest(&r)));
            reader_print_byte(&r, (char)reader_hex_value(reader_take(&r, 2)));
        } else {
            reader_require(&r, reader_peek(&r) != '$');
            reader_print_byte(&r, reader_next(&r));
        }
    }
}

void ocaml_demangle(Demangling *d)
{
    NameReader r = reader_over(d, slice_skip(d->input, strlen("caml")));
    if (!ascii_is_upper(reader_peek(&r))) {
        demangling_fail(d, PROCSTAT_NOT_MANGLED);
        return;
    }
    reader_take_while(&r, is_symbol_character);
    while (!word_is_plain(r.at[-1])) {
        r.at--;
    }
    print_name(d, slice_between(r.start, r.at));
    reader_finish(&r);
}
