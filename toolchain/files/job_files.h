// From the files that a job came across to its row's columns. The arena must have an `exhausted`
// handler.
#ifndef TOOLCHAIN_FILES_JOB_FILES_H
#define TOOLCHAIN_FILES_JOB_FILES_H

#include "record/fingerprint_columns.h"
#include "record/row.h"
#include "record/seen_files.h"

// The columns `inputs` and `outputs` are timed lists, from which a report learns what each job
// waited for. A tag is a hash of the file's identity, and its time is when the file was last
// written. Unlike a path, that survives a rename, and the time points to the generator that was
// running when a file of unknown origin was written.
//
// `inputs` holds the files written since the outermost ancestor started, and the newest of the
// rest. A link or archive has them all, since its older objects show that a build was incremental.
// The tag of such an object has OLD_OBJECT before it.
// If there are too many, the tag MORE_FILES stands for the oldest of them.
#define MORE_FILES "more"
#define OLD_OBJECT "old-"

// Set `seen` and `log`, and zero the rest.
typedef struct {
    SeenFiles seen;
    const char *log;  // NULL if there is none that can hold a dictionary.
    unsigned unseen;  // UNSEEN_ bits.
    bool has_headers; // They are known, though there may be none.
} JobFiles;

// Notes a version that the job read, which started at `start_us`. `use` is one of USE_.
void job_files_add_read(JobFiles *files, const char *path, const OsFileInfo *info, unsigned use,
                        int64_t start_us);

void job_files_add_written(JobFiles *files, const char *path, const OsFileInfo *info);

// Notes an output before the job replaces it. Unless it is small, its content stays unknown.
SeenFile *job_files_add_replaced(JobFiles *files, const char *path, const OsFileInfo *info,
                                 bool may_read);

// Hashes the versions that the log lacks and appends them to it. Fills `files`, `unseen`,
// `headers`, `inputs` and `outputs` in the row of a job that has just ended, which must have its
// `kind`, `directory`, `host`, `run`, `usage` and `ancestors`.
void job_files_record(JobFiles *files, Row *row);

// The part of that which fills `inputs` and `outputs`.
void job_files_spell_times(const SeenFiles *files, Row *row);

#endif
