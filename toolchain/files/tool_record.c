// Listing the files that a tool read and wrote, and admitting those that we cannot know.
#include "toolchain/files/tool_record.h"

#include "record/file_dictionary.h"
#include "toolchain/command_line/command_column.h"
#include "toolchain/command_line/families.h"
#include "toolchain/files/dependency_file.h"
#include "toolchain/files/precompiled.h"

enum {
    // A quarter of a millisecond, which is how late the job's end may be noticed.
    BYTES_PER_STEP = 1 << 20,
};

static const char OWN_HEADERS_ONLY[] =
    "-MM -MMD --user-dependencies --write-user-dependencies /clang:-MMD -clang:-MMD "
    "--generate-nonsystem-dependencies --generate-nonsystem-dependencies-with-compile";
static const char OPTIONS_THAT_NAME_INPUTS[] =
    "-fplugin= -fpass-plugin= -fprofile-use= -fprofile-instr-use= -fprofile-sample-use= "
    "-fauto-profile= -fsanitize-ignorelist= -fsanitize-blacklist= -specs= --specs=";

static Arena *arena_of(const ToolRecord *record)
{
    return record->files.seen.arena;
}

static Words list_outputs(const ToolRecord *record, const char *first, const char *second)
{
    Words outputs = {0};
    words_append_all(arena_of(record), &outputs, (const char *[]){first, second, NULL});
    words_append_all(arena_of(record), &outputs, record->invocation->other_outputs.items);
    words_append_all(arena_of(record), &outputs, record->modules.written.items);
    return outputs;
}

// /dev/stdout may lead to a regular file, which is not the job's.
static bool inspect(const ToolRecord *record, const char *path, OsFileInfo *info)
{
    return !file_is_standard_stream(path) && seen_files_inspect(&record->files.seen, path, info);
}

// Cargo removes a crate's outputs before it runs rustc. The dependency file, which it leaves, shows
// that they existed, and when they were made.
static bool is_cargos_crate(const Invocation *invocation)
{
    return invocation->family == TOOL_RUSTC && invocation->name && invocation->dependency_file;
}

ToolRecord tool_record_begin(Arena *arena, const Invocation *invocation, const char *log,
                             bool is_late)
{
    ToolRecord record = {
        .invocation = invocation,
        .files = {.seen = {.arena = arena, .folder = invocation->folder},
                  .log = log,
                  .unseen =
                      (is_late ? UNSEEN_BEFORE : 0) |
                      (invocation->source && !invocation->skips_preprocessor ? UNSEEN_HEADERS : 0)},
        .modules = modules_find(arena, invocation),
    };
    Words outputs = list_outputs(&record, invocation->output, invocation->alternative_output);
    for (size_t i = 0; !is_late && i < outputs.count; i++) {
        OsFileInfo info;
        if (inspect(&record, outputs.items[i], &info)) {
            job_files_add_replaced(&record.files, outputs.items[i], &info, log != NULL);
        } else if (is_cargos_crate(invocation) &&
                   inspect(&record, invocation->dependency_file, &info)) {
            job_files_add_replaced(&record.files, outputs.items[i], &info, false);
        }
    }
    return record;
}

// ---- While it runs ----

static void look_ahead(ToolRecord *record, Slice run)
{
    SeenFiles *seen = &record->files.seen;
    Words inputs = invocation_find_libraries(seen->arena, record->invocation);
    words_append_all(seen->arena, &inputs, record->invocation->inputs.items);
    for (size_t i = 0; i < inputs.count; i++) {
        OsFileInfo info;
        if (!file_is_source(inputs.items[i]) && inspect(record, inputs.items[i], &info)) {
            seen_files_add(seen, inputs.items[i], &info, false);
        }
    }
    FileDictionary dictionary = file_dictionary_open(seen, record->files.log, run);
    file_dictionary_close(&dictionary);
    record->next_to_hash = seen->first;
}

bool tool_record_work_ahead(ToolRecord *record, Slice run)
{
    if (!record->has_looked_ahead) {
        record->has_looked_ahead = true;
        if (record->files.log && record->invocation->kind != ROW_COMPILE) {
            look_ahead(record, run);
        }
    }
    SeenFile *file = record->next_to_hash;
    while (file && (file->is_hashed || file->number != NO_NUMBER)) {
        file = file->next;
    }
    if (file && content_hash_step(&record->progress, file->path, &file->info, BYTES_PER_STEP,
                                  &file->content)) {
        file->is_hashed = true;
        record->progress = (ContentProgress){0};
    }
    record->next_to_hash = file;
    return file != NULL;
}

// ---- Its dependency files ----

static bool omits_system_headers(const ToolRecord *record)
{
    return invocation_has(record->invocation, OWN_HEADERS_ONLY) ||
           invocation_values(arena_of(record), record->invocation, "-Wp,-MMD").count;
}

static const char *read_dependency_file(ToolRecord *record, const char *path, const char *source,
                                        int64_t start_us)
{
    const Invocation *invocation = record->invocation;
    Arena *arena = arena_of(record);
    return dependency_file_read(arena, os_path_join(arena, invocation->folder, path), source,
                                start_us, &record->headers,
                                invocation->family == TOOL_RUSTC ? &record->variables : NULL);
}

// Returns whether it listed the headers of every source. Each gets a file of its own, unless the
// command names one, which each then writes anew.
static bool read_other_dependency_files(ToolRecord *record, int64_t start_us)
{
    const Invocation *invocation = record->invocation;
    Arena *arena = arena_of(record);
    bool has_one_each =
        !invocation->links &&
        strcmp(invocation->dependency_file, file_named_after(arena, invocation->source, ".d")) == 0;
    for (size_t i = 0; i < invocation->inputs.count; i++) {
        const char *path = invocation->inputs.items[i];
        if (path != invocation->source && file_is_source(path) && !file_is_header(path) &&
            (!has_one_each ||
             read_dependency_file(record, file_named_after(arena, path, ".d"), path, start_us))) {
            return false;
        }
    }
    return true;
}

