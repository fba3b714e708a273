// Rust v0 constants: the values of const generics and the lengths of arrays.
#include "base/array.h"
#include "base/utf8.h"
#include "demangle/rust/rust.h"

enum {
    MAX_UTF8_SIZE = 4,
    UINT64_HEX_DIGITS = 16,
};

// What a literal shows as `\u{…}`, because it would be invisible or would alter its neighbours.
static const struct {
    uint32_t first;
    uint32_t last;
} UNPRINTABLE[] = {
    {0x0000, 0x001F},    // Controls.
    {0x007F, 0x00A0},    // Controls and the no-break space.
    {0x00AD, 0x00AD},    // The soft hyphen.
    {0x0300, 0x036F},    // Combining accents.
    {0x061C, 0x061C},    // The Arabic letter mark.
    {0x2000, 0x200F},    // Spaces, joiners and direction marks.
    {0x2028, 0x202F},    // Separators and direction overrides.
    {0x205F, 0x206F},    // Invisible operators and direction isolates.
    {0x20D0, 0x20FF},    // Combining marks for symbols.
    {0x3000, 0x3000},    // The ideographic space.
    {0xE000, 0xF8FF},    // Private use.
    {0xFE00, 0xFE0F},    // Variation selectors.
    {0xFEFF, 0xFEFF},    // The byte order mark.
    {0xFFF0, 0xFFFB},    // Annotation marks.
    {0xFFFE, 0xFFFF},    // Noncharacters.
    {0x40000, 0x10FFFF}, // Unassigned planes, tags and private use.
};

static bool is_printable(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(UNPRINTABLE); i++) {
        if (code >= UNPRINTABLE[i].first && code <= UNPRINTABLE[i].last) {
            return false;
        }
    }
    return true;
}

static void print_character(NameReader *r, uint32_t code, char quote)
{
    static CodeTable ESCAPES = {['\0'] = "\\0", ['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r"};
    if (code < ' ' && ESCAPES[code]) {
        reader_print(r, ESCAPES[code]);
    } else if (code == '\\' || code == (uint32_t)quote) {
        reader_print(r, "\\");
        reader_print_byte(r, (char)code);
    } else if (!is_printable(code)) {
        reader_print(r, "\\u{");
        reader_print_number(r, code, 16, 1);
        reader_print(r, "}");
    } else if (!r->muted) {
        utf8_append(r->d->out, code);
    }
}

// const-data → {hex-digit} `_`
static Slice hex_digits(NameReader *r)
{
    Slice digits = reader_take_while(r, reader_is_lower_hex);
    reader_expect(r, '_');
    return digits;
}

// The const-data of a bool or a char.
static uint32_t small_value(NameReader *r, uint32_t largest)
{
    Slice digits = hex_digits(r);
    uint64_t value = reader_hex_value(digits);
    reader_require(r, digits.size <= UINT64_HEX_DIGITS && value <= largest);
    return (uint32_t)value;
}

static void integer(NameReader *r, char type)
{
    Slice digits = hex_digits(r);
    if (digits.size > UINT64_HEX_DIGITS) {
        reader_print(r, "0x");
        reader_print_slice(r, digits);
    } else {
        reader_print_number(r, reader_hex_value(digits), 10, 1);
    }
    if (r->d->flags & PROCSTAT_HASHES) {
        reader_print(r, code_meaning(RUST_BASIC_TYPES, type));
    }
}

static void character(NameReader *r)
{
    uint32_t code = small_value(r, UINT32_MAX);
    reader_require(r, utf8_is_scalar(code));
    reader_print(r, "'");
    print_character(r, code, '\'');
    reader_print(r, "'");
}

// The const-data holds UTF-8, in two digits for each byte.
static void string(NameReader *r)
{
    Slice digits = hex_digits(r);
    reader_print(r, "\"");
    while (digits.size && reader_ok(r)) {
        char bytes[MAX_UTF8_SIZE] = {0};
        size_t count = 0;
        for (; count < MAX_UTF8_SIZE && count < digits.size / 2; count++) {
            bytes[count] = (char)reader_hex_value((Slice){digits.data + 2 * count, 2});
        }
        uint32_t code = 0;
        size_t size = utf8_decode((Slice){bytes, count}, &code);
        reader_require(r, size > 0);
        print_character(r, code, '"');
        digits = slice_skip(digits, 2 * size);
    }
    reader_print(r, "\"");
}

// field → identifier const
static void named_field(RustParser *p, RustPlace place)
{
    NameReader *r = &p->reader;
    rust_tagged_number(r, 's');
    rust_print_identifier(r, rust_identifier(r));
    reader_print(r, ": ");
    rust_constant(p, place);
}

// fields → `U` | `T` {const} `E` | `S` {field} `E`
static void fields(RustParser *p)
{
    NameReader *r = &p->reader;
    if (reader_accept(r, 'T')) {
        reader_print(r, "(");
        rust_list(p, rust_constant, RUST_IN_EXPRESSION, ", ");
        reader_print(r, ")");
    } else if (reader_accept(r, 'S')) {
        reader_print(r, " { ");
        rust_list(p, named_field, RUST_IN_EXPRESSION, ", ");
        reader_print(r, " }");
    } else {
        reader_expect(r, 'U');
    }
}

// compound → `e` const-data | (`R` | `Q`) const | (`A` | `T`) {const} `E` | `V` path fields
static void compound(RustParser *p, char tag)
{
    NameReader *r = &p->reader;
    switch (tag) {
    case 'e':
        reader_print(r, "*");
        string(r);
        break;
    case 'R':
    case 'Q':
        reader_print(r, tag == 'R' ? "&" : "&mut ");
        rust_constant(p, RUST_IN_EXPRESSION);
        break;
    case 'A':
        reader_print(r, "[");
        rust_list(p, rust_constant, RUST_IN_EXPRESSION, ", ");
        reader_print(r, "]");
        break;
    case 'T':
        rust_tuple(p, rust_constant, RUST_IN_EXPRESSION);
        break;
    case 'V':
        rust_path(p, RUST_IN_EXPRESSION);
        fields(p);
        break;
    default:
        reader_fail(r);
    }
}

// literal → `p` | basic-type `n`? const-data | `R` `e` const-data
// False if `tag` starts no literal.
static bool literal(NameReader *r, char tag)
{
    if (tag == 'p') {
        reader_print(r, "_");
    } else if (tag == 'b') {
        reader_print(r, small_value(r, 1) ? "true" : "false");
    } else if (tag == 'c') {
        character(r);
    } else if (tag == 'R' && reader_accept(r, 'e')) {
        string(r);
    } else if (tag && strchr("htmyoj", tag)) {
        integer(r, tag);
    } else if (tag && strchr("aslxni", tag)) {
        reader_print(r, reader_accept(r, 'n') ? "-" : "");
        integer(r, tag);
    } else {
        return false;
    }
    return true;
}

// const → literal | compound | backref
void rust_constant(RustParser *p, RustPlace place)
{
    NameReader *r = &p->reader;
    if (!demangling_enter(r->d)) {
        return;
    }
    char tag = reader_next(r);
    if (tag == 'B') {
        rust_back_reference(p, rust_constant, place);
    } else if (!literal(r, tag)) {
        reader_print(r, place == RUST_IN_TYPE ? "{" : "");
        compound(p, tag);
        reader_print(r, place == RUST_IN_TYPE ? "}" : "");
    }
    demangling_leave(r->d);
}
