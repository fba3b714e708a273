// Recognising a folder of links, and reading where its programs are.
#include "toolchain/link_folder.h"

enum {
    SEARCH_PATH_CAPACITY = 32 << 10,
};

// Under a temporary folder, "procstat" has the user's id after it.
static bool is_ours(Slice folder, const char *name)
{
    return slice_is(os_path_name(folder), name) &&
           slice_starts_with(os_path_name(os_path_folder(folder)), "procstat");
}

bool link_folder_matches(Slice folder)
{
    return is_ours(os_path_folder(os_path_folder(folder)), "links");
}

bool link_folder_holds_wrapper(const char *path)
{
    return is_ours(os_path_folder(slice_of(path)), "wrapper");
}

Words link_folder_search_path(Arena *arena, const char *folder)
{
    const char *parent = arena_string(arena, os_path_folder(slice_of(folder)));
    OsFile file;
    if (os_open(os_path_join(arena, parent, LINK_FOLDER_SEARCH_PATH), OS_OPEN_READ, &file)) {
        return (Words){0};
    }
    char text[SEARCH_PATH_CAPACITY];
    size_t size;
    os_read(file, text, sizeof text, &size);
    os_close(file);
    return size ? words_split(arena, (Slice){text, size}, OS_TRAITS.list_separator) : (Words){0};
}
