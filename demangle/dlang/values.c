// The values that are arguments of D's templates.
#include "demangle/dlang/dlang.h"

// What is known of a value's type.
typedef struct {
    const char *mangled; // NULL for a structure's field, whose type the name does not hold.
    char letter;         // Its first, which decides how an integer is spelled. NUL for a member.
} ValueType;

static void value(NameReader *r, ValueType type);

static bool is_printable(uint64_t code)
{
    return code >= ' ' && code <= '~';
}

// `type` is that of char, wchar or dchar.
static void print_character(NameReader *r, Slice number, char type)
{
    int64_t code = 0;
    reader_require(r, slice_to_integer(number, &code) && code <= UINT32_MAX);
    reader_print(r, "'");
    if (type == 'a' && is_printable((uint64_t)code)) {
        reader_print_byte(r, (char)code);
    } else {
        reader_print(r, type == 'a' ? "\\x" : type == 'u' ? "\\u" : "\\U");
        reader_print_number(r, (uint64_t)code, 16, type == 'a' ? 2 : type == 'u' ? 4 : 8);
    }
    reader_print(r, "'");
}

// Number
static void integer(NameReader *r, char type)
{
    static CodeTable SUFFIXES = {['h'] = "u", ['t'] = "u", ['k'] = "u", ['l'] = "L", ['m'] = "uL"};
    Slice number = reader_take_some(r, ascii_is_digit);
    if (type == 'a' || type == 'u' || type == 'w') {
        print_character(r, number, type);
    } else if (type == 'b') {
        reader_print(r, slice_is(number, "0") ? "false" : "true");
    } else {
        reader_print_slice(r, number);
        reader_print(r, code_meaning(SUFFIXES, type));
    }
}

static void optional_minus(NameReader *r)
{
    reader_print(r, reader_accept(r, 'N') ? "-" : "");
}

// HexFloat: `NAN` | [`N`] `INF` | [`N`] HexDigits `P` [`N`] Number
static void hex_float(NameReader *r)
{
    if (reader_accept_string(r, "NAN")) {
        reader_print(r, "NaN");
        return;
    }
    optional_minus(r);
    if (reader_accept_string(r, "INF")) {
        reader_print(r, "Inf");
        return;
    }
    Slice mantissa = reader_take_some(r, reader_is_upper_hex);
    reader_print(r, "0x");
    reader_print_slice(r, slice_take(mantissa, 1));
    reader_print(r, ".");
    reader_print_slice(r, slice_skip(mantissa, 1));
    reader_expect(r, 'P');
    reader_print(r, "p");
    optional_minus(r);
    reader_print_slice(r, reader_take_some(r, ascii_is_digit));
}

// HexFloat `c` HexFloat
static void complex_number(NameReader *r)
{
    hex_float(r);
    reader_expect(r, 'c');
    reader_print(r, "+");
    hex_float(r);
    reader_print(r, "i");
}

// Two HexDigits
static void string_byte(NameReader *r)
{
    Slice hex = reader_take(r, 2);
    if (hex.size < 2 || ascii_hex_value(hex.data[0]) < 0 || ascii_hex_value(hex.data[1]) < 0) {
        reader_fail(r);
        return;
    }
    uint64_t byte = reader_hex_value(hex);
    if (is_printable(byte)) {
        reader_print_byte(r, (char)byte);
    } else if (byte >= '\t' && byte <= '\r') {
        reader_print(r, "\\");
        reader_print_byte(r, "tnvfr"[byte - '\t']);
    } else {
        reader_print(r, "\\x");
        reader_print_slice(r, hex);
    }
}

// Number `_` HexDigits
static void string(NameReader *r, char width)
{
    size_t size = reader_count(r);
    reader_expect(r, '_');
    reader_print(r, "\"");
    for (size_t i = 0; i < size && reader_ok(r); i++) {
        string_byte(r);
    }
    reader_print(r, "\"");
    if (width != 'a') {
        reader_print_byte(r, width);
    }
}

// Number {Value}, where the number counts pairs if there is a `key`
static void members(NameReader *r, const char brackets[2], const char *key, const char *element)
{
    size_t count = reader_count(r);
    reader_print_byte(r, brackets[0]);
    for (size_t i = 0; i < count && reader_ok(r); i++) {
        reader_print(r, i ? ", " : "");
        if (key) {
            value(r, (ValueType){.mangled = key});
            reader_print(r, ":");
        }
        value(r, (ValueType){.mangled = element});
    }
    reader_print_byte(r, brackets[1]);
}

// Only the type tells an associative array's literal from a plain one's.
static void array_literal(NameReader *r, const char *mangled_type)
{
    NameReader type = *r;
    reader_seek(&type, mangled_type ? mangled_type : type.end);
    type = dlang_resolve(&type);
    dlang_skip_modifiers(&type);
    type = dlang_resolve(&type);
    const char *first = type.at;
    const char *key = NULL;
    char tag = reader_next(&type);
    if (tag == 'H') {
        key = type.at;
        dlang_skip_type(&type);
    } else if (tag == 'G') {
        reader_take_while(&type, ascii_is_digit);
    }
    demangling_spend(r->d, (size_t)(type.at - first));
    members(r, "[]", key, tag == 'A' || tag == 'G' || tag == 'H' ? type.at : NULL);
}

static void tagged_value(NameReader *r, ValueType type)
{
    char tag = reader_next(r);
    switch (tag) {
    case 'n':
        reader_print(r, "null");
        break;
    case 'i':
    case 'N':
        reader_print(r, tag == 'N' ? "-" : "");
        integer(r, type.letter);
        break;
    case 'e':
        hex_float(r);
        break;
    case 'c':
        complex_number(r);
        break;
    case 'a':
    case 'w':
    case 'd':
        string(r, tag);
        break;
    case 'A':
        array_literal(r, type.mangled);
        break;
    case 'S':
        members(r, "()", NULL, NULL);
        break;
    case 'f':
        dlang_inner_symbol(r);
        break;
    default:
        reader_fail(r);
    }
}

// Value: `n` | [`i`] Number | `N` Number | `e` HexFloat | `c` HexFloat `c` HexFloat
//      | CharWidth Number `_` HexDigits | (`A` | `S`) Number {Value} | `f` MangledName
static void value(NameReader *r, ValueType type)
{
    if (!demangling_enter(r->d)) {
        return;
    }
    if (ascii_is_digit(reader_peek(r))) {
        integer(r, type.letter);
    } else {
        tagged_value(r, type);
    }
    demangling_leave(r->d);
}

void dlang_typed_value(NameReader *r)
{
    NameReader resolved = dlang_resolve(r);
    ValueType type = {r->at, reader_peek(&resolved)};
    dlang_skip_type(r);
    // Only a structure's literal shows its type.
    if (reader_peek(r) == 'S' && !r->muted) {
        ReaderJump jump = reader_jump(r, type.mangled);
        dlang_type(r);
        reader_return(r, jump);
    }
    value(r, type);
}
