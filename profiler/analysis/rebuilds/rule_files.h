// Makefiles and the like, where a job or its run began. Once they are edited, the job may be no
// part of the build any more.
#ifndef PROFILER_ANALYSIS_REBUILDS_RULE_FILES_H
#define PROFILER_ANALYSIS_REBUILDS_RULE_FILES_H

#include "base/words.h"
#include "profiler/model/run.h"

typedef struct {
    Arena *arena;
    const char *path;
    Words unread; // The files whose words are not yet in `words`.
    int64_t changed_us;
    Names words;
} RuleFolder;

// Set `arena`, and zero the rest. Each folder is looked at once.
typedef struct {
    Arena *arena;
    TABLE(RuleFolder) folders;
} RuleFiles;

// Whether one was written after the job's run.
bool rule_files_changed(RuleFiles *files, const Job *job);

// Whether one has this file name, without a folder, as a word.
bool rule_files_name(RuleFiles *files, const Job *job, Slice name);

void rule_files_free(RuleFiles *files);

#endif
