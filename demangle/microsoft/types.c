// Types, with their qualifiers, calling conventions and parameter lists.
#include "demangle/microsoft/microsoft.h"

#include "base/ascii.h"

static CodeTable BASIC_TYPES = {
    ['C'] = "signed char",    ['D'] = "char",  ['E'] = "unsigned char", ['F'] = "short",
    ['G'] = "unsigned short", ['H'] = "int",   ['I'] = "unsigned int",  ['J'] = "long",
    ['K'] = "unsigned long",  ['M'] = "float", ['N'] = "double",        ['O'] = "long double",
    ['X'] = "void",
};

static CodeTable UNDERSCORE_TYPES = {
    ['D'] = "__int8",         ['E'] = "unsigned __int8",
    ['F'] = "__int16",        ['G'] = "unsigned __int16",
    ['H'] = "__int32",        ['I'] = "unsigned __int32",
    ['J'] = "__int64",        ['K'] = "unsigned __int64",
    ['L'] = "__int128",       ['M'] = "unsigned __int128",
    ['N'] = "bool",           ['P'] = "auto",
    ['Q'] = "char8_t",        ['S'] = "char16_t",
    ['T'] = "decltype(auto)", ['U'] = "char32_t",
    ['W'] = "wchar_t",
};

// The second letter of a pair marked an exported function in 16-bit code.
static CodeTable CONVENTIONS = {
    ['A'] = "__cdecl",
    ['B'] = "__cdecl",
    ['C'] = "__pascal",
    ['D'] = "__pascal",
    ['E'] = "__thiscall",
    ['F'] = "__thiscall",
    ['G'] = "__stdcall",
    ['H'] = "__stdcall",
    ['I'] = "__fastcall",
    ['J'] = "__fastcall",
    ['M'] = "__clrcall",
    ['N'] = "__clrcall",
    ['O'] = "__eabi",
    ['P'] = "__eabi",
    ['Q'] = "__vectorcall",
    ['S'] = "__attribute__((__swiftcall__))",
    ['U'] = "__attribute__((__preserve_most__))",
    ['V'] = "__attribute__((__preserve_none__))",
    ['W'] = "__attribute__((__swiftasynccall__))",
    ['w'] = "__regcall",
    ['x'] = "__regcall",
};

static Slice parse_code(Parser *p, CodeTable table)
{
    const char *meaning = code_meaning(table, next(p));
    if (!meaning) {
        invalid(p);
        return SLICE("");
    }
    return slice_of(meaning);
}

Slice microsoft_parse_convention(Parser *p)
{
    return parse_code(p, CONVENTIONS);
}

// Four letters in a row stand for nothing, const, volatile, and both.
static bool is_in_four(char code, char first)
{
    return code >= first && code < first + 4;
}

static unsigned parse_one_of_four(Parser *p, char first)
{
    if (!is_in_four(peek(p), first)) {
        invalid(p);
        return 0;
    }
    return (unsigned)(next(p) - first);
}

// <qualifiers> ::= A | B | C | D
unsigned microsoft_parse_qualifiers(Parser *p)
{
    return parse_one_of_four(p, 'A');
}

// <pointer-modifiers> ::= [E] [I] [F]
// E is __ptr64, which is not printed.
static unsigned parse_pointer_modifiers(Parser *p)
{
    accept(p, 'E');
    unsigned qualifiers = accept(p, 'I') ? QUALIFIER_RESTRICT : 0;
    return qualifiers | (accept(p, 'F') ? QUALIFIER_UNALIGNED : 0);
}

// <target-qualifiers> ::= <qualifiers> | (Q | R | S | T) <qualified-name>
// The name is the class of a pointer to member.
static unsigned parse_target_qualifiers(Parser *p, const Node **class_name)
{
    if (!is_in_four(peek(p), 'Q')) {
        return microsoft_parse_qualifiers(p);
    }
    unsigned qualifiers = parse_one_of_four(p, 'Q');
    *class_name = microsoft_parse_qualified_name(p);
    return qualifiers;
}

static Node *parse_type_with(Parser *p, unsigned qualifiers)
{
    Node *type = microsoft_parse_type(p);
    type->qualifiers |= qualifiers;
    return type;
}

// <this-qualifiers> ::= <pointer-modifiers> [$A | $C] [G | H] <qualifiers>
static unsigned parse_this_qualifiers(Parser *p)
{
    unsigned qualifiers = parse_pointer_modifiers(p);
    if (accept(p, '$') && !accept(p, 'A')) {
        expect(p, 'C');
    }
    if (accept(p, 'G')) {
        qualifiers |= QUALIFIER_LVALUE;
    } else if (accept(p, 'H')) {
        qualifiers |= QUALIFIER_RVALUE;
    }
    return qualifiers | microsoft_parse_qualifiers(p);
}

