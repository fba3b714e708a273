// The kinds and the columns of the log.
#include "record/row.h"

#include "base/buffer.h"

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

const ColumnInfo ROW_COLUMNS[COLUMN_COUNT] = {
    [COLUMN_TOOL] = {"tool", FORM_PATH, offsetof(Row, tool)},
    [COLUMN_OUTPUT] = {"output", FORM_PATH, offsetof(Row, output)},
    [COLUMN_WALL_US] = {"wall_us", FORM_FIGURE, offsetof(Row, usage.wall_us)},
    [COLUMN_USER_US] = {"user_us", FORM_FIGURE, offsetof(Row, usage.user_us)},
    [COLUMN_PEAK_KIB] = {"peak_kib", FORM_PEAK, offsetof(Row, usage.peak_kib)},
    [COLUMN_SYSTEM_US] = {"system_us", FORM_FIGURE, offsetof(Row, usage.system_us)},
    [COLUMN_TREE_PEAK_KIB] = {"tree_peak_kib", FORM_PEAK, offsetof(Row, usage.tree_peak_kib)},
    [COLUMN_START] = {"start", FORM_TIME, offsetof(Row, usage.start_us)},
    [COLUMN_STATUS] = {"status", FORM_STATUS, offsetof(Row, status)},
    [COLUMN_KIND] = {"kind", FORM_KIND, offsetof(Row, kind)},
    [COLUMN_SOURCE] = {"source", FORM_PATH, offsetof(Row, source)},
    [COLUMN_DIRECTORY] = {"directory", FORM_PATH, offsetof(Row, directory)},
    [COLUMN_LAUNCHER] = {"launcher", FORM_PATH, offsetof(Row, launcher)},
    [COLUMN_HOST] = {"host", FORM_TEXT, offsetof(Row, host)},
    [COLUMN_RUN] = {"run", FORM_TEXT, offsetof(Row, run)},
    [COLUMN_WATCH] = {"watch", FORM_TEXT, offsetof(Row, watch)},
    [COLUMN_HELD_US] = {"held_us", FORM_FIGURE, offsetof(Row, held_us)},
    [COLUMN_RETRIES] = {"retries", FORM_FIGURE, offsetof(Row, retries)},
    [COLUMN_PROCESS] = {"process", FORM_FIGURE, offsetof(Row, process)},
    [COLUMN_ANCESTORS] = {"ancestors", FORM_TEXT, offsetof(Row, ancestors)},
    [COLUMN_INPUTS] = {"inputs", FORM_TEXT, offsetof(Row, inputs)},
    [COLUMN_OUTPUTS] = {"outputs", FORM_TEXT, offsetof(Row, outputs)},
    [COLUMN_HEADERS] = {"headers", FORM_TEXT, offsetof(Row, headers)},
    [COLUMN_PACE_NS] = {"pace_ns", FORM_FIGURE, offsetof(Row, pace_ns)},
    [COLUMN_ELAPSED_US] = {"elapsed_us", FORM_FIGURE, offsetof(Row, elapsed_us)},
    [COLUMN_CPU_US] = {"cpu_us", FORM_FIGURE, offsetof(Row, cpu_us)},
    [COLUMN_MACHINE_CPU_US] = {"machine_cpu_us", FORM_FIGURE, offsetof(Row, machine_cpu_us)},
    [COLUMN_MEMORY_KIB] = {"memory_kib", FORM_PEAK, offsetof(Row, memory_kib)},
    [COLUMN_BUDGET_KIB] = {"budget_kib", FORM_FIGURE, offsetof(Row, budget_kib)},
    [COLUMN_CORES] = {"cores", FORM_FIGURE, offsetof(Row, cores)},
    [COLUMN_SLOTS] = {"slots", FORM_FIGURE, offsetof(Row, slots)},
    [COLUMN_DETAIL] = {"detail", FORM_TEXT, offsetof(Row, detail)},
    [COLUMN_COMMAND] = {"command", FORM_TEXT, offsetof(Row, command)},
    [COLUMN_FILES] = {"files", FORM_TEXT, offsetof(Row, files)},
    [COLUMN_UNSEEN] = {"unseen", FORM_TEXT, offsetof(Row, unseen)},
    [COLUMN_VERSIONS] = {"versions", FORM_TEXT, offsetof(Row, versions)},
    [COLUMN_INCLUDES] = {"includes", FORM_TEXT, offsetof(Row, includes)},
    [COLUMN_NAME] = {"name", FORM_TEXT, offsetof(Row, name)},
    [COLUMN_OVERHEAD] = {"overhead", FORM_TEXT, offsetof(Row, overhead)},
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

Slice row_status(Arena *arena, OsExit ending)
{
    if (os_signal_name(ending.signal)) {
        return slice_of(os_signal_name(ending.signal));
    }
    Buffer text = BUFFER_ON(arena);
    buffer_append_string(&text, ending.signal ? "SIG" : "");
    buffer_append_unsigned(&text, ending.signal ? (uint32_t)ending.signal : ending.code);
    return buffer_slice(&text);
}

const char *row_kind_name(RowKind kind)
{
    return KIND_NAMES[kind];
}
