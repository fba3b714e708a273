// A hash table of fixed size from each readable key to the name that owns it.
#include "demangle/filter/keys.h"

#include <stdlib.h>

struct KeyOwner {
    uint64_t readable_hash; // 0 in a free slot.
    uint64_t mangled_hash;
};

enum {
    SLOT_BITS = 18, // 4 MiB, of which only the pages in use become resident.
    SLOT_COUNT = 1 << SLOT_BITS,
    MAX_PROBES = 64,
};

// FNV-1a, made odd so that it is never 0.
static uint64_t hash(Slice text)
{
    uint64_t sum = 0xCBF29CE484222325;
    for (size_t i = 0; i < text.size; i++) {
        sum = (sum ^ (uint8_t)text.data[i]) * 0x100000001B3;
    }
    return sum | 1;
}

bool keys_claim(Keys *keys, Slice mangled, Slice readable)
{
    if (!keys->owners) {
        keys->owners = calloc(SLOT_COUNT, sizeof(KeyOwner));
    }
    KeyOwner claim = {hash(readable), hash(mangled)};
    for (size_t probe = 0; keys->owners && probe < MAX_PROBES; probe++) {
        KeyOwner *owner = &keys->owners[(claim.readable_hash / 2 + probe) % SLOT_COUNT];
        if (owner->readable_hash == 0) {
            *owner = claim;
        }
        if (owner->readable_hash == claim.readable_hash) {
            return owner->mangled_hash == claim.mangled_hash;
        }
    }
    return false;
}

void keys_free(Keys *keys)
{
    free(keys->owners);
    keys->owners = NULL;
}
