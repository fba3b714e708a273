// Finding which C++ module a source declares, since gcc names the compiled module after that.
#include "toolchain/command_line/families.h"

#include "base/ascii.h"

enum {
    // Only comments and preprocessor lines may come before the declaration.
    SEARCHED_BYTES = 64 << 10,
};

// [export] module NAME[:PARTITION];
static const char *compiled_name_in(Arena *arena, Slice line)
{
    slice_accept(&line, "export");
    line = slice_trim(line);
    if (!slice_accept(&line, "module ") || slice_find_byte(line, ';') == SLICE_NOT_FOUND) {
        return NULL;
    }
    char *name = arena_string(arena, slice_split(&line, ';'));
    size_t size = 0;
    for (const char *next = name; *next && *next != '['; next++) {
        if (*next != ' ' && *next != '\t') {
            name[size++] = (char)(*next == ':' ? '-' : *next);
        }
    }
    name[size] = '\0';
    return ascii_is_alphanumeric(*name) || *name == '_' ? name : NULL;
}

const char *gcc_compiled_module(Arena *arena, const char *folder, const char *source)
{
    const char *path = os_path_join(arena, folder ? folder : "", source);
    OsFileInfo info;
    OsFile file;
    if (os_path_info(path, &info) || info.kind != OS_FILE_REGULAR ||
        os_open(path, OS_OPEN_READ, &file)) {
        return NULL;
    }
    char *bytes = arena_allocate(arena, SEARCHED_BYTES);
    Slice text = {bytes, 0};
    OsError error = os_read(file, bytes, SEARCHED_BYTES, &text.size);
    os_close(file);
    while (!error && text.size) {
        const char *name = compiled_name_in(arena, slice_trim(slice_split(&text, '\n')));
        if (name) {
            return arena_join(arena, "gcm.cache/", name, ".gcm");
        }
    }
    return NULL;
}
