// Looking at the files that a command line names.
#include "toolchain/command_line/families.h"

#include "base/array.h"
#include "record/tidy_path.h"

bool file_info_in(Arena *arena, const char *folder, const char *path, OsFileInfo *info)
{
    return !os_path_info(os_path_join(arena, folder, path), info);
}

const char *invocation_find_in(Arena *arena, const Invocation *invocation, Words folders,
                               const char *name)
{
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = os_path_join(arena, folders.items[i], name);
        if (file_info_in(arena, invocation->folder, path, &(OsFileInfo){0})) {
            return path;
        }
    }
    return NULL;
}

static const char *find_library_in(Arena *arena, const Invocation *invocation, const char *folder,
                                   const char *name)
{
    // In the order in which the linkers of each system try them.
    static const char *const FORMS[][2] = {
        {"lib", ".so"}, {"lib", ".dylib"}, {"lib", ".dll.a"}, {"lib", ".a"}, {"", ".lib"}};
    bool is_whole_name = name[0] == ':';
    for (size_t i = 0; i < (is_whole_name ? 1 : COUNT_OF(FORMS)); i++) {
        const char *path = os_path_join(
            arena, folder,
            is_whole_name ? name + 1 : arena_join(arena, FORMS[i][0], name, FORMS[i][1]));
        OsFileInfo info;
        if (file_info_in(arena, invocation->folder, path, &info)) {
            return path;
        }
    }
    return NULL;
}

Words invocation_find_libraries(Arena *arena, const Invocation *invocation)
{
    Words found = {0};
    for (size_t i = 0; i < invocation->libraries.count; i++) {
        const char *path = NULL;
        for (size_t j = 0; !path && j < invocation->library_folders.count; j++) {
            path = find_library_in(arena, invocation, invocation->library_folders.items[j],
                                   invocation->libraries.items[i]);
        }
        if (path) {
            words_append(arena, &found, path);
        }
    }
    return found;
}

// Arguments may hold secrets, as in `-o password=X`.
static const char *if_vouched_for(Arena *arena, const Invocation *invocation, const char *path)
{
    OsFileInfo info;
    bool is_doubtful = invocation->is_guessed || path_scheme_end(slice_of(path));
    return !is_doubtful || !path || file_is_standard_stream(path) ||
                   file_info_in(arena, invocation->folder, path, &info)
               ? path
               : NULL;
}

const char *invocation_find_source(Arena *arena, const Invocation *invocation)
{
    // `gcc -MM *.c` is no one source's cost.
    bool is_shared = invocation->kind == ROW_PREPROCESS && invocation->source_count > 1;
    return is_shared ? NULL : if_vouched_for(arena, invocation, invocation->source);
}

const char *invocation_find_output(Arena *arena, const Invocation *invocation)
{
    OsFileInfo usual;
    OsFileInfo alternative;
    bool wrote_alternative =
        invocation->alternative_output &&
        file_info_in(arena, invocation->folder, invocation->alternative_output, &alternative) &&
        (!file_info_in(arena, invocation->folder, invocation->output, &usual) ||
         alternative.modified_us > usual.modified_us);
    return wrote_alternative ? invocation->alternative_output
                             : if_vouched_for(arena, invocation, invocation->output);
}

// /dev/stdin and /dev/fd/3 may lead to a regular file, but a second try would not start at its top.
static bool names_descriptor(const char *path)
{
    Slice name = slice_of(path);
    return slice_is(name, "-") || slice_starts_with(name, "/dev/std") ||
           slice_starts_with(name, "/dev/fd/") || slice_starts_with(name, "/proc/self/fd/");
}

// Whether `path` is missing, or is a regular file other than `forbidden`. `info` is filled for one.
static bool is_plain_file(Arena *arena, const Invocation *invocation, const char *path,
                          const OsFileInfo *forbidden, OsFileInfo *info)
{
    *info = (OsFileInfo){.kind = OS_FILE_OTHER};
    if (!path || file_is_null_device(path)) {
        return true;
    }
    if (names_descriptor(path)) {
        return false;
    }
    if (!file_info_in(arena, invocation->folder, path, info)) {
        info->kind = OS_FILE_OTHER;
        return true;
    }
    return info->kind != OS_FILE_OTHER &&
           !(forbidden && forbidden->kind == OS_FILE_REGULAR &&
             os_identity_equals(forbidden->identity, info->identity));
}

bool invocation_can_restart(Arena *arena, const Invocation *invocation)
{
    OsFileInfo output;
    OsFileInfo other;
    bool can = invocation->writes_afresh && !invocation->query && !invocation->partly_read &&
               !invocation->data_on_stdout && !invocation->stdout_unknown &&
               is_plain_file(arena, invocation, invocation->output, NULL, &output) &&
               is_plain_file(arena, invocation, invocation->dependency_file, NULL, &other);
    for (size_t i = 0; can && i < invocation->other_outputs.count; i++) {
        can = is_plain_file(arena, invocation, invocation->other_outputs.items[i], NULL, &other);
    }
    // `ld -r all.o new.o -o all.o` destroys an input.
    for (size_t i = 0; can && i < invocation->inputs.count; i++) {
        can = is_plain_file(arena, invocation, invocation->inputs.items[i], &output, &other);
    }
    return can;
}
