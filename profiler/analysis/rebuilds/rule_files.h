// Makefiles and the like, where a job or its run began. Once they are edited, the job may be no
// part of the build any more.
#ifndef PROFILER_ANALYSIS_REBUILDS_RULE_FILES_H
#define PROFILER_ANALYSIS_REBUILDS_RULE_FILES_H

#include "base/array.h"
#include "profiler/model/run.h"

typedef struct RuleFolder RuleFolder;

// A zeroed one is ready. Each folder is looked at once.
typedef struct {
    Names paths;
    ARRAY(RuleFolder *) folders; // For each of `paths`.
} RuleFiles;

// Whether one was written after the job's run.
bool rule_files_changed(RuleFiles *files, const Job *job);

// Whether one has this file name, without a folder, as a word.
bool rule_files_name(RuleFiles *files, const Job *job, Slice name);

void rule_files_free(RuleFiles *files);

#endif
