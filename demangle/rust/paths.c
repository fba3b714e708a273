// Rust v0 symbols, and the paths that they are made of.
#include "demangle/rust/rust.h"

// crate-root → `C` identifier
static void crate_root(NameReader *r)
{
    uint64_t hash = rust_tagged_number(r, 's');
    rust_print_identifier(r, rust_identifier(r));
    if (hash && r->d->flags & PROCSTAT_HASHES) {
        reader_print(r, "[");
        reader_print_number(r, hash, 16, 1);
        reader_print(r, "]");
    }
}

// What the compiler made, such as `{closure#0}` or `{shim:vtable#0}`.
static void print_special_name(NameReader *r, char space, RustIdentifier name, uint64_t number)
{
    reader_print(r, "::{");
    if (space == 'C') {
        reader_print(r, "closure");
    } else if (space == 'S') {
        reader_print(r, "shim");
    } else {
        reader_print_byte(r, space);
    }
    if (name.text.size) {
        reader_print(r, ":");
        rust_print_identifier(r, name);
    }
    reader_print(r, "#");
    reader_print_number(r, number, 10, 1);
    reader_print(r, "}");
}

// nested-path → `N` namespace path identifier
static void nested_path(RustParser *p, RustPlace place)
{
    NameReader *r = &p->reader;
    char space = reader_next(r);
    reader_require(r, ascii_is_letter(space));
    rust_path(p, place);
    uint64_t number = rust_tagged_number(r, 's');
    RustIdentifier name = rust_identifier(r);
    if (ascii_is_upper(space)) {
        print_special_name(r, space, name, number);
    } else if (name.text.size) {
        reader_print(r, "::");
        rust_print_identifier(r, name);
    }
}

static void skip_path(RustParser *p)
{
    p->reader.muted++;
    rust_path(p, RUST_IN_TYPE);
    p->reader.muted--;
}

// inherent-impl → `M` impl-path type
// trait-impl → `X` impl-path type path
// trait-definition → `Y` type path
// impl-path → disambiguator? path
static void qualified_type(RustParser *p, char tag)
{
    NameReader *r = &p->reader;
    if (tag != 'Y') {
        rust_tagged_number(r, 's');
        skip_path(p);
    }
    reader_print(r, "<");
    rust_type(p, RUST_IN_TYPE);
    if (tag != 'M') {
        reader_print(r, " as ");
        rust_path(p, RUST_IN_TYPE);
    }
    reader_print(r, ">");
}

// generic-args → `I` path {generic-arg} `E`
static void open_generic_arguments(RustParser *p, RustPlace place)
{
    rust_path(p, place);
    if (place == RUST_IN_EXPRESSION) {
        reader_print(&p->reader, "::");
    }
    reader_print(&p->reader, "<");
    rust_list(p, rust_generic_argument, RUST_IN_TYPE, ", ");
}

// path → crate-root | inherent-impl | trait-impl | trait-definition | nested-path | generic-args
//      | backref
void rust_path(RustParser *p, RustPlace place)
{
    NameReader *r = &p->reader;
    if (!demangling_enter(r->d)) {
        return;
    }
    char tag = reader_next(r);
    switch (tag) {
    case 'C':
        crate_root(r);
        break;
    case 'N':
        nested_path(p, place);
        break;
    case 'M':
    case 'X':
    case 'Y':
        qualified_type(p, tag);
        break;
    case 'I':
        open_generic_arguments(p, place);
        reader_print(r, ">");
        break;
    case 'B':
        rust_back_reference(p, rust_path, place);
        break;
    default:
        reader_fail(r);
    }
    demangling_leave(r->d);
}

bool rust_open_path(RustParser *p)
{
    NameReader *r = &p->reader;
    if (!demangling_enter(r->d)) {
        return false;
    }
    bool open = reader_accept(r, 'I');
    if (open) {
        open_generic_arguments(p, RUST_IN_TYPE);
    } else if (reader_accept(r, 'B')) {
        const char *target = rust_target(r);
        if (target) {
            ReaderJump jump = reader_jump(r, target);
            open = rust_open_path(p);
            reader_return(r, jump);
        }
    } else {
        rust_path(p, RUST_IN_TYPE);
    }
    demangling_leave(r->d);
    return open;
}

// Where C names get a leading underscore, `RC4_init` fits the grammar as a crate named `init`.
// rustc writes the `_` after a length only before a digit or another `_`.
static bool is_c_name(Slice word)
{
    return word.size > 3 && word.data[0] == 'C' && ascii_is_digit(word.data[1]) &&
           word.data[2] == '_' && ascii_is_letter(word.data[3]);
}

// symbol-name → `_R` path instantiating-crate? vendor-specific-suffix?
void rust_v0_demangle(Demangling *d)
{
    NameReader text = reader_over(d, slice_skip(d->input, strlen("_R")));
    // Cutting the word out first spares every identifier a check of its bytes.
    Slice word = reader_take_while(&text, word_is_plain);
    RustParser p = {.reader = reader_over(d, word)};
    reader_require(&p.reader, !is_c_name(word));
    rust_path(&p, RUST_IN_EXPRESSION);
    if (reader_peek(&p.reader)) {
        skip_path(&p);
    }
    reader_require(&p.reader, !reader_peek(&p.reader) && (d->out->size || d->out->failed));
    rust_finish(&text);
}
