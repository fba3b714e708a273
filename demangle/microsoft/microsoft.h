// The tree that a Microsoft C++ name is parsed into, and the parser that its grammar's parts share.
//
// Microsoft publishes no grammar. The rules quoted in this folder describe what compilers emit.
#ifndef DEMANGLE_MICROSOFT_MICROSOFT_H
#define DEMANGLE_MICROSOFT_MICROSOFT_H

#include "demangle/reader.h"

typedef enum {
    NODE_TEXT,      // `text`
    NODE_PHRASE,    // `text`, with %1 for `first`, %2 for `second` and %* for `items`
    NODE_QUALIFIED, // `items`, outermost scope first
    NODE_TEMPLATE,  // `first`<`items`>
    NODE_NUMBER,    // `text`, which is a sign or empty, and `number`
    NODE_FLOAT,     // `number` holds the bits
    NODE_DOUBLE,    // `number` holds the bits
    NODE_STRING,    // `text` holds little-endian characters of `number` bytes each

    // Types print in two halves, around what they declare. All of them can have `qualifiers`.
    NODE_NAMED_TYPE, // `text` is a keyword, and `first` a name or NULL
    NODE_POINTER,    // `text` is the *, & or ^; `first` the target; `second` a member's class
    NODE_ARRAY,      // `first` is the element; `items` the bounds
    NODE_FUNCTION,   // `text` is the convention; `first` the result or NULL; `items` the parameters

    // `first` is the name and `second` its type or NULL.
    NODE_SYMBOL,          // `text` precedes it. The short form is the name alone.
    NODE_TYPE_DESCRIPTOR, // Known only by its type, which the short form therefore keeps.
} NodeKind;

enum {
    QUALIFIER_CONST = 1 << 0,
    QUALIFIER_VOLATILE = 1 << 1,
    QUALIFIER_RESTRICT = 1 << 2,
    QUALIFIER_UNALIGNED = 1 << 3,
    QUALIFIER_NOEXCEPT = 1 << 4,
    QUALIFIER_LVALUE = 1 << 5,
    QUALIFIER_RVALUE = 1 << 6,
};

typedef struct Node Node;

// A link of a list. It is apart from its node, since back references put one node in many lists.
typedef struct Item {
    const Node *node;
    struct Item *next;
} Item;

struct Node {
    NodeKind kind;
    unsigned qualifiers;
    Slice text;
    uint64_t number;
    const Node *first;
    const Node *second;
    Item *items;
};

// A zeroed List is empty.
typedef struct {
    Item *head;
    Item *tail;
} List;

enum {
    BACK_REFERENCE_COUNT = 10, // A back reference is one digit.
};

// What digits refer back to. Each template's arguments have tables of their own.
typedef struct {
    struct {
        Slice mangled;
        const Node *node;
    } names[BACK_REFERENCE_COUNT];
    const Node *parameters[BACK_REFERENCE_COUNT];
    size_t name_count;
    size_t parameter_count;
} BackReferences;

// Compilers disagree on which names take a back reference, and a name does not say who made it.
enum {
    QUIRK_COUNTS_FUNCTION_TEMPLATES = 1 << 0,  // Early versions of Visual C++.
    QUIRK_SKIPS_ANONYMOUS_NAMESPACES = 1 << 1, // Clang.
};

// After a failure, rules return nodes of no meaning. Where a code letter introduces a rule, the
// caller has read that letter already.
typedef struct {
    NameReader in;
    BackReferences *references;
    unsigned quirks;          // Assumed in this reading.
    unsigned suspected_quirk; // If set, the reading failed and this might explain it.
    Node spare_node;          // Handed out when memory runs out, so that no rule sees NULL.
    Item spare_item;
} Parser;

static inline bool ok(const Parser *p)
{
    return reader_ok(&p->in);
}

// Returns a node, for the failing rule to return in turn.
static inline Node *fail(Parser *p, ProcstatStatus status)
{
    demangling_fail(p->in.d, status);
    p->in.at = p->in.end;
    return &p->spare_node;
}

static inline Node *invalid(Parser *p)
{
    return fail(p, PROCSTAT_INVALID);
}

// Only a call that returned true is paired with leave.
static inline bool enter(Parser *p)
{
    if (!demangling_enter(p->in.d)) {
        fail(p, PROCSTAT_OVER_LIMIT);
        return false;
    }
    return true;
}

static inline Node *leave(Parser *p, Node *result)
{
    demangling_leave(p->in.d);
    return result;
}

