// The jobs of one run share an index in the user's state folder, so that none has to read the log:
// the key of each version in the dictionary, in order, and then a trailer.
//
// The index only saves time and keeps the log small. If it is missing, damaged, or of another log
// or run, the job starts a new dictionary.
#include "record/file_dictionary.h"

#include "base/hash.h"
#include "record/append.h"
#include "record/fingerprint_columns.h"
#include "record/header_set.h"
#include "record/state_folder.h"
#include "record/write.h"

enum {
    INDEX_FILES = 32,        // Runs share them by hash, so none is ever left to clean up.
    MAX_FIELD_BYTES = 24000, // A spreadsheet's cell holds 32,767 characters.
    KEYS_PER_READ = 2048,
    CHECKED_BYTES = 128,
};

// ---- The index ----

static OsFile open_index(Arena *arena, uint64_t owner)
{
    const char *folder = state_folder(arena, "headers");
    size_t number = (size_t)(owner >> 32) % INDEX_FILES;
    const char name[] = {(char)('0' + number / 10), (char)('0' + number % 10), '\0'};
    OsFile file;
    if ((!state_folder_is_usable(arena, folder) && state_folder_make(arena, folder)) ||
        os_open(os_path_join(arena, folder, name), OS_OPEN_APPEND, &file)) {
        return OS_NO_FILE;
    }
    return file;
}

static bool read_whole(OsFile file, int64_t offset, void *bytes, size_t wanted)
{
    size_t size;
    return !os_read_at(file, offset, bytes, wanted, &size) && size == wanted;
}

static bool log_still_holds(const char *log, const IndexTrailer *trailer)
{
    char bytes[CHECKED_BYTES];
    Slice checked = slice_take((Slice){bytes, sizeof bytes}, (size_t)trailer->checked_size);
    OsFileInfo info;
    OsFile file;
    if (os_path_info(log, &info) || info.kind != OS_FILE_REGULAR ||
        os_open(log, OS_OPEN_READ, &file)) {
        return false;
    }
    // There, another wrapper's lock would fail the read.
    if (OS_TRAITS.windows_conventions) {
        record_lock(file, false);
    }
    bool holds = read_whole(file, trailer->rows_offset, bytes, checked.size) &&
                 hash_words(checked) == trailer->checked_hash;
    os_close(file);
    return holds;
}

static void forget_numbers(FileDictionary *dictionary)
{
    dictionary->count = 0;
    for (SeenFile *file = dictionary->files->first; file; file = file->next) {
        file->number = NO_NUMBER;
    }
}

// Numbers the files that have been added since we last looked. False if the index cannot be used.
static bool read_index(FileDictionary *dictionary)
{
    OsFileInfo info;
    if (!dictionary->is_locked || os_file_info(dictionary->index, &info)) {
        return false;
    }
    int64_t size = info.size - (int64_t)sizeof(IndexTrailer);
    int64_t count = size / (int64_t)sizeof(uint64_t);
    IndexTrailer trailer;
    if (size < 0 || size % (int64_t)sizeof(uint64_t) ||
        count + (int64_t)dictionary->files->count > DICTIONARY_MAX_NAMES ||
        !read_whole(dictionary->index, size, &trailer, sizeof trailer) ||
        trailer.owner != dictionary->owner) {
        return false;
    }
    if (trailer.name != dictionary->trailer.name || count < dictionary->count) {
        forget_numbers(dictionary);
        if (!log_still_holds(dictionary->log, &trailer)) {
            return false;
        }
    }
    dictionary->trailer = trailer;
    uint64_t keys[KEYS_PER_READ];
    while (dictionary->count < count) {
        int64_t left = count - dictionary->count;
        size_t more = left < KEYS_PER_READ ? (size_t)left : KEYS_PER_READ;
        if (!read_whole(dictionary->index, dictionary->count * (int64_t)sizeof *keys, keys,
                        more * sizeof *keys)) {
            return false;
        }
        for (size_t i = 0; i < more; i++, dictionary->count++) {
            SeenFile *file = seen_files_find(dictionary->files, keys[i]);
            if (file) {
                file->number = dictionary->count;
            }
        }
    }
    return true;
}

void file_dictionary_look_up(FileDictionary *dictionary)
{
    dictionary->is_locked = dictionary->index != OS_NO_FILE && record_lock(dictionary->index, true);
    if (!read_index(dictionary)) {
        uint64_t unique[] = {(uint64_t)os_utc_us(), os_process_id(), dictionary->owner,
                             hash_words(slice_of(os_host_name(dictionary->files->arena)))};
        dictionary->trailer =
            (IndexTrailer){.owner = dictionary->owner,
                           .name = hash_words((Slice){(const char *)unique, sizeof unique})};
        forget_numbers(dictionary);
    }
}

FileDictionary file_dictionary_open(SeenFiles *files, const char *log, Slice run)
{
    const char *path = os_path_join(files->arena, files->folder, log);
    FileDictionary dictionary = {
        .files = files, .log = log, .owner = hash_words(slice_of(path)) ^ hash_words(run) << 1};
    dictionary.index = files->count ? open_index(files->arena, dictionary.owner) : OS_NO_FILE;
    file_dictionary_look_up(&dictionary);
    return dictionary;
}

void file_dictionary_unlock(FileDictionary *dictionary)
{
    if (dictionary->is_locked) {
        os_unlock(dictionary->index);
        dictionary->is_locked = false;
    }
}

void file_dictionary_close(FileDictionary *dictionary)
{
    if (dictionary->index != OS_NO_FILE) {
        os_close(dictionary->index);
    }
}

// ---- The log ----

