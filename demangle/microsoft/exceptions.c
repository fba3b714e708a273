// The records that describe a thrown type, and the types that a handler can catch it as.
// The digits in their names, which tell records of one type apart, are not shown.
#include "demangle/microsoft/microsoft.h"

#include "base/ascii.h"

// <throw-info> ::= _TI [C] [V] [U] <digit>+ <result-type>
// The letters qualify what a thrown pointer points to.
static Node *parse_throw_info(Parser *p)
{
    unsigned qualifiers = accept(p, 'C') ? QUALIFIER_CONST : 0;
    qualifiers |= accept(p, 'V') ? QUALIFIER_VOLATILE : 0;
    qualifiers |= accept(p, 'U') ? QUALIFIER_UNALIGNED : 0;
    reader_take_some(&p->in, ascii_is_digit);
    Node *record = microsoft_parse_described_type(p, "`Throw Info'");
    if (!qualifiers || !ok(p)) {
        return record;
    }
    if (record->second->kind != NODE_POINTER) {
        return invalid(p);
    }
    record->second = microsoft_qualify_target(p, record->second, qualifiers);
    return record;
}

// <catchable-type> ::= _CT ??_R0 <result-type> @8 [<symbol>] <digit>+
// The symbol is the copy constructor's, and has back references of its own. It is not shown.
static Node *parse_catchable_type(Parser *p)
{
    Node *record = microsoft_parse_described_type(p, "`Catchable Type'");
    reader_require(&p->in, accept_string(p, "@8"));
    if (peek(p) == '?') {
        p->references->name_count = p->references->parameter_count = 0;
        microsoft_parse_symbol(p);
    }
    reader_take_some(&p->in, ascii_is_digit);
    return record;
}

// <exception-record> ::= <throw-info> | <catchable-type> | _CTA <digit>+ <result-type>
Node *microsoft_parse_exception_record(Parser *p)
{
    if (accept_string(p, "_TI")) {
        return parse_throw_info(p);
    }
    if (accept_string(p, "_CT??_R0")) {
        return parse_catchable_type(p);
    }
    reader_require(&p->in, accept_string(p, "_CTA"));
    reader_take_some(&p->in, ascii_is_digit);
    return microsoft_parse_described_type(p, "`Catchable Type Array'");
}
