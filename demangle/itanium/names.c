// Names with their scopes: unscoped, nested and local.
#include "demangle/itanium/parser.h"

enum {
    MAX_JOINED_SIZE = 128, // Each join copies its scope, so long ones would take quadratic time.
};

static Node *std_namespace(Parser *p)
{
    return WORD(p, "std");
}

// <name> <template-args>
static Node *specialize(Parser *p, NameFacts *facts, Node *name)
{
    Node *specialization = itanium_template_id(p, name);
    facts->is_template = true;
    facts->templates++;
    facts->arguments = specialization->right;
    if (facts->conversion) {
        facts->conversion->as.extra = specialization->right;
    }
    return specialization;
}

// The first part of a <prefix>, where it is more than an <unqualified-name>; or else NULL.
// A module is no scope: it goes with the name after it.
static inline Node *prefix_root(Parser *p)
{
    switch (peek(p)) {
    case 'S':
        return accept_code(p, "St") ? std_namespace(p) : itanium_substitution(p);
    case 'T':
        return remember(p, itanium_template_parameter(p));
    case 'D':
        return ascii_to_lower(peek_at(p, 1)) == 't' ? remember(p, itanium_decltype(p)) : NULL;
    default:
        return NULL;
    }
}

// <unqualified-name>, perhaps after the substitution of its module.
static Node *any_member(Parser *p, NameFacts *facts, Node *scope)
{
    Node *module = NULL;
    if (scope && scope->kind == NODE_MODULE) {
        module = scope;
        scope = NULL;
    } else if (peek(p) == 'S') {
        module = itanium_substitution(p);
        if (module->kind != NODE_MODULE) {
            return fail(p);
        }
    }
    return itanium_unqualified_name(p, facts, scope, module);
}

// `scope::last` as one text. Most scopes are runs of identifiers that are printed several times.
static inline Node *join(Parser *p, Slice scope, Slice last)
{
    size_t start = scope.size + strlen("::");
    char *joined = arena_allocate(p->d->arena, start + last.size + TEXT_PADDING);
    if (!joined) {
        return fail_with(p, PROCSTAT_NO_MEMORY);
    }
    copy_padded(joined, scope);
    joined[start - 2] = ':';
    joined[start - 1] = ':';
    copy_padded(joined + start, last);
    Node *name = make_text(p, (Slice){joined, start + last.size});
    name->number = (uint16_t)start;
    return name;
}

// The next part of a name. Nearly always it is an identifier.
static inline Node *member(Parser *p, NameFacts *facts, Node *scope)
{
    facts->is_template = false;
    facts->has_no_result = false;
    facts->conversion = NULL;
    if (!ascii_is_digit(peek(p)) || (scope && scope->kind == NODE_MODULE)) {
        return any_member(p, facts, scope);
    }
    Slice text = identifier(p);
    bool is_tagged = peek(p) == 'B';
    if (scope && scope->kind == NODE_TEXT && scope->as.text.size <= MAX_JOINED_SIZE && !is_tagged) {
        return join(p, scope->as.text, text);
    }
    Node *name = is_tagged ? itanium_abi_tags(p, make_text(p, text)) : make_text(p, text);
    return scope ? make(p, NODE_NESTED, scope, name) : name;
}

// [<CV-qualifiers>] [<ref-qualifier>] | H
static void object_qualifiers(Parser *p, NameFacts *facts)
{
    if (accept(p, 'H')) {
        facts->explicit_object = true;
        return;
    }
    facts->qualifiers = cv_qualifiers(p);
    facts->qualifiers |= ref_qualifier(p);
}

static void note_member_lambda(const Parser *p, NameFacts *facts, const Node *name)
{
    bool is_closure = name->kind == NODE_NESTED && name->right->kind == NODE_CLOSURE;
    if (ok(p) && is_closure && peek(p) == 'c' && peek_at(p, 1) == 'l') {
        facts->member_lambda = name->right->right;
    }
}

