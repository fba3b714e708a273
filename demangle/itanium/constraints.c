// Requires-clauses and requires-expressions.
#include "demangle/itanium/parser.h"

// Q <constraint expression>
// A constraint counts its levels of parameters from the outermost template, so they are printed by
// name. If the function is the only template in its name, the parameters that the
// constraint shares with the signature have known arguments. The node's text then marks where the
// constraint's own begin.
Node *itanium_requires_clause(Parser *p, bool the_only_template)
{
    if (!accept(p, 'Q')) {
        return NULL;
    }
    const char *start = p->at;
    Node *constraint = make(p, NODE_CONSTRAINT, itanium_expression(p), NULL);
    constraint->as.text.data = the_only_template ? start : NULL;
    return PHRASE(p, " requires %", constraint);
}

// X <expression> [N] [R <type-constraint>]
static Node *expression_requirement(Parser *p)
{
    Node *expression = itanium_expression(p);
    Node *no_throw = accept(p, 'N') ? WORD(p, " noexcept") : NULL;
    Node *result = accept(p, 'R') ? PHRASE(p, " -> %", itanium_plain_name(p)) : NULL;
    if (!no_throw && !result) {
        return expression;
    }
    return PHRASE(p, "{%}%%", expression, no_throw, result);
}

// <requirement> ::= X <expression> ... | T <type> | Q <constraint expression>
static Node *requirement(Parser *p)
{
    if (accept(p, 'X')) {
        return expression_requirement(p);
    }
    if (accept(p, 'T')) {
        return PHRASE(p, "typename %", itanium_type(p));
    }
    expect(p, 'Q');
    return PHRASE(p, "requires %", itanium_expression(p));
}

// rq <requirement>+ E | rQ <parameter type>* _ <requirement>+ E
Node *itanium_requires_expression(Parser *p)
{
    Node *parameters = NULL;
    if (accept_code(p, "rQ")) {
        parameters = PHRASE(p, " (%)", itanium_list(p, itanium_type, '_'));
    } else if (!accept_code(p, "rq")) {
        return fail(p);
    }
    Node *body = NULL;
    do {
        body = PHRASE(p, "% %;", body, requirement(p));
    } while (until(p, 'E'));
    return PHRASE(p, "requires% {% }", parameters, body);
}
