// Taking paths apart and putting them together, by the separators of the system.
#include "platform/os.h"

#include "base/ascii.h"

static bool is_separator(char c)
{
    return c == OS_TRAITS.separators[0] || (c != '\0' && c == OS_TRAITS.separators[1]);
}

static size_t drive_size(Slice path)
{
    bool has_drive = OS_TRAITS.windows_conventions && path.size >= 2 &&
                     ascii_is_letter(path.data[0]) && path.data[1] == ':';
    return has_drive ? 2 : 0;
}

Slice os_path_name(Slice path)
{
    size_t start = path.size;
    while (start > drive_size(path) && !is_separator(path.data[start - 1])) {
        start--;
    }
    return slice_skip(path, start);
}

Slice os_path_folder(Slice path)
{
    size_t size = path.size - os_path_name(path).size;
    // The root keeps its separator.
    return slice_take(path, size > drive_size(path) + 1 ? size - 1 : size);
}

bool os_path_is_absolute(Slice path)
{
    size_t root = drive_size(path);
    return path.size > root && is_separator(path.data[root]);
}

bool os_path_is_within(Slice path, Slice folder)
{
    return folder.size && slice_equals(slice_take(path, folder.size), folder) &&
           (path.size == folder.size || is_separator(path.data[folder.size]) ||
            is_separator(folder.data[folder.size - 1]));
}

const char *os_path_join(Arena *arena, const char *folder, const char *name)
{
    size_t size = folder ? strlen(folder) : 0;
    if (size == 0 || os_path_is_absolute(slice_of(name))) {
        return name;
    }
    char separator[] = {OS_TRAITS.separators[0], '\0'};
    return arena_join(arena, folder, is_separator(folder[size - 1]) ? "" : separator, name);
}
