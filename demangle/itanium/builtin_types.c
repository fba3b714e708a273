// The types that the language provides.
#include "demangle/itanium/parser.h"

enum {
    LETTERS = 'z' - 'a' + 1,
};

static const char *const ONE_LETTER[LETTERS] = {
    ['a' - 'a'] = "signed char", ['b' - 'a'] = "bool",
    ['c' - 'a'] = "char",        ['d' - 'a'] = "double",
    ['e' - 'a'] = "long double", ['f' - 'a'] = "float",
    ['g' - 'a'] = "__float128",  ['h' - 'a'] = "unsigned char",
    ['i' - 'a'] = "int",         ['j' - 'a'] = "unsigned int",
    ['l' - 'a'] = "long",        ['m' - 'a'] = "unsigned long",
    ['n' - 'a'] = "__int128",    ['o' - 'a'] = "unsigned __int128",
    ['s' - 'a'] = "short",       ['t' - 'a'] = "unsigned short",
    ['v' - 'a'] = "void",        ['w' - 'a'] = "wchar_t",
    ['x' - 'a'] = "long long",   ['y' - 'a'] = "unsigned long long",
    ['z' - 'a'] = "...",
};

static const char *const AFTER_D[LETTERS] = {
    ['a' - 'a'] = "auto",       ['c' - 'a'] = "decltype(auto)", ['d' - 'a'] = "decimal64",
    ['e' - 'a'] = "decimal128", ['f' - 'a'] = "decimal32",      ['h' - 'a'] = "half",
    ['i' - 'a'] = "char32_t",   ['n' - 'a'] = "std::nullptr_t", ['s' - 'a'] = "char16_t",
    ['u' - 'a'] = "char8_t",
};

static const char *look_up(const char *const table[LETTERS], char letter)
{
    return ascii_is_lower(letter) ? table[letter - 'a'] : NULL;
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
    const char *name = look_up(ONE_LETTER, peek(p));
    if (name) {
        p->at++;
        return make_word(p, name);
    }
    if (peek(p) != 'D') {
        return NULL;
    }
    char second = peek_at(p, 1);
    name = look_up(AFTER_D, second);
    if (name) {
        p->at += 2;
        return make_word(p, name);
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
