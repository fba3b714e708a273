// What the parts of the Itanium grammar share: the cursor, the making of nodes, and their rules.
//
// The grammar is that of the Itanium C++ ABI, section 5.1, with what GCC and Clang add to it.
// Failure is sticky: afterwards the cursor yields nothing and rules return nodes that are never
// printed, so no rule returns NULL unless it says so.
#ifndef DEMANGLE_ITANIUM_PARSER_H
#define DEMANGLE_ITANIUM_PARSER_H

#include "base/array.h"
#include "base/ascii.h"
#include "demangle/itanium/tree.h"

// A few manglings have two readings, and only the rest of the name tells which is meant. The
// parser never backs up: a name that fails is read again with the other choice.
enum {
    READING_GCC = 1 << 0, // The scope after `sr` and the base after `CI` are ordinary types.
    READING_TEMPLATE_CONVERSION = 1 << 1, // In `cv T_ I...E`, the arguments are those of T_.
    READING_OLD_REFERENCE = 1 << 2,       // `LZ` stands for `L_Z`.
    READING_UNCOUNTED_MEMBER = 1 << 3,    // The variable before `M` is no candidate, as in GCC 12.
    READINGS_ALL = (1 << 4) - 1,
};

enum {
    INDEX_LIMIT = UINT16_MAX, // No name within the size limit holds this many of anything.
};

// The kinds of template parameter, whose invented names are numbered separately.
enum {
    INVENTED_TYPE,
    INVENTED_VALUE,
    INVENTED_TEMPLATE,
    INVENTED_KINDS,
};

typedef struct {
    // In a copy of the input, padded with zeros. No code is as long as the padding, so the cursor
    // looks ahead without checking for the end.
    const char *at;
    const char *end;
    Node *spare; // Nodes are taken from the arena in batches.
    Node *spare_end;
    Demangling *d;
    Node **substitutions;
    uint32_t substitution_count;
    uint32_t substitution_capacity;
    const Node *function;  // The name of the function whose signature is being read, or NULL.
    uint8_t readings;      // The choices for this attempt.
    uint8_t readings_met;  // The ambiguities that this attempt came across.
    bool in_conversion;    // Template arguments that come next may be the operator's.
    uint8_t deepest_level; // Of the template parameters read so far.
    uint16_t invented[INVENTED_KINDS];
    Node *failed; // Stands in for whatever could not be made.
} Parser;

// What the name of a function says about the signature that follows it.
typedef struct {
    Node *arguments;      // The innermost template arguments, which `T_` refers to; or NULL.
    Node *conversion;     // The last part of the name, if that is a conversion operator.
    Node *member_lambda;  // The lambda after an `M`, if the name is that of its call operator.
    unsigned templates;   // How many lists of template arguments it has.
    bool is_template;     // It ends in template arguments.
    bool has_no_result;   // A constructor, a destructor or a conversion.
    bool explicit_object; // The first parameter is `this`.
    uint8_t qualifiers;
} NameFacts;

// A list that is being built. A zeroed one is empty.
typedef struct {
    Node *head;
    Node *tail;
    size_t count;
} NodeList;

typedef enum {
    OPERATOR_PREFIX,
    OPERATOR_INCREMENT, // Prefix or postfix.
    OPERATOR_BINARY,
    OPERATOR_MEMBER,
    OPERATOR_SUBSCRIPT,
    OPERATOR_CALL,
    OPERATOR_CONDITIONAL,
    OPERATOR_NEW,
    OPERATOR_DELETE,
} OperatorKind;

typedef struct {
    char code[3];
    OperatorKind kind;
    Precedence precedence;
    const char *symbol;
} Operator;

// The cursor.

static inline bool ok(const Parser *p)
{
    return demangling_ok(p->d);
}

static inline Node *fail_with(Parser *p, ProcstatStatus status)
{
    demangling_fail(p->d, status);
    p->at = p->end;
    return p->failed;
}

