// Literals, and references to entities, in template arguments and expressions.
#include "base/format.h"
#include "demangle/itanium/parser.h"

#include <inttypes.h>

enum {
    X87_DIGITS = 20,
};

// A binary floating-point format. The bits are decoded here, because the host may not have it.
typedef struct {
    char code;
    size_t digits; // In the mangling.
    unsigned exponent_bits;
    unsigned mantissa_bits;
    const char *suffix;
} FloatFormat;

static const FloatFormat FLOAT_FORMATS[] = {
    {'f', 8, 8, 23, "f"},
    {'d', 16, 11, 52, ""},
    {'e', 16, 11, 52, "L"},
    {'e', X87_DIGITS, 15, 64, "L"}, // The x87's, whose mantissa holds the leading 1.
};

// `count` bits of a hexadecimal number, from the bit at `start`; the highest is bit 0.
static uint64_t bits_of(Slice hex, unsigned start, unsigned count)
{
    uint64_t value = 0;
    for (unsigned i = start; i < start + count; i++) {
        unsigned digit = (unsigned)ascii_hex_value(hex.data[i / 4]);
        value = value << 1 | (digit >> (3 - i % 4) & 1);
    }
    return value;
}

// A finite value as printf's %a writes it. `fraction` starts at the highest of its 64 bits.
static Node *hexadecimal(Parser *p, unsigned whole, uint64_t fraction, int exponent)
{
    int digits = 16;
    for (; digits > 0 && fraction % 16 == 0; digits--) {
        fraction /= 16;
    }
    const char *text = arena_format(p->d->arena, "0x%x%s%.*" PRIx64 "p%+d", whole,
                                    digits ? "." : "", digits, fraction, exponent);
    return text ? itanium_word(p, text) : fail_with(p, PROCSTAT_NO_MEMORY);
}

static Node *float_magnitude(Parser *p, const FloatFormat *format, Slice hex)
{
    int all_ones = (1 << format->exponent_bits) - 1;
    int biased = (int)bits_of(hex, 1, format->exponent_bits);
    uint64_t mantissa = bits_of(hex, 1 + format->exponent_bits, format->mantissa_bits);
    bool holds_leading_one = format->mantissa_bits == 64;
    if (biased == all_ones) {
        return itanium_word(p, (holds_leading_one ? mantissa << 1 : mantissa) ? "nan" : "inf");
    }
    if (!biased && !mantissa) {
        return hexadecimal(p, 0, 0, 0);
    }
    int exponent = (biased ? biased : 1) - all_ones / 2;
    return holds_leading_one
               ? hexadecimal(p, (unsigned)bits_of(hex, 1 + format->exponent_bits, 4), mantissa << 4,
                             exponent - 3)
               : hexadecimal(p, biased != 0, mantissa << (64 - format->mantissa_bits), exponent);
}

// <value float>: the bytes of the value in lower-case hexadecimal, the highest first.
static Node *float_value(Parser *p, char code, Node *type)
{
    const char *start = p->at;
    while (ascii_is_digit(peek(p)) || (peek(p) >= 'a' && peek(p) <= 'f')) {
        p->at++;
    }
    Slice hex = slice_between(start, p->at);
    if (code == 'e' && hex.size > X87_DIGITS) {
        // GCC includes the padding that brings the x87's 10 bytes to 12 or 16.
        slice_accept(&hex, hex.size == 24 ? "0000" : "000000000000");
    }
    for (size_t i = 0; i < COUNT_OF(FLOAT_FORMATS); i++) {
        const FloatFormat *format = &FLOAT_FORMATS[i];
        if (format->code == code && format->digits == hex.size) {
            Node *magnitude = float_magnitude(p, format, hex);
            const char *pattern = bits_of(hex, 0, 1) ? "-%%" : "%%";
            return PHRASE(p, pattern, magnitude, itanium_word(p, format->suffix));
        }
    }
    return hex.size ? PHRASE(p, "(%)[%]", type, make_text(p, hex)) : fail(p);
}

// <real part> _ <imaginary part>
static Node *complex_value(Parser *p, char code, Node *type)
{
    Node *real = float_value(p, code, type);
    if (!accept(p, '_')) {
        return real;
    }
    return PHRASE(p, "%{%, %}", type, real, float_value(p, code, type));
}

static bool is_floating(char first, char second)
{
    return first == 'D' ? second != '\0' && strchr("Fdefh", second) : first >= 'd' && first <= 'g';
}

// How an integer of each type that needs no cast is written.
static CodeTable INTEGER_PATTERNS = {
    ['i'] = "%", ['j'] = "%u", ['l'] = "%l", ['m'] = "%ul", ['x'] = "%ll", ['y'] = "%ull",
};

// <type> [<value>]
static Node *typed_value(Parser *p)
{
    char first = peek(p);
    char second = peek_at(p, 1);
    const char *pattern = code_meaning(INTEGER_PATTERNS, first);
    if (pattern) {
        p->at++;
        Node *number = itanium_number(p);
        return first == 'i' ? number : PHRASE(p, pattern, number);
    }
    Node *type = itanium_type(p);
    if (peek(p) == 'E') {
        return PHRASE(p, type->kind == NODE_ARRAY ? "\"<%>\"" : "%{}", type);
    }
    if (is_floating(first, second)) {
        return float_value(p, first, type);
    }
    if (first == 'C') {
        return complex_value(p, second, type);
    }
    return PHRASE(p, "(%)%", type, itanium_number(p));
}

static Node *value(Parser *p)
{
    if (accept_code(p, "b0")) {
        return WORD(p, "false");
    }
    if (accept_code(p, "b1")) {
        return WORD(p, "true");
    }
    if (accept_code(p, "Dn")) {
        accept(p, '0');
        return WORD(p, "nullptr");
    }
    if (accept_code(p, "Ul")) {
        return PHRASE(p, "[]%{...}", itanium_closure_type(p)->right);
    }
    if (accept_code(p, "_Z")) {
        return itanium_encoding(p);
    }
    // `LZ` opens a value of a local type, unless it is an old GCC's `L_Z`.
    if (peek(p) == 'Z' && reads_as(p, READING_OLD_REFERENCE)) {
        p->at++;
        return itanium_encoding(p);
    }
    return typed_value(p);
}

// <expr-primary> ::= L <type> [<value>] E | L <closure-type-name> E | L _Z <encoding> E
Node *itanium_literal(Parser *p)
{
    expect(p, 'L');
    Node *node = value(p);
    expect(p, 'E');
    return node;
}
