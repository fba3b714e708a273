// What the parts of the Rust demanglers share.
//
// The v0 grammar is that of the rustc book's "v0 Symbol Format". Each rule prints what it reads,
// and a back reference is printed by reading its target again.
#ifndef DEMANGLE_RUST_RUST_H
#define DEMANGLE_RUST_RUST_H

#include "demangle/reader.h"

// Where a path or a constant stands. Rust writes `Vec<u8>` in a type but `Vec::<u8>` in an
// expression, and braces a compound constant everywhere but in an expression.
typedef enum {
    RUST_IN_TYPE,
    RUST_IN_EXPRESSION,
} RustPlace;

typedef struct {
    NameReader reader;
    uint64_t bound_lifetimes; // How many the enclosing binders declare.
} RustParser;

typedef void (*RustRule)(RustParser *p, RustPlace place);

typedef struct {
    Slice text;
    bool punycode;
} RustIdentifier;

// tokens.c

uint64_t rust_base62(NameReader *r);

// 0 if `tag` is not next, else one more than the number that follows it.
uint64_t rust_tagged_number(NameReader *r, char tag);

RustIdentifier rust_identifier(NameReader *r);
void rust_print_identifier(NameReader *r, RustIdentifier identifier);

// Reads the back reference that follows a `B`. NULL if its target is not to be printed.
const char *rust_target(NameReader *r);

// Reads the back reference that follows a `B`, and its target by `rule`.
void rust_back_reference(RustParser *p, RustRule rule, RustPlace place);

// Reads items up to an `E`, and returns their count.
size_t rust_list(RustParser *p, RustRule item, RustPlace place, const char *separator);

// Reads a tuple's members, and prints them with their parentheses.
void rust_tuple(RustParser *p, RustRule member, RustPlace place);

// Reads and prints the suffix of a name of either scheme, and ends the name.
void rust_finish(NameReader *r);

// punycode.c

void rust_print_punycode(NameReader *r, Slice text);

// paths.c

void rust_path(RustParser *p, RustPlace place);

// Reads a trait's path. True if it has generic arguments, whose `>` is left to the caller.
bool rust_open_path(RustParser *p);

// types.c

extern CodeTable RUST_BASIC_TYPES;

void rust_type(RustParser *p, RustPlace place);
void rust_generic_argument(RustParser *p, RustPlace place);

// constants.c

void rust_constant(RustParser *p, RustPlace place);

#endif
