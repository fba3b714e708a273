// What the parts of the D demangler share.
//
// The grammar is that of the D specification's "Name Mangling", with the forms of front ends before
// 2.077. Each rule prints what it reads; where D writes the parts in another order than it mangles
// them, the rule then swaps them in the output.
#ifndef DEMANGLE_DLANG_DLANG_H
#define DEMANGLE_DLANG_DLANG_H

#include "demangle/reader.h"

// tokens.c

// Reads a back reference, from its `Q`, and returns its target. NULL after a failure.
const char *dlang_back_reference(NameReader *r);

// Reads a back reference to a type, from its `Q`, and then its target by `rule`.
void dlang_follow(NameReader *r, void (*rule)(NameReader *r));

// A copy of the reader that has passed through the back reference that is next, if there is one.
// It is for looking ahead only.
NameReader dlang_resolve(const NameReader *r);

// The size of the output, for dlang_swap.
static inline size_t dlang_mark(const NameReader *r)
{
    return r->d->out->size;
}

// Moves what was printed since `middle` before what was printed between `first` and `middle`.
void dlang_swap(NameReader *r, size_t first, size_t middle);

// names.c

void dlang_identifier(NameReader *r);
void dlang_qualified_name(NameReader *r);

// Reads a mangled name that is part of another, from its `_D`.
void dlang_inner_symbol(NameReader *r);

// templates.c

bool dlang_at_template(const NameReader *r);

// `counted` says that a length preceded it, as one did before 2.077.
void dlang_template_instance(NameReader *r, bool counted);

// types.c

void dlang_type(NameReader *r);
void dlang_skip_type(NameReader *r);

// Prints each with a space before it.
void dlang_modifiers(NameReader *r);
void dlang_skip_modifiers(NameReader *r);

// functions.c

bool dlang_is_convention(char tag);

// Reads a function's type up to its return type, and prints only the parameter list.
void dlang_signature(NameReader *r);

// Reads a function's whole type, and prints all that precedes the word "function" or "delegate".
void dlang_function_type(NameReader *r);

// Reads one parameter of a function, or one member of a tuple.
void dlang_parameter(NameReader *r);

// values.c

// Reads a type and a value of that type, and prints the value.
void dlang_typed_value(NameReader *r);

#endif
