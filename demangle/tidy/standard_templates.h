// What the C++ standard says of its class templates: their default arguments and their aliases.
#ifndef DEMANGLE_TIDY_STANDARD_TEMPLATES_H
#define DEMANGLE_TIDY_STANDARD_TEMPLATES_H

#include "base/slice.h"

enum {
    STANDARD_MAX_ARGUMENTS = 5, // Those of std::unordered_map.
};

// How people write one use of a template.
typedef struct {
    size_t argument_count; // The arguments after these are the defaults.
    // If there is an alias, these two joined are its name: "w" and "string". Else both are NULL.
    const char *alias_prefix;
    const char *alias_stem;
    bool is_polymorphic; // It goes by its alias in std::pmr, which implies the allocator.
} UsualSpelling;

// `name` has no namespace. The arguments are tidy already, and 1 to STANDARD_MAX_ARGUMENTS in
// number.
UsualSpelling standard_usual_spelling(Slice name, const Slice *arguments, size_t count);

// Takes the likes of `__cxx11::` off the start of the text.
void standard_skip_inline_namespaces(Slice *text);

#endif
