// Encodings: functions, data, and the special names of what the compiler makes for them.
#include "demangle/itanium/parser.h"

// <call-offset> ::= h <offset number> _ | v <offset number> _ <virtual offset number> _
static void call_offset(Parser *p)
{
    if (accept(p, 'v')) {
        itanium_number(p);
        expect(p, '_');
    } else {
        expect(p, 'h');
    }
    itanium_number(p);
    expect(p, '_');
}

// T <call-offset> <base encoding>
static Node *thunk(Parser *p)
{
    p->at--; // The letter that told the kind of thunk opens its offset.
    call_offset(p);
    return itanium_encoding(p);
}

// Tc <this call-offset> <result call-offset> <base encoding>
static Node *covariant_thunk(Parser *p)
{
    call_offset(p);
    call_offset(p);
    return itanium_encoding(p);
}

// TC <derived type> <offset number> _ <base type>
static Node *construction_vtable(Parser *p)
{
    Node *derived = itanium_type(p);
    itanium_number(p);
    expect(p, '_');
    return PHRASE(p, "%-in-%", itanium_type(p), derived);
}

// GR <object name> [<seq-id>] _
static Node *reference_temporary(Parser *p)
{
    Node *name = itanium_plain_name(p);
    while (ascii_is_digit(peek(p)) || ascii_is_upper(peek(p))) {
        p->at++;
    }
    accept(p, '_'); // Older GCCs leave it out.
    return name;
}

// GI <module-name>
static Node *initialized_module(Parser *p)
{
    Node *module = itanium_module_name(p, NULL);
    return module ? module : fail(p);
}

static const struct {
    const char *code;
    const char *pattern;
    Node *(*subject)(Parser *p);
} SPECIAL_NAMES[] = {
    {"TV", "vtable for %", itanium_type},
    {"TI", "typeinfo for %", itanium_type},
    {"TS", "typeinfo name for %", itanium_type},
    {"TT", "VTT for %", itanium_type},
    {"TF", "typeinfo fn for %", itanium_type},
    {"TC", "construction vtable for %", construction_vtable},
    {"Th", "non-virtual thunk to %", thunk},
    {"Tv", "virtual thunk to %", thunk},
    {"Tc", "covariant return thunk to %", covariant_thunk},
    {"TW", "thread-local wrapper routine for %", itanium_plain_name},
    {"TH", "thread-local initialization routine for %", itanium_plain_name},
    {"TA", "template parameter object for %", itanium_template_argument},
    {"GV", "guard variable for %", itanium_plain_name},
    {"GR", "reference temporary for %", reference_temporary},
    {"GI", "initializer for module %", initialized_module},
    {"GA", "hidden alias for %", itanium_encoding},
    {"GTt", "transaction clone for %", itanium_encoding},
    {"GTn", "non-transaction clone for %", itanium_encoding},
};

static Node *special_name(Parser *p)
{
    for (size_t i = 0; i < COUNT_OF(SPECIAL_NAMES); i++) {
        const char *code = SPECIAL_NAMES[i].code;
        if (peek_at(p, 1) == code[1] && accept_code(p, code)) {
            return PHRASE(p, SPECIAL_NAMES[i].pattern, SPECIAL_NAMES[i].subject(p));
        }
    }
    return fail(p);
}

// Clang's attribute: Ua9enable_ifI <template-arg>* E
static Node *enable_if_attribute(Parser *p)
{
    if (!accept_code(p, "Ua9enable_ifI")) {
        return NULL;
    }
    return PHRASE(p, " [enable_if:%]", itanium_list(p, itanium_template_argument, 'E'));
}

// A call operator repeats the parameter types of its lambda, by substitution. If they come out
// different, the candidates were miscounted.
static bool repeats_types(const Node *expected, const Node *found)
{
    for (; expected && found; expected = expected->right, found = found->right) {
        const Node *a = expected->left;
        const Node *b = found->left;
        if (a->kind != b->kind || (a->kind == NODE_TEXT && !slice_equals(a->as.text, b->as.text))) {
            return false;
        }
    }
    return true;
}

// <bare-function-type> [Q <requires-clause expression>]
static Node *signature(Parser *p, const NameFacts *facts)
{
    Node *attribute = enable_if_attribute(p);
    Node *result = facts->is_template && !facts->has_no_result ? itanium_type(p) : NULL;
    Node *parameters = itanium_parameter_types(p);
    if (facts->member_lambda && ok(p) && !reads_as(p, READING_UNCOUNTED_MEMBER) &&
        !repeats_types(facts->member_lambda->as.extra, parameters)) {
        return fail(p);
    }
    if (facts->explicit_object) {
        parameters = parameters ? PHRASE(p, "this %", parameters) : fail(p);
    }
    Node *clause = itanium_requires_clause(p, facts->is_template && facts->templates == 1);
    Node *type = make(p, NODE_FUNCTION_TYPE, result, parameters);
    type->qualifiers = facts->qualifiers;
    if (attribute || clause) {
        type->as.extra = PHRASE(p, "%%", attribute, clause);
        type->dependent |= type->as.extra->dependent;
    }
    return type;
}

// <encoding> ::= <function name> <bare-function-type> | <data name> | <special-name>
static Node *encoding(Parser *p)
{
    char first = peek(p);
    if (first == 'T' || first == 'G') {
        return special_name(p);
    }
    NameFacts facts = {0};
    Node *name = itanium_name(p, &facts);
    if (!ascii_is_alphanumeric(peek(p)) || peek(p) == 'E') {
        // No variable is named like an operator, though a C name such as _Zoo looks like one.
        return ascii_is_lower(first) ? fail(p) : name;
    }
    const Node *outer = p->function;
    p->function = name;
    Node *function = make(p, NODE_FUNCTION, name, signature(p, &facts));
    p->function = outer;
    if (facts.arguments) {
        function->as.extra = facts.arguments;
        function->dependent = name->dependent;
    }
    return function;
}

Node *itanium_encoding(Parser *p)
{
    return descend_enclosed(p, encoding);
}
