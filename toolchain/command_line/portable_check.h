// The one-byte check of an argument and the hash of a source, which are the same wherever the tree
// is checked out.
#ifndef TOOLCHAIN_COMMAND_LINE_PORTABLE_CHECK_H
#define TOOLCHAIN_COMMAND_LINE_PORTABLE_CHECK_H

#include "base/arena.h"

// The folders from which an argument's absolute paths are counted. Any may be NULL. A build may lie
// anywhere beside its sources, so a path counts from whichever of the first three it is nearest to.
typedef struct {
    Slice tree[3]; // Those of the job's source, its output and its work.
    Slice home;
    Slice temporary;
} Landmarks;

// Any of the texts may be NULL, and `source` and `output` may start from `folder`.
Landmarks landmarks_of_job(Arena *arena, const char *folder, const char *source, const char *output,
                           const char *const *environment);

// Of the two texts as one. A path may start `value`, or follow a separator within it.
uint8_t portable_check(const Landmarks *landmarks, Slice option, Slice value);

// CMake's precompiled and unity headers, and many a config.h, quote absolute paths within the tree.
// This hashes the text of the file at `path` with those counted from the file's own folder. It is
// CONTENT_UNKNOWN if there are none.
uint64_t portable_content(Arena *arena, const char *path, Slice text);

#endif
