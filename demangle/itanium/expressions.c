// Expressions, as they appear in decltype, array bounds, template arguments and constraints.
#include "demangle/itanium/parser.h"

static Node *binding(Precedence precedence, Node *expression)
{
    expression->precedence = (uint8_t)precedence;
    return expression;
}

// An expression, to be printed in parentheses if it binds more loosely than `loosest`.
static Node *operand(Parser *p, Precedence loosest)
{
    Node *node = make(p, NODE_OPERAND, itanium_expression(p), NULL);
    node->number = (uint16_t)loosest;
    return node;
}

Node *itanium_listed_expression(Parser *p)
{
    Node *expression = itanium_expression(p);
    return expression->precedence == PRECEDENCE_COMMA ? PHRASE(p, "(%)", expression) : expression;
}

// <expression>* E
static Node *expression_list(Parser *p)
{
    return itanium_list(p, itanium_listed_expression, 'E');
}

static bool at_designator(const Parser *p)
{
    char second = peek_at(p, 1);
    return peek(p) == 'd' && (second == 'i' || second == 'x' || second == 'X');
}

static Node *braced_expression(Parser *p);

// A designator, with those after it and their value.
static Node *designated(Parser *p)
{
    Node *designator = NULL;
    if (accept_code(p, "di")) {
        designator = PHRASE(p, ".%", itanium_source_name(p));
    } else if (accept_code(p, "dx")) {
        designator = PHRASE(p, "[%]", itanium_expression(p));
    } else {
        p->at += 2;
        Node *first = itanium_expression(p);
        designator = PHRASE(p, "[% ... %]", first, itanium_expression(p));
    }
    bool chained = at_designator(p);
    return PHRASE(p, chained ? "%%" : "% = %", designator, braced_expression(p));
}

// <braced-expression> ::= <expression> | di <field source-name> <braced-expression>
//                     ::= dx <index expression> <braced-expression>
//                     ::= dX <first expression> <last expression> <braced-expression>
static Node *braced_expression(Parser *p)
{
    return at_designator(p) ? descend(p, designated) : itanium_listed_expression(p);
}

// <braced-expression>* E
static Node *braced_list(Parser *p)
{
    return itanium_list(p, braced_expression, 'E');
}

// <expression> | _ <expression>* E
static Node *converted(Parser *p)
{
    return accept(p, '_') ? expression_list(p) : itanium_listed_expression(p);
}

// cl <expression>+ E
static Node *call(Parser *p)
{
    // LLVM adds no parentheses to a conversion, which ends in parentheses already.
    bool is_conversion = peek(p) == 'c' && peek_at(p, 1) == 'v';
    Node *function = operand(p, is_conversion ? PRECEDENCE_CAST : PRECEDENCE_POSTFIX);
    return PHRASE(p, "%(%)", function, expression_list(p));
}

static Node *pack_expansion(Parser *p)
{
    return make(p, NODE_EXPANSION, itanium_expression(p), NULL);
}

// sZ <template-param> | sZ <function-param>
static Node *pack_size(Parser *p)
{
    return peek(p) == 'T' ? PHRASE(p, "(%)", pack_expansion(p))
                          : PHRASE(p, " (%)", itanium_expression(p));
}

// <template-arg>* E
static Node *argument_list(Parser *p)
{
    return itanium_list(p, itanium_template_argument, 'E');
}

// [<offset number>]
static Node *offset(Parser *p)
{
    return peek(p) == 'n' || ascii_is_digit(peek(p)) ? itanium_number(p) : WORD(p, "0");
}

// so <referent type> <expression> [<offset number>] (_ [<union member number>])* [p] E
static Node *subobject(Parser *p)
{
    Node *type = itanium_type(p);
    Node *object = itanium_expression(p);
    Node *position = offset(p);
    while (accept(p, '_')) {
        itanium_digits(p);
    }
    accept(p, 'p'); // One past the end.
    expect(p, 'E');
    return PHRASE(p, "%.<% at offset %>", object, type, position);
}

// <expression> [<offset number>] E
static Node *member_pointer(Parser *p)
{
    Node *value = itanium_expression(p);
    offset(p);
    expect(p, 'E');
    return value;
}

