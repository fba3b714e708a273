// The hash of a file's content. It is the same on every system, and is no defence against forgery.
#ifndef RECORD_CONTENT_HASH_H
#define RECORD_CONTENT_HASH_H

#include "platform/os.h"

#define CONTENT_UNKNOWN UINT64_C(0)

enum {
    // Reading and hashing so much takes some 20 ms. A larger file has no known content.
    CONTENT_MAX_BYTES = 64 << 20,
    CONTENT_LANES = 4,
};

// How far the hashing of a file has come. It starts zeroed.
typedef struct {
    uint64_t lanes[CONTENT_LANES];
    int64_t size;
} ContentProgress;

// Whether two looks found one file, with nothing to show that it was written in between.
static inline bool content_is_same_version(const OsFileInfo *a, const OsFileInfo *b)
{
    return os_identity_equals(a->identity, b->identity) && a->size == b->size &&
           a->modified_us == b->modified_us;
}

uint64_t content_hash(Slice text);

// `info` is what os_path_info gave. CONTENT_UNKNOWN if the file is not regular, is too large,
// cannot be read, or is no longer as `info` says.
uint64_t content_hash_file(const char *path, const OsFileInfo *info);

// The same in steps, each of which reads about `most_bytes`. True when `content` is set.
bool content_hash_step(ContentProgress *progress, const char *path, const OsFileInfo *info,
                       int64_t most_bytes, uint64_t *content);

// Reads all `info->size` bytes. False if that fails, or if the file is no longer as `info` says.
bool content_read(const char *path, const OsFileInfo *info, char *bytes);

// The same into the arena, with room for one more byte. NULL also if it has over `most_bytes`.
char *content_load(Arena *arena, const char *path, const OsFileInfo *info, int64_t most_bytes);

#endif
