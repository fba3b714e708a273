// Names: identifiers, templates, scopes, and the back references to them.
#include "demangle/microsoft/microsoft.h"

#include "base/ascii.h"

typedef enum {
    ROLE_ORDINARY,
    ROLE_CONSTRUCTOR,
    ROLE_DESTRUCTOR,
    ROLE_CONVERSION,
} Role;

// Fails, and has the name read again with `quirk` assumed.
static Node *retry_with(Parser *p, unsigned quirk)
{
    if (ok(p)) {
        p->suspected_quirk = quirk;
    }
    return invalid(p);
}

static bool is_remembered(const BackReferences *references, Slice mangled)
{
    for (size_t i = 0; i < references->name_count; i++) {
        if (slice_equals(references->names[i].mangled, mangled)) {
            return true;
        }
    }
    return false;
}

// Gives the next back reference to the name that runs from `start` to the cursor.
static Node *remember(Parser *p, const char *start, Node *name)
{
    BackReferences *references = p->references;
    Slice mangled = slice_between(start, p->in.at);
    if (references->name_count < BACK_REFERENCE_COUNT && !is_remembered(references, mangled)) {
        references->names[references->name_count].mangled = mangled;
        references->names[references->name_count++].node = name;
    }
    return name;
}

// Besides the language's own, those of names that compilers invent, such as <unnamed-type-$S1>.
// Anything else is the text around a name.
bool microsoft_is_identifier_byte(int c)
{
    return word_is_plain(c) || c == '$' || c == '<' || c == '>' || c == '-' ||
           (unsigned char)c >= 0x80;
}

// The text up to the next @.
static Slice parse_word(Parser *p)
{
    Slice word = reader_take_while(&p->in, microsoft_is_identifier_byte);
    expect(p, '@');
    return word;
}

// <identifier> ::= <character>+ @
static Node *parse_identifier(Parser *p)
{
    Slice word = parse_word(p);
    return word.size && !ascii_is_digit(word.data[0]) ? new_node(p, NODE_TEXT, word) : invalid(p);
}

// <operator> ::= 0 | 1 | B | __K <identifier> | <operator-code>
static Node *parse_operator(Parser *p, Role *role)
{
    if (accept(p, '0')) {
        *role = ROLE_CONSTRUCTOR;
        return new_phrase(p, "%1", NULL, NULL);
    }
    if (accept(p, '1')) {
        *role = ROLE_DESTRUCTOR;
        return new_phrase(p, "~%1", NULL, NULL);
    }
    if (accept(p, 'B')) {
        *role = ROLE_CONVERSION;
        return new_text(p, "operator");
    }
    if (accept_string(p, "__K")) {
        return new_phrase(p, "operator \"\"%1", parse_identifier(p), NULL);
    }
    const char *text = microsoft_parse_operator_code(p);
    return text ? new_text(p, text) : invalid(p);
}

// <template-name> ::= ?$ (<identifier> | ? <operator>) <template-arguments>
// The caller has read the operator, if there is one.
static Node *parse_template(Parser *p, const Node *operator_name)
{
    if (!enter(p)) {
        return invalid(p);
    }
    BackReferences inner;
    inner.name_count = inner.parameter_count = 0;
    BackReferences *outer = p->references;
    p->references = &inner;

    const char *start = p->in.at;
    Node *name = new_node(p, NODE_TEMPLATE, SLICE(""));
    name->first = operator_name ? operator_name : remember(p, start, parse_identifier(p));
    name->items = microsoft_parse_template_arguments(p);

    p->references = outer;
    return leave(p, name);
}

// Visual C++ gives an anonymous namespace a back reference, and writes its hash in small letters.
// Clang gives it none, and writes capitals. A hash that is all digits is taken for Visual C++'s
// until the rest of the name shows otherwise.
static bool hash_has(Slice anonymous_namespace, bool (*is_wanted)(int c))
{
    for (size_t i = strlen("?A0x"); i < anonymous_namespace.size; i++) {
        if (is_wanted(anonymous_namespace.data[i])) {
            return true;
        }
    }
    return false;
}

static const Node *parse_back_reference(Parser *p)
{
    size_t index = (size_t)(next(p) - '0');
    if (index >= p->references->name_count) {
        return retry_with(p, QUIRK_COUNTS_FUNCTION_TEMPLATES);
    }
    Slice mangled = p->references->names[index].mangled;
    if (slice_starts_with(mangled, "?A") && !hash_has(mangled, ascii_is_lower)) {
        bool was_outermost = mangled.data[mangled.size] == '@';
        if (was_outermost != (peek(p) == '@')) {
            return retry_with(p, QUIRK_SKIPS_ANONYMOUS_NAMESPACES);
        }
    }
    return p->references->names[index].node;
}

