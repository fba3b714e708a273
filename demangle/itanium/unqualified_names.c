// The last part of a name: identifiers, constructors, closures, modules and ABI tags.
#include "demangle/itanium/parser.h"

static Node *decorate(Parser *p, const char *pattern, Node *name, Node *decoration)
{
    Node *node = PHRASE(p, pattern, name, decoration);
    node->kind = NODE_DECORATED;
    return node;
}

// <abi-tags> ::= (B <source-name>)*
Node *itanium_abi_tags(Parser *p, Node *name)
{
    while (accept(p, 'B')) {
        name = decorate(p, "%[abi:%]", name, itanium_source_name(p));
    }
    return name;
}

// <module-name> ::= [<module-name>] W [P] <source-name> | <substitution>
Node *itanium_module_name(Parser *p, Node *module)
{
    while (accept(p, 'W')) {
        const char *pattern = accept(p, 'P') ? "%:%" : module ? "%.%" : "%%";
        module = PHRASE(p, pattern, module, itanium_source_name(p));
        module->kind = NODE_MODULE;
        remember(p, module);
    }
    return module;
}

// <lambda-sig> ::= <template-param-decl>* [Q <expression>] <parameter type>+ [Q <expression>]
static Node *lambda(Parser *p)
{
    // A lambda in a template's signature has that template's parameters on the levels above its
    // own, and nothing but their use says how many those are.
    uint8_t outer_level = p->deepest_level;
    p->deepest_level = 0;
    Node *declarations = itanium_parameter_declarations(p);
    Node *head = declarations ? PHRASE(p, "<%>", declarations) : NULL;
    uint8_t declared_level = p->deepest_level;
    Node *head_clause = itanium_requires_clause(p, false); // A clause counts levels in its own way.
    p->deepest_level = declared_level;
    Node *parameters = itanium_parameter_types(p);
    uint8_t level = p->deepest_level;
    Node *clause = itanium_requires_clause(p, false);
    p->deepest_level = outer_level;

    const char *pattern = head_clause ? "%% (%)%" : "%%(%)%";
    Node *signature = PHRASE(p, pattern, head, head_clause, parameters, clause);
    Node *node = make(p, NODE_LAMBDA, declarations, signature);
    node->as.extra = parameters;
    node->level = level;
    node->dependent = level > 0;
    return node;
}

// <closure-type-name> ::= Ul <lambda-sig> E [<number>] _
Node *itanium_closure_type(Parser *p)
{
    Node *signature = descend(p, lambda);
    expect(p, 'E');
    return make(p, NODE_CLOSURE, PHRASE(p, "'lambda%'", itanium_ordinal(p)), signature);
}

// <unnamed-type-name> ::= Ut [<number>] _ | Ub [<number>] _ | <closure-type-name>
static Node *unnamed_type(Parser *p)
{
    if (accept_code(p, "Ut")) {
        return PHRASE(p, "'unnamed%'", itanium_ordinal(p));
    }
    if (accept_code(p, "Ub")) {
        itanium_ordinal(p);
        return WORD(p, "'block-literal'");
    }
    return accept_code(p, "Ul") ? itanium_closure_type(p) : fail(p);
}

// The base class whose constructor is inherited. It is not printed. Clang appends that
// constructor's template arguments, and does not make the class a candidate for substitution.
static void inherited_base(Parser *p, NameFacts *facts)
{
    if (!demangling_enter(p->d)) {
        fail(p);
        return;
    }
    Node *base = reads_as(p, READING_GCC) ? itanium_type(p) : itanium_plain_name(p);
    if (base->kind == NODE_TEMPLATE) {
        facts->arguments = base->right;
    }
    demangling_leave(p->d);
}

// <ctor-dtor-name> ::= C1 | C2 | C3 | CI1 <base type> | CI2 <base type> | D0 | D1 | D2
// GCC adds the variants 4 and 5.
static Node *constructor_or_destructor(Parser *p, NameFacts *facts, Node *scope)
{
    bool is_destructor = *p->at++ == 'D';
    bool is_inherited = !is_destructor && accept(p, 'I');
    char variant = peek(p);
    if (!scope || variant < '0' || variant > '5' || variant == (is_destructor ? '3' : '0')) {
        return fail(p);
    }
    p->at++;
    if (is_inherited) {
        inherited_base(p, facts);
    }
    facts->has_no_result = true;
    Node *name = itanium_class_name(p, scope);
    return is_destructor ? PHRASE(p, "~%", name) : name;
}

// DC <source-name>+ E
static Node *structured_binding(Parser *p)
{
    Node *names = itanium_list(p, itanium_source_name, 'E');
    return names ? PHRASE(p, "[%]", names) : fail(p);
}

// An <unqualified-name> without its module and tags. It may spell `*scope` out.
static Node *bare_name(Parser *p, NameFacts *facts, Node **scope)
{
    char c = peek(p);
    if (ascii_is_digit(c)) {
        return itanium_source_name(p);
    }
    if (c == 'U') {
        return unnamed_type(p);
    }
    if (accept_code(p, "DC")) {
        return structured_binding(p);
    }
    if (c == 'C' || c == 'D') {
        *scope = *scope ? itanium_spelled_out(p, *scope) : NULL;
        return constructor_or_destructor(p, facts, *scope);
    }
    Node *name = itanium_operator_name(p);
    if (name->kind == NODE_CONVERSION) {
        facts->conversion = name;
        facts->has_no_result = true;
    }
    return name;
}

// <unqualified-name> ::= [<module-name>] [F] [L] <bare name> [<abi-tags>]
// F marks a friend that is mangled as a member, and L a name with internal linkage.
Node *itanium_unqualified_name(Parser *p, NameFacts *facts, Node *scope, Node *module)
{
    module = itanium_module_name(p, module);
    bool is_friend = scope && accept(p, 'F');
    bool is_internal = accept(p, 'L');
    Node *name = bare_name(p, facts, &scope);
    if (is_internal) {
        itanium_discriminator(p);
    }
    if (module) {
        name = decorate(p, "%@%", name, module);
    }
    name = itanium_abi_tags(p, name);
    if (is_friend) {
        name = PHRASE(p, "friend %", name);
    }
    return scope ? make(p, NODE_NESTED, scope, name) : name;
}
