// Choosing the files that a job may have waited for, and spelling them in order of time.
#include "toolchain/files/job_files.h"

#include "base/hash.h"
#include "record/timed_list.h"
#include "toolchain/ancestors.h"
#include "toolchain/command_line/families.h"

#include <stdlib.h>

enum {
    // A file takes about 10 bytes of the row. There are few links, and many compiles.
    MOST_FILES_OF_LINK = 1000,
    MOST_FILES = 32,
    TAG_LETTERS = 6, // 34 bits.
};

typedef struct {
    int64_t written_ms;
    uint64_t hash;
    bool is_old_object;
} Stamp;

static bool joins_objects(const Row *row)
{
    return row->kind == ROW_LINK || row->kind == ROW_ARCHIVE;
}

static Stamp stamp_of(const SeenFile *file)
{
    Slice identity = {(const char *)&file->info.identity, sizeof file->info.identity};
    return (Stamp){file->info.modified_us / 1000, hash_add(HASH_START, identity), false};
}

static bool may_be_awaited(const SeenFile *file, const Row *row)
{
    Slice path = slice_of(file->path);
    unsigned uses = USE_NAMED | USE_HEADER | (row->kind == ROW_OTHER ? USE_TOOL : 0);
    // No build writes to those folders, and they hold most of a compile's headers.
    return file->uses & uses && file->info.size != OS_UNKNOWN &&
           file->info.modified_us / 1000 <= row->usage.start_us / 1000 &&
           !slice_starts_with(path, "/usr/include/") && !slice_starts_with(path, "/usr/lib/");
}

static size_t list_inputs(const SeenFiles *files, const Row *row, Stamp *stamps)
{
    int64_t build_start_ms = ancestors_build_start_ms(row->ancestors);
    size_t count = 0;
    const SeenFile *newest_old = NULL;
    for (const SeenFile *file = files->first; file; file = file->next) {
        int64_t written_ms = file->info.modified_us / 1000;
        if (!may_be_awaited(file, row)) {
            continue;
        }
        if (joins_objects(row) || written_ms >= build_start_ms - DATE_STEP_US / 1000) {
            stamps[count] = stamp_of(file);
            stamps[count++].is_old_object =
                written_ms < build_start_ms && list_has(".o .obj", file_suffix(file->path));
        } else if (!newest_old || file->info.modified_us > newest_old->info.modified_us) {
            newest_old = file;
        }
    }
    if (newest_old) {
        stamps[count++] = stamp_of(newest_old);
    }
    return count;
}

static int compare_stamps(const void *first, const void *second)
{
    const Stamp *a = first;
    const Stamp *b = second;
    if (a->written_ms != b->written_ms) {
        return a->written_ms < b->written_ms ? -1 : 1;
    }
    return (a->hash > b->hash) - (a->hash < b->hash);
}

// In letters, so that no spreadsheet takes the column for a number or a time.
static Slice spell_tag(Buffer *tag, Stamp stamp)
{
    buffer_append_string(tag, stamp.is_old_object ? OLD_OBJECT : "");
    for (uint64_t i = 0, hash = stamp.hash; i < TAG_LETTERS; i++, hash /= 52) {
        buffer_append_byte(tag, (char)((hash % 52 < 26 ? 'a' : 'A') + hash % 26));
    }
    return buffer_slice(tag);
}

static Slice spell(Arena *arena, Stamp *stamps, size_t count, size_t limit)
{
    if (count > 1) {
        qsort(stamps, count, sizeof *stamps, compare_stamps);
    }
    Buffer list = BUFFER_ON(arena);
    size_t first = count > limit ? count - limit : 0;
    int64_t previous_ms = 0;
    for (size_t i = first; i < count; i++) {
        if (i == first || compare_stamps(&stamps[i - 1], &stamps[i])) {
            char tag[sizeof OLD_OBJECT + TAG_LETTERS + 1];
            Slice name =
                i && i == first ? SLICE(MORE_FILES) : spell_tag(&BUFFER_IN(tag), stamps[i]);
            timed_list_append(&list, previous_ms, (TimedItem){name, stamps[i].written_ms});
            previous_ms = figure_max(stamps[i].written_ms, 0);
        }
    }
    return buffer_slice(&list);
}

void job_files_spell_times(const SeenFiles *files, Row *row)
{
    size_t limit = joins_objects(row) ? MOST_FILES_OF_LINK : MOST_FILES;
    Stamp *stamps = arena_allocate(files->arena, files->count * sizeof *stamps);
    row->inputs = spell(files->arena, stamps, list_inputs(files, row, stamps), limit);
    size_t count = 0;
    for (const SeenFile *file = files->first; file; file = file->next) {
        if (file->uses & USE_WRITTEN) {
            stamps[count++] = stamp_of(file);
        }
    }
    row->outputs = spell(files->arena, stamps, count, limit);
}
