// Comparing the files that a job's words name, before and after it.
#include "toolchain/files/generator_record.h"

#include "base/hash.h"
#include "toolchain/command_line/command_column.h"
#include "toolchain/command_line/families.h"

enum {
    // The build waits while each is looked at.
    MOST_PATHS = 1000,
};

struct NamedPath {
    NamedPath *next;
    const char *path;
    uint64_t hash;
    OsFileInfo before;     // Its size is OS_UNKNOWN if there was no such file.
    bool is_late;          // So `before` may be the job's own work.
    bool is_only_in_shell; // So it may be the file of a job within this one.
    SeenFile *replaced;
};

typedef enum {
    WORD_ARGUMENT,
    WORD_OF_SHELL,
    WORD_TARGET, // Of a redirection, and so sure to be written.
} WordKind;

static void note_path(GeneratorRecord *record, const char *path, bool is_late, WordKind kind)
{
    Slice text = slice_of(path);
    // These lead to other files for us than for the job.
    if (slice_starts_with(text, "/dev/") || slice_starts_with(text, "/proc/")) {
        return;
    }
    uint64_t hash = hash_words(text);
    for (NamedPath *named = record->first; named; named = named->next) {
        if (named->hash == hash) {
            named->is_only_in_shell &= kind == WORD_OF_SHELL;
            return;
        }
    }
    NamedPath *named = arena_allocate(record->files.seen.arena, sizeof *named);
    *named = (NamedPath){
        .path = path, .hash = hash, .is_late = is_late, .is_only_in_shell = kind == WORD_OF_SHELL};
    if (seen_files_inspect(&record->files.seen, path, &named->before) && kind == WORD_TARGET &&
        !is_late) {
        named->replaced = job_files_add_replaced(&record->files, path, &named->before, true);
    }
    *(record->last ? &record->last->next : &record->first) = named;
    record->last = named;
    record->count++;
}

typedef struct {
    GeneratorRecord *record;
    const char *folder;
    bool is_late;
} Reading;

static const char *path_of(const Reading *reading, Slice word)
{
    Arena *arena = reading->record->files.seen.arena;
    slice_accept(&word, "./");
    return os_path_join(arena, reading->folder, arena_string(arena, word));
}

static void note_word(const Reading *reading, Slice word, WordKind kind)
{
    // --output=FILE, or dd's of=FILE.
    if (kind != WORD_TARGET && (slice_starts_with(word, "-") || slice_contains(word, "="))) {
        slice_split(&word, '=');
    }
    if (word.size && reading->record->count < MOST_PATHS) {
        note_path(reading->record, path_of(reading, word), reading->is_late, kind);
    }
}

// Takes a word, without its quotes.
static Slice take_shell_word(Slice *text)
{
    bool is_quoted = *text->data == '"' || *text->data == '\'';
    if (is_quoted) {
        char quote = *text->data;
        *text = slice_skip(*text, 1);
        return slice_split(text, quote);
    }
    Slice word = slice_take(*text, strcspn(text->data, " \t\n<>;|&()\"'"));
    *text = slice_skip(*text, word.size);
    return word;
}

// The programs that a shell starts are seen for themselves, unless they are too short to be
// sampled.
static void note_shell_text(Reading reading, const char *script)
{
    bool is_target = false;
    bool is_folder = false;
    for (Slice text = slice_of(script); text.size;) {
        if (strchr(" \t\n<>;|&()", *text.data)) {
            is_target |= *text.data == '>';
            text = slice_skip(text, 1);
            continue;
        }
        Slice word = take_shell_word(&text);
        if (is_folder) {
            reading.folder = path_of(&reading, word);
        } else {
            note_word(&reading, word, is_target ? WORD_TARGET : WORD_OF_SHELL);
        }
        is_folder = slice_is(word, "cd");
        is_target = false;
    }
}

// As in `cp a.h b.h include`.
static void note_copies(const Reading *reading, const char *const *arguments)
{
    Arena *arena = reading->record->files.seen.arena;
    size_t count = 0;
    while (arguments[count]) {
        count++;
    }
    OsFileInfo last;
    if (count < 3 || !list_has("cp install cmake", tool_name(arguments[0])) ||
        !file_info_in(arena, reading->folder, arguments[count - 1], &last) ||
        last.kind != OS_FILE_FOLDER) {
        return;
    }
    Reading within = *reading;
    within.folder = path_of(reading, slice_of(arguments[count - 1]));
    for (size_t i = 1; i + 1 < count; i++) {
        note_word(&within, os_path_name(slice_of(arguments[i])), WORD_ARGUMENT);
    }
}

