// Template arguments, and the constant values among them.
#include "demangle/microsoft/microsoft.h"

#include "base/ascii.h"

// <member-pointer> ::= (F | G) <integer>+ | (H | I | J) [<symbol>] <integer>+
// The class's inheritance decides how many offsets there are.
static Node *parse_member_pointer(Parser *p, bool is_function, int offset_count)
{
    List fields = {0};
    if (is_function && peek(p) == '?') {
        list_push(p, &fields, microsoft_parse_symbol(p));
    }
    for (int i = 0; i < offset_count; i++) {
        list_push(p, &fields, microsoft_parse_integer(p));
    }
    return new_list_phrase(p, "{%*}", NULL, fields);
}

static Node *parse_floating(Parser *p, NodeKind kind)
{
    Node *floating = new_node(p, kind, SLICE(""));
    floating->number = microsoft_parse_unsigned(p);
    return kind == NODE_FLOAT && floating->number > UINT32_MAX ? invalid(p) : floating;
}

// <object> ::= (1 | E) <symbol> | <subobject>
// <subobject> ::= 6 <object> <unqualified-name> @ | C <object> <value> @
// Part of an expression, so a symbol gives only its name.
static Node *parse_object(Parser *p, char code)
{
    if (!enter(p)) {
        return invalid(p);
    }
    Node *object;
    if (code == '6' || code == 'C') {
        const Node *whole = parse_object(p, next(p));
        object = code == '6' ? new_phrase(p, "%1.%2", whole, microsoft_parse_unqualified_name(p))
                             : new_phrase(p, "%1[%2]", whole, microsoft_parse_value(p));
        expect(p, '@');
    } else {
        object = code == '1' || code == 'E' ? microsoft_parse_symbol(p) : invalid(p);
        if (object->kind == NODE_SYMBOL) {
            object = new_phrase(p, "%1", object->first, NULL);
        }
    }
    return leave(p, object);
}

// <data-member> ::= 8 <qualified-name> <unqualified-name> @
static Node *parse_data_member(Parser *p)
{
    const Node *class_name = microsoft_parse_qualified_name(p);
    Node *member = new_phrase(p, "&%1::%2", class_name, microsoft_parse_unqualified_name(p));
    expect(p, '@');
    return member;
}

// <field> ::= [<type>] <value>
// A class, union or array starts with a digit and holds its own type.
static const Node *parse_field(Parser *p)
{
    if (ascii_is_digit(peek(p))) {
        return microsoft_parse_value(p);
    }
    const Node *type = microsoft_parse_type(p);
    bool is_address = peek(p) == 'E' && type->kind == NODE_POINTER && slice_is(type->text, "*");
    const Node *value = microsoft_parse_value(p);
    return is_address ? new_phrase(p, "&%1", value, NULL) : value;
}

// Clang writes a complex number as __clang::_Complex<T>, with no type before either part.
static bool is_complex(const Node *type)
{
    const Item *scope = type->kind == NODE_NAMED_TYPE && type->first ? type->first->items : NULL;
    const Node *name = scope && scope->next ? scope->next->node : NULL;
    return name && name->kind == NODE_TEMPLATE && slice_is(name->first->text, "_Complex");
}

// <class-value> ::= 2 <type> <field>* @
static Node *parse_class_value(Parser *p)
{
    const Node *type = microsoft_parse_type(p);
    bool untyped = ok(p) && is_complex(type);
    List fields = {0};
    while (list_continues(p)) {
        list_push(p, &fields, untyped ? microsoft_parse_value(p) : parse_field(p));
    }
    return new_list_phrase(p, "%1{%*}", type, fields);
}

// <union-value> ::= 7 <type> [<unqualified-name> <value>] @
static Node *parse_union_value(Parser *p)
{
    const Node *type = microsoft_parse_type(p);
    List fields = {0};
    if (peek(p) != '@') {
        const Node *name = microsoft_parse_unqualified_name(p);
        list_push(p, &fields, new_phrase(p, ".%1 = %2", name, microsoft_parse_value(p)));
    }
    expect(p, '@');
    return new_list_phrase(p, "%1{%*}", type, fields);
}