static inline Node *fail(Parser *p)
{
    return fail_with(p, PROCSTAT_INVALID);
}

static inline char peek_at(const Parser *p, size_t offset)
{
    return p->at[offset];
}

static inline char peek(const Parser *p)
{
    return *p->at;
}

static inline bool accept(Parser *p, char c)
{
    if (*p->at == c) {
        p->at++;
        return true;
    }
    return false;
}

static inline bool accept_code(Parser *p, const char *code)
{
    size_t size = strlen(code);
    if (memcmp(p->at, code, size) == 0) {
        p->at += size;
        return true;
    }
    return false;
}

static inline void expect(Parser *p, char c)
{
    if (!accept(p, c)) {
        fail(p);
    }
}

// The condition of a loop that ends at `terminator`, which it consumes.
static inline bool until(Parser *p, char terminator)
{
    return !accept(p, terminator) && ok(p);
}

// Applies a rule one level deeper. Every cycle of rules passes through this or demangling_enter.
static inline Node *descend(Parser *p, Node *(*rule)(Parser *p))
{
    if (!demangling_enter(p->d)) {
        return fail(p);
    }
    Node *node = rule(p);
    demangling_leave(p->d);
    return node;
}

// The same for a bracketed part. Template arguments inside it are never a conversion operator's.
static inline Node *descend_enclosed(Parser *p, Node *(*rule)(Parser *p))
{
    bool in_conversion = p->in_conversion;
    p->in_conversion = false;
    Node *node = descend(p, rule);
    p->in_conversion = in_conversion;
    return node;
}

// Whether this attempt takes the second reading of an ambiguous mangling.
static inline bool reads_as(Parser *p, uint8_t reading)
{
    p->readings_met |= reading;
    return p->readings & reading;
}

// <positive length number> <identifier>
static inline Slice identifier(Parser *p)
{
    const char *at = p->at;
    size_t size = 0;
    if (ascii_is_digit(*at)) {
        // Lengths of one digit and of two are equally common, so a branch would be mispredicted.
        size_t second = (size_t)(at[1] - '0');
        size_t has_second = second < 10;
        size = (size_t)(*at - '0');
        size += (size * 9 + second) * has_second;
        at += 1 + has_second;
    }
    while (ascii_is_digit(*at) && size < INDEX_LIMIT) {
        size = size * 10 + (size_t)(*at++ - '0');
    }
    if (size == 0 || size > (size_t)(p->end - at)) {
        fail(p);
        return (Slice)PADDED("");
    }
    p->at = at + size;
    size_t marker_size = strlen("_GLOBAL__N");
    if (memcmp(at, "_GLOBAL__N", marker_size) == 0 && size >= marker_size) {
        return (Slice)PADDED("(anonymous namespace)");
    }
    return (Slice){at, size};
}

// <CV-qualifiers> ::= [r] [V] [K]
static inline uint8_t cv_qualifiers(Parser *p)
{
    unsigned qualifiers = accept(p, 'r') ? QUALIFIER_RESTRICT : 0;
    qualifiers |= accept(p, 'V') ? QUALIFIER_VOLATILE : 0;
    qualifiers |= accept(p, 'K') ? QUALIFIER_CONST : 0;
    return (uint8_t)qualifiers;
}

// [<ref-qualifier>] ::= R | O
static inline uint8_t ref_qualifier(Parser *p)
{
    return accept(p, 'R') ? QUALIFIER_LVALUE : accept(p, 'O') ? QUALIFIER_RVALUE : 0;
}

// Nodes.

bool itanium_grow_nodes(Parser *p);

static inline Node *make(Parser *p, NodeKind kind, Node *left, Node *right)
{
    if (p->spare == p->spare_end && !itanium_grow_nodes(p)) {
        return fail_with(p, PROCSTAT_NO_MEMORY);
    }
    Node *node = p->spare++;
    *node = (Node){.kind = (uint8_t)kind, .left = left, .right = right};
    node->dependent = (left && left->dependent) || (right && right->dependent);
    return node;
}

