// Adding rows to a log that other wrappers, and clang itself, are adding to.
#ifndef RECORD_APPEND_H
#define RECORD_APPEND_H

#include "platform/os.h"

// Appends whole lines in one write, or leaves the file as it was.
OsError record_append(const char *path, Slice lines);

// The same for rows of the full log. Its header goes before them, unless the file starts with it.
// `end` gets the offset at which they end, which is right if the lock was taken.
OsError record_append_rows(const char *path, Slice rows, int64_t *end);

// Waits about half a second for the lock, and returns whether it was taken. A holder that has been
// stopped must not hang the build, so callers go on without it.
bool record_lock(OsFile file, bool exclusive);

#endif
