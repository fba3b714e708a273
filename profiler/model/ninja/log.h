// Ninja's own .ninja_log, versions 4 to 7, and the last build in it.
#ifndef PROFILER_MODEL_NINJA_LOG_H
#define PROFILER_MODEL_NINJA_LOG_H

#include "base/array.h"
#include "record/read.h"

// Times are microseconds since 1970.
typedef struct {
    int64_t log_us;
    int64_t manifest_us; // Of the build.ninja beside it, or OS_UNKNOWN.
    const char
        *folder; // From which the outputs' paths count; NULL if they are not to be looked at.
} NinjaDates;

// One output of a command that succeeded.
typedef struct {
    int64_t start_us; // These two count from the start of its build.
    int64_t end_us;
    int64_t date_us; // Since 1970, or OS_UNKNOWN.
    Slice output;
    Slice command; // Or its hash.
    bool is_of_last_build;
    bool is_since_1_12; // Ninja 1.12 began version 6.
} NinjaLine;

typedef ARRAY(NinjaLine) NinjaLines;

// The lines point into the text, and the caller frees them. Only `bad_row` of the visitor is used,
// and that may be NULL. Returns why the text cannot be read, or NULL.
const char *ninja_log_parse(Slice text, NinjaDates dates, const LogVisitor *visitor,
                            NinjaLines *lines);

#endif