// <parameter> ::= <type> | <digit>
static const Node *parse_parameter(Parser *p)
{
    BackReferences *references = p->references;
    if (ascii_is_digit(peek(p))) {
        size_t index = (size_t)(next(p) - '0');
        return index < references->parameter_count ? references->parameters[index] : invalid(p);
    }
    const char *start = p->in.at;
    const Node *type = microsoft_parse_type(p);
    // A type of one letter takes no back reference, since a digit would be no shorter.
    if (p->in.at - start > 1 && references->parameter_count < BACK_REFERENCE_COUNT) {
        references->parameters[references->parameter_count++] = type;
    }
    return type;
}

// <parameters> ::= X | [_V] <parameter>* (@ | Z)
static Item *parse_parameters(Parser *p)
{
    if (accept(p, 'X')) {
        return new_item(p, new_text(p, "void"), NULL);
    }
    List parameters = {0};
    if (accept_string(p, "_V")) {
        list_push(p, &parameters, new_phrase(p, "this %1", parse_parameter(p), NULL));
    }
    while (list_continues(p)) {
        if (accept(p, 'Z')) {
            list_push(p, &parameters, new_text(p, "..."));
            break;
        }
        list_push(p, &parameters, parse_parameter(p));
    }
    return parameters.head;
}

// <result-type> ::= [? <qualifiers>] <type>
Node *microsoft_parse_result_type(Parser *p)
{
    return parse_type_with(p, accept(p, '?') ? microsoft_parse_qualifiers(p) : 0);
}

// <function-type> ::= [<this-qualifiers>] <convention> (<result-type> | @) <parameters> (Z | _E)
Node *microsoft_parse_function_type(Parser *p, bool has_this)
{
    unsigned qualifiers = has_this ? parse_this_qualifiers(p) : 0;
    Node *function = new_node(p, NODE_FUNCTION, microsoft_parse_convention(p));
    function->first = accept(p, '@') ? NULL : microsoft_parse_result_type(p);
    function->items = parse_parameters(p);
    if (accept_string(p, "_E")) {
        qualifiers |= QUALIFIER_NOEXCEPT;
    } else {
        expect(p, 'Z');
    }
    function->qualifiers = qualifiers;
    return function;
}

// <data-target> ::= [$0 <rank>] <pointer-modifiers> [$A | $C] <target-qualifiers> <type>
// C++/CLI and C++/CX have the dollar forms: an array, a handle and a tracking reference.
static void parse_data_target(Parser *p, Node *pointer)
{
    if (accept_string(p, "$0") && !ascii_is_digit(next(p))) {
        invalid(p);
    }
    pointer->qualifiers |= parse_pointer_modifiers(p);
    if (accept_string(p, "$A")) {
        pointer->text = slice_is(pointer->text, "*") ? SLICE("^") : SLICE("%");
    } else if (accept_string(p, "$C")) {
        pointer->text = SLICE("%");
    }
    pointer->first = parse_type_with(p, parse_target_qualifiers(p, &pointer->second));
}

// <target> ::= 6 <function-type> | 8 <qualified-name> <function-type> | _E <function-type>
//          ::= <data-target>
// _E is a block of Clang's.
static Node *parse_pointer(Parser *p, Slice punctuator, unsigned qualifiers)
{
    Node *pointer = new_node(p, NODE_POINTER, punctuator);
    pointer->qualifiers = qualifiers;
    if (accept(p, '6')) {
        pointer->first = microsoft_parse_function_type(p, false);
    } else if (accept(p, '8')) {
        pointer->second = microsoft_parse_qualified_name(p);
        pointer->first = microsoft_parse_function_type(p, true);
    } else if (accept_string(p, "_E")) {
        pointer->text = SLICE("^");
        pointer->first = microsoft_parse_function_type(p, false);
    } else {
        parse_data_target(p, pointer);
    }
    return pointer;
}

// <array> ::= Y <rank> <bound>+ [$$C <qualifiers>] <type>
static Node *parse_array(Parser *p)
{
    List bounds = {0};
    for (uint64_t rank = microsoft_parse_unsigned(p); rank > 0 && ok(p); rank--) {
        Node *bound = new_node(p, NODE_NUMBER, SLICE(""));
        bound->number = microsoft_parse_unsigned(p);
        list_push(p, &bounds, bound);
    }
    Node *array = new_node(p, NODE_ARRAY, SLICE(""));
    array->items = bounds.head;
    array->qualifiers = accept_string(p, "$$C") ? microsoft_parse_qualifiers(p) : 0;
    array->first = microsoft_parse_type(p);
    return bounds.head ? array : invalid(p);
}

