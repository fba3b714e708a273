// Keeps the keys of a JSON or YAML document apart. Different names can read the same, as a class's
// two constructors do, and a parser would drop one of two equal keys.
#ifndef DEMANGLE_FILTER_KEYS_H
#define DEMANGLE_FILTER_KEYS_H

#include "base/slice.h"

typedef struct KeyOwner KeyOwner;

// A zeroed Keys is empty.
typedef struct {
    KeyOwner *owners;
} Keys;

// True if `mangled` was the first name to ask for this readable form, and there was room to note
// it.
bool keys_claim(Keys *keys, Slice mangled, Slice readable);

void keys_free(Keys *keys);

#endif
