// Prints a tree in the spelling of LLVM's demangler: names, lists, phrases and packs.
#include "demangle/itanium/printer.h"

static void print_in_new_scope(Printer *printer, ScopeKind kind, Node *binder, Node *node)
{
    TemplateScope scope = {kind, binder->level, binder, printer->scope};
    if (kind == SCOPE_TEMPLATE_HEAD && scope.outer) {
        scope.level = scope.outer->level + 1;
    }
    print_in(printer, (Scoped){node, &scope}, print);
}

// Prints an item of a list that began at `start` in the output. An empty pack gets no comma.
static inline void print_item(Printer *printer, Node *item, size_t start)
{
    Buffer *out = printer->out;
    size_t before = out->size;
    if (before != start) {
        WRITE(printer, ", ");
    }
    size_t after = out->size;
    print(printer, item);
    if (out->size == after) {
        out->size = before;
    }
}

static void print_list(Printer *printer, const Node *list)
{
    size_t start = printer->out->size;
    for (; list && demangling_spend(printer->d, 1); list = list->right) {
        print_item(printer, list->left, start);
    }
}

void itanium_print_parenthesized(Printer *printer, Node *node)
{
    bool in_arguments = printer->in_arguments;
    printer->in_arguments = false;
    WRITE(printer, "(");
    if (node && node->kind == NODE_LIST) {
        print_list(printer, node);
    } else if (node) {
        print(printer, node);
    }
    WRITE(printer, ")");
    printer->in_arguments = in_arguments;
}

static void print_arguments(Printer *printer, const Node *list)
{
    bool in_arguments = printer->in_arguments;
    printer->in_arguments = true;
    WRITE(printer, "<");
    print_list(printer, list);
    WRITE(printer, ">");
    printer->in_arguments = in_arguments;
}

static void print_phrase(Printer *printer, const Node *phrase)
{
    bool in_arguments = printer->in_arguments;
    int open_brackets = 0;
    const Node *items = phrase->left;
    for (const char *c = phrase->as.pattern; *c; c++) {
        if (*c == '%') {
            printer->in_arguments = in_arguments && open_brackets == 0;
            print(printer, items->left);
            items = items->right;
        } else {
            if (in_arguments) {
                open_brackets += (*c == '(' || *c == '[') - (*c == ')' || *c == ']');
            }
            buffer_append_byte(printer->out, *c);
        }
    }
    printer->in_arguments = in_arguments;
}

static void print_conversion(Printer *printer, const Node *conversion)
{
    WRITE(printer, "operator ");
    if (conversion->as.extra) {
        print_in_new_scope(printer, SCOPE_ARGUMENTS, conversion->as.extra, conversion->left);
    } else {
        print(printer, conversion->left);
    }
}

static void print_expansion(Printer *printer, Node *pattern)
{
    const Node *pack = itanium_find_pack(printer, pattern, printer->scope);
    if (!pack) {
        print(printer, pattern);
        WRITE(printer, "...");
        return;
    }
    int outer_index = printer->pack_index;
    size_t start = printer->out->size;
    for (int i = 0; i < pack->number && demangling_ok(printer->d); i++) {
        printer->pack_index = i;
        print_item(printer, pattern, start);
    }
    printer->pack_index = outer_index;
}

static void print_enclosed_if(Printer *printer, Node *node, bool enclosed)
{
    if (enclosed) {
        itanium_print_parenthesized(printer, node);
    } else {
        print(printer, node);
    }
}

static void print_operand(Printer *printer, const Node *operand)
{
    Scoped value = itanium_resolve(printer, (Scoped){operand->left, printer->scope});
    print_enclosed_if(printer, operand->left, value.node->precedence > operand->number);
}

static void print_other(Printer *printer, Node *node)
{
    switch (node->kind) {
    case NODE_LIST:
        print_list(printer, node);
        break;
    case NODE_PHRASE:
    case NODE_MODULE:
    case NODE_DECORATED:
        print_phrase(printer, node);
        break;
    case NODE_CONVERSION:
        print_conversion(printer, node);
        break;
    case NODE_CLOSURE:
        print(printer, node->left);
        print(printer, node->right);
        break;
    case NODE_LAMBDA:
        print_in_new_scope(printer, SCOPE_LAMBDA, node, node->right);
        break;
    case NODE_TEMPLATE_HEAD:
        print_in_new_scope(printer, SCOPE_TEMPLATE_HEAD, node, node->right);
        break;
    case NODE_FUNCTION:
        itanium_print_function(printer, node);
        break;
    case NODE_DECLARATION:
        itanium_print_declaration(printer, node);
        break;
    case NODE_PACK:
        print_list(printer, node->left);
        break;
    case NODE_EXPANSION:
        print_expansion(printer, node->left);
        break;
    case NODE_CONSTRAINT:
        print_in_new_scope(printer, SCOPE_CONSTRAINT, node, node->left);
        break;
    case NODE_OPERAND:
        print_operand(printer, node);
        break;
    case NODE_GREATER:
        print_enclosed_if(printer, node->left, printer->in_arguments);
        break;
    default:
        break;
    }
}

void itanium_print_other(Printer *printer, Node *node)
{
    if (demangling_enter(printer->d)) {
        print_other(printer, node);
        demangling_leave(printer->d);
    }
}

static void print_again(Buffer *out, size_t offset, size_t size)
{
    if (buffer_reserve(out, size)) {
        memcpy(out->data + out->size, out->data + offset, size);
        out->size += size;
    }
}

// Most of a long name's text comes from substitutions. A name that depends on no template parameter
// reads the same each time, so it is printed once and then copied.
void itanium_print_name(Printer *printer, Node *name)
{
    if (!demangling_enter(printer->d)) {
        return;
    }
    Buffer *out = printer->out;
    size_t start = out->size;
    if (name->as.printed.size) {
        print_again(out, name->as.printed.offset, name->as.printed.size);
    } else {
        print(printer, name->left);
        if (name->kind == NODE_TEMPLATE) {
            print_arguments(printer, name->right);
        } else {
            WRITE(printer, "::");
            print(printer, name->right);
        }
        name->as.printed.offset = start;
        name->as.printed.size = name->dependent ? 0 : out->size - start;
    }
    demangling_leave(printer->d);
}

void itanium_print_tree(Demangling *d, Node *root)
{
    Printer printer = {.d = d, .out = d->out, .pack_index = NO_PACK};
    printer.automatic.as.text = (Slice)PADDED("auto");
    print(&printer, root);
}