// `text` must be part of the input, or PADDED.
static inline Node *make_text(Parser *p, Slice text)
{
    Node *node = make(p, NODE_TEXT, NULL, NULL);
    node->as.text = text;
    return node;
}

// A node of text that holds a padded copy of `word`.
Node *itanium_word(Parser *p, const char *word);

#define WORD(p, literal) make_text(p, (Slice)PADDED(literal))

static inline void list_push(Parser *p, NodeList *list, Node *item)
{
    Node *cell = make(p, NODE_LIST, item, NULL);
    if (list->tail) {
        list->tail->right = cell;
        list->head->dependent |= item->dependent;
    } else {
        list->head = cell;
    }
    list->tail = cell;
    list->count++;
}

bool itanium_grow_substitutions(Parser *p);

// Makes a node the next candidate for substitution, and returns it.
static inline Node *remember(Parser *p, Node *node)
{
    if (p->substitution_count == p->substitution_capacity && !itanium_grow_substitutions(p)) {
        return fail_with(p, PROCSTAT_NO_MEMORY);
    }
    p->substitutions[p->substitution_count++] = node;
    return node;
}

// An item that is NULL prints as nothing. At most one item may be a call that reads input, since C
// leaves their order open.
#define PHRASE(p, pattern, ...) itanium_phrase(p, pattern, (Node *[]){__VA_ARGS__})
Node *itanium_phrase(Parser *p, const char *pattern, Node *const *items);

// The list of what `rule` reads up to `terminator`; NULL if it is empty.
Node *itanium_list(Parser *p, Node *(*rule)(Parser *p), char terminator);

// tokens.c
Slice itanium_digits(Parser *p); // Perhaps none.
Node *itanium_number(Parser *p);
Node *itanium_ordinal(Parser *p);
size_t itanium_index(Parser *p, unsigned base);

Node *itanium_source_name(Parser *p);
void itanium_discriminator(Parser *p);

// encodings.c
Node *itanium_encoding(Parser *p);

// names.c
Node *itanium_name(Parser *p, NameFacts *facts);
Node *itanium_plain_name(Parser *p); // Of anything but a function.
Node *itanium_substituted_type(Parser *p);

// unqualified_names.c
Node *itanium_unqualified_name(Parser *p, NameFacts *facts, Node *scope, Node *module);
Node *itanium_module_name(Parser *p, Node *module); // NULL if there is none.
Node *itanium_abi_tags(Parser *p, Node *name);
Node *itanium_closure_type(Parser *p);

// substitutions.c
Node *itanium_substitution(Parser *p);
Node *itanium_spelled_out(Parser *p, Node *scope);
Node *itanium_class_name(Parser *p, Node *scope);

// operators.c
const Operator *itanium_operator(Parser *p); // NULL, with nothing read, if none is next.
Node *itanium_operator_name(Parser *p);

// types.c
Node *itanium_type(Parser *p);
Node *itanium_decltype(Parser *p);
Node *itanium_parameter_types(Parser *p); // NULL for `v`.

// builtin_types.c
Node *itanium_builtin_type(Parser *p); // NULL, with nothing read, if none is next.

// templates.c
Node *itanium_template_parameter(Parser *p);
Node *itanium_template_argument(Parser *p);
Node *itanium_template_id(Parser *p, Node *name);
Node *itanium_optional_template_id(Parser *p, Node *name);
Node *itanium_parameter_declarations(Parser *p); // NULL if there are none.

// constraints.c
Node *itanium_requires_clause(Parser *p, bool the_only_template); // NULL if there is none.
Node *itanium_requires_expression(Parser *p);

// expressions.c
Node *itanium_expression(Parser *p);
Node *itanium_listed_expression(Parser *p); // For a list with commas.

// unresolved_names.c
Node *itanium_unresolved_name(Parser *p);

// literals.c
Node *itanium_literal(Parser *p);

#endif