void generator_record_note(GeneratorRecord *record, CommandLine command, bool is_shell,
                           bool is_late)
{
    if (!command.folder || !command.arguments || !command.arguments[0]) {
        return;
    }
    Reading reading = {record, command.folder, is_late};
    if (!record->files.seen.folder) {
        Arena *arena = record->files.seen.arena;
        record->files.seen.folder = arena_string(arena, slice_of(command.folder));
        CommandLine operands = {command.arguments + 1, command.folder, command.environment};
        record->command = command_column_of_generator(arena, operands);
    }
    for (const char *const *next = command.arguments + 1; *next; next++) {
        if (is_shell) {
            note_shell_text(reading, *next);
        } else {
            note_word(&reading, slice_of(*next), WORD_ARGUMENT);
        }
    }
    note_copies(&reading, command.arguments);
}

void generator_record_note_file(GeneratorRecord *record, const char *path, bool is_late)
{
    if (record->files.seen.folder && record->count < MOST_PATHS) {
        Arena *arena = record->files.seen.arena;
        note_path(record, arena_string(arena, slice_of(path)), is_late, WORD_ARGUMENT);
    }
}

// Whether it had this content under another name, or under another spelling of this one.
static bool was_there(const GeneratorRecord *record, const OsFileInfo *info)
{
    for (const NamedPath *named = record->first; named; named = named->next) {
        if (!named->is_late && content_is_same_version(&named->before, info)) {
            return true;
        }
    }
    return false;
}

static void add_output(GeneratorRecord *record, const NamedPath *named, const OsFileInfo *now,
                       int64_t start_us)
{
    job_files_add_written(&record->files, named->path, now);
    bool existed = named->before.size != OS_UNKNOWN;
    if (named->is_late && (!existed || named->before.changed_us >= start_us - DATE_LAG_US)) {
        record->files.unseen |= UNSEEN_BEFORE;
    } else if (existed && !named->replaced) {
        job_files_add_replaced(&record->files, named->path, &named->before, false);
    }
}

bool generator_record_end(GeneratorRecord *record, int64_t start_us, int64_t end_us,
                          bool has_jobs_within)
{
    bool wrote = false;
    for (NamedPath *named = record->first; named; named = named->next) {
        if (has_jobs_within && named->is_only_in_shell) {
            continue;
        }
        OsFileInfo now;
        bool exists = seen_files_inspect(&record->files.seen, named->path, &now);
        bool is_new = !content_is_same_version(&named->before, &now) ||
                      (named->is_late && now.modified_us > start_us && now.modified_us <= end_us);
        // A new symbolic link does not write the file that it leads to.
        if (exists && is_new &&
            (named->before.size != OS_UNKNOWN ||
             !os_link_target(record->files.seen.arena, named->path))) {
            add_output(record, named, &now, start_us);
            wrote = wrote || !was_there(record, &now);
            continue;
        }
        if (named->replaced) {
            named->replaced->uses = 0;
        }
        if (exists) {
            job_files_add_read(&record->files, named->path, &now, USE_NAMED, start_us);
        }
    }
    return wrote;
}

static bool was_written(const SeenFiles *seen, OsIdentity identity)
{
    for (const SeenFile *file = seen->first; file; file = file->next) {
        if (file->uses & USE_WRITTEN && os_identity_equals(file->info.identity, identity)) {
            return true;
        }
    }
    return false;
}

void generator_record_finish(GeneratorRecord *record, const char *program, Row *row)
{
    JobFiles *files = &record->files;
    OsFileInfo info;
    if (!files->seen.folder) {
        return;
    }
    // A later command of the job may have read what an earlier one wrote.
    for (SeenFile *file = files->seen.first; file; file = file->next) {
        if (file->uses & USE_NAMED && was_written(&files->seen, file->info.identity)) {
            file->uses &= ~(unsigned)USE_NAMED;
        }
    }
    if (program && seen_files_inspect(&files->seen, program, &info)) {
        job_files_add_read(files, program, &info, USE_TOOL, row->usage.start_us);
    }
    files->unseen |= UNSEEN_FILES;
    row->command = record->command;
    job_files_record(files, row);
}