static Node *parse_tagged_type(Parser *p, Slice keyword)
{
    Node *type = new_node(p, NODE_NAMED_TYPE, keyword);
    type->first = microsoft_parse_qualified_name(p);
    return type;
}

// <placeholder> ::= ? <unqualified-name> @
// Such as <auto>. It is shown without qualifiers.
static Node *parse_placeholder(Parser *p)
{
    Node *placeholder = new_phrase(p, "%1", microsoft_parse_unqualified_name(p), NULL);
    expect(p, '@');
    return placeholder;
}

// <dollar-type> ::= $$A6 <function-type> | $$A8@@ <function-type> | $$B <type>
//               ::= $$C <qualifiers> <type> | ($$Q | $$R) <target> | $$T
static Node *parse_dollar_type(Parser *p)
{
    expect(p, '$');
    switch (next(p)) {
    case 'A':
        if (accept_string(p, "8@@")) {
            return microsoft_parse_function_type(p, true);
        }
        expect(p, '6');
        return microsoft_parse_function_type(p, false);
    case 'B':
        return microsoft_parse_type(p);
    case 'C':
        return parse_type_with(p, microsoft_parse_qualifiers(p));
    case 'Q':
        return parse_pointer(p, SLICE("&&"), 0);
    case 'R':
        return parse_pointer(p, SLICE("&&"), QUALIFIER_VOLATILE);
    case 'T':
        return new_node(p, NODE_NAMED_TYPE, SLICE("std::nullptr_t"));
    default:
        return invalid(p);
    }
}

// <type> ::= <basic-type> | _ <basic-type> | (A | B | P | Q | R | S) <target> | <array>
//        ::= (T | U | V | W <digit>) <qualified-name> | <placeholder> | <dollar-type>
static Node *parse_type(Parser *p)
{
    if (is_in_four(peek(p), 'P')) {
        return parse_pointer(p, SLICE("*"), parse_one_of_four(p, 'P'));
    }
    const char *start = p->in.at;
    switch (next(p)) {
    case 'A':
        return parse_pointer(p, SLICE("&"), 0);
    case 'B':
        return parse_pointer(p, SLICE("&"), QUALIFIER_VOLATILE);
    case 'T':
        return parse_tagged_type(p, SLICE("union "));
    case 'U':
        return parse_tagged_type(p, SLICE("struct "));
    case 'V':
        return parse_tagged_type(p, SLICE("class "));
    case 'W':
        return ascii_is_digit(next(p)) ? parse_tagged_type(p, SLICE("enum ")) : invalid(p);
    case 'Y':
        return parse_array(p);
    case '?':
        return parse_placeholder(p);
    case '$':
        return parse_dollar_type(p);
    case '_':
        return new_node(p, NODE_NAMED_TYPE, parse_code(p, UNDERSCORE_TYPES));
    default:
        reader_seek(&p->in, start);
        return new_node(p, NODE_NAMED_TYPE, parse_code(p, BASIC_TYPES));
    }
}

Node *microsoft_parse_type(Parser *p)
{
    return enter(p) ? leave(p, parse_type(p)) : invalid(p);
}

Node *microsoft_qualify_target(Parser *p, const Node *pointer, unsigned qualifiers)
{
    Node *target = new_node(p, NODE_TEXT, SLICE(""));
    Node *copy = new_node(p, NODE_TEXT, SLICE(""));
    *target = *pointer->first;
    target->qualifiers |= qualifiers;
    *copy = *pointer;
    copy->first = target;
    return copy;
}

// <variable-type> ::= <type> <qualifiers>
//                 ::= <pointer> <pointer-modifiers> [$A] <target-qualifiers>
// After a pointer, the qualifiers are those of its target.
Node *microsoft_parse_variable_type(Parser *p)
{
    Node *type = microsoft_parse_type(p);
    if (!ok(p) || type->kind != NODE_POINTER) {
        type->qualifiers |= microsoft_parse_qualifiers(p);
        return type;
    }
    type->qualifiers |= parse_pointer_modifiers(p);
    accept_string(p, "$A");
    const Node *repeated_class = NULL;
    unsigned qualifiers = parse_target_qualifiers(p, &repeated_class);
    if (qualifiers && type->first->kind != NODE_FUNCTION) {
        return microsoft_qualify_target(p, type, qualifiers);
    }
    return type;
}
