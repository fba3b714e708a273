// The fingerprint of a program whose options we do not know, or of a recipe. Its files are those
// that its words name: one that has changed by the job's end was written, and any other was read.
// The arena must have an `exhausted` handler.
#ifndef TOOLCHAIN_FILES_GENERATOR_RECORD_H
#define TOOLCHAIN_FILES_GENERATOR_RECORD_H

#include "toolchain/command_line/invocation.h"
#include "toolchain/files/job_files.h"

typedef struct NamedPath NamedPath;

// Set `files.seen.arena` and `files.log`, and zero the rest.
typedef struct {
    JobFiles files;
    NamedPath *first;
    NamedPath *last;
    size_t count;
    Slice command;
} GeneratorRecord;

// Notes what one of the job's commands names, as it starts; with `is_late`, some time after that.
// With `is_shell`, the arguments are a shell's, whose text may redirect and change folders.
void generator_record_note(GeneratorRecord *record, CommandLine command, bool is_shell,
                           bool is_late);

// Notes one more file, with an absolute path. With `is_late` the job may have written it already.
void generator_record_note_file(GeneratorRecord *record, const char *path, bool is_late);

// Looks at the files again, once the job has ended. Returns whether it wrote any, and did not just
// rename it.
bool generator_record_end(GeneratorRecord *record, int64_t start_us, int64_t end_us,
                          bool has_jobs_within);

// After that, fills `command` and what job_files_record does. `program` is the job's own file.
void generator_record_finish(GeneratorRecord *record, const char *program, Row *row);

#endif
