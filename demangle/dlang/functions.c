// The types of D's functions: calling conventions, attributes and parameters.
#include "demangle/dlang/dlang.h"

// CallConvention. NULL if `tag` is none.
static const char *convention_prefix(char tag)
{
    switch (tag) {
    case 'F':
        return "";
    case 'U':
        return "extern(C) ";
    case 'W':
        return "extern(Windows) ";
    case 'V':
        return "extern(Pascal) ";
    case 'R':
        return "extern(C++) ";
    case 'Y':
        return "extern(Objective-C) ";
    default:
        return NULL;
    }
}

bool dlang_is_convention(char tag)
{
    return convention_prefix(tag) != NULL;
}

// FuncAttr: `N` letter. NULL for the letters that start a parameter instead.
static const char *attribute_name(char letter)
{
    static const char *const NAMES[] = {
        ['a' - 'a'] = "pure",      ['b' - 'a'] = "nothrow",  ['c' - 'a'] = "ref",
        ['d' - 'a'] = "@property", ['e' - 'a'] = "@trusted", ['f' - 'a'] = "@safe",
        ['i' - 'a'] = "@nogc",     ['j' - 'a'] = "return",   ['l' - 'a'] = "scope",
        ['m' - 'a'] = "@live",
    };
    return letter >= 'a' && letter <= 'm' ? NAMES[letter - 'a'] : NULL;
}

// CallConvention {FuncAttr}
// Prints each attribute with a space after it, and returns the convention's prefix.
static const char *convention_and_attributes(NameReader *r)
{
    const char *prefix = convention_prefix(reader_next(r));
    reader_require(r, prefix != NULL);
    while (r->end - r->at >= 2 && r->at[0] == 'N' && attribute_name(r->at[1])) {
        reader_print(r, attribute_name(r->at[1]));
        reader_print(r, " ");
        r->at += 2;
    }
    return prefix;
}

// NULL, with nothing read, if no storage class is next.
static const char *storage_class(NameReader *r)
{
    if (reader_accept(r, 'M')) {
        return "scope ";
    }
    if (reader_accept_string(r, "Nk")) {
        return "return ";
    }
    if (reader_accept(r, 'I')) {
        return "in ";
    }
    if (reader_accept(r, 'J')) {
        return "out ";
    }
    if (reader_accept(r, 'K')) {
        return "ref ";
    }
    return reader_accept(r, 'L') ? "lazy " : NULL;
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
    reader_print(r, convention_prefix(reader_peek(r)));
    size_t list = dlang_mark(r);
    dlang_signature(r);
    size_t result = dlang_mark(r);
    dlang_type(r);
    dlang_swap(r, list, result);
    reader_print(r, " ");
    convention_and_attributes(&attributes);
}
