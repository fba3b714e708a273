// The dictionaries of a build's `files` rows, read into a table of files.
#ifndef PROFILER_MODEL_FINGERPRINTS_DICTIONARIES_H
#define PROFILER_MODEL_FINGERPRINTS_DICTIONARIES_H

#include "profiler/model/build.h"
#include "profiler/model/fingerprints/file_table.h"

typedef struct {
    uint32_t base; // In FileTable.versions.
    uint32_t size; // A gap in its numbers ends it.
} DictionarySpan;

typedef struct {
    Names names;
    ARRAY(DictionarySpan) spans; // For each name.
} Dictionaries;

// Adds their versions at the end of the table, with no writer and with `content` as `origin`.
Dictionaries dictionaries_read(FileTable *table, const Build *build);

// Of no size if the build has no such dictionary.
DictionarySpan dictionaries_find(const Dictionaries *dictionaries, Slice name);

void dictionaries_free(Dictionaries *dictionaries);

#endif
