// Recognising a folder of links, and reading where its programs are.
#include "toolchain/link_folder.h"

enum {
    SEARCH_PATH_CAPACITY = 32 << 10,
};

bool link_folder_matches(Slice folder)
{
    // Under a temporary folder, "procstat" has the user's id after it.
    Slice links = os_path_folder(os_path_folder(folder));
    return slice_is(os_path_name(links), "links") &&
           slice_starts_with(os_path_name(os_path_folder(links)), "procstat");
}

const char *link_folder_link_of_anchor(Arena *arena, const char *path)
{
    Slice named = os_path_folder(slice_of(path));
    Slice anchors = os_path_folder(named);
    if (!link_folder_matches(anchors) || !slice_is(os_path_name(anchors), LINK_FOLDER_ANCHORS)) {
        return NULL;
    }
    const char *bin = os_path_join(arena, arena_string(arena, os_path_folder(anchors)), "bin");
    return os_path_join(arena, bin, arena_string(arena, os_path_name(named)));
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
