// Finding the files that may be the traces of a build's jobs.
#ifndef PROFILER_MODEL_TIME_TRACE_LOCATE_H
#define PROFILER_MODEL_TIME_TRACE_LOCATE_H

#include "profiler/model/build.h"

// A file that is named as some jobs' trace would be. At most one of them wrote it.
typedef struct {
    const char *path;
    const size_t *jobs; // In Build.jobs, in order; at least one.
    size_t job_count;
} Candidate;

typedef struct {
    const Candidate *items;
    size_t count;
} Candidates;

// Lists each folder once, so that there is no system call for each job. The result lives in the
// arena.
Candidates locate_traces(Arena *arena, const Build *build);

// Where the job ran, or if its row does not say, the folder of its log. Never empty.
Slice locate_directory(const Job *job);

#endif
