// References to earlier parts of a name, and the abbreviations for parts of the standard library.
#include "demangle/itanium/parser.h"

static const struct {
    char code;
    Slice text;
    Slice spelled_out; // The class behind a typedef, to which its constructors belong.
    Slice class_name;
} ABBREVIATIONS[] = {
    {'a', PADDED("std::allocator"), PADDED("std::allocator"), PADDED("allocator")},
    {'b', PADDED("std::basic_string"), PADDED("std::basic_string"), PADDED("basic_string")},
    {'s', PADDED("std::string"),
     PADDED("std::basic_string<char, std::char_traits<char>, std::allocator<char>>"),
     PADDED("basic_string")},
    {'i', PADDED("std::istream"), PADDED("std::basic_istream<char, std::char_traits<char>>"),
     PADDED("basic_istream")},
    {'o', PADDED("std::ostream"), PADDED("std::basic_ostream<char, std::char_traits<char>>"),
     PADDED("basic_ostream")},
    {'d', PADDED("std::iostream"), PADDED("std::basic_iostream<char, std::char_traits<char>>"),
     PADDED("basic_iostream")},
};

static Node *make_abbreviation(Parser *p, size_t index, Slice text)
{
    Node *node = make_text(p, text);
    node->kind = NODE_ABBREVIATION;
    node->number = (uint16_t)index;
    return node;
}

// An abbreviation is a candidate for substitution only when it has ABI tags.
static Node *abbreviation(Parser *p)
{
    for (size_t i = 0; i < COUNT_OF(ABBREVIATIONS); i++) {
        if (accept(p, ABBREVIATIONS[i].code)) {
            Node *node = make_abbreviation(p, i, ABBREVIATIONS[i].text);
            return peek(p) == 'B' ? remember(p, itanium_abi_tags(p, node)) : node;
        }
    }
    return fail(p);
}

// <substitution> ::= S [<seq-id>] _ | Sa | Sb | Ss | Si | So | Sd
Node *itanium_substitution(Parser *p)
{
    expect(p, 'S');
    if (ascii_is_lower(peek(p))) {
        return abbreviation(p);
    }
    size_t index = itanium_index(p, 36);
    return index < p->substitution_count ? p->substitutions[index] : fail(p);
}

// The scope of a constructor or destructor, as it is printed.
Node *itanium_spelled_out(Parser *p, Node *scope)
{
    if (scope->kind != NODE_ABBREVIATION || !ok(p)) {
        return scope;
    }
    return make_abbreviation(p, scope->number, ABBREVIATIONS[scope->number].spelled_out);
}

// The name of the constructors of `scope`: its last part, with no arguments or tags.
Node *itanium_class_name(Parser *p, Node *scope)
{
    while (demangling_spend(p->d, 1)) {
        switch (scope->kind) {
        case NODE_TEXT:
            return make_text(p, slice_skip(scope->as.text, scope->number));
        case NODE_NESTED:
            scope = scope->right;
            break;
        case NODE_TEMPLATE:
        case NODE_CLOSURE:
            scope = scope->left;
            break;
        case NODE_DECORATED:
            scope = scope->left->left;
            break;
        case NODE_ABBREVIATION:
            return make_text(p, ABBREVIATIONS[scope->number].class_name);
        default:
            return scope;
        }
    }
    return fail(p);
}