// The expressions that are no overloadable operators, and start with a code of their own. Each % in
// the pattern is read by the next rule.
static const struct {
    char code[3];
    Precedence precedence;
    const char *pattern;
    Node *(*rules[2])(Parser *p);
} FORMS[] = {
    {"at", PRECEDENCE_UNARY, "alignof (%)", {itanium_type}},
    {"az", PRECEDENCE_UNARY, "alignof (%)", {itanium_expression}},
    {"cc", PRECEDENCE_POSTFIX, "const_cast<%>(%)", {itanium_type, itanium_expression}},
    // A call whose parentheses turn off argument-dependent lookup.
    {"cp", PRECEDENCE_POSTFIX, "(%)(%)", {itanium_expression, expression_list}},
    {"cv", PRECEDENCE_CAST, "(%)(%)", {itanium_type, converted}},
    {"dc", PRECEDENCE_POSTFIX, "dynamic_cast<%>(%)", {itanium_type, itanium_expression}},
    {"il", PRECEDENCE_PRIMARY, "{%}", {braced_list}},
    {"mc", PRECEDENCE_CAST, "(%)(%)", {itanium_type, member_pointer}},
    {"nx", PRECEDENCE_UNARY, "noexcept (%)", {itanium_expression}},
    {"rc", PRECEDENCE_POSTFIX, "reinterpret_cast<%>(%)", {itanium_type, itanium_expression}},
    {"sP", PRECEDENCE_PRIMARY, "sizeof... (%)", {argument_list}},
    {"sZ", PRECEDENCE_PRIMARY, "sizeof...%", {pack_size}},
    {"sc", PRECEDENCE_POSTFIX, "static_cast<%>(%)", {itanium_type, itanium_expression}},
    {"so", PRECEDENCE_PRIMARY, "%", {subobject}},
    {"sp", PRECEDENCE_PRIMARY, "%", {pack_expansion}},
    {"st", PRECEDENCE_UNARY, "sizeof (%)", {itanium_type}},
    {"sz", PRECEDENCE_UNARY, "sizeof (%)", {itanium_expression}},
    {"te", PRECEDENCE_POSTFIX, "typeid (%)", {itanium_expression}},
    {"ti", PRECEDENCE_POSTFIX, "typeid (%)", {itanium_type}},
    {"tl", PRECEDENCE_PRIMARY, "%{%}", {itanium_type, braced_list}},
    {"tr", PRECEDENCE_ASSIGN, "throw", {NULL}},
    {"tw", PRECEDENCE_ASSIGN, "throw %", {itanium_expression}},
    {"u", PRECEDENCE_POSTFIX, "%(%)", {itanium_source_name, argument_list}}, // A vendor's.
};

static Node *prefix_expression(Parser *p, Node *symbol, bool is_word)
{
    Node *node = PHRASE(p, is_word ? "% %" : "%%", symbol, operand(p, PRECEDENCE_POSTFIX));
    return binding(PRECEDENCE_UNARY, node);
}

static Node *binary_expression(Parser *p, const Operator *op, Node *symbol)
{
    Precedence own = op->precedence;
    bool assigns = own == PRECEDENCE_ASSIGN;
    Node *left = operand(p, assigns ? PRECEDENCE_AND : own);
    Node *right = operand(p, assigns ? own : (Precedence)(own - 1));
    const char *pattern = op->kind == OPERATOR_MEMBER ? "%%%"
                          : own == PRECEDENCE_COMMA   ? "%% %"
                                                      : "% % %";
    Node *node = PHRASE(p, pattern, left, symbol, right);
    bool closes = strcmp(op->symbol, ">") == 0 || strcmp(op->symbol, ">>") == 0;
    return closes ? make(p, NODE_GREATER, node, NULL) : node;
}

// qu <expression> <expression> <expression>
static Node *conditional_expression(Parser *p)
{
    Node *condition = operand(p, PRECEDENCE_OR);
    Node *chosen = itanium_expression(p);
    return PHRASE(p, "% ? % : %", condition, chosen, operand(p, PRECEDENCE_ASSIGN));
}

// (nw | na) <placement expression>* _ <type> (E | pi <expression>* E | il <braced-expression>* E)
static Node *new_expression(Parser *p, Node *symbol)
{
    Node *placement = itanium_list(p, itanium_listed_expression, '_');
    Node *type = itanium_type(p);
    Node *initializer = NULL;
    if (accept_code(p, "pi")) {
        initializer = PHRASE(p, "(%)", expression_list(p));
    } else if (accept_code(p, "il")) {
        initializer = PHRASE(p, "{%}", braced_list(p));
    } else {
        expect(p, 'E');
    }
    return PHRASE(p, placement ? "%(%) %%" : "%% %%", symbol, placement, type, initializer);
}

