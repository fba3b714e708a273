// A temporary folder for one try, and the removal of what a stopped try wrote.
#include "wrapper/leftovers.h"

#include "wrapper/temporary_file.h"

enum {
    DEEPEST_FOLDER = 32,
};

// The variables that compilers look at first, or NULL.
static const char *variable(size_t index)
{
    if (OS_TRAITS.windows_conventions) {
        return index == 0 ? "TMP" : index == 1 ? "TEMP" : NULL;
    }
    return index == 0 ? "TMPDIR" : NULL;
}

// Where gcc and clang would put their files.
static const char *usual_folder(Arena *arena)
{
    const char *const names[] = {variable(0), "TMP", "TEMP"};
    for (size_t i = 0; i < 3; i++) {
        const char *folder = os_getenv(names[i]);
        if (folder && *folder) {
            return folder;
        }
    }
    return os_temporary_folder(arena);
}

Leftovers leftovers_expect(Arena *arena)
{
    Leftovers leftovers = {.started_us = os_utc_us()};
    const char *folder = temporary_path(arena, usual_folder(arena), "procstat-job-");
    if (os_make_folder(folder) || !os_folder_is_private(folder)) {
        return leftovers;
    }
    leftovers.folder = folder;
    for (size_t i = 0; variable(i); i++) {
        const char *value = os_getenv(variable(i));
        leftovers.previous[i] = value ? arena_string(arena, slice_of(value)) : NULL;
        os_setenv(variable(i), folder);
    }
    return leftovers;
}

typedef struct {
    Arena *arena;
    const char *folder;
    int depth;
} Removal;

static void remove_entry(void *context, const char *name, bool is_folder)
{
    const Removal *removal = context;
    const char *path = os_path_join(removal->arena, removal->folder, name);
    if (is_folder && removal->depth < DEEPEST_FOLDER) {
        os_list_folder(path, remove_entry, &(Removal){removal->arena, path, removal->depth + 1});
    }
    os_remove(path);
}

// A symbolic link stays, since the next try must write through it.
static void remove_if_begun(Arena *arena, const char *path, int64_t started_us)
{
    OsFileInfo info;
    if (path && !os_path_info(path, &info) && info.kind == OS_FILE_REGULAR &&
        info.modified_us >= started_us - DATE_STEP_US && !os_link_target(arena, path)) {
        os_remove(path);
    }
}

void leftovers_remove(const ToolCall *call, const Leftovers *leftovers)
{
    Arena *arena = call->arena;
    if (leftovers->folder) {
        os_list_folder(leftovers->folder, remove_entry, &(Removal){arena, leftovers->folder, 0});
    }
    const Invocation *invocation = &call->invocation;
    remove_if_begun(arena, invocation_find_output(arena, invocation), leftovers->started_us);
    remove_if_begun(arena, invocation->dependency_file, leftovers->started_us);
    for (size_t i = 0; i < invocation->other_outputs.count; i++) {
        remove_if_begun(arena, invocation->other_outputs.items[i], leftovers->started_us);
    }
}

void leftovers_forget(const Leftovers *leftovers)
{
    if (leftovers->folder) {
        os_remove(leftovers->folder);
        for (size_t i = 0; variable(i); i++) {
            os_setenv(variable(i), leftovers->previous[i]);
        }
    }
}
