// Gathering rows, so that many cost one locked append.
#include "profiler/watch/run_log.h"

#include "base/format.h"
#include "profiler/model/declared/rows.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "record/append.h"
#include "record/lost_rows.h"
#include "record/write.h"

#include <inttypes.h>
#include <stdio.h>

// One warning now saves one from every compile.
void run_log_open(RunLog *log)
{
    int64_t end;
    OsError error = log->path ? record_append_rows(log->path, (Slice){0}, &end) : 0;
    if (error) {
        message("cannot append to %s: %s; building without a log", log->path, os_error_text(error));
        log->path = NULL;
    } else if (log->path) {
        Arena arena = memory_arena();
        lost_rows_expect(&arena, log->path, log->run);
        arena_free(&arena);
    }
}

// Only programs in the table are named, so the list is short and reveals nothing.
void run_log_add_overhead(RunLog *log, const Command *command, int64_t cpu_us)
{
    const char *group = command->known.role == ROLE_SHELL     ? "shells"
                        : command->is_script                  ? "scripts"
                        : command->known.role == ROLE_UNKNOWN ? "others"
                                                              : command->name;
    if (cpu_us > 0) {
        *TABLE_AT(&log->overhead_us, slice_of(group), 0) += cpu_us;
    }
}

void run_log_add(RunLog *log, Row row)
{
    Buffer overhead = {0};
    if (row.kind == ROW_END) {
        for (uint32_t i = 0; i < log->overhead_us.count; i++) {
            buffer_format(&overhead, "%s%" PRId64 ":%s", i ? " " : "", log->overhead_us.items[i],
                          names_text(&log->overhead_us.names, i).data);
        }
        TABLE_FREE(&log->overhead_us);
        row.overhead = memory_checked(&overhead);
    }
    if (log->path) {
        row.run = slice_of(log->run);
        row.host = slice_of(log->host);
        row.directory = row.directory.size ? row.directory : slice_of(log->directory);
        if (row.kind == ROW_BEGIN) {
            row.status = SLICE(RUN_RECORDING);
            row.detail = slice_of(log->label);
            record_write_full(&log->first_row, &row);
        }
        record_write_full(&log->pending, &row);
    }
    buffer_free(&overhead);
}

void run_log_report_loss(RunLog *log, const char *cause)
{
    if (*log->loss) {
        return;
    }
    snprintf(log->loss, sizeof log->loss, "%s", cause);
    Arena arena = memory_arena();
    // With no state folder the tracer cannot tell `run`. The run then gets no end, and so is not
    // taken for whole.
    if (log->path && !lost_rows_report(&arena, log->path, log->run) && !log->first_row.size) {
        message("cannot append to %s: %s", log->path, cause);
        log->path = NULL;
    }
    arena_free(&arena);
}

void run_log_flush(RunLog *log)
{
    int64_t end = 0;
    OsError error =
        log->pending.size ? record_append_rows(log->path, memory_checked(&log->pending), &end) : 0;
    if (!error && !log->first_row_end && log->first_row.size) {
        log->first_row_end = end - (int64_t)(log->pending.size - log->first_row.size);
    }
    buffer_free(&log->pending);
    if (error) {
        run_log_report_loss(log, os_error_text(error));
    }
}

// The offset of the run's first row, or OS_UNKNOWN if it has gone: a build may remove the log.
static int64_t find_first_row(Arena *arena, const RunLog *log)
{
    Slice row = buffer_slice(&log->first_row);
    int64_t offset = log->first_row_end - (int64_t)row.size;
    OsFile file;
    if (offset < 0 || os_open(log->path, OS_OPEN_READ, &file)) {
        return OS_UNKNOWN;
    }
    char *bytes = arena_allocate(arena, row.size);
    size_t size = 0;
    record_lock(file, false);
    OsError error = os_read_at(file, offset, bytes, row.size, &size);
    os_close(file);
    return !error && slice_equals((Slice){bytes, size}, row) ? offset : OS_UNKNOWN;
}

static void mark_incomplete(RunLog *log, int64_t offset)
{
    size_t status = slice_find(buffer_slice(&log->first_row), RUN_RECORDING);
    OsFile file;
    bool is_marked = false;
    if (offset != OS_UNKNOWN && !os_open(log->path, OS_OPEN_SHARED, &file)) {
        is_marked = !os_shared_write(file, offset + (int64_t)status, SLICE(RUN_LOST_ROWS));
        os_close(file);
    }
    if (!is_marked) {
        int64_t end;
        memcpy(log->first_row.data + status, RUN_LOST_ROWS, SLICE(RUN_LOST_ROWS).size);
        record_append_rows(log->path, buffer_slice(&log->first_row), &end);
    }
}

void run_log_close(RunLog *log)
{
    if (!log->path || !log->first_row.size) {
        return;
    }
    Arena arena = memory_arena();
    bool was_reported = lost_rows_collect(&arena, log->path, log->run);
    int64_t offset = find_first_row(&arena, log);
    if (was_reported || *log->loss || offset == OS_UNKNOWN) {
        mark_incomplete(log, offset);
        message("%s lacks some of this run's rows: %s", log->path,
                *log->loss     ? log->loss
                : was_reported ? "they could not be written, as on a full disk or past ulimit -f"
                               : "it was removed or replaced during the build");
    }
    buffer_free(&log->first_row);
    arena_free(&arena);
}

static void add_row(void *log, const Row *row)
{
    run_log_add(log, *row);
}

void run_log_add_graph(RunLog *log, const DeclaredGraph *graph)
{
    declared_rows_write(graph, add_row, log);
}
