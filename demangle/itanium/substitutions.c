// References to earlier parts of a name, and the abbreviations for parts of the standard library.
#include "demangle/itanium/parser.h"

static const struct {
    char code;
    const char *text;
    const char *spelled_out; // The class behind a typedef, to which its constructors belong.
    const char *class_name;
} ABBREVIATIONS[] = {
    {'a', "std::allocator", "std::allocator", "allocator"},
    {'b', "std::basic_string", "std::basic_string", "basic_string"},
    {'s', "std::string", "std::basic_string<char, std::char_traits<char>, std::allocator<char>>",
     "basic_string"},
    {'i', "std::istream", "std::basic_istream<char, std::char_traits<char>>", "basic_istream"},
    {'o', "std::ostream", "std::basic_ostream<char, std::char_traits<char>>", "basic_ostream"},
    {'d', "std::iostream", "std::basic_iostream<char, std::char_traits<char>>", "basic_iostream"},
};

static Node *make_abbreviation(Parser *p, size_t index, const char *text)
{
    Node *node = make_word(p, text);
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
        case NODE_MEMBER:
            return make_text(p, scope->as.text);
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
            return make_word(p, ABBREVIATIONS[scope->number].class_name);
        default:
            return scope;
        }
    }
    return fail(p);
}
