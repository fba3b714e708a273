// The names of operators, and of the functions that the compiler writes itself.
#include "demangle/microsoft/microsoft.h"

#include "base/array.h"

// By the number of underscores that lead the code, and then by its last character. The codes that
// are absent have rules of their own in names.c and symbols.c.
static CodeTable OPERATORS[] = {
    {
        ['2'] = "operator new", ['3'] = "operator delete", ['4'] = "operator=",
        ['5'] = "operator>>",   ['6'] = "operator<<",      ['7'] = "operator!",
        ['8'] = "operator==",   ['9'] = "operator!=",      ['A'] = "operator[]",
        ['C'] = "operator->",   ['D'] = "operator*",       ['E'] = "operator++",
        ['F'] = "operator--",   ['G'] = "operator-",       ['H'] = "operator+",
        ['I'] = "operator&",    ['J'] = "operator->*",     ['K'] = "operator/",
        ['L'] = "operator%",    ['M'] = "operator<",       ['N'] = "operator<=",
        ['O'] = "operator>",    ['P'] = "operator>=",      ['Q'] = "operator,",
        ['R'] = "operator()",   ['S'] = "operator~",       ['T'] = "operator^",
        ['U'] = "operator|",    ['V'] = "operator&&",      ['W'] = "operator||",
        ['X'] = "operator*=",   ['Y'] = "operator+=",      ['Z'] = "operator-=",
    },
    {
        ['0'] = "operator/=",
        ['1'] = "operator%=",
        ['2'] = "operator>>=",
        ['3'] = "operator<<=",
        ['4'] = "operator&=",
        ['5'] = "operator|=",
        ['6'] = "operator^=",
        ['D'] = "`vbase dtor'",
        ['E'] = "`vector deleting dtor'",
        ['F'] = "`default ctor closure'",
        ['G'] = "`scalar deleting dtor'",
        ['H'] = "`vector ctor iterator'",
        ['I'] = "`vector dtor iterator'",
        ['J'] = "`vector vbase ctor iterator'",
        ['K'] = "`virtual displacement map'",
        ['L'] = "`eh vector ctor iterator'",
        ['M'] = "`eh vector dtor iterator'",
        ['N'] = "`eh vector vbase ctor iterator'",
        ['O'] = "`copy ctor closure'",
        ['T'] = "`local vftable ctor closure'",
        ['U'] = "operator new[]",
        ['V'] = "operator delete[]",
        ['X'] = "`placement delete closure'",
        ['Y'] = "`placement delete[] closure'",
    },
    {
        ['A'] = "`managed vector ctor iterator'",
        ['B'] = "`managed vector dtor iterator'",
        ['C'] = "`EH vector copy ctor iterator'",
        ['D'] = "`EH vector vbase copy ctor iterator'",
        ['G'] = "`vector copy ctor iterator'",
        ['H'] = "`vector vbase copy constructor iterator'",
        ['I'] = "`managed vector vbase copy constructor iterator'",
        ['L'] = "operator co_await",
        ['M'] = "operator<=>",
    },
};

// <operator-code> ::= [_ | __] <digit or capital>
const char *microsoft_parse_operator_code(Parser *p)
{
    size_t underscores = 0;
    while (underscores + 1 < COUNT_OF(OPERATORS) && accept(p, '_')) {
        underscores++;
    }
    return code_meaning(OPERATORS[underscores], next(p));
}