// The string literal that initialises an array of `count` chars, or NULL if none would.
static Node *string_of_characters(Parser *p, const Item *characters, size_t count)
{
    char *bytes = arena_allocate(p->in.d->arena, count);
    if (!bytes) {
        return fail(p, PROCSTAT_NO_MEMORY);
    }
    for (size_t i = 0; i < count; i++, characters = characters->next) {
        const Node *code = characters->node;
        if (code->kind != NODE_NUMBER || code->number > UINT8_MAX) {
            return NULL;
        }
        bytes[i] = (char)(code->text.size ? 0 - code->number : code->number);
    }
    if (bytes[count - 1] != '\0') {
        return NULL;
    }
    Node *string = new_node(p, NODE_STRING, (Slice){bytes, count - 1});
    string->number = 1;
    return string;
}

// <array-value> ::= 3 <type> (<value> @)* @
static Node *parse_array_value(Parser *p)
{
    bool of_char = slice_is(microsoft_parse_type(p)->text, "char");
    List elements = {0};
    size_t count = 0;
    for (; list_continues(p); count++) {
        list_push(p, &elements, microsoft_parse_value(p));
        expect(p, '@');
    }
    Node *string = of_char && count && ok(p) ? string_of_characters(p, elements.head, count) : NULL;
    return string ? string : new_list_phrase(p, "{%*}", NULL, elements);
}

// <value> ::= 0 <integer> | A <float bits> | B <double bits> | N
//         ::= 1 <symbol> | E <symbol> | 5 <object> @ | <subobject>
//         ::= <member-pointer> | <data-member> | <class-value> | <union-value> | <array-value>
static Node *parse_value(Parser *p)
{
    char code = next(p);
    switch (code) {
    case '0':
        return microsoft_parse_integer(p);
    case '1':
        return new_phrase(p, "&%1", microsoft_parse_symbol(p), NULL);
    case '2':
        return parse_class_value(p);
    case '3':
        return parse_array_value(p);
    case '5': {
        const Node *object = parse_object(p, next(p));
        expect(p, '@');
        return new_phrase(p, "&%1", object, NULL);
    }
    case '6':
    case 'C':
        return parse_object(p, code);
    case '7':
        return parse_union_value(p);
    case '8':
        return parse_data_member(p);
    case 'A':
        return parse_floating(p, NODE_FLOAT);
    case 'B':
        return parse_floating(p, NODE_DOUBLE);
    case 'E':
        return microsoft_parse_symbol(p);
    case 'F':
    case 'G':
        return parse_member_pointer(p, false, code - 'F' + 2);
    case 'H':
    case 'I':
    case 'J':
        return parse_member_pointer(p, true, code - 'H' + 1);
    case 'N':
        return new_text(p, "nullptr");
    default:
        return invalid(p);
    }
}

Node *microsoft_parse_value(Parser *p)
{
    return enter(p) ? leave(p, parse_value(p)) : invalid(p);
}

// <pack-mark> ::= $S | $$V | $$$V | $$Z
// An empty pack, or the boundary between two packs.
static bool accept_pack_mark(Parser *p)
{
    return accept_string(p, "$S") || accept_string(p, "$$V") || accept_string(p, "$$$V") ||
           accept_string(p, "$$Z");
}

// <template-argument> ::= <type> | $$Y <qualified-name> | $ <value> | $M <type> <value>
// $$Y names an alias template. $M gives the type that an `auto` parameter took.
static const Node *parse_template_argument(Parser *p)
{
    if (accept_string(p, "$$Y")) {
        return microsoft_parse_qualified_name(p);
    }
    if (peek_at(p, 1) == '$' || !accept(p, '$')) {
        return microsoft_parse_type(p);
    }
    if (accept(p, 'M')) {
        microsoft_parse_type(p);
    }
    // Pointers and references to a subobject are written alike, and shown as those to a symbol are.
    bool is_subobject = peek(p) == '6' || peek(p) == 'C';
    const Node *value = microsoft_parse_value(p);
    return is_subobject ? new_phrase(p, "&%1", value, NULL) : value;
}

// <template-arguments> ::= (<template-argument> | <pack-mark>)* @
Item *microsoft_parse_template_arguments(Parser *p)
{
    List arguments = {0};
    while (list_continues(p)) {
        if (peek(p) != '$' || !accept_pack_mark(p)) {
            list_push(p, &arguments, parse_template_argument(p));
        }
    }
    return arguments.head;
}
