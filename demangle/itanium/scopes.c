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

static Node *lambda_parameter(Printer *printer, const Node *lambda, Node *parameter)
{
    if (parameter->level > lambda->level && lambda->left) {
        return parameter; // It belongs to a template template parameter.
    }
    const Node *declaration = item_at(printer, lambda->left, parameter->number);
    return declaration ? declaration->right : &printer->automatic;
}

// One step: the result may be a pack, or a parameter of an outer scope.
static Scoped look_up(Printer *printer, Scoped use)
{
    Node *parameter = use.node;
    const Scope *scope = use.scope;
    while (scope && scope->kind == SCOPE_LAMBDA && parameter->level < scope->node->level) {
        scope = scope->outer;
    }
    if (scope && scope->kind == SCOPE_CONSTRAINT) {
        return use;
    }
    if (scope && scope->kind == SCOPE_LAMBDA) {
        return (Scoped){lambda_parameter(printer, scope->node, parameter), use.scope};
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

static int pack_size_of_parameter(Printer *printer, Scoped parameter)
{
    Scoped found = look_up(printer, parameter);
    if (found.node->kind == NODE_PACK) {
        return found.node->number;
    }
    return is_same(found, parameter) ? NO_PACK : itanium_pack_size(printer, found);
}

static int pack_size_of_children(Printer *printer, const Node *node, const Scope *scope)
{
    int size = NO_PACK;
    if (node->kind == NODE_LIST) {
        for (; node && size == NO_PACK && demangling_spend(printer->d, 1); node = node->right) {
            size = itanium_pack_size(printer, (Scoped){node->left, scope});
        }
        return size;
    }
    bool binds = (node->kind == NODE_FUNCTION || node->kind == NODE_CONVERSION) && node->as.extra;
    if (!binds || node->kind == NODE_FUNCTION) {
        size = itanium_pack_size(printer, (Scoped){node->left, scope});
    }
    if (size == NO_PACK && !binds) {
        size = itanium_pack_size(printer, (Scoped){node->right, scope});
    }
    if (size == NO_PACK && node->kind == NODE_FUNCTION_TYPE) {
        size = itanium_pack_size(printer, (Scoped){node->as.extra, scope});
    }
    return size;
}

int itanium_pack_size(Printer *printer, Scoped pattern)
{
    const Node *node = pattern.node;
    if (!node || !node->dependent || node->kind == NODE_EXPANSION || node->kind == NODE_LAMBDA ||
        node->kind == NODE_CONSTRAINT || !demangling_enter(printer->d)) {
        return NO_PACK;
    }
    int size = node->kind == NODE_PARAMETER ? pack_size_of_parameter(printer, pattern)
                                            : pack_size_of_children(printer, node, pattern.scope);
    demangling_leave(printer->d);
    return size;
}
