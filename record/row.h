// What is known of one job: a row of the log.
#ifndef RECORD_ROW_H
#define RECORD_ROW_H

#include "platform/os.h"

typedef enum {
    ROW_KIND_UNKNOWN, // Five columns do not say.
    ROW_COMPILE,
    ROW_LINK,
    ROW_ARCHIVE,
    ROW_PREPROCESS,
    ROW_PROBE, // A build system's test compile.
    ROW_STEP,  // One tool that a driver ran. Part of a job, never a job itself.
    ROW_OTHER,
    ROW_KIND_COUNT,
} RowKind;

// The columns of the full log, in the order in which they are written.
typedef enum {
    COLUMN_TOOL,
    COLUMN_OUTPUT,
    COLUMN_WALL_US,
    COLUMN_USER_US,
    COLUMN_PEAK_KIB,
    COLUMN_SYSTEM_US,
    COLUMN_TREE_PEAK_KIB,
    COLUMN_START,
    COLUMN_STATUS,
    COLUMN_KIND,
    COLUMN_SOURCE,
    COLUMN_DIRECTORY,
    COLUMN_LAUNCHER,
    COLUMN_HOST,
    COLUMN_RUN,
    COLUMN_COUNT,
} Column;

// Unknown text is empty, and an unknown figure is OS_UNKNOWN. The row owns none of its text.
typedef struct {
    Slice tool;
    Slice output;
    OsUsage usage;
    Slice status; // The exit code, or the signal's name.
    RowKind kind;
    Slice source;
    Slice directory;
    Slice launcher;
    Slice host;
    Slice run;
} Row;

// A row of which nothing is known.
Row row_unknown(void);

// "" for ROW_KIND_UNKNOWN.
const char *row_kind_name(RowKind kind);
const char *row_column_name(Column column);

#endif
