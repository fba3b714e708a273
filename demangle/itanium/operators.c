// Operators: their codes, and the names of the functions that overload them.
#include "demangle/itanium/parser.h"

#include <stdlib.h>

// Sorted by code.
static const Operator OPERATORS[] = {
    {"aN", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "&="},
    {"aS", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "="},
    {"aa", OPERATOR_BINARY, PRECEDENCE_AND, "&&"},
    {"ad", OPERATOR_PREFIX, PRECEDENCE_UNARY, "&"},
    {"an", OPERATOR_BINARY, PRECEDENCE_BIT_AND, "&"},
    {"aw", OPERATOR_PREFIX, PRECEDENCE_UNARY, "co_await"},
    {"cl", OPERATOR_CALL, PRECEDENCE_POSTFIX, "()"},
    {"cm", OPERATOR_BINARY, PRECEDENCE_COMMA, ","},
    {"co", OPERATOR_PREFIX, PRECEDENCE_UNARY, "~"},
    {"dV", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "/="},
    {"da", OPERATOR_DELETE, PRECEDENCE_UNARY, "delete[]"},
    {"de", OPERATOR_PREFIX, PRECEDENCE_UNARY, "*"},
    {"dl", OPERATOR_DELETE, PRECEDENCE_UNARY, "delete"},
    {"ds", OPERATOR_MEMBER, PRECEDENCE_MEMBER_POINTER, ".*"},
    {"dt", OPERATOR_MEMBER, PRECEDENCE_POSTFIX, "."},
    {"dv", OPERATOR_BINARY, PRECEDENCE_MULTIPLY, "/"},
    {"eO", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "^="},
    {"eo", OPERATOR_BINARY, PRECEDENCE_BIT_XOR, "^"},
    {"eq", OPERATOR_BINARY, PRECEDENCE_EQUALITY, "=="},
    {"ge", OPERATOR_BINARY, PRECEDENCE_RELATION, ">="},
    {"gt", OPERATOR_BINARY, PRECEDENCE_RELATION, ">"},
    {"ix", OPERATOR_SUBSCRIPT, PRECEDENCE_POSTFIX, "[]"},
    {"lS", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "<<="},
    {"le", OPERATOR_BINARY, PRECEDENCE_RELATION, "<="},
    {"ls", OPERATOR_BINARY, PRECEDENCE_SHIFT, "<<"},
    {"lt", OPERATOR_BINARY, PRECEDENCE_RELATION, "<"},
    {"mI", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "-="},
    {"mL", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "*="},
    {"mi", OPERATOR_BINARY, PRECEDENCE_ADD, "-"},
    {"ml", OPERATOR_BINARY, PRECEDENCE_MULTIPLY, "*"},
    {"mm", OPERATOR_INCREMENT, PRECEDENCE_POSTFIX, "--"},
    {"na", OPERATOR_NEW, PRECEDENCE_UNARY, "new[]"},
    {"ne", OPERATOR_BINARY, PRECEDENCE_EQUALITY, "!="},
    {"ng", OPERATOR_PREFIX, PRECEDENCE_UNARY, "-"},
    {"nt", OPERATOR_PREFIX, PRECEDENCE_UNARY, "!"},
    {"nw", OPERATOR_NEW, PRECEDENCE_UNARY, "new"},
    {"oR", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "|="},
    {"oo", OPERATOR_BINARY, PRECEDENCE_OR, "||"},
    {"or", OPERATOR_BINARY, PRECEDENCE_BIT_OR, "|"},
    {"pL", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "+="},
    {"pl", OPERATOR_BINARY, PRECEDENCE_ADD, "+"},
    {"pm", OPERATOR_MEMBER, PRECEDENCE_MEMBER_POINTER, "->*"},
    {"pp", OPERATOR_INCREMENT, PRECEDENCE_POSTFIX, "++"},
    {"ps", OPERATOR_PREFIX, PRECEDENCE_UNARY, "+"},
    {"pt", OPERATOR_MEMBER, PRECEDENCE_POSTFIX, "->"},
    {"qu", OPERATOR_CONDITIONAL, PRECEDENCE_CONDITIONAL, "?"},
    {"rM", OPERATOR_BINARY, PRECEDENCE_ASSIGN, "%="},
    {"rS", OPERATOR_BINARY, PRECEDENCE_ASSIGN, ">>="},
    {"rm", OPERATOR_BINARY, PRECEDENCE_MULTIPLY, "%"},
    {"rs", OPERATOR_BINARY, PRECEDENCE_SHIFT, ">>"},
    {"ss", OPERATOR_BINARY, PRECEDENCE_SPACESHIP, "<=>"},
};

static int compare_codes(const void *key, const void *element)
{
    const char *code = key;
    const Operator *op = element;
    return code[0] != op->code[0] ? code[0] - op->code[0] : code[1] - op->code[1];
}

const Operator *itanium_operator(Parser *p)
{
    const char code[] = {peek(p), peek_at(p, 1)};
    const Operator *op =
        bsearch(code, OPERATORS, COUNT_OF(OPERATORS), sizeof(Operator), compare_codes);
    if (op) {
        p->at += sizeof(code);
    }
    return op;
}

// cv <type>
static Node *conversion(Parser *p)
{
    bool in_conversion = p->in_conversion;
    p->in_conversion = true;
    Node *type = descend(p, itanium_type);
    p->in_conversion = in_conversion;
    return make(p, NODE_CONVERSION, type, NULL);
}

// <operator-name> ::= <two letters> | cv <type> | li <source-name> | v <digit> <source-name>
Node *itanium_operator_name(Parser *p)
{
    if (accept_code(p, "cv")) {
        return conversion(p);
    }
    if (accept_code(p, "li")) {
        return PHRASE(p, "operator\"\" %", itanium_source_name(p));
    }
    if (peek(p) == 'v' && ascii_is_digit(peek_at(p, 1))) {
        p->at += 2;
        return PHRASE(p, "operator %", itanium_source_name(p));
    }
    const Operator *op = itanium_operator(p);
    if (!op || op->symbol[0] == '.') {
        return fail(p);
    }
    const char *pattern = ascii_is_lower(op->symbol[0]) ? "operator %" : "operator%";
    return PHRASE(p, pattern, itanium_word(p, op->symbol));
}
