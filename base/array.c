// The untyped half of a growing array.
#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 8,
};

// The member's own type is unknown here, so the pointer in it is copied as bytes.
bool array_grow(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size)
{
    size_t most = SIZE_MAX / 2 / item_size;
    if (count > most || extra > most - count) {
        return false;
    }
    size_t wanted = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    wanted = wanted < count + extra ? count + extra : wanted;
    void *old;
    memcpy(&old, items, sizeof old);
    void *grown = realloc(old, wanted * item_size);
    if (!grown) {
        return false;
    }
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}

void array_release(void *items)
{
    void *old;
    memcpy(&old, items, sizeof old);
    free(old);
    old = NULL;
    memcpy(items, &old, sizeof old);
}