static Node *operator_expression(Parser *p, const Operator *op)
{
    Node *symbol = itanium_word(p, op->symbol);
    Node *node = NULL;
    switch (op->kind) {
    case OPERATOR_PREFIX:
        return prefix_expression(p, symbol, ascii_is_lower(op->symbol[0]));
    case OPERATOR_INCREMENT:
        if (accept(p, '_')) {
            return prefix_expression(p, symbol, false);
        }
        node = PHRASE(p, "%%", operand(p, PRECEDENCE_POSTFIX), symbol);
        break;
    case OPERATOR_BINARY:
    case OPERATOR_MEMBER:
        node = binary_expression(p, op, symbol);
        break;
    case OPERATOR_SUBSCRIPT:
        node = operand(p, PRECEDENCE_PRIMARY);
        node = PHRASE(p, "%[%]", node, itanium_expression(p));
        break;
    case OPERATOR_CALL:
        node = call(p);
        break;
    case OPERATOR_CONDITIONAL:
        node = conditional_expression(p);
        break;
    case OPERATOR_NEW:
        node = new_expression(p, symbol);
        break;
    default:
        node = PHRASE(p, "% %", symbol, operand(p, PRECEDENCE_CAST));
        break;
    }
    return binding(op->precedence, node);
}

// <function-param> ::= fpT | fp <CV-qualifiers> [<number>] _
//                  ::= fL <level number> p <CV-qualifiers> [<number>] _
static Node *function_parameter(Parser *p)
{
    if (accept_code(p, "fpT")) {
        return WORD(p, "this");
    }
    p->at++;
    if (accept(p, 'L')) {
        itanium_digits(p);
    }
    expect(p, 'p');
    cv_qualifiers(p);
    return PHRASE(p, "fp%", itanium_ordinal(p));
}

// (fl | fr) <binary operator-name> <expression>
// (fL | fR) <binary operator-name> <expression> <expression>
static Node *fold_expression(Parser *p, char direction)
{
    p->at += 2;
    const Operator *op = itanium_operator(p);
    if (!op || (op->kind != OPERATOR_BINARY && op->precedence != PRECEDENCE_MEMBER_POINTER)) {
        return fail(p);
    }
    Node *symbol = itanium_word(p, op->symbol);
    Node *initial = direction == 'L' ? operand(p, PRECEDENCE_CAST) : NULL;
    Node *pack = pack_expansion(p);
    switch (direction) {
    case 'l':
        return PHRASE(p, "(... % (%))", symbol, pack);
    case 'r':
        return PHRASE(p, "((%) % ...)", pack, symbol);
    case 'L':
        return PHRASE(p, "(% % ... % (%))", initial, symbol, symbol, pack);
    default:
        return PHRASE(p, "((%) % ... % %)", pack, symbol, symbol, operand(p, PRECEDENCE_CAST));
    }
}

static Node *expression_after_f(Parser *p)
{
    char second = peek_at(p, 1);
    if (second == 'p' || (second == 'L' && ascii_is_digit(peek_at(p, 2)))) {
        return function_parameter(p);
    }
    char lower = ascii_to_lower(second);
    return lower == 'l' || lower == 'r' ? fold_expression(p, second) : fail(p);
}

// v <operand count digit> <source-name> <expression>*
static Node *vendor_operator_expression(Parser *p)
{
    if (!ascii_is_digit(peek(p))) {
        return fail(p);
    }
    size_t count = (size_t)(*p->at++ - '0');
    Node *name = itanium_source_name(p);
    NodeList operands = {0};
    while (operands.count < count) {
        list_push(p, &operands, itanium_listed_expression(p));
    }
    return binding(PRECEDENCE_POSTFIX, PHRASE(p, "%(%)", name, operands.head));
}

// gs (<new expression> | <delete expression> | <unresolved-name>)
static Node *global_expression(Parser *p)
{
    Node *inner = itanium_expression(p);
    return binding((Precedence)inner->precedence, PHRASE(p, "::%", inner));
}

static Node *coded_expression(Parser *p)
{
    const Operator *op = itanium_operator(p);
    if (op) {
        return operator_expression(p, op);
    }
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (peek(p) == FORMS[i].code[0] && accept_code(p, FORMS[i].code)) {
            Node *first = FORMS[i].rules[0] ? FORMS[i].rules[0](p) : NULL;
            Node *second = FORMS[i].rules[1] ? FORMS[i].rules[1](p) : NULL;
            return binding(FORMS[i].precedence, PHRASE(p, FORMS[i].pattern, first, second));
        }
    }
    if (accept_code(p, "gs")) {
        return global_expression(p);
    }
    return peek(p) == 'r' ? itanium_requires_expression(p) : itanium_unresolved_name(p);
}

static Node *expression(Parser *p)
{
    switch (peek(p)) {
    case 'L':
        return itanium_literal(p);
    case 'T':
        return itanium_optional_template_id(p, itanium_template_parameter(p));
    case 'f':
        return expression_after_f(p);
    case 'v':
        p->at++;
        return vendor_operator_expression(p);
    default:
        return coded_expression(p);
    }
}

Node *itanium_expression(Parser *p)
{
    return descend_enclosed(p, expression);
}
