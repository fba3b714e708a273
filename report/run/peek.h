// Looking for a setting in a build tool's own files.
#ifndef REPORT_RUN_PEEK_H
#define REPORT_RUN_PEEK_H

#include "base/arena.h"

// What follows the `=` on the first line that sets `name`, as in `name = value`, `name := value`,
// `table.name = value` or `name:TYPE=value`. NULL if there is none in the file's first megabyte.
const char *peek_line(Arena *arena, const char *path, const char *name);

#endif
