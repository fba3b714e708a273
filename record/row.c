// The names that the log gives to kinds and columns.
#include "record/row.h"

static const char *const KIND_NAMES[ROW_KIND_COUNT] = {
    [ROW_KIND_UNKNOWN] = "",   [ROW_COMPILE] = "compile",       [ROW_LINK] = "link",
    [ROW_ARCHIVE] = "archive", [ROW_PREPROCESS] = "preprocess", [ROW_PROBE] = "probe",
    [ROW_STEP] = "step",       [ROW_OTHER] = "other",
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
};

Row row_unknown(void)
{
    return (Row){.usage = {OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN}};
}

const char *row_kind_name(RowKind kind)
{
    return KIND_NAMES[kind];
}

const char *row_column_name(Column column)
{
    return COLUMN_NAMES[column];
}