// <nested-name> ::= N [<qualifiers>] <prefix> <unqualified-name> E
//               ::= N [<qualifiers>] <template-prefix> <template-args> E
// <prefix>      ::= [<prefix>] <unqualified-name> [M] | <template-prefix> <template-args> [M]
//               ::= <template-param> | <decltype> | <substitution>
// M follows a variable or a data member whose initializer holds the next closure.
static Node *nested_name(Parser *p, NameFacts *facts)
{
    object_qualifiers(p, facts);
    Node *name = prefix_root(p);
    while (ok(p)) {
        bool in_initializer = accept(p, 'M');
        if (peek(p) != 'I') {
            name = member(p, facts, name);
        } else if (name && name->kind != NODE_TEMPLATE) {
            name = specialize(p, facts, name);
        } else {
            break;
        }
        if (accept(p, 'E')) {
            return name;
        }
        if (in_initializer) {
            note_member_lambda(p, facts, name);
        }
        if (peek(p) != 'M' || !reads_as(p, READING_UNCOUNTED_MEMBER)) {
            remember(p, name);
        }
    }
    return fail(p);
}

// <local-name> ::= Z <function encoding> E <entity name> [<discriminator>]
//              ::= Z <function encoding> E s [<discriminator>]
//              ::= Z <function encoding> E d [<parameter number>] _ <entity name>
static Node *local_name(Parser *p, NameFacts *facts)
{
    Node *function = itanium_encoding(p);
    expect(p, 'E');
    if (!demangling_enter(p->d)) {
        return fail(p);
    }
    if (function->kind == NODE_FUNCTION) {
        facts->arguments = function->as.extra;
        facts->templates += facts->arguments != NULL;
    }
    if (accept(p, 'd')) {
        itanium_index(p, 10);
    }
    Node *entity = accept(p, 's') ? WORD(p, "string literal") : itanium_name(p, facts);
    itanium_discriminator(p);
    demangling_leave(p->d);
    return make(p, NODE_NESTED, function, entity);
}

// <unscoped-name> [<template-args>], after the `St` or the module in `scope`, if any.
static Node *unscoped_name(Parser *p, NameFacts *facts, Node *scope)
{
    Node *name = member(p, facts, scope);
    return peek(p) == 'I' ? specialize(p, facts, remember(p, name)) : name;
}

// <name> ::= <nested-name> | <local-name> | <unscoped-name>
//        ::= <unscoped-template-name> <template-args>
Node *itanium_name(Parser *p, NameFacts *facts)
{
    if (accept(p, 'N')) {
        return nested_name(p, facts);
    }
    if (accept(p, 'Z')) {
        return local_name(p, facts);
    }
    if (peek(p) != 'S') {
        return unscoped_name(p, facts, NULL);
    }
    if (accept_code(p, "St")) {
        return unscoped_name(p, facts, std_namespace(p));
    }
    Node *known = itanium_substitution(p);
    return known->kind == NODE_MODULE ? unscoped_name(p, facts, known)
                                      : specialize(p, facts, known);
}

Node *itanium_plain_name(Parser *p)
{
    NameFacts facts = {0};
    return itanium_name(p, &facts);
}

// After `cv`, template arguments that follow a complete type are the operator's.
static bool takes_arguments(Parser *p, const Node *known)
{
    if (peek(p) != 'I' || !p->in_conversion) {
        return peek(p) == 'I';
    }
    switch (known->kind) {
    case NODE_PARAMETER:
        return reads_as(p, READING_TEMPLATE_CONVERSION);
    case NODE_TEXT:
    case NODE_ABBREVIATION:
    case NODE_DECORATED:
    case NODE_NESTED:
        return true;
    default:
        return false;
    }
}

// <type> ::= <substitution> [<template-args>] | <template-param> [<template-args>]
Node *itanium_substituted_type(Parser *p)
{
    Node *known =
        peek(p) == 'T' ? remember(p, itanium_template_parameter(p)) : itanium_substitution(p);
    if (known->kind == NODE_MODULE) {
        NameFacts facts = {0};
        return remember(p, unscoped_name(p, &facts, known));
    }
    return takes_arguments(p, known) ? remember(p, itanium_template_id(p, known)) : known;
}
