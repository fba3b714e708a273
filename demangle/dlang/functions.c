// The types of D's functions: calling conventions, attributes and parameters.
#include "demangle/dlang/dlang.h"

static CodeTable CONVENTIONS = {
    ['F'] = "",
    ['U'] = "extern(C) ",
    ['W'] = "extern(Windows) ",
    ['V'] = "extern(Pascal) ",
    ['R'] = "extern(C++) ",
    ['Y'] = "extern(Objective-C) ",
};

// FuncAttr: `N` letter. The letters that are absent start a parameter instead.
static CodeTable ATTRIBUTES = {
    ['a'] = "pure ",     ['b'] = "nothrow ", ['c'] = "ref ",   ['d'] = "@property ",
    ['e'] = "@trusted ", ['f'] = "@safe ",   ['i'] = "@nogc ", ['j'] = "return ",
    ['l'] = "scope ",    ['m'] = "@live ",
};

bool dlang_is_convention(char tag)
{
    return code_meaning(CONVENTIONS, tag) != NULL;
}

// CallConvention {FuncAttr}
// Prints only the attributes, each with a space after it.
static void convention_and_attributes(NameReader *r)
{
    reader_require(r, reader_accept_code(r, CONVENTIONS));
    while (r->end - r->at >= 2 && r->at[0] == 'N' && code_meaning(ATTRIBUTES, r->at[1])) {
        r->at++;
        reader_print(r, reader_accept_code(r, ATTRIBUTES));
    }
}

// NULL, with nothing read, if no storage class is next.
static const char *storage_class(NameReader *r)
{
    static CodeTable CLASSES = {
        ['M'] = "scope ", ['I'] = "in ", ['J'] = "out ", ['K'] = "ref ", ['L'] = "lazy ",
    };
    return reader_accept_string(r, "Nk") ? "return " : reader_accept_code(r, CLASSES);
}

// Parameter: {`M` | `Nk` | `I` | `J` | `K` | `L`} Type
void dlang_parameter(NameReader *r)
{
    for (const char *name = storage_class(r); name; name = storage_class(r)) {
        reader_print(r, name);
    }
    dlang_type(r);
}

// {Parameter} (`X` | `Y` | `Z`)
static void parameters(NameReader *r)
{
    reader_print(r, "(");
    for (const char *separator = ""; reader_until(r, 'Z'); separator = ", ") {
        if (reader_accept(r, 'X')) {
            reader_print(r, "...");
            break;
        }
        reader_print(r, separator);
        if (reader_accept(r, 'Y')) {
            reader_print(r, "...");
            break;
        }
        dlang_parameter(r);
    }
    reader_print(r, ")");
}

// TypeFunctionNoReturn: CallConvention {FuncAttr} {Parameter} ParamClose
void dlang_signature(NameReader *r)
{
    r->muted++;
    convention_and_attributes(r);
    r->muted--;
    parameters(r);
}

// TypeFunction: TypeFunctionNoReturn Type
void dlang_function_type(NameReader *r)
{
    NameReader attributes = *r;
    reader_print(r, code_meaning(CONVENTIONS, reader_peek(r)));
    size_t list = dlang_mark(r);
    dlang_signature(r);
    size_t result = dlang_mark(r);
    dlang_type(r);
    dlang_swap(r, list, result);
    reader_print(r, " ");
    convention_and_attributes(&attributes);
}
