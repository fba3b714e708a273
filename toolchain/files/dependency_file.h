// The file in which a compiler lists, in Make's syntax, the headers that it read.
#ifndef TOOLCHAIN_FILES_DEPENDENCY_FILE_H
#define TOOLCHAIN_FILES_DEPENDENCY_FILE_H

#include "base/words.h"

enum {
    // Chromium's largest sources read about 3,000 headers.
    DEPENDENCY_MAX_HEADERS = 20000,
    DEPENDENCY_MAX_BYTES = 16 << 20,
};

// The prerequisites of the first rule. They point into `text`, which is changed, and must have room
// for one more byte. False if there is no rule, or if it is past the limit.
bool dependency_file_parse(Arena *arena, char *text, size_t size, Words *prerequisites);

// Adds the headers of `source`, which may be NULL, from the file that a job wrote after `start_us`.
// Returns NULL, or HEADERS_MISSING or the like. `variables`, unless NULL, gets those that rustc
// read, as NAME=VALUE or NAME. The arena must have an `exhausted` handler.
const char *dependency_file_read(Arena *arena, const char *path, const char *source,
                                 int64_t start_us, Words *headers, Words *variables);

#endif
