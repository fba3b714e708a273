// Rust v0 types, lifetimes and generic arguments.
#include "demangle/rust/rust.h"

enum {
    LETTERS = 26,
};

CodeTable RUST_BASIC_TYPES = {
    ['a'] = "i8",   ['b'] = "bool",  ['c'] = "char",  ['d'] = "f64", ['e'] = "str", ['f'] = "f32",
    ['h'] = "u8",   ['i'] = "isize", ['j'] = "usize", ['l'] = "i32", ['m'] = "u32", ['n'] = "i128",
    ['o'] = "u128", ['p'] = "_",     ['s'] = "i16",   ['t'] = "u16", ['u'] = "()",  ['v'] = "...",
    ['x'] = "i64",  ['y'] = "u64",   ['z'] = "!",
};

// `index` counts back from the innermost bound lifetime, which is 1. An erased lifetime is 0.
static void print_lifetime(RustParser *p, uint64_t index)
{
    NameReader *r = &p->reader;
    reader_require(r, index <= p->bound_lifetimes);
    uint64_t level = p->bound_lifetimes - index;
    if (index == 0) {
        reader_print(r, "'_");
    } else if (level < LETTERS) {
        reader_print(r, "'");
        reader_print_byte(r, (char)('a' + level));
    } else {
        reader_print(r, "'_");
        reader_print_number(r, level, 10, 1);
    }
}

// binder → `G` base-62-number
// The caller restores `bound_lifetimes` where the binder's scope ends.
static void optional_binder(RustParser *p)
{
    NameReader *r = &p->reader;
    uint64_t count = rust_tagged_number(r, 'G');
    for (uint64_t i = 0; i < count && demangling_spend(r->d, 1); i++) {
        reader_print(r, i ? ", " : "for<");
        p->bound_lifetimes++;
        print_lifetime(p, 1);
    }
    if (count) {
        reader_print(r, "> ");
    }
}

// ref-type → `R` lifetime? type
// mut-ref-type → `Q` lifetime? type
static void reference_type(RustParser *p, bool is_mutable)
{
    NameReader *r = &p->reader;
    reader_print(r, "&");
    uint64_t lifetime = reader_accept(r, 'L') ? rust_base62(r) : 0;
    if (lifetime) {
        print_lifetime(p, lifetime);
        reader_print(r, " ");
    }
    if (is_mutable) {
        reader_print(r, "mut ");
    }
    rust_type(p, RUST_IN_TYPE);
}

// abi → `C` | undisambiguated-identifier
static void abi(NameReader *r)
{
    RustIdentifier name = {SLICE("C"), false};
    if (!reader_accept(r, 'C')) {
        name = rust_identifier(r);
    }
    reader_require(r, name.text.size && !name.punycode);
    reader_print(r, "extern \"");
    for (size_t i = 0; i < name.text.size; i++) {
        reader_print_byte(r, (char)(name.text.data[i] == '_' ? '-' : name.text.data[i]));
    }
    reader_print(r, "\" ");
}

// fn-type → `F` binder? `U`? (`K` abi)? {type} `E` type
static void function_type(RustParser *p)
{
    NameReader *r = &p->reader;
    uint64_t outer_lifetimes = p->bound_lifetimes;
    optional_binder(p);
    if (reader_accept(r, 'U')) {
        reader_print(r, "unsafe ");
    }
    if (reader_accept(r, 'K')) {
        abi(r);
    }
    reader_print(r, "fn(");
    rust_list(p, rust_type, RUST_IN_TYPE, ", ");
    reader_print(r, ")");
    if (!reader_accept(r, 'u')) {
        reader_print(r, " -> ");
        rust_type(p, RUST_IN_TYPE);
    }
    p->bound_lifetimes = outer_lifetimes;
}

// term → type | `K` const
static void term(RustParser *p, RustPlace place)
{
    if (reader_accept(&p->reader, 'K')) {
        rust_constant(p, place);
    } else {
        rust_type(p, place);
    }
}

