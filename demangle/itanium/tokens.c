// The smallest rules: numbers, indexes and identifiers.
#include "demangle/itanium/parser.h"

Slice itanium_digits(Parser *p)
{
    const char *start = p->at;
    while (ascii_is_digit(peek(p))) {
        p->at++;
    }
    return slice_between(start, p->at);
}

// <number> ::= [n] <decimal digits>
Node *itanium_number(Parser *p)
{
    bool negative = accept(p, 'n');
    Slice digits = itanium_digits(p);
    if (digits.size == 0) {
        return fail(p);
    }
    Node *number = make_text(p, digits);
    return negative ? PHRASE(p, "-%", number) : number;
}

// [<number>] _, as text.
Node *itanium_ordinal(Parser *p)
{
    Node *number = make_text(p, itanium_digits(p));
    expect(p, '_');
    return number;
}

// `_` is 0, and `<number> _` is one more than the number. In base 36 the letters are capitals.
size_t itanium_index(Parser *p, unsigned base)
{
    if (accept(p, '_')) {
        return 0;
    }
    size_t value = 0;
    do {
        char c = peek(p);
        int digit = ascii_is_upper(c) ? c - 'A' + 10 : ascii_is_digit(c) ? c - '0' : (int)base;
        value = value * base + (size_t)digit;
        if (digit >= (int)base || value >= INDEX_LIMIT) {
            fail(p);
            return 0;
        }
        p->at++;
    } while (!accept(p, '_'));
    return value + 1;
}

// <source-name> ::= <positive length number> <identifier>
Node *itanium_source_name(Parser *p)
{
    return make_text(p, identifier(p));
}

// <discriminator> ::= _ <digit> | __ <number> _
// It is optional, and never printed.
void itanium_discriminator(Parser *p)
{
    if (peek(p) != '_') {
        return;
    }
    size_t end = peek_at(p, 1) == '_' ? 2 : 1;
    size_t start = end;
    while (ascii_is_digit(peek_at(p, end))) {
        end++;
    }
    if (end == start) {
        return;
    }
    char after = peek_at(p, end);
    if (start == 2) {
        p->at += after == '_' ? end + 1 : 0;
    } else {
        // Older GCCs write 10 and above in the short form, which is clear at the end of a name.
        p->at += ascii_is_letter(after) || after == '_' || after == '$' ? 2 : end;
    }
}
