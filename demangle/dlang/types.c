// D's types, apart from those of functions.
#include "base/array.h"
#include "demangle/dlang/dlang.h"

// From `a` on.
static const char *const BASIC_TYPES[] = {
    "char",   "bool",    "creal", "double", "real",  "float",        "byte",   "ubyte",
    "int",    "ireal",   "uint",  "long",   "ulong", "typeof(null)", "ifloat", "idouble",
    "cfloat", "cdouble", "short", "ushort", "wchar", "void",         "dchar",
};

// NULL, with nothing read, if no modifier is next.
static const char *modifier(NameReader *r)
{
    static CodeTable MODIFIERS = {['x'] = "const", ['y'] = "immutable", ['O'] = "shared"};
    return reader_accept_string(r, "Ng") ? "inout" : reader_accept_code(r, MODIFIERS);
}

// TypeModifiers: [`O`] [`Ng`] [`x`] | `y`
void dlang_modifiers(NameReader *r)
{
    enum {
        MAX_MODIFIERS = 3,
    };
    for (int i = 0; i < MAX_MODIFIERS; i++) {
        const char *name = modifier(r);
        if (!name) {
            return;
        }
        reader_print(r, " ");
        reader_print(r, name);
    }
}

void dlang_skip_modifiers(NameReader *r)
{
    r->muted++;
    dlang_modifiers(r);
    r->muted--;
}

static void wrapped_type(NameReader *r, const char *wrapper)
{
    reader_print(r, wrapper);
    reader_print(r, "(");
    dlang_type(r);
    reader_print(r, ")");
}

// TypeStaticArray: `G` Number Type
static void static_array(NameReader *r)
{
    Slice length = reader_take_some(r, ascii_is_digit);
    dlang_type(r);
    reader_print(r, "[");
    reader_print_slice(r, length);
    reader_print(r, "]");
}

// TypeAssocArray: `H` Type Type
static void associative_array(NameReader *r)
{
    size_t key = dlang_mark(r);
    reader_print(r, "[");
    dlang_type(r);
    reader_print(r, "]");
    size_t value = dlang_mark(r);
    dlang_type(r);
    dlang_swap(r, key, value);
}

// TypePointer: `P` Type
static void pointer(NameReader *r)
{
    bool to_function = dlang_is_convention(reader_peek(r));
    dlang_type(r);
    reader_print(r, to_function ? "" : "*");
}

// TypeDelegate: `D` [TypeModifiers] (TypeFunction | TypeBackRef)
static void delegate(NameReader *r)
{
    NameReader modifiers = *r;
    dlang_skip_modifiers(r);
    if (reader_peek(r) == 'Q') {
        dlang_follow(r, dlang_function_type);
    } else {
        dlang_function_type(r);
    }
    reader_print(r, "delegate");
    dlang_modifiers(&modifiers);
}

// TypeTuple: `B` {Parameter} `Z` | `B` Number {Parameter}
static void tuple(NameReader *r)
{
    bool counted = ascii_is_digit(reader_peek(r));
    size_t count = counted ? reader_count(r) : 0;
    reader_print(r, "Tuple!(");
    for (size_t i = 0; counted ? i < count && reader_ok(r) : reader_until(r, 'Z'); i++) {
        reader_print(r, i ? ", " : "");
        dlang_parameter(r);
    }
    reader_print(r, ")");
}

static void basic_type(NameReader *r, char tag)
{
    if (ascii_is_lower(tag) && (size_t)(tag - 'a') < COUNT_OF(BASIC_TYPES)) {
        reader_print(r, BASIC_TYPES[tag - 'a']);
    } else if (tag == 'z' && reader_accept(r, 'i')) {
        reader_print(r, "cent");
    } else if (tag == 'z' && reader_accept(r, 'k')) {
        reader_print(r, "ucent");
    } else if (tag == 'N' && reader_accept(r, 'n')) {
        reader_print(r, "typeof(*null)");
    } else {
        reader_fail(r);
    }
}

// TypeX, apart from TypeFunction
static void unmodified_type(NameReader *r)
{
    char tag = reader_next(r);
    switch (tag) {
    case 'A': // TypeArray: `A` Type
        dlang_type(r);
        reader_print(r, "[]");
        break;
    case 'G':
        static_array(r);
        break;
    case 'H':
        associative_array(r);
        break;
    case 'P':
        pointer(r);
        break;
    case 'D':
        delegate(r);
        break;
    case 'B':
        tuple(r);
        break;
    case 'C': // TypeClass, TypeEnum, TypeIdent, TypeStruct, TypeTypedef: letter QualifiedName
    case 'E':
    case 'I':
    case 'S':
    case 'T':
        dlang_qualified_name(r);
        break;
    default:
        basic_type(r, tag);
    }
}

// Type: [TypeModifiers] TypeX | TypeBackRef
void dlang_type(NameReader *r)
{
    if (!demangling_enter(r->d)) {
        return;
    }
    const char *wrapper = reader_accept_string(r, "Nh") ? "__vector" : modifier(r);
    if (wrapper) {
        wrapped_type(r, wrapper);
    } else if (reader_peek(r) == 'Q') {
        dlang_follow(r, dlang_type);
    } else if (dlang_is_convention(reader_peek(r))) {
        dlang_function_type(r);
        reader_print(r, "function");
    } else {
        unmodified_type(r);
    }
    demangling_leave(r->d);
}

void dlang_skip_type(NameReader *r)
{
    r->muted++;
    dlang_type(r);
    r->muted--;
}
