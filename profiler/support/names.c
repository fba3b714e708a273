// A hash table with open addressing.
#include "profiler/support/names.h"

#include <stdlib.h>

enum {
    FIRST_SLOT_COUNT = 16,
};

struct NameSlot {
    uint32_t hash;
    uint32_t position; // The name's number plus one; 0 in a free slot.
};

Slice names_text(const Names *names, uint32_t number)
{
    return names->texts.items[number];
}

// The slot that holds the text, or the free one where it belongs.
static NameSlot *find_slot(const Names *names, Slice text, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        NameSlot *slot = &names->slots[i & (names->slot_count - 1)];
        if (!slot->position ||
            (slot->hash == hash && slice_equals(names_text(names, slot->position - 1), text))) {
            return slot;
        }
    }
}

static void grow(Names *names)
{
    size_t count = names->slot_count ? names->slot_count * 2 : FIRST_SLOT_COUNT;
    NameSlot *slots = memory_array(count, sizeof *slots);
    for (size_t old = 0; old < names->slot_count; old++) {
        if (names->slots[old].position) {
            size_t i = names->slots[old].hash & (count - 1);
            while (slots[i].position) {
                i = (i + 1) & (count - 1);
            }
            slots[i] = names->slots[old];
        }
    }
    free(names->slots);
    names->slots = slots;
    names->slot_count = count;
}

uint32_t names_add(Names *names, Slice text)
{
    if (names->count >= names->slot_count / 4 * 3) {
        grow(names);
    }
    uint32_t hash = (uint32_t)names_hash(text);
    NameSlot *slot = find_slot(names, text, hash);
    if (!slot->position) {
        names->copies.exhausted = memory_exhausted;
        ARRAY_PUSH(&names->texts, (Slice){arena_string(&names->copies, text), text.size});
        *slot = (NameSlot){hash, ++names->count};
    }
    return slot->position - 1;
}

uint32_t names_find(const Names *names, Slice text)
{
    uint32_t position =
        names->count ? find_slot(names, text, (uint32_t)names_hash(text))->position : 0;
    return position ? position - 1 : NAME_NOT_FOUND;
}

void names_free(Names *names)
{
    ARRAY_FREE(&names->texts);
    free(names->slots);
    arena_free(&names->copies);
    *names = (Names){0};
}
