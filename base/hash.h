// Hashes of text. Neither is for secrets.
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/slice.h"

#define HASH_START UINT64_C(14695981039346656037)

// FNV-1a, which is the same on every system and in every version.
static inline uint64_t hash_add(uint64_t hash, Slice text)
{
    for (size_t i = 0; i < text.size; i++) {
        hash = (hash ^ (unsigned char)text.data[i]) * UINT64_C(1099511628211);
    }
    return hash;
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15); // 2^64 over the golden ratio.
    return hash ^ hash >> 32;
}

// Eight bytes, the first lowest. Compilers make one load of this.
static inline uint64_t hash_load_word(const char *text)
{
    const unsigned char *b = (const unsigned char *)text;
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

// Several times as fast on long text, but it depends on the machine's byte order.
static inline uint64_t hash_words(Slice text)
{
    uint64_t hash = text.size;
    uint64_t word;
    size_t i = 0;
    for (; i + sizeof word <= text.size; i += sizeof word) {
        memcpy(&word, text.data + i, sizeof word);
        hash = hash_mix(hash, word);
    }
    // A long text ends with a word that overlaps the one before.
    if (text.size >= sizeof word) {
        memcpy(&word, text.data + text.size - sizeof word, sizeof word);
        return hash_mix(hash_mix(hash, word), 0);
    }
    for (word = 0; i < text.size; i++) {
        word = word << 8 | (unsigned char)text.data[i];
    }
    return hash_mix(hash_mix(hash, word), 0);
}

#endif
