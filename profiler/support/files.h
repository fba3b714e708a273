// Asking the disk about one file.
#ifndef PROFILER_SUPPORT_FILES_H
#define PROFILER_SUPPORT_FILES_H

#include "base/arena.h"
#include "base/slice.h"

// When `path` was last written, or OS_UNKNOWN. It counts from `folder`, as in os_path_join.
int64_t file_modified_us(const char *folder, const char *path);

// Reads a regular file of at most 1 GiB. Returns why it could not, or NULL.
const char *file_read_whole(Arena *arena, const char *path, Slice *text);

#endif
