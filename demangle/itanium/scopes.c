// Finds what a template parameter stands for at the place where it is printed.
#include "demangle/itanium/printer.h"

// NULL if the list is too short.
static Node *item_at(Printer *printer, const Node *list, size_t index)
{
    demangling_spend(printer->d, index);
    for (; list && index > 0; index--) {
        list = list->right;
    }
    return list ? list->left : NULL;
}

// The name of a parameter of a lambda or of a template template parameter.
static Node *declared_name(Printer *printer, const TemplateScope *scope, Node *parameter)
{
    const Node *declaration = item_at(printer, scope->node->left, parameter->number);
    return declaration ? declaration->right : &printer->automatic;
}

// Whether a parameter that is used in `scope` belongs to a scope further out.
static bool passes_through(const TemplateScope *scope, const Node *parameter)
{
    if (scope->kind == SCOPE_CONSTRAINT) {
        const char *start = scope->node->as.text.data;
        return start && parameter->as.text.data < start && parameter->level == 0;
    }
    return scope->kind != SCOPE_ARGUMENTS && parameter->level < scope->level;
}

// One step: the result may be a pack, or a parameter of an outer scope.
static Scoped look_up(Printer *printer, Scoped use)
{
    Node *parameter = use.node;
    const TemplateScope *scope = use.scope;
    while (scope && passes_through(scope, parameter) && demangling_spend(printer->d, 1)) {
        scope = scope->outer;
    }
    if (scope && scope->kind == SCOPE_CONSTRAINT) {
        return use;
    }
    if (scope && scope->kind != SCOPE_ARGUMENTS) {
        return (Scoped){declared_name(printer, scope, parameter), use.scope};
    }
    Node *argument =
        scope && parameter->level == 0 ? item_at(printer, scope->node, parameter->number) : NULL;
    if (!argument) {
        demangling_fail(printer->d, PROCSTAT_INVALID);
        return use;
    }
    return (Scoped){argument, scope->outer};
}

static bool is_same(Scoped a, Scoped b)
{
    return a.node == b.node && a.scope == b.scope;
}

Scoped itanium_resolve(Printer *printer, Scoped scoped)
{
    while (scoped.node->kind == NODE_PARAMETER && demangling_spend(printer->d, 1)) {
        Scoped found = look_up(printer, scoped);
        if (is_same(found, scoped)) {
            break;
        }
        if (found.node->kind == NODE_PACK && printer->pack_index != NO_PACK) {
            found.node = item_at(printer, found.node->left, (size_t)printer->pack_index);
        }
        if (!found.node) {
            demangling_fail(printer->d, PROCSTAT_INVALID);
            break;
        }
        scoped = found;
    }
    return scoped;
}

static const Node *pack_of_parameter(Printer *printer, Scoped parameter)
{
    Scoped found = look_up(printer, parameter);
    if (found.node->kind == NODE_PACK) {
        return found.node;
    }
    return is_same(found, parameter) ? NULL : itanium_find_pack(printer, found.node, found.scope);
}

static const Node *pack_in_list(Printer *printer, const Node *list, const TemplateScope *scope)
{
    const Node *pack = NULL;
    for (; list && !pack && demangling_spend(printer->d, 1); list = list->right) {
        pack = itanium_find_pack(printer, list->left, scope);
    }
    return pack;
}

static const Node *pack_in_children(Printer *printer, const Node *node, const TemplateScope *scope)
{
    const Node *pack = itanium_find_pack(printer, node->left, scope);
    if (!pack) {
        pack = itanium_find_pack(printer, node->right, scope);
    }
    if (!pack && node->kind == NODE_FUNCTION_TYPE) {
        pack = itanium_find_pack(printer, node->as.extra, scope);
    }
    return pack;
}

// The search leaves out the parts that expand their own packs, or have parameters of their own.
static const Node *pack_in(Printer *printer, Node *node, const TemplateScope *scope)
{
    switch (node->kind) {
    case NODE_PARAMETER:
        return pack_of_parameter(printer, (Scoped){node, scope});
    case NODE_LIST:
        return pack_in_list(printer, node, scope);
    case NODE_EXPANSION:
    case NODE_LAMBDA:
    case NODE_CONSTRAINT:
        return NULL;
    case NODE_CONVERSION:
        return node->as.extra ? NULL : pack_in_children(printer, node, scope);
    case NODE_FUNCTION:
        return node->as.extra ? itanium_find_pack(printer, node->left, scope)
                              : pack_in_children(printer, node, scope);
    default:
        return pack_in_children(printer, node, scope);
    }
}

const Node *itanium_find_pack(Printer *printer, Node *pattern, const TemplateScope *scope)
{
    if (!pattern || !pattern->dependent || !demangling_enter(printer->d)) {
        return NULL;
    }
    const Node *pack = pack_in(printer, pattern, scope);
    demangling_leave(printer->d);
    return pack;
}
