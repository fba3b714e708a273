// The fingerprint of a compiler, a linker or an archiver. The arena must have an `exhausted`
// handler.
#ifndef TOOLCHAIN_FILES_TOOL_RECORD_H
#define TOOLCHAIN_FILES_TOOL_RECORD_H

#include "toolchain/command_line/invocation.h"
#include "toolchain/command_line/modules.h"
#include "toolchain/files/job_files.h"

typedef struct {
    const Invocation *invocation;
    JobFiles files;
    ModuleFiles modules;
    Words headers;
    Words variables;             // Those that its dependency file says it read.
    const char *headers_problem; // HEADERS_MISSING or the like; or NULL.
    // For tool_record_work_ahead.
    bool has_looked_ahead;
    SeenFile *next_to_hash;
    ContentProgress progress;
} ToolRecord;

// Notes the outputs as they are before the job starts. With `is_late` it has started, or ended.
// `log` may be NULL.
ToolRecord tool_record_begin(Arena *arena, const Invocation *invocation, const char *log,
                             bool is_late);

// While a link or an archiver runs: hashes a little more of its inputs, so that less is left for
// the end. False when that is all done.
bool tool_record_work_ahead(ToolRecord *record, Slice run);

// After a job that has succeeded. Whatever is still unknown of its headers is in `files.unseen`.
// Ninja deletes a dependency file as soon as its job has ended.
void tool_record_read_dependencies(ToolRecord *record, int64_t start_us);

// Takes every header that the job read, when they have been learnt in another way.
void tool_record_set_headers(ToolRecord *record, Words headers);

// Fills `command` and what job_files_record does, in a row that has its `output` too. `program` is
// the tool's file, or NULL if that is unknown.
void tool_record_finish(ToolRecord *record, const char *program, const char *const *environment,
                        Row *row);

#endif
