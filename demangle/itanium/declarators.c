// Prints types and functions. A declarator reads inside out, so a type has a left half, which goes
// before the declared name, and a right half: `int (*` and `) [3]`.
#include "demangle/itanium/printer.h"

static void print_left_half(Printer *printer, Node *type);
static void print_right_half(Printer *printer, Node *type);

static inline void print_left(Printer *printer, Node *type)
{
    if (has_halves(type)) {
        print_left_half(printer, type);
    } else {
        print(printer, type);
    }
}

static inline void print_right(Printer *printer, Node *type)
{
    if (type->split) {
        print_right_half(printer, type);
    }
}

static Scoped resolve(Printer *printer, Node *node, const TemplateScope *scope)
{
    Scoped scoped = {node, scope};
    return node->kind == NODE_PARAMETER ? itanium_resolve(printer, scoped) : scoped;
}

static bool is_reference(const Node *type)
{
    return type->kind == NODE_LVALUE_REFERENCE || type->kind == NODE_RVALUE_REFERENCE;
}

static bool is_array_or_function(const Node *type)
{
    return type->kind == NODE_ARRAY || type->kind == NODE_FUNCTION_TYPE;
}

// The type behind any qualifiers, which are added to `*qualifiers`.
static Scoped unqualified(Printer *printer, Scoped type, unsigned *qualifiers)
{
    type = resolve(printer, type.node, type.scope);
    while (type.node->kind == NODE_QUALIFIED && demangling_spend(printer->d, 1)) {
        *qualifiers |= type.node->qualifiers;
        type = resolve(printer, type.node->left, type.scope);
    }
    return type;
}

// The kind of what a pointer or a reference points to, as far as its parentheses care.
static NodeKind target_kind(Printer *printer, Scoped target)
{
    unsigned qualifiers = 0;
    return target.node->split ? (NodeKind)unqualified(printer, target, &qualifiers).node->kind
                              : NODE_TEXT;
}

static bool has_right_half(Printer *printer, Node *node)
{
    Scoped type = resolve(printer, node, printer->scope);
    while (type.node->split && type.node->left && !is_array_or_function(type.node) &&
           demangling_spend(printer->d, 1)) {
        type = resolve(printer, type.node->left, type.scope);
    }
    return is_array_or_function(type.node);
}

// What a pointer or a reference points to. A reference to a reference collapses, and `*kind` says
// to which kind.
static Scoped target_of(Printer *printer, const Node *type, NodeKind *kind)
{
    *kind = (NodeKind)type->kind;
    Scoped target = resolve(printer, type->left, printer->scope);
    while (is_reference(type) && is_reference(target.node) && demangling_spend(printer->d, 1)) {
        if (target.node->kind == NODE_LVALUE_REFERENCE) {
            *kind = NODE_LVALUE_REFERENCE;
        }
        target = resolve(printer, target.node->left, target.scope);
    }
    return target;
}

static inline void print_qualifiers(Printer *printer, unsigned qualifiers)
{
    if (qualifiers & QUALIFIER_CONST) {
        WRITE(printer, " const");
    }
    if (qualifiers & QUALIFIER_VOLATILE) {
        WRITE(printer, " volatile");
    }
    if (qualifiers & QUALIFIER_RESTRICT) {
        WRITE(printer, " restrict");
    }
    if (qualifiers & QUALIFIER_LVALUE) {
        WRITE(printer, " &");
    }
    if (qualifiers & QUALIFIER_RVALUE) {
        WRITE(printer, " &&");
    }
}

static void print_indirection(Printer *printer, NodeKind kind)
{
    buffer_append_byte(printer->out, kind == NODE_POINTER ? '*' : '&');
    if (kind == NODE_RVALUE_REFERENCE) {
        WRITE(printer, "&");
    }
}

// With `T` as `int const`, `T const` has one `const`.
static void print_qualified_left(Printer *printer, Node *type)
{
    unsigned qualifiers = 0;
    Scoped base = unqualified(printer, (Scoped){type, printer->scope}, &qualifiers);
    print_in(printer, base, print_left);
    print_qualifiers(printer, qualifiers);
}

static void print_pointer_left(Printer *printer, const Node *type)
{
    NodeKind kind = NODE_POINTER;
    Scoped target = target_of(printer, type, &kind);
    print_in(printer, target, print_left);
    NodeKind inner = target_kind(printer, target);
    if (inner == NODE_ARRAY && kind != NODE_MEMBER_POINTER) {
        WRITE(printer, " (");
    } else if (inner == NODE_ARRAY || inner == NODE_FUNCTION_TYPE) {
        WRITE(printer, "(");
    } else if (kind == NODE_MEMBER_POINTER) {
        WRITE(printer, " ");
    }
    if (kind == NODE_MEMBER_POINTER) {
        print(printer, type->right);
        WRITE(printer, "::*");
    } else {
        print_indirection(printer, kind);
    }
}

