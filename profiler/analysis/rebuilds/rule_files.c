// Finding a folder's rule files by their names, and reading their words.
#include "profiler/analysis/rebuilds/rule_files.h"

#include "profiler/support/files.h"
#include "profiler/support/memory.h"

enum {
    FOLDERS_OF_JOB = 3,
};

static void visit(void *context, const char *name, bool is_folder)
{
    RuleFolder *folder = context;
    Slice text = slice_of(name);
    if (is_folder ||
        !(slice_starts_with(text, "Makefile") || slice_ends_with(text, ".mk") ||
          slice_ends_with(text, ".mak") || slice_ends_with(text, ".ninja") ||
          list_has("makefile GNUmakefile Cargo.toml Cargo.lock .config Kbuild SConstruct", text))) {
        return;
    }
    const char *path = os_path_join(folder->arena, folder->path, arena_string(folder->arena, text));
    OsFileInfo info;
    if (!os_path_info(path, &info)) {
        folder->changed_us = figure_max(folder->changed_us, info.changed_us);
        words_append(folder->arena, &folder->unread, path);
    }
}

// The job's own folder, the top folder of its build, and that of `run`.
static RuleFolder *folder_of(RuleFiles *files, const Job *job, size_t which)
{
    const Row *begin = job->context->run->begin;
    Slice own = slice_of(job->context->directory);
    Slice paths[FOLDERS_OF_JOB] = {own, job->context->root, begin ? begin->directory : own};
    RuleFolder *folder =
        TABLE_AT(&files->folders, paths[which], (RuleFolder){.arena = files->arena});
    if (!folder->path) {
        folder->path = arena_string(files->arena, paths[which]);
        os_list_folder(folder->path, visit, folder);
    }
    return folder;
}

bool rule_files_changed(RuleFiles *files, const Job *job)
{
    for (size_t i = 0; i < FOLDERS_OF_JOB; i++) {
        if (folder_of(files, job, i)->changed_us > job->context->run->end_us) {
            return true;
        }
    }
    return false;
}

static void add_words(Names *words, Slice text)
{
    while (text.size) {
        Slice line = slice_split(&text, '\n');
        line = slice_split(&line, '#');
        for (size_t start = 0, end = 0; end <= line.size; end++) {
            if (end == line.size || strchr(" \t\r:=/\\(),;|\"'", line.data[end])) {
                names_add(words, slice_skip(slice_take(line, end), start));
                start = end + 1;
            }
        }
    }
}

bool rule_files_name(RuleFiles *files, const Job *job, Slice name)
{
    for (size_t i = 0; i < FOLDERS_OF_JOB; i++) {
        RuleFolder *folder = folder_of(files, job, i);
        while (folder->unread.count) {
            Arena arena = memory_arena();
            Slice text;
            if (!file_read_whole(&arena, folder->unread.items[--folder->unread.count], &text)) {
                add_words(&folder->words, text);
            }
            arena_free(&arena);
        }
        if (names_find(&folder->words, name) != NAME_NOT_FOUND) {
            return true;
        }
    }
    return false;
}

void rule_files_free(RuleFiles *files)
{
    for (size_t i = 0; i < files->folders.count; i++) {
        names_free(&files->folders.items[i].words);
    }
    TABLE_FREE(&files->folders);
}
