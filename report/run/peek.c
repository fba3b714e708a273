// Finding an assignment in a makefile, a CMake cache, a Ninja file or Cargo's configuration.
#include "report/run/peek.h"

#include "platform/os.h"

enum {
    PEEK_SIZE = 1 << 20,
};

static Slice read_start(Arena *arena, const char *path)
{
    OsFileInfo info;
    OsFile file;
    if (os_path_info(path, &info) || info.kind != OS_FILE_REGULAR ||
        os_open(path, OS_OPEN_READ, &file)) {
        return (Slice){0};
    }
    size_t size = info.size < PEEK_SIZE ? (size_t)info.size : PEEK_SIZE;
    char *bytes = arena_allocate(arena, size);
    os_read(file, bytes, size, &size);
    os_close(file);
    return (Slice){bytes, size};
}

const char *peek_line(Arena *arena, const char *path, const char *name)
{
    for (Slice lines = read_start(arena, path); lines.size;) {
        Slice value = slice_trim(slice_split(&lines, '\n'));
        if (slice_starts_with(value, "#") || !slice_contains(value, "=")) {
            continue;
        }
        Slice left = slice_split(&value, '=');
        Slice key = slice_trim(slice_split(&left, ':'));
        size_t dot = slice_find_last_byte(key, '.');
        if (slice_is(dot == SLICE_NOT_FOUND ? key : slice_skip(key, dot + 1), name)) {
            return arena_string(arena, slice_trim(value));
        }
    }
    return NULL;
}
