// Distinct texts, numbered from 0 in the order in which they were first seen. A zeroed Names is
// ready.
#ifndef PROFILER_SUPPORT_NAMES_H
#define PROFILER_SUPPORT_NAMES_H

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/hash.h"

#define NAME_NOT_FOUND UINT32_MAX

typedef struct NameSlot NameSlot;

typedef struct {
    uint32_t count;
    ARRAY(Slice) texts;
    NameSlot *slots;
    size_t slot_count;
    Arena copies;
} Names;

// The text's number. A new text is copied, and its number is the old `count`.
uint32_t names_add(Names *names, Slice text);

uint32_t names_find(const Names *names, Slice text);

// The copy, which a NUL follows. It lasts until names_free.
Slice names_text(const Names *names, uint32_t number);

void names_free(Names *names);

static inline uint64_t names_hash(Slice text)
{
    return hash_words(text);
}

#endif
