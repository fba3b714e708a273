// gcc looks for NAME.gch wherever it looks for NAME, but only for the first header of a compile.
// clang also takes NAME.pch for a forced header.
#include "toolchain/files/precompiled.h"

#include "toolchain/command_line/families.h"
#include "toolchain/files/includes.h"

enum {
    // Room for a licence before the first #include.
    OPENING_BYTES = 8 << 10,
};

// NULL if there is none, or if code comes before it.
static const char *first_include(Arena *arena, const Invocation *invocation)
{
    const char *path = os_path_join(arena, invocation->folder, invocation->source);
    OsFileInfo info;
    OsFile file;
    if (os_path_info(path, &info) || info.kind != OS_FILE_REGULAR ||
        os_open(path, OS_OPEN_READ, &file)) {
        return NULL;
    }
    char text[OPENING_BYTES];
    size_t size;
    os_read_at(file, 0, text, sizeof text, &size);
    os_close(file);
    Buffer scanned = BUFFER_ON(arena);
    includes_scan(&scanned, (Slice){text, size});
    Slice includes = buffer_slice(&scanned);
    Include first = {0};
    return includes_next(&includes, &first) && !first.follows_code ? arena_string(arena, first.name)
                                                                   : NULL;
}

static bool is_listed(Words headers, const char *name)
{
    Slice wanted = os_path_name(slice_of(name));
    for (size_t i = 0; i < headers.count; i++) {
        if (slice_equals(os_path_name(slice_of(headers.items[i])), wanted)) {
            return true;
        }
    }
    return false;
}

// CMake forces a header on its own precompile, by another path than that of the output.
static bool is_output(Arena *arena, const Invocation *invocation, const char *path)
{
    const char *folder = invocation->folder;
    const char *output = invocation->output
                             ? os_real_path(arena, os_path_join(arena, folder, invocation->output))
                             : NULL;
    return output &&
           slice_is(slice_of(os_real_path(arena, os_path_join(arena, folder, path))), output);
}

Words precompiled_find(Arena *arena, const Invocation *invocation, Words headers)
{
    Words found = {0};
    if (!invocation->source || invocation->skips_preprocessor) {
        return found;
    }
    // CMake and Meson force the header.
    Words forced = invocation_values(arena, invocation, "--include= -include");
    // Without a list of headers the record is incomplete anyway.
    const char *name = forced.count                  ? forced.items[0]
                       : invocation->dependency_file ? first_include(arena, invocation)
                                                     : NULL;
    if (!name || (!forced.count && is_listed(headers, name))) {
        return found;
    }
    Words folders = {0};
    Slice nearest = forced.count ? SLICE("") : os_path_folder(slice_of(invocation->source));
    words_append(arena, &folders, arena_string(arena, nearest));
    words_append_all(arena, &folders,
                     invocation_values(arena, invocation, "-iquote -I -isystem").items);
    const char *path =
        invocation_find_in(arena, invocation, folders, arena_join(arena, name, ".gch", ""));
    if (!path && forced.count) {
        path = invocation_find_in(arena, invocation, folders, arena_join(arena, name, ".pch", ""));
    }
    if (path && !is_output(arena, invocation, path)) {
        words_append(arena, &found, path);
    }
    return found;
}
