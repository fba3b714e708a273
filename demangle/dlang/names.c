// D's mangled names, and the qualified names and identifiers in them.
#include "base/array.h"
#include "demangle/dlang/dlang.h"

// What a qualified name belongs to.
typedef enum {
    OF_TYPE,         // A type or a template's argument, which other things may follow.
    OF_SYMBOL,       // A mangled name.
    OF_SHORT_SYMBOL, // A mangled name that is printed without parameter lists.
} Owner;

// The data that the compiler makes for a type or a module.
static const struct {
    const char *name;
    const char *title;
} INTERNAL_SYMBOLS[] = {
    {"__init", "initializer for "},      {"__vtbl", "vtable for "},
    {"__Class", "ClassInfo for "},       {"__Interface", "Interface for "},
    {"__ModuleInfo", "ModuleInfo for "},
};

static bool is_identifier_character(int c)
{
    return word_is_plain(c) || (unsigned char)c >= 0x80;
}

// LName: Number Name
// Returns a reader over the Name.
static NameReader counted_name(NameReader *r)
{
    Slice text = reader_take(r, reader_count(r));
    NameReader name = *r;
    name.at = text.data;
    name.end = text.data + text.size;
    return name;
}

// Anonymous scopes, and the `__S1` that tells a function's like-named locals apart.
static bool is_hidden(Slice name)
{
    int64_t number = 0;
    return !name.size || (slice_accept(&name, "__S") && slice_to_integer(name, &number));
}

static void print_identifier(NameReader *r, NameReader name)
{
    Slice text = reader_take_while(&name, is_identifier_character);
    reader_require(r, name.at == name.end);
    if (slice_is(text, "__ctor")) {
        reader_print(r, "this");
    } else if (slice_is(text, "__dtor")) {
        reader_print(r, "~this");
    } else {
        reader_print_slice(r, text);
    }
}

// LName | IdentifierBackRef
static NameReader identifier(NameReader *r)
{
    if (reader_peek(r) != 'Q') {
        return counted_name(r);
    }
    NameReader target = *r;
    reader_seek(&target, dlang_back_reference(r));
    NameReader name = counted_name(&target);
    demangling_spend(r->d, reader_rest(&name).size);
    return name;
}

void dlang_identifier(NameReader *r)
{
    print_identifier(r, identifier(r));
}

static bool at_symbol_name(const NameReader *r)
{
    NameReader ahead = dlang_resolve(r);
    return ascii_is_digit(reader_peek(&ahead)) || dlang_at_template(r);
}

// If `name` and the `Z` after it are an internal symbol's, puts its title at `mark`.
static bool print_title(NameReader *r, Slice name, size_t mark)
{
    if (reader_peek(r) != 'Z') {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(INTERNAL_SYMBOLS); i++) {
        if (slice_is(name, INTERNAL_SYMBOLS[i].name)) {
            size_t middle = dlang_mark(r);
            reader_print(r, INTERNAL_SYMBOLS[i].title);
            dlang_swap(r, mark, middle);
            return true;
        }
    }
    return false;
}

// SymbolName: LName | TemplateInstanceName | IdentifierBackRef | `0`
// `mark` is where the qualified name's text starts.
static void symbol_name(NameReader *r, size_t mark)
{
    const char *separator = dlang_mark(r) > mark ? "." : "";
    if (dlang_at_template(r)) {
        reader_print(r, separator);
        dlang_template_instance(r, false);
        return;
    }
    NameReader name = identifier(r);
    Slice text = reader_rest(&name);
    if (is_hidden(text) || (*separator && print_title(r, text, mark))) {
        return;
    }
    reader_print(r, separator);
    if (dlang_at_template(&name)) {
        dlang_template_instance(&name, true);
        reader_require(r, name.at == name.end);
    } else if (slice_is(text, "__postblit") && reader_accept_string(r, "MFZ")) {
        reader_print(r, "this(this)");
    } else {
        print_identifier(r, name);
    }
}

