// A file's date, and its content.
#include "profiler/support/files.h"

#include "profiler/support/memory.h"

enum {
    MOST_BYTES = 1 << 30,
};

int64_t file_modified_us(const char *folder, const char *path)
{
    Arena arena = memory_arena();
    OsFileInfo info;
    OsError error = os_path_info(os_path_join(&arena, folder, path), &info);
    arena_free(&arena);
    return error ? OS_UNKNOWN : info.modified_us;
}

const char *file_read_whole(Arena *arena, const char *path, Slice *text)
{
    // Opening a FIFO would wait for a writer.
    OsFileInfo info;
    OsError error = os_path_info(path, &info);
    if (!error && (info.kind != OS_FILE_REGULAR || info.size > MOST_BYTES)) {
        return info.size > MOST_BYTES ? "it is past the limit of 1 GiB" : "it is not a file";
    }
    OsFile file;
    if (error || (error = os_open(path, OS_OPEN_READ, &file)) != 0) {
        return os_error_text(error);
    }
    char *bytes = arena_allocate(arena, (size_t)info.size + 1);
    *text = (Slice){bytes, 0};
    error = os_read_at(file, 0, bytes, (size_t)info.size, &text->size);
    os_close(file);
    return error ? os_error_text(error) : NULL;
}
