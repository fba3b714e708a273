// The files that jobs read and wrote, and each version of them that a log records.
#ifndef PROFILER_MODEL_FINGERPRINTS_FILE_TABLE_H
#define PROFILER_MODEL_FINGERPRINTS_FILE_TABLE_H

#include "profiler/model/build.h"
#include "record/content_hash.h"
#include "record/header_set.h"

#define NO_VERSION UINT32_MAX
#define NO_JOB UINT32_MAX

// A file as some job saw it. Each run records its own versions, so two numbers may stand for the
// same file, time and content.
typedef struct {
    uint32_t file;        // In FileTable.names.
    uint32_t path_number; // In FileTable.paths.
    // The job that wrote it, perhaps under another name, in the same build's Build.jobs; or NO_JOB.
    uint32_t writer;
    const char *path;   // Absolute and tidy, on the machine that built.
    int64_t size;       // OS_UNKNOWN in a log of 0.2.0, as the time is.
    int64_t written_us; // Since 1970, UTC. It may be in the future.
    // As content_hash gives it. Unknown for a very large file, and for one that changed after its
    // reader started.
    uint64_t content;
    // What to compare between checkouts: the `hash` of the compile, link or archive that made this
    // content, if the build has one; else `content`, or its portable_content.
    uint64_t origin;
    const char *includes; // Of a source or a header, as includes_scan spelled them; or "".
} FileVersion;

// Whether both contents are known, and are the same; and whether they are known to differ.
static inline bool version_is_same(const FileVersion *a, const FileVersion *b)
{
    return a->content != CONTENT_UNKNOWN && a->content == b->content;
}

static inline bool version_differs(const FileVersion *a, const FileVersion *b)
{
    return a->content != CONTENT_UNKNOWN && b->content != CONTENT_UNKNOWN ? a->content != b->content
           : a->size != OS_UNKNOWN && b->size != OS_UNKNOWN               ? a->size != b->size
                                                                          : false;
}

// A zeroed one is ready. Builds that are read into one table share the numbers of their files, even
// if they come from different checkouts.
typedef struct {
    // A file of the tree is named from its build's top folder, as jobs are: `../src/a.c`. Any other
    // has its absolute path.
    Names names;
    ARRAY(FileVersion) versions;
    TABLE(uint32_t) paths; // The file of each absolute path.
    Names texts;           // The rest is private.
    ARRAY(uint32_t) marks; // For each file. Zero between calls.
} FileTable;

// The versions that one of a log's dictionaries numbers.
typedef struct {
    uint32_t base;
    uint32_t size; // A gap in its numbers ends it.
} DictionarySpan;

typedef TABLE(DictionarySpan) Dictionaries;

// Adds the versions of the build's `files` rows, with no writer and with `content` as `origin`.
Dictionaries file_table_read(FileTable *table, const Build *build);

void file_table_free(FileTable *table);

static inline Slice file_table_name(const FileTable *table, uint32_t version)
{
    return names_text(&table->names, table->versions.items[version].file);
}

// Numbers in FileTable.versions. A zeroed set is empty. To visit them in rising order:
//
//   for (VersionSet rest = set; version_set_step(&rest);)
//       visit(rest.first);
//
// A thousand headers are a few ranges, so a sum over a set is cheapest by prefix sums, and a sum
// over jobs by noting each range at its two ends.
typedef struct {
    uint32_t first;
    uint32_t end; // One past the last.
    uint32_t base;
    Slice text;
} VersionSet;

// Moves to the set's next range. False after the last.
static inline bool version_set_next(VersionSet *set)
{
    HeaderRange range = {0, set->end ? set->end - set->base : 0};
    if (!header_set_next(&set->text, &range)) {
        return false;
    }
    set->first = set->base + range.first;
    set->end = set->base + range.end;
    return true;
}

// Moves `first` to the set's next version. False after the last.
static inline bool version_set_step(VersionSet *set)
{
    // A garbled log may have a range that is empty.
    for (set->first++; set->first >= set->end;) {
        if (!version_set_next(set)) {
            return false;
        }
    }
    return true;
}

#endif
