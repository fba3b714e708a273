// The types that the language provides.
#include "demangle/itanium/parser.h"

enum {
    LETTERS = 'z' - 'a' + 1,
};

// clang-format off
#define NAME(literal) {literal, sizeof(literal) - 1}
// clang-format on

static const Slice ONE_LETTER[LETTERS] = {
    ['a' - 'a'] = NAME("signed char"), ['b' - 'a'] = NAME("bool"),
    ['c' - 'a'] = NAME("char"),        ['d' - 'a'] = NAME("double"),
    ['e' - 'a'] = NAME("long double"), ['f' - 'a'] = NAME("float"),
    ['g' - 'a'] = NAME("__float128"),  ['h' - 'a'] = NAME("unsigned char"),
    ['i' - 'a'] = NAME("int"),         ['j' - 'a'] = NAME("unsigned int"),
    ['l' - 'a'] = NAME("long"),        ['m' - 'a'] = NAME("unsigned long"),
    ['n' - 'a'] = NAME("__int128"),    ['o' - 'a'] = NAME("unsigned __int128"),
    ['s' - 'a'] = NAME("short"),       ['t' - 'a'] = NAME("unsigned short"),
    ['v' - 'a'] = NAME("void"),        ['w' - 'a'] = NAME("wchar_t"),
    ['x' - 'a'] = NAME("long long"),   ['y' - 'a'] = NAME("unsigned long long"),
    ['z' - 'a'] = NAME("..."),
};

static const Slice AFTER_D[LETTERS] = {
    ['a' - 'a'] = NAME("auto"),      ['c' - 'a'] = NAME("decltype(auto)"),
    ['d' - 'a'] = NAME("decimal64"), ['e' - 'a'] = NAME("decimal128"),
    ['f' - 'a'] = NAME("decimal32"), ['h' - 'a'] = NAME("half"),
    ['i' - 'a'] = NAME("char32_t"),  ['n' - 'a'] = NAME("std::nullptr_t"),
    ['s' - 'a'] = NAME("char16_t"),  ['u' - 'a'] = NAME("char8_t"),
};

static Slice look_up(const Slice table[LETTERS], char letter)
{
    return ascii_is_lower(letter) ? table[letter - 'a'] : SLICE("");
}

// DF <number> _ | DF <number> x | DF16b
static Node *sized_float(Parser *p)
{
    if (accept_code(p, "16b")) {
        return make_word(p, "std::bfloat16_t");
    }
    Node *bits = itanium_number(p);
    if (accept(p, 'x')) {
        return PHRASE(p, "_Float%x", bits);
    }
    expect(p, '_');
    return PHRASE(p, "_Float%", bits);
}

// [DS] (DA | DR) <the letter of an integer type>
static Node *fixed_point(Parser *p)
{
    static const char SIZES[] = "stijlm";
    static const char *const PATTERNS[] = {"%short %",    "%unsigned short %", "%%",
                                           "%unsigned %", "%long %",           "%unsigned long %"};
    Node *saturation = accept_code(p, "DS") ? make_word(p, "_Sat ") : NULL;
    const char *kind = accept_code(p, "DA") ? "_Accum" : accept_code(p, "DR") ? "_Fract" : NULL;
    for (size_t i = 0; kind && i < COUNT_OF(PATTERNS); i++) {
        if (accept(p, SIZES[i])) {
            return PHRASE(p, PATTERNS[i], saturation, make_word(p, kind));
        }
    }
    return fail(p);
}

// The <builtin-type>s that are no candidates for substitution.
Node *itanium_builtin_type(Parser *p)
{
    Slice name = look_up(ONE_LETTER, peek(p));
    if (name.size) {
        p->at++;
        return make_text(p, name);
    }
    if (peek(p) != 'D') {
        return NULL;
    }
    char second = peek_at(p, 1);
    name = look_up(AFTER_D, second);
    if (name.size) {
        p->at += 2;
        return make_text(p, name);
    }
    if (accept_code(p, "DF")) {
        return sized_float(p);
    }
    if (accept_code(p, "Dk")) {
        return PHRASE(p, "% auto", descend(p, itanium_plain_name));
    }
    if (accept_code(p, "DK")) {
        return PHRASE(p, "% decltype(auto)", descend(p, itanium_plain_name));
    }
    return second == 'A' || second == 'R' || second == 'S' ? fixed_point(p) : NULL;
}
