// A row of the log: one job, or one fact about a run. docs/formats.md defines every column.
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
    // The rest describe a run. They leave `tool`, `output` and all of `usage` but the start empty.
    ROW_BEGIN,   // `procstat-build run` started its command.
    ROW_MEMORY,  // A sample of the whole build's memory.
    ROW_RUNNING, // A job that has not ended yet.
    ROW_FILES,   // Versions of files, which the rows of jobs refer to.
    ROW_GRAPH,   // A part of the graph that a driver declared.
    ROW_END,     // The command ended.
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
    COLUMN_WATCH,
    COLUMN_HELD_US,
    COLUMN_RETRIES,
    COLUMN_PROCESS,
    COLUMN_ANCESTORS,
    COLUMN_INPUTS,
    COLUMN_OUTPUTS,
    COLUMN_HEADERS,
    COLUMN_PACE_NS,
    COLUMN_ELAPSED_US,
    COLUMN_CPU_US,
    COLUMN_MACHINE_CPU_US,
    COLUMN_MEMORY_KIB,
    COLUMN_BUDGET_KIB,
    COLUMN_CORES,
    COLUMN_SLOTS,
    COLUMN_DETAIL,
    COLUMN_COMMAND,
    COLUMN_FILES,
    COLUMN_UNSEEN,
    COLUMN_VERSIONS,
    COLUMN_INCLUDES,
    COLUMN_NAME,
    COLUMN_OVERHEAD,
    COLUMN_COUNT,
} Column;

// The values of the column `watch`.
#define WATCH_TRACE "trace"
#define WATCH_SAMPLE "sample"
#define WATCH_NINJA "ninja" // Read from Ninja's log. The start counts from that of the build.

// A generator ended while the very same command was still running.
#define DETAIL_TWIN "twin"

// Unknown text is empty, and an unknown figure is OS_UNKNOWN, so start from row_unknown. The row
// owns none of its text.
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
    Slice watch; // How `run` learnt of this. Empty if the wrapper measured it.
    // Time spent waiting for memory, abandoned tries included. It ended at `usage.start_us`.
    int64_t held_us;
    int64_t retries;
    int64_t process;    // The id of the job's top process; for ROW_BEGIN, of `run` itself.
    Slice ancestors;    // The processes between the build's command and the job.
    Slice inputs;       // Keys of the files that the job read,
    Slice outputs;      // and of those that it wrote.
    Slice headers;      // Those that the job read, as header_set.h spells them.
    int64_t pace_ns;    // What a fixed loop took while the job ran.
    int64_t elapsed_us; // ROW_END: of the whole command, as is `cpu_us`.
    int64_t cpu_us;
    int64_t machine_cpu_us; // ROW_END: what the whole machine used meanwhile.
    int64_t memory_kib; // ROW_MEMORY: the build's. ROW_RUNNING: the job's. ROW_END: the highest.
    int64_t budget_kib; // The memory budget in force.
    int64_t cores;      // ROW_BEGIN: the processors that the build could use.
    int64_t slots;      // ROW_END: the -j that the build's driver was given.
    // ROW_RUNNING: the job's name. ROW_FILES: the names. ROW_END: the names of the daemons that
    // did work which no row shows, separated by spaces. A job: DETAIL_TWIN, or nothing.
    Slice detail;
    // A job's fingerprint, as fingerprint_columns.h spells it.
    Slice command;
    Slice files;
    Slice unseen;
    Slice versions; // ROW_FILES: of each of its names, as `includes` is.
    Slice includes;
    Slice name;     // What to call the job, where neither its output nor its tool says enough.
    Slice overhead; // ROW_END: `CPU_US:NAME` for each program that used time in no job.
} Row;

static inline bool row_kind_describes_run(RowKind kind)
{
    return kind >= ROW_BEGIN;
}

static inline bool row_kind_is_job(RowKind kind)
{
    return kind != ROW_PROBE && kind != ROW_STEP && !row_kind_describes_run(kind);
}

// A row of which nothing is known.
Row row_unknown(void);

// The column `status`. The arena must have an `exhausted` handler.
Slice row_status(Arena *arena, OsExit ending);

// "" for ROW_KIND_UNKNOWN.
const char *row_kind_name(RowKind kind);

// What a column holds, and so how it is written and read. The first three are Slices.
typedef enum {
    FORM_PATH,
    FORM_TEXT,
    FORM_STATUS,
    FORM_FIGURE,
    FORM_PEAK, // A figure of memory.
    FORM_TIME,
    FORM_KIND,
} ColumnForm;

typedef struct {
    const char *name;
    ColumnForm form;
    size_t offset; // Of its member of Row.
} ColumnInfo;

extern const ColumnInfo ROW_COLUMNS[COLUMN_COUNT];

#endif
