// Finding a program as the shell would. The arena must have an `exhausted` handler.
#ifndef TOOLCHAIN_PROGRAM_SEARCH_H
#define TOOLCHAIN_PROGRAM_SEARCH_H

#include "base/words.h"
#include "platform/os.h"

enum {
    // As the shell reports them.
    STATUS_CANNOT_RUN = 126,
    STATUS_NOT_FOUND = 127,
};

static inline OsExit ending_of_failed_start(OsError error)
{
    return (OsExit){.code = os_error_is_missing(error) ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN};
}

typedef struct {
    const char *path; // Not resolved through links, since drivers read their own names.
    OsIdentity identity;
} Program;

// The folders of PATH. An empty entry is the current folder, but on Windows it is nothing.
Words search_path(Arena *arena);

// Whether a name says where the program is, and so is not searched for.
bool search_has_folder(const char *name);

// Whether `folder` holds a program of that name. On Windows, PATHEXT's suffixes are tried.
// An empty `folder` takes the name as a path.
bool search_in(Arena *arena, const char *folder, const char *name, Program *program);

// The first program of that name in `folders`, or the one that its own folder leads to.
bool search_first(Arena *arena, Words folders, const char *name, Program *program);

// Whether the program's file holds this text, and has at most `most_bytes`. That can tell which
// program it is, where asking would run it.
bool program_mentions(const char *path, const char *text, int64_t most_bytes);

#endif
