// Files through which a compiler reports to us.
#ifndef WRAPPER_TEMPORARY_FILE_H
#define WRAPPER_TEMPORARY_FILE_H

#include "base/arena.h"

// A path in `folder` that no other job uses.
const char *temporary_path(Arena *arena, const char *folder, const char *prefix);

// The path of a new, empty file in the temporary folder, which the caller removes; or NULL.
const char *temporary_file_create(Arena *arena, const char *prefix);

#endif
