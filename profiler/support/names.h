// Distinct texts, numbered from 0 in the order in which they were first seen. A zeroed Names is
// ready.
#ifndef PROFILER_SUPPORT_NAMES_H
#define PROFILER_SUPPORT_NAMES_H

#include "base/hash.h"
#include "profiler/support/memory.h"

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

// Adds the text, and tells whether it was new.
static inline bool names_add_new(Names *names, Slice text)
{
    uint32_t count = names->count;
    return names_add(names, text) == count;
}

// The copy, which a NUL follows. It lasts until names_free.
Slice names_text(const Names *names, uint32_t number);

void names_free(Names *names);

// A number, or an array or struct with no padding, as a name.
#define BYTES_OF(object) ((Slice){(const char *)&(object), sizeof(object)})

// An ARRAY whose items are also found by name. `number` is that of the latest name asked for.
#define TABLE(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                        \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
        Names names;                                                                               \
        uint32_t number;                                                                           \
    }

// The name's item, valid until another is added. The last argument, which is evaluated only for a
// new name, is what that starts as.
#define TABLE_AT(table, name, ...)                                                                 \
    (((table)->number = names_add(&(table)->names, name)) == (table)->count                        \
         ? ARRAY_PUSH(table, __VA_ARGS__)                                                          \
         : (void)0,                                                                                \
     &(table)->items[(table)->number])

// The name's item, or NULL.
#define TABLE_FIND(table, name)                                                                    \
    (((table)->number = names_find(&(table)->names, name)) == NAME_NOT_FOUND                       \
         ? NULL                                                                                    \
         : &(table)->items[(table)->number])

#define TABLE_FREE(table) (names_free(&(table)->names), ARRAY_FREE(table))

static inline uint64_t names_hash(Slice text)
{
    return hash_words(text);
}

#endif
