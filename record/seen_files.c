// A list with a hash table. The high half of a key, which picks the slot, leaves the path out, so
// that two names of one file meet.
#include "record/seen_files.h"

#include "base/hash.h"
#include "record/header_set.h"
#include "record/tidy_path.h"

enum {
    // At two characters each, their sets fit in a row.
    MOST_FILES = 40000,
    LONGEST_PATH = 8000,
    FIRST_SLOT_COUNT = 32,
};

static bool fits_in_log(const char *path)
{
    return strlen(path) <= LONGEST_PATH && !strchr(path, HEADER_NAME_SEPARATOR);
}

bool seen_files_inspect(const SeenFiles *files, const char *path, OsFileInfo *info)
{
    if (!os_path_info(os_path_join(files->arena, files->folder, path), info) &&
        info->kind == OS_FILE_REGULAR) {
        return true;
    }
    *info = (OsFileInfo){.kind = OS_FILE_OTHER, .size = OS_UNKNOWN};
    return false;
}

// On the stack, since this is done for each header of each compile.
static uint64_t hash_path(Slice path)
{
    if (slice_starts_with(path, "/") && path_is_plain(slice_skip(path, 1))) {
        return hash_words(path);
    }
    char space[512];
    Buffer tidy = BUFFER_IN(space);
    path_follow_unchecked(&tidy, path, OS_TRAITS.windows_conventions);
    uint64_t hash = hash_words(tidy.failed ? path : buffer_slice(&tidy));
    buffer_free(&tidy);
    return hash;
}

static uint64_t make_key(uint64_t path_hash, const OsFileInfo *info, bool is_unreadable)
{
    uint64_t facts[] = {info->identity.device,      info->identity.number,
                        (uint64_t)info->size,       (uint64_t)info->modified_us,
                        (uint64_t)info->changed_us, is_unreadable};
    uint64_t version = hash_words((Slice){(const char *)facts, sizeof facts});
    return version ^ path_hash >> (info->size == OS_UNKNOWN ? 0 : 32);
}

static SeenFile **slot_at(const SeenFiles *files, uint64_t key, size_t step)
{
    return &files->slots[((size_t)(key >> 32) + step) & files->slot_mask];
}

static void put(const SeenFiles *files, SeenFile *file)
{
    size_t step = 0;
    while (*slot_at(files, file->key, step)) {
        step++;
    }
    *slot_at(files, file->key, step) = file;
}

// The table stays mostly empty, since nearly every key of a large dictionary is looked for in vain.
static void make_room(SeenFiles *files)
{
    if (files->count * 4 < files->slot_mask) {
        return;
    }
    size_t slot_count = files->slots ? (files->slot_mask + 1) * 4 : FIRST_SLOT_COUNT;
    files->slots = arena_array(files->arena, slot_count, sizeof(SeenFile *));
    files->slot_mask = slot_count - 1;
    for (SeenFile *file = files->first; file; file = file->next) {
        put(files, file);
    }
}

SeenFile *seen_files_find(const SeenFiles *files, uint64_t key)
{
    SeenFile *file = NULL;
    for (size_t step = 0; files->slots && (file = *slot_at(files, key, step)) && file->key != key;
         step++) {
    }
    return file;
}

// Hard links are files of their own, but a symbolic link is only another way there.
static bool lead_to_one_name(Arena *arena, const char *first, const char *second)
{
    const char *real = os_real_path(arena, first);
    return real && slice_is(slice_of(os_real_path(arena, second)), real);
}

SeenFile *seen_files_add(SeenFiles *files, const char *path, const OsFileInfo *info,
                         bool is_unreadable)
{
    path = os_path_join(files->arena, files->folder, path);
    if (!fits_in_log(path) || files->count == MOST_FILES) {
        return NULL;
    }
    make_room(files);
    uint64_t key = make_key(hash_path(slice_of(path)), info, is_unreadable);
    SeenFile *file;
    for (size_t step = 0; (file = *slot_at(files, key, step)) != NULL; step++) {
        if (file->key == key ||
            (file->key >> 32 == key >> 32 && lead_to_one_name(files->arena, file->path, path))) {
            return file;
        }
    }
    file = arena_allocate(files->arena, sizeof *file);
    *file = (SeenFile){.path = path,
                       .info = *info,
                       .key = key,
                       .number = NO_NUMBER,
                       .is_hashed = is_unreadable || info->size == OS_UNKNOWN};
    *(files->last ? &files->last->next : &files->first) = file;
    files->last = file;
    files->count++;
    put(files, file);
    return file;
}

Slice seen_file_name(const SeenFiles *files, const SeenFile *file)
{
    const char *real = os_real_path(files->arena, file->path);
    return path_tidy(files->arena, SLICE(""),
                     slice_of(real && fits_in_log(real) ? real : file->path));
}
