// Adding the versions of files to the dictionary of a run, which header_set.h describes.
#ifndef RECORD_FILE_DICTIONARY_H
#define RECORD_FILE_DICTIONARY_H

#include "record/row.h"
#include "record/seen_files.h"

// The end of the index that the run's jobs share.
typedef struct {
    uint64_t owner; // The hash of the log's path and the run's id.
    uint64_t name;  // Of the dictionary.
    // The rows that were added last. While the log still holds them, it holds the earlier ones too.
    int64_t rows_offset;
    int64_t checked_size;
    uint64_t checked_hash;
} IndexTrailer;

typedef struct {
    SeenFiles *files;
    const char *log;
    uint64_t owner;
    OsFile index; // Or OS_NO_FILE.
    bool is_locked;
    IndexTrailer trailer;
    uint32_t count; // Of the versions that are known to be in it.
} FileDictionary;

// Numbers those of the files that the log has already, and so need not be hashed.
FileDictionary file_dictionary_open(SeenFiles *files, const char *log, Slice run);

// Lets the run's other jobs at the dictionary. Call it before anything slow.
void file_dictionary_unlock(FileDictionary *dictionary);

// Locks it again, and numbers the files that other jobs have added meanwhile. Should they have
// begun a new dictionary, some files lose their numbers.
void file_dictionary_look_up(FileDictionary *dictionary);

// Numbers the other files that have a use, by appending them to the log. False if that failed.
// `job` must have its directory, host and run.
bool file_dictionary_add(FileDictionary *dictionary, const Row *job);

void file_dictionary_close(FileDictionary *dictionary);

// The dictionary's name, and for each of `uses` a colon and the set of the files with that use.
Slice file_dictionary_spell(const FileDictionary *dictionary, const unsigned *uses, size_t count);

#endif