// dyn-trait → path {`p` undisambiguated-identifier term}
static void dyn_trait(RustParser *p, RustPlace place)
{
    NameReader *r = &p->reader;
    bool open = rust_open_path(p);
    while (reader_ok(r) && reader_accept(r, 'p')) {
        reader_print(r, open ? ", " : "<");
        open = true;
        rust_print_identifier(r, rust_identifier(r));
        reader_print(r, " = ");
        term(p, place);
    }
    if (open) {
        reader_print(r, ">");
    }
}

// dyn-trait-type → `D` binder? {dyn-trait} `E` lifetime
static void dyn_type(RustParser *p)
{
    NameReader *r = &p->reader;
    uint64_t outer_lifetimes = p->bound_lifetimes;
    reader_print(r, "dyn ");
    optional_binder(p);
    rust_list(p, dyn_trait, RUST_IN_TYPE, " + ");
    p->bound_lifetimes = outer_lifetimes;
    reader_expect(r, 'L');
    uint64_t lifetime = rust_base62(r);
    if (lifetime) {
        reader_print(r, " + ");
        print_lifetime(p, lifetime);
    }
}

// pattern → `R` const const | `O` {pattern} `E` | `N` | `u`
// rustc-demangle reads `N` for "not null", and rustc writes `u`.
static void pattern(RustParser *p, RustPlace place)
{
    NameReader *r = &p->reader;
    if (!demangling_enter(r->d)) {
        return;
    }
    if (reader_accept(r, 'R')) {
        rust_constant(p, place);
        reader_print(r, "..=");
        rust_constant(p, place);
    } else if (reader_accept(r, 'O')) {
        reader_require(r, rust_list(p, pattern, place, " | ") > 0);
    } else {
        reader_require(r, reader_accept(r, 'N') || reader_accept(r, 'u'));
        reader_print(r, "!null");
    }
    demangling_leave(r->d);
}

// The types that are neither basic nor paths. False if `tag` starts none of them.
static bool compound_type(RustParser *p, char tag)
{
    NameReader *r = &p->reader;
    switch (tag) {
    case 'A': // array-type → `A` type const
    case 'S': // slice-type → `S` type
        reader_print(r, "[");
        rust_type(p, RUST_IN_TYPE);
        if (tag == 'A') {
            reader_print(r, "; ");
            rust_constant(p, RUST_IN_EXPRESSION);
        }
        reader_print(r, "]");
        return true;
    case 'T': // tuple-type → `T` {type} `E`
        rust_tuple(p, rust_type, RUST_IN_TYPE);
        return true;
    case 'R':
    case 'Q':
        reference_type(p, tag == 'Q');
        return true;
    case 'P': // const-ptr-type → `P` type
    case 'O': // mut-ptr-type → `O` type
        reader_print(r, tag == 'P' ? "*const " : "*mut ");
        rust_type(p, RUST_IN_TYPE);
        return true;
    case 'F':
        function_type(p);
        return true;
    case 'D':
        dyn_type(p);
        return true;
    case 'W': // pattern-type → `W` type pattern
        rust_type(p, RUST_IN_TYPE);
        reader_print(r, " is ");
        pattern(p, RUST_IN_TYPE);
        return true;
    case 'B':
        rust_back_reference(p, rust_type, RUST_IN_TYPE);
        return true;
    default:
        return false;
    }
}

void rust_type(RustParser *p, RustPlace place)
{
    NameReader *r = &p->reader;
    if (!demangling_enter(r->d)) {
        return;
    }
    const char *first = r->at;
    char tag = reader_next(r);
    const char *basic = code_meaning(RUST_BASIC_TYPES, tag);
    if (basic) {
        reader_print(r, basic);
    } else if (!compound_type(p, tag)) {
        r->at = first;
        rust_path(p, place);
    }
    demangling_leave(r->d);
}

// generic-arg → lifetime | term
// lifetime → `L` base-62-number
void rust_generic_argument(RustParser *p, RustPlace place)
{
    if (reader_accept(&p->reader, 'L')) {
        print_lifetime(p, rust_base62(&p->reader));
    } else {
        term(p, place);
    }
}
