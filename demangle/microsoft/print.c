// Prints a tree as C++ declarations, spelled as llvm-undname spells them.
#include "demangle/microsoft/microsoft.h"

#include "base/array.h"
#include "base/ascii.h"

static void print(Demangling *d, const Node *node);
static void print_left(Demangling *d, const Node *node);
static void print_right(Demangling *d, const Node *node);

static void put(Demangling *d, const char *text)
{
    buffer_append_string(d->out, text);
}

static char last_byte(const Demangling *d)
{
    return (char)(d->out->size ? d->out->data[d->out->size - 1] : ' ');
}

// Keeps the next word apart from the last one.
static void separate(Demangling *d)
{
    char c = last_byte(d);
    if (c != ' ' && c != '*' && c != '&' && c != '^' && c != '%' && c != '(') {
        put(d, " ");
    }
}

static void print_list(Demangling *d, const Item *items, Slice separator)
{
    for (const Item *item = items; item && demangling_ok(d); item = item->next) {
        print(d, item->node);
        if (item->next) {
            buffer_append(d->out, separator);
        }
    }
}

static void print_phrase(Demangling *d, const Node *phrase)
{
    for (size_t i = 0; i < phrase->text.size; i++) {
        if (phrase->text.data[i] != '%') {
            buffer_append_byte(d->out, phrase->text.data[i]);
        } else if (phrase->text.data[++i] == '*') {
            print_list(d, phrase->items, SLICE(", "));
        } else {
            print(d, phrase->text.data[i] == '1' ? phrase->first : phrase->second);
        }
    }
}

// A space precedes each word, except the first when it follows a pointer's punctuator.
static void print_qualifiers(Demangling *d, unsigned qualifiers, bool after_punctuator)
{
    static const char *const WORDS[] = {
        "const", "volatile", "__restrict", "__unaligned", "noexcept", "&", "&&",
    };
    for (size_t bit = 0; qualifiers >> bit && bit < COUNT_OF(WORDS); bit++) {
        if (qualifiers >> bit & 1) {
            put(d, after_punctuator ? "" : " ");
            put(d, WORDS[bit]);
            after_punctuator = false;
        }
    }
}

static void print_result_left(Demangling *d, const Node *function)
{
    if (function->first) {
        print_left(d, function->first);
        put(d, " ");
    }
}

static bool needs_parentheses(const Node *pointer)
{
    return pointer->first->kind == NODE_FUNCTION || pointer->first->kind == NODE_ARRAY;
}

static void print_pointer_left(Demangling *d, const Node *pointer)
{
    const Node *target = pointer->first;
    if (target->kind == NODE_FUNCTION) {
        print_result_left(d, target);
    } else {
        print_left(d, target);
    }
    if (pointer->qualifiers & QUALIFIER_UNALIGNED) {
        separate(d);
        put(d, "__unaligned ");
    }
    // llvm-undname writes `struct HWND__*` but `struct POINT *`.
    char last = last_byte(d);
    if (ascii_is_alphanumeric(last) || last == '>' || pointer->second) {
        separate(d);
    }
    if (needs_parentheses(pointer)) {
        put(d, "(");
    }
    if (target->kind == NODE_FUNCTION) {
        buffer_append(d->out, target->text);
        put(d, " ");
    }
    if (pointer->second) {
        print(d, pointer->second);
        put(d, "::");
    }
    buffer_append(d->out, pointer->text);
    print_qualifiers(d, pointer->qualifiers & ~(unsigned)QUALIFIER_UNALIGNED, true);
}

static void print_symbol(Demangling *d, const Node *symbol)
{
    if (symbol->kind == NODE_SYMBOL && d->flags & PROCSTAT_SHORT) {
        print(d, symbol->first);
        return;
    }
    buffer_append(d->out, symbol->text);
    if (symbol->second) {
        print_left(d, symbol->second);
        separate(d);
    }
    print(d, symbol->first);
    if (symbol->second) {
        print_right(d, symbol->second);
    }
}

// What precedes the name that a type declares; for any other node, all of it.
static void print_left(Demangling *d, const Node *node)
{
    if (!demangling_enter(d)) {
        return;
    }
    switch (node->kind) {
    case NODE_TEXT:
        buffer_append(d->out, node->text);
        break;
    case NODE_PHRASE:
        print_phrase(d, node);
        break;
    case NODE_QUALIFIED:
        print_list(d, node->items, SLICE("::"));
        break;
    case NODE_TEMPLATE:
        print(d, node->first);
        put(d, "<");
        print_list(d, node->items, SLICE(", "));
        put(d, ">");
        break;
    case NODE_NUMBER:
        buffer_append(d->out, node->text);
        buffer_append_unsigned(d->out, node->number);
        break;
    case NODE_FLOAT:
    case NODE_DOUBLE:
        microsoft_print_floating(d->out, node);
        break;
    case NODE_STRING:
        microsoft_print_string(d->out, node);
        break;
    case NODE_NAMED_TYPE:
        buffer_append(d->out, node->text);
        if (node->first) {
            print_list(d, node->first->items, SLICE("::"));
        }
        print_qualifiers(d, node->qualifiers, false);
        break;
    case NODE_POINTER:
        print_pointer_left(d, node);
        break;
    case NODE_ARRAY:
        print_left(d, node->first);
        print_qualifiers(d, node->qualifiers, false);
        break;
    case NODE_FUNCTION:
        print_result_left(d, node);
        buffer_append(d->out, node->text);
        break;
    case NODE_SYMBOL:
    case NODE_TYPE_DESCRIPTOR:
        print_symbol(d, node);
        break;
    }
    demangling_leave(d);
}

// A bound of zero is an unknown one.
static void print_bounds(Demangling *d, const Item *bounds)
{
    for (const Item *bound = bounds; bound; bound = bound->next) {
        put(d, "[");
        if (bound->node->number) {
            buffer_append_unsigned(d->out, bound->node->number);
        }
        put(d, "]");
    }
}

static bool has_right_half(const Node *node)
{
    return node->kind == NODE_POINTER || node->kind == NODE_ARRAY || node->kind == NODE_FUNCTION;
}

// What follows the name that a type declares.
static void print_right(Demangling *d, const Node *node)
{
    if (!has_right_half(node) || !demangling_enter(d)) {
        return;
    }
    if (node->kind == NODE_ARRAY) {
        print_bounds(d, node->items);
    } else if (node->kind == NODE_FUNCTION) {
        put(d, "(");
        print_list(d, node->items, SLICE(", "));
        put(d, ")");
        print_qualifiers(d, node->qualifiers, false);
    } else if (needs_parentheses(node)) {
        put(d, ")");
    }
    if (node->first) {
        print_right(d, node->first);
    }
    demangling_leave(d);
}

static void print(Demangling *d, const Node *node)
{
    // Most nodes are identifiers, which need neither halves nor a level of nesting.
    if (node->kind != NODE_TEXT) {
        print_left(d, node);
        print_right(d, node);
    } else if (demangling_spend(d, 1)) {
        buffer_append(d->out, node->text);
    }
}

void microsoft_print(Demangling *d, const Node *symbol)
{
    print(d, symbol);
}
