// Finding the traces of a build's jobs.
#ifndef PROFILER_MODEL_TIME_TRACE_LOCATE_H
#define PROFILER_MODEL_TIME_TRACE_LOCATE_H

#include "profiler/model/build.h"
#include "profiler/model/time_trace/reader.h"

// A file that is named as some jobs' trace would be. At most one of them wrote it.
typedef struct {
    const char *path;
    ARRAY(size_t) jobs; // In Build.jobs, in order; at least one.
} Candidate;

typedef ARRAY(Candidate) Candidates;

// Lists each folder once, so that there is no system call for each job. The result lives in the
// arena.
Candidates locate_traces(Arena *arena, const Build *build);

// Finds the last of the jobs that can have written the trace, whose file has that date.
bool locate_writer(const Build *build, const Candidate *candidate, const TraceFacts *trace,
                   int64_t modified_us, size_t *writer);

// Where the job ran, or if its row does not say, the folder of its log. Never empty.
Slice locate_directory(const Job *job);

#endif
