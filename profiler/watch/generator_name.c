// Choosing the file to name a generator's job by. The choice must not depend on what the job wrote
// this time, since many leave a file alone that would not change.
#include "profiler/watch/generator_name.h"

#include "base/format.h"
#include "platform/os.h"
#include "toolchain/command_line/response_file.h"

// Its real path, if it is an existing file whose name will be the same in the next run.
static const char *lasting_file(Arena *arena, const Command *command, const char *word)
{
    const char *value = *word == '-' ? strchr(word, '=') : NULL;
    const char *path = os_path_join(arena, command->folder, value ? value + 1 : word);
    OsFileInfo info;
    if (os_path_info(path, &info) || info.kind != OS_FILE_REGULAR ||
        slice_is(os_path_folder(slice_of(path)), os_temporary_folder(arena)) ||
        slice_starts_with(slice_of(path), "/dev/") ||
        // A recipe's words include the program and its interpreter.
        slice_is(os_path_name(slice_of(path)), command->name) ||
        program_named(tool_name(path)).role != ROLE_UNKNOWN) {
        return NULL;
    }
    return os_real_path(arena, path);
}

static bool announces_output(const char *word)
{
    return list_has("-o --output --capture", slice_of(word));
}

// The output if an option names it. Else the last file: commands and recipes end with their output,
// or with the one input that differs from job to job.
static const char *choose_file(Arena *arena, const Command *command, const char *const *words)
{
    size_t count = 0;
    for (; words[count]; count++) {
        bool is_output = slice_starts_with(slice_of(words[count]), "--output=") ||
                         (count && announces_output(words[count - 1]));
        const char *file = is_output ? lasting_file(arena, command, words[count]) : NULL;
        if (file) {
            return file;
        }
    }
    const char *file = NULL;
    while (!file && count) {
        file = lasting_file(arena, command, words[--count]);
    }
    return file;
}

// The program's own arguments, and then the recipe's words, for the files of its redirections.
static Words gather_words(Arena *arena, const Command *command, const Command *recipe)
{
    Words words = {0};
    words_append(arena, &words, "");
    words_append_all(arena, &words, command->arguments + 1);
    for (size_t i = 1; recipe && recipe->arguments[i]; i++) {
        char *text = arena_string(arena, slice_of(recipe->arguments[i]));
        for (char *c = text; (c = strpbrk(c, "<>;|&()")) != NULL;) {
            *c = ' ';
        }
        response_split_gnu(arena, text, strlen(text), &words);
    }
    return words;
}

const char *generator_name(Arena *arena, const Command *command, const Command *recipe,
                           const char *top)
{
    Words words = gather_words(arena, command, recipe);
    Slice file = slice_of(command->folder ? choose_file(arena, command, words.items) : NULL);
    if (!file.size) {
        return NULL;
    }
    Slice folder = slice_of(top);
    bool is_within = folder.size > 1 && os_path_is_within(file, folder);
    Slice shown = is_within ? slice_skip(file, folder.size + 1) : os_path_name(file);
    return arena_format(arena, "%s (%s)", command->name, shown.data);
}