// <unqualified-name> ::= <identifier> | <template-name> | <digit>
const Node *microsoft_parse_unqualified_name(Parser *p)
{
    if (ascii_is_digit(peek(p))) {
        return parse_back_reference(p);
    }
    const char *start = p->in.at;
    Node *name = accept_string(p, "?$") ? parse_template(p, NULL) : parse_identifier(p);
    return remember(p, start, name);
}

// <anonymous-namespace> ::= ?A [0x <hash>] @
static const Node *parse_anonymous_namespace(Parser *p, const char *start)
{
    parse_word(p);
    Slice mangled = slice_between(start, p->in.at);
    Node *name = new_text(p, "`anonymous namespace'");
    if (p->quirks & QUIRK_SKIPS_ANONYMOUS_NAMESPACES || hash_has(mangled, ascii_is_upper)) {
        return name;
    }
    if (is_remembered(p->references, mangled)) {
        return retry_with(p, QUIRK_SKIPS_ANONYMOUS_NAMESPACES);
    }
    return remember(p, start, name);
}

// LLVM names the parts of a function that it splits by a suffix, such as .resume.
const Node *microsoft_parse_part_suffix(Parser *p, const Node *function)
{
    Slice suffix = reader_take_suffix(&p->in, ".");
    return suffix.size ? new_phrase(p, "%1%2", function, new_node(p, NODE_TEXT, suffix)) : function;
}

// <local-scope> ::= ? <number> ? <symbol> [. <suffix>]
static const Node *parse_local_scope(Parser *p)
{
    const Node *block = microsoft_parse_integer(p);
    expect(p, '?');
    const Node *function = microsoft_parse_part_suffix(p, microsoft_parse_symbol(p));
    return new_phrase(p, "`%1'::`%2'", function, block);
}

// <interface> ::= ?Q <qualified-name>
// The interface whose method a C++/CX class implements.
static const Node *parse_interface(Parser *p)
{
    if (!enter(p)) {
        return invalid(p);
    }
    return leave(p, new_phrase(p, "[%1]", microsoft_parse_qualified_name(p), NULL));
}

// <scope> ::= <unqualified-name> | <anonymous-namespace> | <interface> | <local-scope>
static const Node *parse_scope(Parser *p)
{
    const char *start = p->in.at;
    if (peek_at(p, 1) == '$' || !accept(p, '?')) {
        return microsoft_parse_unqualified_name(p);
    }
    if (accept(p, 'A')) {
        return parse_anonymous_namespace(p, start);
    }
    return accept(p, 'Q') ? parse_interface(p) : parse_local_scope(p);
}

// <scopes> ::= <scope>* @
// The innermost comes first, so each goes in front of the list that ends in `last`.
static Node *parse_scopes_of(Parser *p, Item *last)
{
    Node *qualified = new_node(p, NODE_QUALIFIED, SLICE(""));
    qualified->items = last;
    while (list_continues(p)) {
        const Node *scope = parse_scope(p);
        // No template is its own scope, so this back reference was counted in the other way.
        if (scope == qualified->items->node && scope->kind == NODE_TEMPLATE) {
            return retry_with(p, QUIRK_COUNTS_FUNCTION_TEMPLATES);
        }
        qualified->items = new_item(p, scope, qualified->items);
    }
    return qualified;
}

Node *microsoft_parse_scopes(Parser *p, const Node *name)
{
    return parse_scopes_of(p, new_item(p, name, NULL));
}

// <qualified-name> ::= <unqualified-name> <scopes>
Node *microsoft_parse_qualified_name(Parser *p)
{
    return microsoft_parse_scopes(p, microsoft_parse_unqualified_name(p));
}

// A constructor or destructor is called after its class.
static const Node *innermost_scope(Parser *p, SymbolName name)
{
    for (const Item *item = name.qualified->items; ok(p) && item; item = item->next) {
        if (item->next == name.last) {
            return item->node;
        }
    }
    return invalid(p);
}

// <symbol-name> ::= (<unqualified-name> | ? <operator>) <scopes>
SymbolName microsoft_parse_symbol_name(Parser *p, bool is_variable)
{
    const char *start = p->in.at;
    Role role = ROLE_ORDINARY;
    bool is_template = accept_string(p, "?$");
    Node *operator_name = accept(p, '?') ? parse_operator(p, &role) : NULL;
    const Node *last = operator_name;
    if (is_template) {
        Node *instance = parse_template(p, operator_name);
        bool counts = is_variable || p->quirks & QUIRK_COUNTS_FUNCTION_TEMPLATES;
        last = counts ? remember(p, start, instance) : instance;
    } else if (!operator_name) {
        last = microsoft_parse_unqualified_name(p);
    }

    SymbolName name = {.last = new_item(p, last, NULL),
                       .is_template = is_template,
                       .is_conversion = role == ROLE_CONVERSION};
    name.qualified = parse_scopes_of(p, name.last);
    if (role == ROLE_CONSTRUCTOR || role == ROLE_DESTRUCTOR) {
        operator_name->first = innermost_scope(p, name);
    }
    return name;
}
