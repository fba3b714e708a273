// The jobs whose headers are known, and what each of them read.
#ifndef PROFILER_ANALYSIS_HEADERS_COMPILES_H
#define PROFILER_ANALYSIS_HEADERS_COMPILES_H

#include "profiler/model/fingerprints/fingerprint.h"

typedef enum {
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_OTHER,
    LANGUAGE_COUNT,
} Language;

typedef struct {
    uint32_t job;    // In Build.jobs.
    uint32_t source; // The version of its first source, or NO_VERSION.
    Language language;
    bool is_whole;    // Every header is listed, the system's too, with its size and its includes.
    bool precompiles; // It reads or makes a precompiled header.
} Compile;

// Of FileTable.versions.
typedef ARRAY(HeaderRange) VersionRanges;

typedef struct {
    const Build *build;
    FileTable files;
    const Fingerprint *fingerprints; // For each of Build.jobs.
    ARRAY(Compile) list;             // A job that was done several times is here as last done.
    bool *is_system; // For each file: it belongs to a compiler or an installed library.
    uint32_t *marks; // For each file; private, as the next two are.
    uint32_t mark;
    VersionRanges ranges;
    size_t unknown_count;  // The compiles that wrote no dependency file.
    size_t unusable_count; // The jobs whose dependency file was missing, stale or malformed.
    size_t partial_count;  // Those of the list that left out the system's headers.
    // What all compiles read, or OS_UNKNOWN unless that is known of each.
    int64_t input_bytes;
    // About what a byte of input takes to parse, or 0 if that is unknown.
    double us_per_byte[LANGUAGE_COUNT];
    size_t rate_jobs[LANGUAGE_COUNT]; // The job that each was taken from.
} Compiles;

// The result lives partly in the arena, and points into the build.
Compiles *compiles_make(Arena *arena, const Build *build);
void compiles_free(Compiles *compiles);

// Of any of Build.jobs.
Compile compiles_describe(const Compiles *compiles, size_t index);

// Each header that the job depends on, once, those of its precompiled header too. Valid until the
// next call.
VersionRanges compiles_headers(Compiles *compiles, uint32_t job);

// What to call a file: by its path from the top folder of the build, unless it is the system's.
const char *compiles_file_name(const Compiles *compiles, uint32_t version);

// An estimate as a figure, which is never negative and cannot overflow.
static inline int64_t figure_of_estimate(double estimate)
{
    return estimate >= 0x1p62 ? INT64_C(1) << 62 : estimate > 0 ? (int64_t)estimate : 0;
}

// About the CPU time that it spent on its headers, or OS_UNKNOWN.
int64_t compiles_header_us(const Compiles *compiles, const Compile *compile);

#endif
