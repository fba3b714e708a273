// Hashing a job's files, and spelling them.
#include "toolchain/files/job_files.h"

#include "base/array.h"
#include "record/file_dictionary.h"
#include "toolchain/command_line/families.h"
#include "toolchain/command_line/portable_check.h"
#include "toolchain/files/includes.h"

enum {
    // The job waits while an old output is hashed: for so much, about a millisecond.
    LARGEST_REPLACED_BYTES = 4 << 20,
    // Larger than any amalgamated source that we know.
    LARGEST_SCANNED_BYTES = 16 << 20,
    // For one job. The rest of its files have no known content.
    MOST_HASHED_BYTES = 1 << 30,
    // A recipe may name files that it never reads, and the whole build waits for its row.
    MOST_HASHED_BYTES_OF_GENERATOR = CONTENT_MAX_BYTES,
};

static SeenFile *add(JobFiles *files, const char *path, const OsFileInfo *info, unsigned use,
                     bool is_unreadable)
{
    SeenFile *file = seen_files_add(&files->seen, path, info, is_unreadable);
    if (!file) {
        files->unseen |= UNSEEN_FILES;
        return NULL;
    }
    file->uses |= use;
    if (file->uses & USE_HEADER) {
        file->uses &= ~(unsigned)USE_NAMED;
    }
    return file;
}

void job_files_add_read(JobFiles *files, const char *path, const OsFileInfo *info, unsigned use,
                        int64_t start_us)
{
    add(files, path, info, use, info->changed_us > start_us);
}

void job_files_add_written(JobFiles *files, const char *path, const OsFileInfo *info)
{
    add(files, path, info, USE_WRITTEN, false);
}

SeenFile *job_files_add_replaced(JobFiles *files, const char *path, const OsFileInfo *info,
                                 bool may_read)
{
    SeenFile *file =
        add(files, path, info, USE_REPLACED, !may_read || info->size > LARGEST_REPLACED_BYTES);
    if (file && !file->is_hashed) {
        file->content = content_hash_file(file->path, info);
        file->is_hashed = true;
    }
    return file;
}

// By its name, since whichever job comes across a version first describes it for all.
static bool may_include(const SeenFile *file)
{
    return file->info.size <= LARGEST_SCANNED_BYTES &&
           (file->uses & USE_HEADER ? !slice_ends_with(slice_of(file->path), ".rs")
                                    : file_is_source(file->path) ||
                                          list_has(".inc .def .inl .ipp", file_suffix(file->path)));
}

static void hash_file(Arena *arena, SeenFile *file, Buffer *text)
{
    file->is_hashed = true;
    size_t size = (size_t)file->info.size;
    if (!may_include(file) || !buffer_reserve(text, size)) {
        file->content = content_hash_file(file->path, &file->info);
    } else if (content_read(file->path, &file->info, text->data)) {
        file->content = content_hash((Slice){text->data, size});
        file->portable = portable_content(arena, file->path, (Slice){text->data, size});
        Buffer includes = BUFFER_ON(arena);
        includes_scan(&includes, (Slice){text->data, size});
        file->includes = buffer_slice(&includes);
    }
}

// Returns whether there were any. The dictionary is then unlocked.
static bool hash_new_files(JobFiles *files, FileDictionary *dictionary, int64_t *bytes_left)
{
    bool found = false;
    Buffer text = {0};
    for (SeenFile *file = files->seen.first; file; file = file->next) {
        if (file->uses && file->number == NO_NUMBER && !file->is_hashed &&
            file->info.size <= CONTENT_MAX_BYTES && file->info.size <= *bytes_left) {
            found = true;
            *bytes_left -= file->info.size;
            file_dictionary_unlock(dictionary);
            hash_file(files->seen.arena, file, &text);
        }
    }
    buffer_free(&text);
    return found;
}

static void record_in_dictionary(JobFiles *files, Row *row)
{
    static const unsigned USES[] = {USE_TOOL, USE_NAMED, USE_WRITTEN, USE_REPLACED};
    FileDictionary dictionary = file_dictionary_open(&files->seen, files->log, row->run);
    int64_t left = row->kind == ROW_OTHER ? MOST_HASHED_BYTES_OF_GENERATOR : MOST_HASHED_BYTES;
    while (hash_new_files(files, &dictionary, &left)) {
        file_dictionary_look_up(&dictionary);
    }
    bool added = file_dictionary_add(&dictionary, row);
    file_dictionary_close(&dictionary);
    if (!added) {
        return;
    }
    row->files = file_dictionary_spell(&dictionary, USES, COUNT_OF(USES));
    if (files->has_headers) {
        row->headers = file_dictionary_spell(&dictionary, &(unsigned){USE_HEADER}, 1);
    }
    row->unseen = unseen_spell(files->seen.arena, files->unseen);
}

void job_files_record(JobFiles *files, Row *row)
{
    job_files_spell_times(&files->seen, row);
    if (files->log) {
        record_in_dictionary(files, row);
    }
}
