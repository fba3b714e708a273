// Text and paths in the form that the wide API takes.
#include "platform/win32/win32.h"

#include "base/utf16.h"

enum {
    // A folder must leave room for an 8.3 name inside it.
    SHORT_PATH_LIMIT = MAX_PATH - 12,
};

static const char LONG_PREFIX[] = "\\\\?\\";
static const char LONG_NETWORK_PREFIX[] = "\\\\?\\UNC\\";

Arena scratch_arena(void)
{
    return (Arena){.exhausted = error_out_of_memory};
}

OsError scratch_finish(Arena *scratch, BOOL succeeded)
{
    OsError error = error_unless(succeeded);
    arena_free(scratch);
    return error;
}

wchar_t *wide_text(Arena *arena, const char *text)
{
    size_t count;
    return utf16_from_text(arena, slice_of(text), &count);
}

const char *narrow_text(Arena *arena, const wchar_t *text)
{
    return utf16_to_text(arena, text, wcslen(text)).data;
}

const wchar_t *wide_full_path(Arena *arena, const char *path)
{
    const wchar_t *given = wide_text(arena, path);
    DWORD capacity = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = arena_array(arena, capacity + 1, sizeof *full);
    DWORD count = GetFullPathNameW(given, capacity, full, NULL);
    return count && count < capacity ? full : given;
}

// The prefix turns off all reading of the path, so slashes and ".." must be gone by then.
const wchar_t *wide_path(Arena *arena, const char *path)
{
    const wchar_t *full = wide_full_path(arena, path);
    if (wcslen(full) < SHORT_PATH_LIMIT) {
        return full;
    }
    Slice rest = slice_of(narrow_text(arena, full));
    if (slice_starts_with(rest, LONG_PREFIX) || slice_starts_with(rest, "\\\\.\\")) {
        return full;
    }
    const char *prefix = slice_accept(&rest, "\\\\") ? LONG_NETWORK_PREFIX : LONG_PREFIX;
    return wide_text(arena, arena_join(arena, prefix, rest.data, ""));
}

const char *narrow_path(Arena *arena, const wchar_t *path)
{
    Slice whole = slice_of(narrow_text(arena, path));
    Slice rest = whole;
    if (slice_accept(&rest, LONG_NETWORK_PREFIX)) {
        return arena_join(arena, "\\\\", rest.data, "");
    }
    // A volume with no drive letter has no other spelling.
    bool has_drive = slice_accept(&rest, LONG_PREFIX) && rest.size > 1 && rest.data[1] == ':';
    return has_drive ? rest.data : whole.data;
}