static void print_pointer_right(Printer *printer, const Node *type)
{
    NodeKind kind = NODE_POINTER;
    Scoped target = target_of(printer, type, &kind);
    NodeKind inner = target_kind(printer, target);
    if (inner == NODE_ARRAY || inner == NODE_FUNCTION_TYPE) {
        WRITE(printer, ")");
    }
    print_in(printer, target, print_right);
}

static void print_array_right(Printer *printer, const Node *type)
{
    if (!slice_ends_with(buffer_slice(printer->out), "]")) {
        WRITE(printer, " ");
    }
    WRITE(printer, "[");
    if (type->right) {
        print(printer, type->right);
    }
    WRITE(printer, "]");
    print_right(printer, type->left);
}

static void print_function_right(Printer *printer, const Node *type)
{
    itanium_print_parenthesized(printer, type->right);
    if (type->left) {
        print_right(printer, type->left);
    }
    print_qualifiers(printer, type->qualifiers);
    if (type->as.extra) {
        print(printer, type->as.extra);
    }
}

// A mangled name does not hold the names of parameters. Those of the outermost template are called
// T, T0, T1 and so on, those of a template within it U, U0, U1, and so on down to Z.
static void print_parameter_name(Printer *printer, const Node *parameter)
{
    Slice code = parameter->as.text;
    if (parameter->level && parameter->level <= 'Z' - 'T') {
        buffer_append_byte(printer->out, (char)('T' + parameter->level));
        code = slice_skip(code, slice_find_byte(code, '_') + 1);
    }
    buffer_append(printer->out, code);
}

static void print_parameter_half(Printer *printer, Node *parameter, void (*half)(Printer *, Node *))
{
    Scoped argument = resolve(printer, parameter, printer->scope);
    if (argument.node->kind != NODE_PARAMETER) {
        print_in(printer, argument, half);
    } else if (half == print_left) {
        print_parameter_name(printer, argument.node);
    }
}

static void print_left_half(Printer *printer, Node *type)
{
    if (!demangling_enter(printer->d)) {
        return;
    }
    switch (type->kind) {
    case NODE_QUALIFIED:
        print_qualified_left(printer, type);
        break;
    case NODE_ARRAY:
        print_left(printer, type->left);
        break;
    case NODE_FUNCTION_TYPE:
        print_left(printer, type->left);
        WRITE(printer, " ");
        break;
    case NODE_PARAMETER:
        print_parameter_half(printer, type, print_left);
        break;
    default:
        print_pointer_left(printer, type);
        break;
    }
    demangling_leave(printer->d);
}

static void print_right_half(Printer *printer, Node *type)
{
    if (!demangling_enter(printer->d)) {
        return;
    }
    switch (type->kind) {
    case NODE_QUALIFIED:
        print_right(printer, type->left);
        break;
    case NODE_ARRAY:
        print_array_right(printer, type);
        break;
    case NODE_FUNCTION_TYPE:
        print_function_right(printer, type);
        break;
    case NODE_PARAMETER:
        print_parameter_half(printer, type, print_right);
        break;
    default:
        print_pointer_right(printer, type);
        break;
    }
    demangling_leave(printer->d);
}

// A type with no right half, and no template parameter to collapse with, reads from left to right.
static void print_plain_type(Printer *printer, const Node *type)
{
    print(printer, type->left);
    if (type->kind == NODE_QUALIFIED) {
        print_qualifiers(printer, type->qualifiers);
    } else {
        print_indirection(printer, (NodeKind)type->kind);
    }
}

void itanium_print_type(Printer *printer, Node *type)
{
    if (type->split || type->kind == NODE_MEMBER_POINTER) {
        print_left_half(printer, type);
        print_right(printer, type);
    } else if (demangling_enter(printer->d)) {
        print_plain_type(printer, type);
        demangling_leave(printer->d);
    }
}

// What goes before a declared name.
static void print_before_name(Printer *printer, Node *type)
{
    print_left(printer, type);
    if (!has_right_half(printer, type)) {
        WRITE(printer, " ");
    }
}

// The name, with its template arguments, is outside the scope that those arguments open.
void itanium_print_function(Printer *printer, Node *function)
{
    const TemplateScope *outer = printer->scope;
    TemplateScope own = {SCOPE_ARGUMENTS, 0, function->as.extra, outer};
    const TemplateScope *inner = own.node ? &own : outer;
    const Node *type = function->right;
    if (type->left) {
        print_in(printer, (Scoped){type->left, inner}, print_before_name);
    }
    print(printer, function->left);
    printer->scope = inner;
    print_function_right(printer, type);
    printer->scope = outer;
}

void itanium_print_declaration(Printer *printer, Node *declaration)
{
    print_before_name(printer, declaration->left);
    if (declaration->number) {
        WRITE(printer, "...");
    }
    print(printer, declaration->right);
    print_right(printer, declaration->left);
}
