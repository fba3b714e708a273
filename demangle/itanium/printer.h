// What the parts of the Itanium printer share.
#ifndef DEMANGLE_ITANIUM_PRINTER_H
#define DEMANGLE_ITANIUM_PRINTER_H

#include "demangle/itanium/tree.h"

typedef enum {
    SCOPE_ARGUMENTS,     // A function's signature: parameters stand for its template arguments.
    SCOPE_LAMBDA,        // A lambda's signature: they are those that it declares, and then `auto`.
    SCOPE_TEMPLATE_HEAD, // Inside a template template parameter: also those that it declares.
    SCOPE_CONSTRAINT,    // They count from the outermost template, and are printed by name.
} ScopeKind;

// What template parameters mean in the part that is being printed. Scopes live on the stack.
typedef struct TemplateScope {
    ScopeKind kind;
    unsigned level; // Of the parameters that a lambda or a template head declares.
    Node *node;     // The list of arguments, the lambda, the template head or the constraint.
    const struct TemplateScope *outer;
} TemplateScope;

// A node, and the scope in which to read it.
typedef struct {
    Node *node;
    const TemplateScope *scope;
} Scoped;

enum {
    NO_PACK = -1,
};

typedef struct {
    Demangling *d;
    Buffer *out;
    const TemplateScope *scope;
    int pack_index;    // Which element of its packs an expansion is printing, or NO_PACK.
    bool in_arguments; // Directly inside <>, where a `>` would end the list.
    Node automatic;    // The type of a generic lambda's parameter.
} Printer;

#define WRITE(printer, literal) buffer_append((printer)->out, SLICE(literal))

// Writes a node's text.
static inline void write_padded(Printer *printer, Slice text)
{
    Buffer *out = printer->out;
    if (buffer_reserve(out, text.size + TEXT_PADDING)) {
        char *end = out->data + out->size;
        out->size += text.size;
        copy_padded(end, text);
    }
}

// Whether the node is a type that declarators.c prints.
static inline bool has_halves(const Node *node)
{
    return node->kind >= NODE_QUALIFIED && node->kind <= NODE_PARAMETER;
}

// printer.c
void itanium_print_name(Printer *printer, Node *name);
void itanium_print_other(Printer *printer, Node *node);
void itanium_print_parenthesized(Printer *printer, Node *node); // The node may be NULL.

// declarators.c
void itanium_print_type(Printer *printer, Node *type);
void itanium_print_function(Printer *printer, Node *function);
void itanium_print_declaration(Printer *printer, Node *declaration);

// scopes.c

// What a template parameter stands for. Any other node, and a parameter that stands for itself,
// comes back as it is.
Scoped itanium_resolve(Printer *printer, Scoped scoped);

// The first pack that an expansion of `pattern` would expand, or NULL.
const Node *itanium_find_pack(Printer *printer, Node *pattern, const TemplateScope *scope);

static inline void print(Printer *printer, Node *node)
{
    if (node->kind == NODE_TEXT || node->kind == NODE_ABBREVIATION) {
        write_padded(printer, node->as.text);
    } else if (node->kind == NODE_NESTED || node->kind == NODE_TEMPLATE) {
        itanium_print_name(printer, node);
    } else if (has_halves(node)) {
        itanium_print_type(printer, node);
    } else {
        itanium_print_other(printer, node);
    }
}

static inline void print_in(Printer *printer, Scoped scoped, void (*part)(Printer *, Node *))
{
    const TemplateScope *scope = printer->scope;
    printer->scope = scoped.scope;
    part(printer, scoped.node);
    printer->scope = scope;
}

#endif