// The start of a column that holds sets.
static Buffer name_of(const FileDictionary *dictionary)
{
    Buffer name = BUFFER_ON(dictionary->files->arena);
    buffer_append_byte(&name, 'h');
    buffer_append_digits(&name, dictionary->trailer.name >> 16, 16, 12);
    return name;
}

// The rows of kind `files` that one job adds. Each item of a list is followed by its separator.
typedef struct {
    const Row *job;
    uint32_t first; // The number of the first item.
    Buffer names;
    Buffer versions;
    Buffer includes;
    Buffer rows;
    Buffer keys;
} Addition;

static Slice without_separator(const Buffer *list)
{
    return slice_take(buffer_slice(list), list->size - 1);
}

static void end_row(Addition *addition, const FileDictionary *dictionary)
{
    Buffer set = name_of(dictionary);
    buffer_append_byte(&set, ':');
    header_set_append(&set, (HeaderRange){0}, (HeaderRange){addition->first, dictionary->count});
    Row row = row_unknown();
    row.kind = ROW_FILES;
    row.usage.start_us = os_utc_us();
    row.directory = addition->job->directory;
    row.host = addition->job->host;
    row.run = addition->job->run;
    row.headers = buffer_slice(&set);
    row.detail = without_separator(&addition->names);
    row.versions = without_separator(&addition->versions);
    if (addition->includes.size > dictionary->count - addition->first) {
        row.includes = without_separator(&addition->includes);
    }
    record_write_full(&addition->rows, &row);
    buffer_clear(&addition->names);
    buffer_clear(&addition->versions);
    buffer_clear(&addition->includes);
    addition->first = dictionary->count;
}

static void add_file(Addition *addition, FileDictionary *dictionary, SeenFile *file)
{
    Slice includes = slice_take(file->includes, MAX_FIELD_BYTES);
    if (addition->names.size > MAX_FIELD_BYTES || addition->versions.size > MAX_FIELD_BYTES ||
        (addition->names.size && addition->includes.size + includes.size > MAX_FIELD_BYTES)) {
        end_row(addition, dictionary);
    }
    file->number = dictionary->count++;
    buffer_append(&addition->names, seen_file_name(dictionary->files, file));
    buffer_append_byte(&addition->names, HEADER_NAME_SEPARATOR);
    version_facts_append(
        &addition->versions,
        (VersionFacts){file->info.size, file->info.modified_us, file->content, file->portable});
    buffer_append_byte(&addition->versions, ' ');
    buffer_append(&addition->includes, includes);
    buffer_append_byte(&addition->includes, HEADER_NAME_SEPARATOR);
    buffer_append(&addition->keys, (Slice){(const char *)&file->key, sizeof file->key});
}

// The trailer goes first and comes back last, so a job that is killed in between leaves an index
// that nobody trusts.
static bool append(FileDictionary *dictionary, uint32_t old_count, Slice rows, Buffer *keys)
{
    bool indexed = dictionary->is_locked &&
                   !os_truncate(dictionary->index, old_count * (int64_t)sizeof(uint64_t));
    int64_t end;
    bool appended = !record_append_rows(dictionary->log, rows, &end);
    if (appended && indexed) {
        Slice checked = slice_take(rows, CHECKED_BYTES);
        IndexTrailer *trailer = &dictionary->trailer;
        trailer->rows_offset = end - (int64_t)rows.size;
        trailer->checked_size = (int64_t)checked.size;
        trailer->checked_hash = hash_words(checked);
        buffer_append(keys, (Slice){(const char *)trailer, sizeof *trailer});
        os_write(dictionary->index, buffer_slice(keys));
    }
    return appended;
}

bool file_dictionary_add(FileDictionary *dictionary, const Row *job)
{
    uint32_t old_count = dictionary->count;
    Buffer empty = BUFFER_ON(dictionary->files->arena);
    Addition addition = {job, old_count, empty, empty, empty, empty, empty};
    for (SeenFile *file = dictionary->files->first; file; file = file->next) {
        if (file->uses && file->number == NO_NUMBER) {
            add_file(&addition, dictionary, file);
        }
    }
    if (dictionary->count == old_count) {
        return true;
    }
    end_row(&addition, dictionary);
    return append(dictionary, old_count, buffer_slice(&addition.rows), &addition.keys);
}

// ---- Sets ----

static void append_set(Buffer *set, const FileDictionary *dictionary, unsigned use,
                       uint8_t *present)
{
    HeaderRange span = {dictionary->count, 0};
    for (const SeenFile *file = dictionary->files->first; file; file = file->next) {
        if (file->uses & use) {
            present[file->number / 8] |= (uint8_t)(1 << file->number % 8);
            span.first = file->number < span.first ? file->number : span.first;
            span.end = file->number < span.end ? span.end : file->number + 1;
        }
    }
    HeaderRange previous = {0};
    for (uint32_t number = span.first; number < span.end;) {
        HeaderRange range = {number, number};
        for (; present[range.end / 8] >> range.end % 8 & 1; range.end++) {
            present[range.end / 8] ^= (uint8_t)(1 << range.end % 8);
        }
        if (range.end > range.first) {
            header_set_append(set, previous, range);
            previous = range;
        }
        number = present[range.end / 8] ? range.end + 1 : range.end / 8 * 8 + 8;
    }
}

Slice file_dictionary_spell(const FileDictionary *dictionary, const unsigned *uses, size_t count)
{
    uint8_t *present = arena_array(dictionary->files->arena, dictionary->count / 8 + 1, 1);
    Buffer sets = name_of(dictionary);
    for (size_t i = 0; i < count; i++) {
        buffer_append_byte(&sets, ':');
        append_set(&sets, dictionary, uses[i], present);
    }
    return buffer_slice(&sets);
}