// Whether a function's type is next. After a type's name, `M` may also start a `scope` parameter,
// `Y` end a variadic list and `V` start a template's value.
static bool at_function(const NameReader *r, Owner owner)
{
    NameReader ahead = *r;
    if (reader_accept(&ahead, 'M')) {
        dlang_skip_modifiers(&ahead);
        ahead = dlang_resolve(&ahead);
    } else if (owner == OF_TYPE && (reader_peek(r) == 'Y' || reader_peek(r) == 'V')) {
        return false;
    }
    return dlang_is_convention(reader_peek(&ahead));
}

// [`M` TypeModifiers] (TypeFunctionNoReturn | TypeBackRef)
// True for a back reference, which stands for the return type too.
static bool function_part(NameReader *r, Owner owner)
{
    reader_accept(r, 'M');
    NameReader modifiers = *r;
    dlang_skip_modifiers(r);
    bool referenced = reader_peek(r) == 'Q';
    r->muted += owner == OF_SHORT_SYMBOL;
    if (referenced) {
        dlang_follow(r, dlang_signature);
    } else {
        dlang_signature(r);
    }
    r->muted -= owner == OF_SHORT_SYMBOL;
    if (owner == OF_SYMBOL) {
        dlang_modifiers(&modifiers);
    }
    return referenced;
}

// QualifiedName: {SymbolName [[`M` TypeModifiers] TypeFunctionNoReturn]}
// True if it ended with the symbol's whole type.
static bool qualified_name(NameReader *r, Owner owner)
{
    if (!demangling_enter(r->d)) {
        return false;
    }
    size_t mark = dlang_mark(r);
    bool typed = false;
    do {
        symbol_name(r, mark);
        typed = at_function(r, owner) && function_part(r, owner);
    } while (!typed && reader_ok(r) && at_symbol_name(r));
    reader_require(r, r->muted || dlang_mark(r) > mark || r->d->out->failed);
    demangling_leave(r->d);
    return typed;
}

void dlang_qualified_name(NameReader *r)
{
    qualified_name(r, OF_TYPE);
}

// MangledName: `_D` QualifiedName (Type | `Z`), after its `_D`
static void symbol(NameReader *r, Owner owner)
{
    if (!qualified_name(r, owner) && !reader_accept(r, 'Z')) {
        dlang_skip_type(r);
    }
}

void dlang_inner_symbol(NameReader *r)
{
    reader_require(r, reader_accept_string(r, "_D"));
    if (reader_accept_string(r, "main")) {
        reader_print(r, "D main");
    } else {
        symbol(r, OF_SYMBOL);
    }
}

// Thunk: `_DThn` Number `_` (ldc), or `_DTi` Number `_D` (gdc), in place of a method's `_D`
static void optional_thunk(NameReader *r)
{
    bool ldc = reader_accept_string(r, "Thn");
    if (ldc || reader_accept_string(r, "Ti")) {
        reader_take_some(r, ascii_is_digit);
        reader_require(r, reader_accept_string(r, ldc ? "_" : "_D"));
        reader_print(r, "non-virtual thunk to ");
    }
}

// Where C names get a leading underscore, one such as `D3Draw` fits the grammar as a variable. But
// a real variable is in a module.
static bool is_c_name(NameReader r)
{
    if (!ascii_is_digit(reader_peek(&r))) {
        return false;
    }
    counted_name(&r);
    return !at_symbol_name(&r) && !at_function(&r, OF_SYMBOL) && reader_peek(&r) != 'Z';
}

void dlang_demangle(Demangling *d)
{
    NameReader r = reader_over(d, slice_skip(d->input, strlen("_D")));
    if (reader_accept_string(&r, "main")) {
        reader_print(&r, "D main");
    } else {
        optional_thunk(&r);
        reader_require(&r, !is_c_name(r));
        symbol(&r, d->flags & PROCSTAT_SHORT ? OF_SHORT_SYMBOL : OF_SYMBOL);
    }
    Slice suffix = reader_take_suffix(&r, ".");
    if (suffix.size && !(d->flags & PROCSTAT_SHORT)) {
        reader_print(&r, " (");
        reader_print_slice(&r, suffix);
        reader_print(&r, ")");
    }
    reader_finish(&r);
}
