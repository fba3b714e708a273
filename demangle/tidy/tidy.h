// Spells the types of C++'s standard library as people write them, in a name that is readable
// already: `std::vector<int, std::allocator<int> >` becomes `std::vector<int>`.
//
// It works on text, since linkers and compilers demangle for themselves. Text that is not the name
// of a standard type, or that is cut off, is copied.
#ifndef DEMANGLE_TIDY_TIDY_H
#define DEMANGLE_TIDY_TIDY_H

#include "base/buffer.h"

enum {
    TIDY_MAX_DEPTH = 128, // Of brackets. Real names nest a few dozen deep.
};

typedef enum {
    TIDY_DROP_NAMESPACES,
    // For a link error. `std::string`, `std::__cxx11::string` and `std::__1::string` are three
    // types, and a link fails when its objects do not agree on which is meant.
    TIDY_KEEP_NAMESPACES,
} TidyMode;

// Appends the tidy form of a whole name, such as a function's with its parameters.
void tidy_whole_name(Buffer *out, Slice name, TidyMode mode);

// The size of the `class ` or `struct ` that starts the text, or 0. Microsoft's tools print one
// before every class's name.
size_t tidy_keyword_size(Slice text);

// Appends the tidy form of the name that starts running text with `std::`, and returns how many
// bytes of the text that name took.
size_t tidy_first_name(Buffer *out, Slice text, TidyMode mode);

#endif
