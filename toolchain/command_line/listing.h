// Turning a compile of gcc or clang into commands that only list the headers which it read.
#ifndef TOOLCHAIN_COMMAND_LINE_LISTING_H
#define TOOLCHAIN_COMMAND_LINE_LISTING_H

#include "base/words.h"

typedef struct {
    Words options; // Those that bear on preprocessing, and -M. None writes a file.
    Words sources;
    Words languages; // For each source, the value of -x; "none" if its suffix tells.
} HeaderListing;

// `arguments` are without the tool's name, have response files expanded, and end with NULL. False
// if the headers cannot be learnt in this way: an option is not known, or a source is not C, C++,
// Objective-C or assembly. The arena must have an `exhausted` handler.
bool listing_read(Arena *arena, const char *const *arguments, HeaderListing *listing);

#endif
