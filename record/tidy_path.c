// Joining, tidying and comparing paths, by their spelling alone.
#include "record/tidy_path.h"

#include "base/ascii.h"
#include "platform/os.h"

static bool has_drive(Slice path)
{
    return path.size >= 3 && path.data[1] == ':' && ascii_is_letter(path.data[0]) &&
           (path.data[2] == '/' || path.data[2] == '\\');
}

bool path_is_from_windows(Slice path)
{
    return has_drive(path) || slice_starts_with(path, "\\\\");
}

bool path_is_absolute(Slice path)
{
    return slice_starts_with(path, "/") || path_is_from_windows(path);
}

size_t path_scheme_end(Slice path)
{
    // One letter would be a drive.
    for (size_t i = 2; i + 1 < path.size; i++) {
        if (path.data[i] == ':' && path.data[i + 1] == '/' && path.data[i - 2] != '/' &&
            path.data[i - 2] != '\\') {
            return i + 1;
        }
    }
    return 0;
}

bool path_is_plain(Slice path)
{
    char last = '/';
    for (size_t i = 0; i < path.size; last = path.data[i++]) {
        char c = path.data[i];
        if (c == '\\' || (last == '/' && (c == '/' || c == '.'))) {
            return false;
        }
    }
    return last != '/' && !has_drive(path);
}

// Of a tidy path: "/", "C:/" or the "//" before a server.
static size_t root_size(Slice path)
{
    if (slice_starts_with(path, "/")) {
        return slice_starts_with(path, "//") ? 2 : 1;
    }
    return has_drive(path) ? 3 : 0;
}

Slice path_parent(Slice path)
{
    size_t root = root_size(path);
    size_t size = path.size;
    while (size > root && path.data[--size] != '/') {
    }
    return slice_take(path, size);
}

// Returns what follows the path's root.
static Slice follow_root(Buffer *tidy, Slice path)
{
    if (!path_is_absolute(path)) {
        return path;
    }
    buffer_clear(tidy);
    if (!has_drive(path)) {
        buffer_append_string(tidy, path.data[0] == '/' ? "/" : "//");
        return path;
    }
    buffer_append_byte(tidy, (char)(ascii_to_lower(path.data[0]) - 'a' + 'A'));
    buffer_append_string(tidy, ":/");
    return slice_skip(path, 2);
}

static void follow_part(Buffer *tidy, Slice part)
{
    Slice here = buffer_slice(tidy);
    if (!part.size || slice_is(part, ".")) {
        return;
    }
    if (slice_is(part, "..") && here.size && !slice_is(here, "..") &&
        !slice_ends_with(here, "/..")) {
        tidy->size = path_parent(here).size;
        return;
    }
    if (here.size && here.data[here.size - 1] != '/') {
        buffer_append_byte(tidy, '/');
    }
    buffer_append(tidy, part);
}

void path_follow_unchecked(Buffer *tidy, Slice path, bool backslashes_separate)
{
    char other_separator = backslashes_separate ? '\\' : '/';
    path = follow_root(tidy, path);
    while (path.size) {
        size_t size = 0;
        while (size < path.size && path.data[size] != '/' && path.data[size] != other_separator) {
            size++;
        }
        follow_part(tidy, slice_take(path, size));
        path = slice_skip(path, size + 1);
    }
}

Slice path_tidy(Arena *arena, Slice folder, Slice path)
{
    Buffer tidy = BUFFER_ON(arena);
    buffer_reserve(&tidy, folder.size + path.size + 1);
    path_follow_unchecked(&tidy, folder, OS_TRAITS.windows_conventions);
    path_follow_unchecked(&tidy, path, OS_TRAITS.windows_conventions);
    return buffer_slice(&tidy);
}

static bool is_within(Slice path, Slice folder)
{
    return slice_equals(slice_take(path, folder.size), folder) &&
           (path.size == folder.size || path.data[folder.size] == '/' ||
            folder.size == root_size(path));
}

Slice path_common(Slice a, Slice b)
{
    while (a.size && !is_within(b, a)) {
        a = slice_take(a, a.size > root_size(a) ? path_parent(a).size : 0);
    }
    return a;
}

Slice path_seen_from(Buffer *tidy, Slice folder)
{
    Slice path = buffer_slice(tidy);
    Slice common = path_common(folder, path);
    if (common.size == root_size(common)) {
        return path;
    }
    size_t climbs = 0;
    for (size_t i = common.size; i < folder.size; i++) {
        climbs += folder.data[i] == '/';
    }
    if (climbs * strlen("../") > common.size) {
        return path;
    }
    // Each "/.." is written over the end of the common part, and the first slash is then dropped.
    size_t start = common.size;
    for (; climbs; climbs--) {
        start -= strlen("/..");
        tidy->data[start] = '/';
        memset(tidy->data + start + 1, '.', 2);
    }
    return slice_skip(path, start + 1);
}
