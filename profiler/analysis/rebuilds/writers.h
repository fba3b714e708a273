// Which job of a build wrote a file that another read, even under another name.
#ifndef PROFILER_ANALYSIS_REBUILDS_WRITERS_H
#define PROFILER_ANALYSIS_REBUILDS_WRITERS_H

#include "profiler/analysis/rebuilds/records.h"

typedef struct {
    const Records *records;
    TABLE(uint32_t) jobs;
    ARRAY(uint32_t) generators; // Their outputs are not all known.
} Writers;

// Zero it, and set `records`. Then add the jobs in the order in which they started.
void writers_add(Writers *writers, uint32_t job);
void writers_free(Writers *writers);

// The job that wrote the version; or the file that it is a link to or a copy of; or the same file,
// before a command with no row altered it. NO_JOB if none did.
uint32_t writers_find(const Writers *writers, uint32_t version);

// The one generator that was running at that time. NO_JOB if none was, or several.
uint32_t writers_generator_at(const Writers *writers, int64_t time_us);

#endif