// NUL past the end.
static inline char peek_at(const Parser *p, size_t offset)
{
    return (char)(offset < reader_rest(&p->in).size ? p->in.at[offset] : '\0');
}

static inline char peek(const Parser *p)
{
    return reader_peek(&p->in);
}

// NUL past the end.
static inline char next(Parser *p)
{
    return reader_next(&p->in);
}

static inline bool accept(Parser *p, char code)
{
    return reader_accept(&p->in, code);
}

static inline bool looking_at(const Parser *p, const char *code)
{
    return slice_starts_with(reader_rest(&p->in), code);
}

static inline bool accept_string(Parser *p, const char *code)
{
    return reader_accept_string(&p->in, code);
}

static inline void expect(Parser *p, char code)
{
    reader_expect(&p->in, code);
}

// Whether a list that ends in @ has another element.
static inline bool list_continues(Parser *p)
{
    return reader_until(&p->in, '@');
}

static inline Node *new_node(Parser *p, NodeKind kind, Slice text)
{
    Node *node = arena_allocate(p->in.d->arena, sizeof *node);
    if (!node) {
        return fail(p, PROCSTAT_NO_MEMORY);
    }
    *node = (Node){.kind = kind, .text = text};
    return node;
}

static inline Node *new_text(Parser *p, const char *text)
{
    return new_node(p, NODE_TEXT, slice_of(text));
}

static inline Node *new_phrase(Parser *p, const char *text, const Node *first, const Node *second)
{
    Node *phrase = new_node(p, NODE_PHRASE, slice_of(text));
    phrase->first = first;
    phrase->second = second;
    return phrase;
}

static inline Node *new_list_phrase(Parser *p, const char *text, const Node *first, List list)
{
    Node *phrase = new_phrase(p, text, first, NULL);
    phrase->items = list.head;
    return phrase;
}

static inline Item *new_item(Parser *p, const Node *node, Item *rest)
{
    Item *item = arena_allocate(p->in.d->arena, sizeof *item);
    if (!item) {
        fail(p, PROCSTAT_NO_MEMORY);
        item = &p->spare_item;
    }
    *item = (Item){node, rest};
    return item;
}

static inline void list_push(Parser *p, List *list, const Node *node)
{
    Item *item = new_item(p, node, NULL);
    *(list->tail ? &list->tail->next : &list->head) = item;
    list->tail = item;
}

// symbols.c
Node *microsoft_parse_symbol(Parser *p);
Node *microsoft_parse_type_descriptor_name(Parser *p);
Node *microsoft_parse_described_type(Parser *p, const char *title);

// exceptions.c
Node *microsoft_parse_exception_record(Parser *p);

// names.c
bool microsoft_is_identifier_byte(int c);
const Node *microsoft_parse_part_suffix(Parser *p, const Node *function);
typedef struct {
    Node *qualified;
    Item *last; // The part of `qualified` that is no scope.
    bool is_template;
    bool is_conversion; // The type is missing from `last`: it is the function's result.
} SymbolName;

// A variable template takes a back reference, and a function template does not.
SymbolName microsoft_parse_symbol_name(Parser *p, bool is_variable);
Node *microsoft_parse_qualified_name(Parser *p);
const Node *microsoft_parse_unqualified_name(Parser *p);
Node *microsoft_parse_scopes(Parser *p, const Node *name);

// operators.c: the spelling of the code at the cursor, or NULL.
const char *microsoft_parse_operator_code(Parser *p);

// types.c
Node *microsoft_parse_type(Parser *p);
Node *microsoft_parse_result_type(Parser *p);
Node *microsoft_parse_variable_type(Parser *p);
Node *microsoft_parse_function_type(Parser *p, bool has_this);
Slice microsoft_parse_convention(Parser *p);
unsigned microsoft_parse_qualifiers(Parser *p);
Node *microsoft_qualify_target(Parser *p, const Node *pointer, unsigned qualifiers); // A copy.

// values.c
Item *microsoft_parse_template_arguments(Parser *p);
Node *microsoft_parse_value(Parser *p);

// literals.c
uint64_t microsoft_parse_unsigned(Parser *p);
Node *microsoft_parse_integer(Parser *p);
Node *microsoft_parse_offset(Parser *p, bool is_signed);
Node *microsoft_parse_string_literal(Parser *p);

// print.c
void microsoft_print(Demangling *d, const Node *symbol);

// print_literals.c
void microsoft_print_floating(Buffer *out, const Node *floating);
void microsoft_print_string(Buffer *out, const Node *string);

#endif
