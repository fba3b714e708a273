// The names that the log gives to kinds and columns.
#include "record/row.h"

static const char *const KIND_NAMES[ROW_KIND_COUNT] = {
    [ROW_KIND_UNKNOWN] = "",
    [ROW_COMPILE] = "compile",
    [ROW_LINK] = "link",
    [ROW_ARCHIVE] = "archive",
    [ROW_PREPROCESS] = "preprocess",
    [ROW_PROBE] = "probe",
    [ROW_STEP] = "step",
    [ROW_OTHER] = "other",
    [ROW_BEGIN] = "begin",
    [ROW_MEMORY] = "memory",
    [ROW_RUNNING] = "running",
    [ROW_FILES] = "files",
    [ROW_GRAPH] = "graph",
    [ROW_END] = "end",
};

static const char *const COLUMN_NAMES[COLUMN_COUNT] = {
    [COLUMN_TOOL] = "tool",
    [COLUMN_OUTPUT] = "output",
    [COLUMN_WALL_US] = "wall_us",
    [COLUMN_USER_US] = "user_us",
    [COLUMN_PEAK_KIB] = "peak_kib",
    [COLUMN_SYSTEM_US] = "system_us",
    [COLUMN_TREE_PEAK_KIB] = "tree_peak_kib",
    [COLUMN_START] = "start",
    [COLUMN_STATUS] = "status",
    [COLUMN_KIND] = "kind",
    [COLUMN_SOURCE] = "source",
    [COLUMN_DIRECTORY] = "directory",
    [COLUMN_LAUNCHER] = "launcher",
    [COLUMN_HOST] = "host",
    [COLUMN_RUN] = "run",
    [COLUMN_WATCH] = "watch",
    [COLUMN_HELD_US] = "held_us",
    [COLUMN_RETRIES] = "retries",
    [COLUMN_PROCESS] = "process",
    [COLUMN_ANCESTORS] = "ancestors",
    [COLUMN_INPUTS] = "inputs",
    [COLUMN_OUTPUTS] = "outputs",
    [COLUMN_HEADERS] = "headers",
    [COLUMN_PACE_NS] = "pace_ns",
    [COLUMN_ELAPSED_US] = "elapsed_us",
    [COLUMN_CPU_US] = "cpu_us",
    [COLUMN_MACHINE_CPU_US] = "machine_cpu_us",
    [COLUMN_MEMORY_KIB] = "memory_kib",
    [COLUMN_BUDGET_KIB] = "budget_kib",
    [COLUMN_CORES] = "cores",
    [COLUMN_SLOTS] = "slots",
    [COLUMN_DETAIL] = "detail",
    [COLUMN_COMMAND] = "command",
    [COLUMN_FILES] = "files",
    [COLUMN_UNSEEN] = "unseen",
    [COLUMN_VERSIONS] = "versions",
    [COLUMN_INCLUDES] = "includes",
    [COLUMN_NAME] = "name",
    [COLUMN_OVERHEAD] = "overhead",
};

Row row_unknown(void)
{
    return (Row){
        .usage = {OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN},
        .held_us = OS_UNKNOWN,
        .retries = OS_UNKNOWN,
        .process = OS_UNKNOWN,
        .pace_ns = OS_UNKNOWN,
        .elapsed_us = OS_UNKNOWN,
        .cpu_us = OS_UNKNOWN,
        .machine_cpu_us = OS_UNKNOWN,
        .memory_kib = OS_UNKNOWN,
        .budget_kib = OS_UNKNOWN,
        .cores = OS_UNKNOWN,
        .slots = OS_UNKNOWN,
    };
}

const char *row_kind_name(RowKind kind)
{
    return KIND_NAMES[kind];
}

const char *row_column_name(Column column)
{
    return COLUMN_NAMES[column];
}
