// Searching PATH.
#include "toolchain/program_search.h"

#include "base/ascii.h"

// Where the system looks when the variables are unset.
static const char DEFAULT_PATH[] = "/usr/bin:/bin";
static const char DEFAULT_PATHEXT[] = ".com;.exe;.bat;.cmd";

Words search_path(Arena *arena)
{
    const char *path = os_getenv("PATH");
    if (!path && !OS_TRAITS.windows_conventions) {
        path = DEFAULT_PATH;
    }
    Words folders = words_split(arena, slice_of(path), OS_TRAITS.list_separator);
    size_t kept = 0;
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        Slice quoted = slice_of(folder);
        if (OS_TRAITS.windows_conventions && slice_accept(&quoted, "\"")) {
            folder = arena_string(arena, slice_split(&quoted, '"'));
        }
        if (*folder || !OS_TRAITS.windows_conventions) {
            folders.items[kept++] = *folder ? folder : ".";
        }
    }
    folders.items[kept] = NULL;
    folders.count = kept;
    return folders;
}

bool search_has_folder(const char *name)
{
    return os_path_name(slice_of(name)).data != name;
}

static bool is_program(const char *path, Program *program)
{
    OsFileInfo info;
    if (os_path_info(path, &info) || info.kind != OS_FILE_REGULAR || !os_may_execute(path)) {
        return false;
    }
    *program = (Program){path, info.identity};
    return true;
}

static bool is_program_by_suffix(Arena *arena, const char *path, Program *program)
{
    const char *list = os_getenv("PATHEXT");
    // It is in capitals, and a compiler that is run as gcc.EXE says so in its messages.
    char *folded = arena_string(arena, slice_of(list && *list ? list : DEFAULT_PATHEXT));
    for (char *next = folded; *next; next++) {
        *next = ascii_to_lower(*next);
    }
    Words suffixes = words_split(arena, slice_of(folded), ';');
    Slice whole = slice_of(path);
    Slice own_suffix = slice_skip(whole, slice_find_last_byte(whole, '.'));
    for (size_t i = 0; i < suffixes.count; i++) {
        if (own_suffix.size && slice_is_folded(own_suffix, suffixes.items[i])) {
            return is_program(os_long_name(arena, path), program);
        }
    }
    for (size_t i = 0; i < suffixes.count; i++) {
        if (*suffixes.items[i] &&
            is_program(arena_join(arena, path, suffixes.items[i], ""), program)) {
            return true;
        }
    }
    return false;
}

bool search_in(Arena *arena, const char *folder, const char *name, Program *program)
{
    const char *path = os_path_join(arena, folder, name);
    return OS_TRAITS.windows_conventions ? is_program_by_suffix(arena, path, program)
                                         : is_program(path, program);
}

bool search_first(Arena *arena, Words folders, const char *name, Program *program)
{
    if (search_has_folder(name)) {
        return search_in(arena, "", name, program);
    }
    for (size_t i = 0; i < folders.count; i++) {
        if (search_in(arena, folders.items[i], name, program)) {
            return true;
        }
    }
    return false;
}

bool program_mentions(const char *path, const char *text, int64_t most_bytes)
{
    OsFileInfo info;
    OsFile file;
    if (os_path_info(path, &info) || info.size > most_bytes || os_open(path, OS_OPEN_READ, &file)) {
        return false;
    }
    // In blocks, since the kernel counts the wrapper's memory into the compiler's peak.
    char block[16 << 10];
    bool found = false;
    for (int64_t at = 0; !found && at < info.size; at += (int64_t)(sizeof block - strlen(text))) {
        size_t size;
        found = !os_read_at(file, at, block, sizeof block, &size) &&
                slice_contains((Slice){block, size}, text);
    }
    os_close(file);
    return found;
}
