// Hashing in four lanes, whose multiplications overlap.
#include "record/content_hash.h"

#include "base/hash.h"

enum {
    BLOCK_BYTES = CONTENT_LANES * 8,
    // On the stack. The kernel counts the wrapper's memory into the compiler's peak.
    PIECE_BYTES = 32 << 10,
};

static void add_block(uint64_t *lanes, const char *block)
{
    // Twice, since after one mix a change of the top bit could be undone by the next word.
    for (size_t i = 0; i < CONTENT_LANES; i++) {
        lanes[i] = hash_mix(hash_mix(lanes[i], hash_load_word(block + i * 8)), HASH_START);
    }
}

// Only a file's last piece may end within a block.
static void add_piece(ContentProgress *progress, Slice piece)
{
    ContentProgress own = *progress;
    own.size += (int64_t)piece.size;
    for (; piece.size >= BLOCK_BYTES; piece.data += BLOCK_BYTES, piece.size -= BLOCK_BYTES) {
        add_block(own.lanes, piece.data);
    }
    if (piece.size) {
        char last[BLOCK_BYTES] = {0};
        memcpy(last, piece.data, piece.size);
        add_block(own.lanes, last);
    }
    *progress = own;
}

static uint64_t finish(const ContentProgress *progress)
{
    uint64_t hash = hash_mix(HASH_START, (uint64_t)progress->size);
    for (size_t i = 0; i < CONTENT_LANES; i++) {
        hash = hash_mix(hash_mix(hash, progress->lanes[i]), 0);
    }
    return hash == CONTENT_UNKNOWN ? 1 : hash;
}

uint64_t content_hash(Slice text)
{
    ContentProgress progress = {0};
    add_piece(&progress, text);
    return finish(&progress);
}

static bool open_to_hash(const char *path, const OsFileInfo *info, OsFile *file)
{
    return info->kind == OS_FILE_REGULAR && info->size <= CONTENT_MAX_BYTES &&
           !os_open(path, OS_OPEN_READ, file);
}

static bool read_exactly(OsFile file, int64_t offset, char *bytes, size_t wanted)
{
    size_t size;
    // On some systems opening /dev/fd/N shares the compiler's file position, so none is used.
    return !os_read_at(file, offset, bytes, wanted, &size) && size == wanted;
}

static bool close_unchanged(OsFile file, const OsFileInfo *info)
{
    OsFileInfo now;
    bool is_unchanged = !os_file_info(file, &now) && content_is_same_version(&now, info);
    os_close(file);
    return is_unchanged;
}

bool content_hash_step(ContentProgress *progress, const char *path, const OsFileInfo *info,
                       int64_t most_bytes, uint64_t *content)
{
    *content = CONTENT_UNKNOWN;
    OsFile file;
    if (!open_to_hash(path, info, &file)) {
        return true;
    }
    bool is_read = true;
    for (; is_read && progress->size < info->size && most_bytes > 0; most_bytes -= PIECE_BYTES) {
        char piece[PIECE_BYTES];
        int64_t left = info->size - progress->size;
        size_t size = left < PIECE_BYTES ? (size_t)left : PIECE_BYTES;
        is_read = read_exactly(file, progress->size, piece, size);
        add_piece(progress, (Slice){piece, is_read ? size : 0});
    }
    if (!close_unchanged(file, info) || !is_read) {
        return true;
    }
    *content = progress->size == info->size ? finish(progress) : CONTENT_UNKNOWN;
    return progress->size == info->size;
}

uint64_t content_hash_file(const char *path, const OsFileInfo *info)
{
    uint64_t content;
    content_hash_step(&(ContentProgress){0}, path, info, CONTENT_MAX_BYTES, &content);
    return content;
}

bool content_read(const char *path, const OsFileInfo *info, char *bytes)
{
    OsFile file;
    if (!open_to_hash(path, info, &file)) {
        return false;
    }
    bool is_read = read_exactly(file, 0, bytes, (size_t)info->size);
    return close_unchanged(file, info) && is_read;
}

char *content_load(Arena *arena, const char *path, const OsFileInfo *info, int64_t most_bytes)
{
    char *bytes = info->size <= most_bytes ? arena_allocate(arena, (size_t)info->size + 1) : NULL;
    return bytes && content_read(path, info, bytes) ? bytes : NULL;
}
