// Tidy paths, in a program that ends when memory runs out.
#ifndef PROFILER_MODEL_LOGGED_PATH_H
#define PROFILER_MODEL_LOGGED_PATH_H

#include "profiler/support/memory.h"
#include "record/tidy_path.h"

static inline void path_follow(Buffer *tidy, Slice path, bool backslashes_separate)
{
    path_follow_unchecked(tidy, path, backslashes_separate);
    memory_checked(tidy);
}

// The tidy form of a logged path, from its logged folder. Replaces the contents of `scratch`.
static inline Slice absolute_path(Buffer *scratch, const char *directory, const char *path)
{
    bool from_windows = path_is_from_windows(slice_of(directory));
    buffer_clear(scratch);
    path_follow(scratch, slice_of(directory), from_windows);
    path_follow(scratch, slice_of(path), from_windows);
    return buffer_slice(scratch);
}

#endif
