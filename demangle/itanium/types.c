// Types that are made of others: qualified, pointer, array, function and vendor types.
#include "demangle/itanium/parser.h"

static Node *derive(Parser *p, NodeKind kind, Node *base, Node *right)
{
    Node *type = make(p, kind, base, right);
    type->split = base->split || kind == NODE_ARRAY || kind == NODE_FUNCTION_TYPE;
    return type;
}

static bool ends_parameters(const Parser *p, size_t offset)
{
    char c = peek_at(p, offset);
    if (c == 'R' || c == 'O') {
        return peek_at(p, offset + 1) == 'E';
    }
    return c == 'E' || c == 'Q' || !ascii_is_alphanumeric(c);
}

// Unlike other vendor qualifiers, Clang's pass_object_size attributes follow their parameter.
static Node *with_object_size(Parser *p, Node *type)
{
    Slice rest = slice_between(p->at, p->end);
    if (!slice_starts_with(rest, "U17pass_object_size") &&
        !slice_starts_with(rest, "U25pass_dynamic_object_size")) {
        return type;
    }
    p->at++;
    return PHRASE(p, "% %", type, itanium_source_name(p));
}

// <parameter type>+
Node *itanium_parameter_types(Parser *p)
{
    if (peek(p) == 'v' && ends_parameters(p, 1)) {
        p->at++;
        return NULL;
    }
    NodeList types = {0};
    do {
        Node *type = peek(p) == 'v' ? fail(p) : itanium_type(p);
        list_push(p, &types, peek(p) == 'U' ? with_object_size(p, type) : type);
    } while (!ends_parameters(p, 0));
    return types.head;
}

static bool at_function_type(const Parser *p)
{
    char second = peek_at(p, 1);
    return peek(p) == 'F' ||
           (peek(p) == 'D' && (second == 'o' || second == 'O' || second == 'w' || second == 'x'));
}

// <exception-spec> ::= Do | DO <expression> E | Dw <type>+ E
static Node *exception_specification(Parser *p)
{
    if (accept_code(p, "Do")) {
        return WORD(p, " noexcept");
    }
    if (accept_code(p, "DO")) {
        Node *condition = itanium_expression(p);
        expect(p, 'E');
        return PHRASE(p, " noexcept(%)", condition);
    }
    if (accept_code(p, "Dw")) {
        return PHRASE(p, " throw(%)", itanium_list(p, itanium_type, 'E'));
    }
    return NULL;
}

// <function-type> ::= [<CV-qualifiers>] [<exception-spec>] [Dx] F [Y] <bare-function-type>
//                     [<ref-qualifier>] E
static Node *function_type(Parser *p, uint8_t qualifiers)
{
    Node *exceptions = exception_specification(p);
    accept_code(p, "Dx"); // transaction_safe
    expect(p, 'F');
    accept(p, 'Y'); // extern "C"
    Node *result = itanium_type(p);
    Node *parameters = ends_parameters(p, 0) ? NULL : itanium_parameter_types(p);
    Node *type = derive(p, NODE_FUNCTION_TYPE, result, parameters);
    type->qualifiers = qualifiers | ref_qualifier(p);
    expect(p, 'E');
    type->as.extra = exceptions;
    type->dependent |= exceptions && exceptions->dependent;
    return type;
}

static Node *qualified_type(Parser *p);

// Objective-C's `Class<Protocol>` is U <length> objcproto <source-name>+ <class type>.
static Node *protocol_type(Parser *p, Slice names)
{
    const char *end = p->at;
    p->at = names.data;
    NodeList protocols = {0};
    do {
        list_push(p, &protocols, itanium_source_name(p));
    } while (p->at < end);
    if (p->at != end) {
        return fail(p);
    }
    return PHRASE(p, "%<%>", descend(p, qualified_type), protocols.head);
}

// <extended-qualifier> ::= U <source-name> [<template-args>]
static Node *vendor_qualified_type(Parser *p)
{
    Slice name = identifier(p);
    if (slice_accept(&name, "objcproto")) {
        return protocol_type(p, name);
    }
    Node *qualifier = itanium_optional_template_id(p, make_text(p, name));
    return PHRASE(p, "% %", descend(p, qualified_type), qualifier);
}

// <qualified-type> ::= <extended-qualifier>* <CV-qualifiers> <type>
// All the qualifiers together make one candidate for substitution.
static Node *qualified_type(Parser *p)
{
    if (accept(p, 'U')) {
        return vendor_qualified_type(p);
    }
    uint8_t qualifiers = cv_qualifiers(p);
    if (!qualifiers) {
        return itanium_type(p);
    }
    if (at_function_type(p)) {
        return function_type(p, qualifiers);
    }
    Node *type = derive(p, NODE_QUALIFIED, itanium_type(p), NULL);
    type->qualifiers = qualifiers;
    return type;
}

// P <type>. A pointer to `objc_object<Protocol>` is `id<Protocol>`.
static Node *pointer_type(Parser *p)
{
    Node *target = itanium_type(p);
    if (target->kind == NODE_PHRASE && ok(p) && strcmp(target->as.pattern, "%<%>") == 0) {
        Node *class_name = target->left->left;
        if (class_name->kind == NODE_TEXT && slice_is(class_name->as.text, "objc_object")) {
            return PHRASE(p, "id<%>", target->left->right->left);
        }
    }
    return derive(p, NODE_POINTER, target, NULL);
}

