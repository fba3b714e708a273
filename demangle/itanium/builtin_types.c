// The types that the language provides.
#include "demangle/itanium/parser.h"

enum {
    LETTERS = 'z' - 'a' + 1,
};

static const Slice ONE_LETTER[LETTERS] = {
    ['a' - 'a'] = PADDED("signed char"), ['b' - 'a'] = PADDED("bool"),
    ['c' - 'a'] = PADDED("char"),        ['d' - 'a'] = PADDED("double"),
    ['e' - 'a'] = PADDED("long double"), ['f' - 'a'] = PADDED("float"),
    ['g' - 'a'] = PADDED("__float128"),  ['h' - 'a'] = PADDED("unsigned char"),
    ['i' - 'a'] = PADDED("int"),         ['j' - 'a'] = PADDED("unsigned int"),
    ['l' - 'a'] = PADDED("long"),        ['m' - 'a'] = PADDED("unsigned long"),
    ['n' - 'a'] = PADDED("__int128"),    ['o' - 'a'] = PADDED("unsigned __int128"),
    ['s' - 'a'] = PADDED("short"),       ['t' - 'a'] = PADDED("unsigned short"),
    ['v' - 'a'] = PADDED("void"),        ['w' - 'a'] = PADDED("wchar_t"),
    ['x' - 'a'] = PADDED("long long"),   ['y' - 'a'] = PADDED("unsigned long long"),
    ['z' - 'a'] = PADDED("..."),
};

static const Slice AFTER_D[LETTERS] = {
    ['a' - 'a'] = PADDED("auto"),      ['c' - 'a'] = PADDED("decltype(auto)"),
    ['d' - 'a'] = PADDED("decimal64"), ['e' - 'a'] = PADDED("decimal128"),
    ['f' - 'a'] = PADDED("decimal32"), ['h' - 'a'] = PADDED("half"),
    ['i' - 'a'] = PADDED("char32_t"),  ['n' - 'a'] = PADDED("std::nullptr_t"),
    ['s' - 'a'] = PADDED("char16_t"),  ['u' - 'a'] = PADDED("char8_t"),
};

static Slice look_up(const Slice table[LETTERS], char letter)
{
    return ascii_is_lower(letter) ? table[letter - 'a'] : SLICE("");
}

// DF <number> _ | DF <number> x | DF16b
static Node *sized_float(Parser *p)
{
    if (accept_code(p, "16b")) {
        return WORD(p, "std::bfloat16_t");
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
    Node *saturation = accept_code(p, "DS") ? WORD(p, "_Sat ") : NULL;
    const char *kind = accept_code(p, "DA") ? "_Accum" : accept_code(p, "DR") ? "_Fract" : NULL;
    for (size_t i = 0; kind && i < COUNT_OF(PATTERNS); i++) {
        if (accept(p, SIZES[i])) {
            return PHRASE(p, PATTERNS[i], saturation, itanium_word(p, kind));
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
