// The versions of files that one job came across, each once. The arena must have an `exhausted`
// handler.
#ifndef RECORD_SEEN_FILES_H
#define RECORD_SEEN_FILES_H

#include "record/content_hash.h"

#define NO_NUMBER UINT32_MAX

enum {
    DATE_LAG_US = 10000,    // The system dates files by a clock that is up to one tick behind.
    DATE_STEP_US = 2000000, // The coarsest in which a file system keeps dates: FAT's.
};

// What a version was to the job.
enum {
    USE_TOOL = 1 << 0,
    USE_NAMED = 1 << 1, // Read, and not a header of the dependency file.
    USE_HEADER = 1 << 2,
    USE_WRITTEN = 1 << 3,
    USE_REPLACED = 1 << 4, // An output as it was before.
};

typedef struct SeenFile SeenFile;

struct SeenFile {
    SeenFile *next;
    const char *path; // As the job would open it.
    OsFileInfo info;  // Its size is OS_UNKNOWN if the file is missing.
    uint64_t key;     // Of the path, and of all that shows a change.
    uint64_t content;
    uint64_t portable; // As in VersionFacts.
    Slice includes;
    uint32_t number; // In the log's dictionary, or NO_NUMBER.
    unsigned uses;   // With none, it is not logged.
    bool is_hashed;  // `content` is final, though it may be unknown.
};

// Set `arena` and `folder`, and zero the rest.
typedef struct {
    Arena *arena;
    const char *folder; // Where relative paths start.
    SeenFile *first;
    SeenFile *last;
    size_t count;
    SeenFile **slots;
    size_t slot_mask;
} SeenFiles;

// False unless it is a regular file. Then `info` stands for a missing one.
bool seen_files_inspect(const SeenFiles *files, const char *path, OsFileInfo *info);

// Finds or adds the version. With `is_unreadable`, its content is to stay unknown: the file holds
// other bytes now than it did for the job, or may. NULL for a name that a log cannot hold, and past
// the limit for one job.
SeenFile *seen_files_add(SeenFiles *files, const char *path, const OsFileInfo *info,
                         bool is_unreadable);

// Or NULL.
SeenFile *seen_files_find(const SeenFiles *files, uint64_t key);

// The name that the log gives it: absolute, tidy, and with every symbolic link followed.
Slice seen_file_name(const SeenFiles *files, const SeenFile *file);

#endif