void tool_record_read_dependencies(ToolRecord *record, int64_t start_us)
{
    const Invocation *invocation = record->invocation;
    if (!invocation->dependency_file) {
        return;
    }
    record->headers_problem =
        read_dependency_file(record, invocation->dependency_file, invocation->source, start_us);
    record->files.has_headers = !record->headers_problem;
    if (record->files.has_headers && invocation->source &&
        read_other_dependency_files(record, start_us)) {
        record->files.unseen &= ~(unsigned)UNSEEN_HEADERS;
        record->files.unseen |= omits_system_headers(record) ? UNSEEN_SYSTEM_HEADERS : 0;
    }
}

void tool_record_set_headers(ToolRecord *record, Words headers)
{
    record->headers = headers;
    record->headers_problem = NULL;
    record->files.has_headers = true;
    record->files.unseen &= ~(unsigned)(UNSEEN_HEADERS | UNSEEN_SYSTEM_HEADERS);
}

// ---- When it has ended ----

static void add_outputs(ToolRecord *record, const Row *row)
{
    const char *output = row->output.size ? arena_string(arena_of(record), row->output) : NULL;
    Words outputs = list_outputs(record, output, NULL);
    for (size_t i = 0; i < outputs.count; i++) {
        OsFileInfo info;
        // Seen late, an old file may be one that the job left alone.
        if (inspect(record, outputs.items[i], &info) &&
            (!(record->files.unseen & UNSEEN_BEFORE) ||
             info.changed_us >= row->usage.start_us - DATE_LAG_US)) {
            job_files_add_written(&record->files, outputs.items[i], &info);
        }
    }
}

// ranlib reads the archive as it was before.
static bool add_if_updated(ToolRecord *record, const char *path)
{
    const Invocation *invocation = record->invocation;
    if (!invocation->output || strcmp(path, invocation->output) != 0) {
        return false;
    }
    SeenFile *first = record->files.seen.first;
    if (first && first->uses & USE_REPLACED) {
        first->uses |= USE_NAMED;
    } else {
        record->files.unseen |= UNSEEN_FILES;
    }
    return true;
}

static bool add_read(ToolRecord *record, const char *path, unsigned use, const Row *row)
{
    OsFileInfo info;
    bool exists = inspect(record, path, &info);
    // A generator's operands may as well be its outputs.
    if (exists && row->kind == ROW_OTHER && info.modified_us > row->usage.start_us &&
        info.modified_us <= os_utc_us()) {
        job_files_add_written(&record->files, path, &info);
        record->files.unseen |= UNSEEN_BEFORE;
    } else if (exists) {
        job_files_add_read(&record->files, path, &info, use, row->usage.start_us);
    }
    return exists;
}

static void add_named(ToolRecord *record, Words paths, const Row *row)
{
    const Invocation *invocation = record->invocation;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (add_if_updated(record, path) || add_read(record, path, USE_NAMED, row)) {
            continue;
        }
        // A linker looks for its scripts among its libraries. A forced header is looked for as any
        // other is, and is then in the dependency file.
        const char *found =
            invocation_find_in(arena_of(record), invocation, invocation->library_folders, path);
        if (!(found && add_read(record, found, USE_NAMED, row)) && !file_is_header(path)) {
            record->files.unseen |= UNSEEN_FILES;
        }
    }
}

static void add_headers(ToolRecord *record, const Row *row)
{
    for (size_t i = 0; i < record->headers.count; i++) {
        const char *path = record->headers.items[i];
        // A linker's dependency file lists objects and libraries, some of them temporary.
        if (!record->invocation->source || file_is_precompiled(path)) {
            add_read(record, path, USE_NAMED, row);
            continue;
        }
        OsFileInfo info;
        seen_files_inspect(&record->files.seen, path, &info);
        job_files_add_read(&record->files, path, &info, USE_HEADER, row->usage.start_us);
    }
}

static void add_inputs(ToolRecord *record, const Row *row)
{
    const Invocation *invocation = record->invocation;
    Arena *arena = arena_of(record);
    add_named(record, invocation->inputs, row);
    add_named(record, record->modules.read, row);
    if (invocation->family == TOOL_GCC) {
        add_named(record, invocation_values(arena, invocation, OPTIONS_THAT_NAME_INPUTS), row);
        add_named(record, precompiled_find(arena, invocation, record->headers), row);
    }
    Words libraries = invocation_find_libraries(arena, invocation);
    add_named(record, libraries, row);
    bool linker_listed_them = !invocation->source && record->files.has_headers;
    if (libraries.count < invocation->libraries.count && invocation->links && !linker_listed_them) {
        record->files.unseen |= UNSEEN_LIBRARIES;
    }
    add_headers(record, row);
    // An assembler's .include and .incbin are in no dependency file.
    if (invocation->partly_read || invocation->kind == ROW_OTHER ||
        list_has(".s .S .sx .asm", file_suffix(invocation->source))) {
        record->files.unseen |= UNSEEN_FILES;
    }
}

void tool_record_finish(ToolRecord *record, const char *program, const char *const *environment,
                        Row *row)
{
    if (!program || !add_read(record, program, USE_TOOL, row)) {
        record->files.unseen |= UNSEEN_FILES;
    }
    add_inputs(record, row);
    add_outputs(record, row);
    row->headers = slice_of(record->headers_problem);
    row->command = command_column_of_tool(arena_of(record), record->invocation, environment,
                                          record->variables);
    job_files_record(&record->files, row);
}