// (<number> | <expression>) _
static Node *dimension(Parser *p)
{
    Node *size = ascii_is_digit(peek(p)) ? itanium_number(p) : itanium_expression(p);
    expect(p, '_');
    return size;
}

// <array-type> ::= A [<number> | <expression>] _ <element type>
static Node *array_type(Parser *p)
{
    Node *size = accept(p, '_') ? NULL : dimension(p);
    return derive(p, NODE_ARRAY, itanium_type(p), size);
}

// <vector-type> ::= Dv <number> _ (<element type> | p) | Dv [_] <expression> _ <element type>
static Node *vector_type(Parser *p)
{
    accept(p, '_');
    Node *size = dimension(p);
    Node *element = accept(p, 'p') ? WORD(p, "pixel") : itanium_type(p);
    return PHRASE(p, "% vector[%]", element, size);
}

// <pointer-to-member-type> ::= M <class type> <member type>
static Node *member_pointer_type(Parser *p)
{
    Node *class_type = itanium_type(p);
    return derive(p, NODE_MEMBER_POINTER, itanium_type(p), class_type);
}

// u <source-name> [<template-args>]. With arguments it is a trait, such as `__decay(T)`.
static Node *vendor_type(Parser *p)
{
    Node *name = itanium_source_name(p);
    if (!accept(p, 'I')) {
        return name;
    }
    return PHRASE(p, "%(%)", name, itanium_list(p, itanium_template_argument, 'E'));
}

// <decltype> ::= Dt <expression> E | DT <expression> E
Node *itanium_decltype(Parser *p)
{
    p->at += 2;
    Node *expression = itanium_expression(p);
    expect(p, 'E');
    return PHRASE(p, "decltype(%)", expression);
}

static Node *type_after_d(Parser *p)
{
    if (accept_code(p, "Dp")) {
        return make(p, NODE_EXPANSION, itanium_type(p), NULL);
    }
    if (accept_code(p, "Dv")) {
        return vector_type(p);
    }
    if (accept_code(p, "DB")) {
        return PHRASE(p, "_BitInt(%)", dimension(p));
    }
    if (accept_code(p, "DU")) {
        return PHRASE(p, "unsigned _BitInt(%)", dimension(p));
    }
    return ascii_to_lower(peek_at(p, 1)) == 't' ? itanium_decltype(p) : function_type(p, 0);
}

// <class-enum-type> ::= (Ts | Tu | Te) <name>
static Node *elaborated_type(Parser *p)
{
    const char *pattern = accept_code(p, "Ts")   ? "struct %"
                          : accept_code(p, "Tu") ? "union %"
                          : accept_code(p, "Te") ? "enum %"
                                                 : NULL;
    return pattern ? PHRASE(p, pattern, itanium_plain_name(p)) : fail(p);
}

static Node *type_after_letter(Parser *p, char letter)
{
    switch (letter) {
    case 'P':
        return pointer_type(p);
    case 'R':
        return derive(p, NODE_LVALUE_REFERENCE, itanium_type(p), NULL);
    case 'O':
        return derive(p, NODE_RVALUE_REFERENCE, itanium_type(p), NULL);
    case 'C':
        return PHRASE(p, "% complex", itanium_type(p));
    case 'G':
        return PHRASE(p, "% imaginary", itanium_type(p));
    case 'A':
        return array_type(p);
    case 'M':
        return member_pointer_type(p);
    case 'u':
        return vendor_type(p);
    default:
        return fail(p);
    }
}

// The less common types that become candidates for substitution, and those made of other types.
static Node *new_type(Parser *p)
{
    char c = peek(p);
    switch (c) {
    case 'Z':
    case 'W':
    case 'L':
        return itanium_plain_name(p);
    case 'U':
        return peek_at(p, 1) == 'l' || peek_at(p, 1) == 't' ? itanium_plain_name(p)
                                                            : qualified_type(p);
    case '_': // Clang's stand-in for a class's pack in the signature of a member template.
        return accept_code(p, "_SUBSTPACK_") ? WORD(p, "_SUBSTPACK_") : fail(p);
    case 'r':
    case 'V':
    case 'K':
        return qualified_type(p);
    case 'F':
        return function_type(p, 0);
    case 'D':
        return type_after_d(p);
    case 'T':
        return elaborated_type(p);
    case '\0':
        return fail(p);
    default:
        return type_after_letter(p, *p->at++);
    }
}

// <type> ::= <builtin-type> | <qualified-type> | <function-type> | <class-enum-type>
//        ::= <array-type> | <pointer-to-member-type> | <decltype> | Dp <type>
//        ::= P <type> | R <type> | O <type> | C <type> | G <type>
//        ::= <template-param> [<template-args>] | <substitution> [<template-args>]
Node *itanium_type(Parser *p)
{
    char c = peek(p);
    if ((c == 'S' && peek_at(p, 1) != 't') || (c == 'T' && !ascii_is_lower(peek_at(p, 1)))) {
        return itanium_substituted_type(p);
    }
    if (c == 'N' || c == 'S' || ascii_is_digit(c)) {
        NameFacts facts = {0};
        return remember(p, itanium_name(p, &facts));
    }
    Node *builtin = ascii_is_lower(c) || c == 'D' ? itanium_builtin_type(p) : NULL;
    return builtin ? builtin : remember(p, descend(p, new_type));
}
