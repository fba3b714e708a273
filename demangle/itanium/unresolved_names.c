// Names in expressions that cannot be looked up until the template is instantiated.
//
// The ABI, which Clang follows, writes the scope of such a name as its source does. GCC writes it
// as a type. The two look alike, but end differently and count their substitutions differently.
#include "demangle/itanium/parser.h"

// <simple-id> ::= <source-name> [<template-args>]
static Node *simple_id(Parser *p)
{
    return itanium_optional_template_id(p, itanium_abi_tags(p, itanium_source_name(p)));
}

// <base-unresolved-name> ::= <simple-id> | [on] <operator-name> [<template-args>]
//                        ::= dn (<unresolved-type> | <simple-id>)
static Node *base_name(Parser *p)
{
    if (ascii_is_digit(peek(p))) {
        return simple_id(p);
    }
    if (accept_code(p, "dn")) {
        return PHRASE(p, "~%", ascii_is_digit(peek(p)) ? simple_id(p) : itanium_type(p));
    }
    accept_code(p, "on");
    return itanium_optional_template_id(p, itanium_operator_name(p));
}

// <unresolved-qualifier-level>* E
static Node *qualifier_levels(Parser *p, Node *scope)
{
    while (until(p, 'E')) {
        scope = make(p, NODE_NESTED, scope, simple_id(p));
    }
    return scope;
}

static bool list_holds(Parser *p, const Node *list, const Node *item)
{
    while (list && list->left != item && demangling_spend(p->d, 1)) {
        list = list->right;
    }
    return list != NULL;
}

// Whether a type is a template argument of a class that holds the current function. Clang writes
// such a type where the source has the class's template parameter.
static bool is_class_argument(Parser *p, const Node *type)
{
    const Node *name = p->function ? p->function->left : NULL;
    for (; name && demangling_spend(p->d, 1); name = name->left) {
        if (name->kind == NODE_TEMPLATE && list_holds(p, name->right, type)) {
            return true;
        }
    }
    return false;
}

// Whether an <unresolved-type> is at `offset`: a template parameter or a decltype.
static bool at_unresolved_type(Parser *p, size_t offset)
{
    char c = peek_at(p, offset);
    if (c != 'S' || ascii_is_lower(peek_at(p, offset + 1))) {
        return c == 'T' || c == 'D';
    }
    const char *at = p->at;
    p->at += offset;
    const Node *known = itanium_substitution(p);
    if (!ok(p)) {
        return false;
    }
    p->at = at;
    return known->kind == NODE_PARAMETER || known->kind == NODE_PHRASE ||
           is_class_argument(p, known);
}

// <unresolved-type> [<template-args>]
static Node *unresolved_type(Parser *p)
{
    Node *type = peek(p) == 'T'   ? remember(p, itanium_template_parameter(p))
                 : peek(p) == 'S' ? itanium_substitution(p)
                                  : itanium_type(p);
    if (peek(p) != 'I') {
        return type;
    }
    type = itanium_template_id(p, type);
    return reads_as(p, READING_GCC) ? remember(p, type) : type;
}

// sr <unresolved-type> | srN <unresolved-type> <unresolved-qualifier-level>+ E
// sr <unresolved-qualifier-level>+ E | sr <type>
static Node *scope(Parser *p)
{
    if (at_unresolved_type(p, 0)) {
        return unresolved_type(p);
    }
    if (peek(p) == 'N' && at_unresolved_type(p, 1) && !reads_as(p, READING_GCC)) {
        p->at++;
        return qualifier_levels(p, unresolved_type(p));
    }
    if (ascii_is_digit(peek(p)) && !reads_as(p, READING_GCC)) {
        return qualifier_levels(p, simple_id(p));
    }
    return itanium_type(p);
}

// <unresolved-name> ::= <base-unresolved-name> | sr <scope> <base-unresolved-name>
Node *itanium_unresolved_name(Parser *p)
{
    if (!accept_code(p, "sr")) {
        return base_name(p);
    }
    Node *qualifier = scope(p);
    return make(p, NODE_NESTED, qualifier, base_name(p));
}
