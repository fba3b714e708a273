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
const char *dlang_back_reference(Reader *r);

// Reads a back reference to a type, from its `Q`, and then its target by `rule`.
void dlang_follow(Reader *r, void (*rule)(Reader *r));

// A copy of the reader that has passed through the back reference that is next, if there is one.
// It is for looking ahead only.
Reader dlang_resolve(const Reader *r);

// The size of the output, for dlang_swap.
static inline size_t dlang_mark(const Reader *r)
{
    return r->d->out->size;
}

// Moves what was printed since `middle` before what was printed between `first` and `middle`.
void dlang_swap(Reader *r, size_t first, size_t middle);

// names.c

void dlang_identifier(Reader *r);
void dlang_qualified_name(Reader *r);

// Reads a mangled name that is part of another, from its `_D`.
void dlang_inner_symbol(Reader *r);

// templates.c

bool dlang_at_template(const Reader *r);

// `counted` says that a length preceded it, as one did before 2.077.
void dlang_template_instance(Reader *r, bool counted);

// types.c

void dlang_type(Reader *r);
void dlang_skip_type(Reader *r);

// Prints each with a space before it.
void dlang_modifiers(Reader *r);
void dlang_skip_modifiers(Reader *r);

// functions.c

bool dlang_is_convention(char tag);

// Reads a function's type up to its return type, and prints only the parameter list.
void dlang_signature(Reader *r);

// Reads a function's whole type, and prints all that precedes the word "function" or "delegate".
void dlang_function_type(Reader *r);

// Reads one parameter of a function, or one member of a tuple.
void dlang_parameter(Reader *r);

// values.c

// Reads a type and a value of that type, and prints the value.
void dlang_typed_value(Reader *r);

#endif
