// The rows that `run` itself adds to the log.
#ifndef PROFILER_WATCH_RUN_LOG_H
#define PROFILER_WATCH_RUN_LOG_H

#include "base/buffer.h"
#include "profiler/model/declared/graph.h"
#include "profiler/watch/command.h"
#include "record/row.h"

typedef struct {
    const char *path; // Absolute. NULL if there is no log: then rows are dropped.
    const char *run;
    const char *label; // Or NULL.
    const char *host;
    const char *directory;      // Of `run`, for the rows that name none.
    TABLE(int64_t) overhead_us; // The CPU time that is in no job, by the program that used it.
    Buffer pending;
    Buffer first_row;      // To find it again,
    int64_t first_row_end; // at this offset.
    char loss[96];         // The first cause of lost rows that this process knows of, or "".
} RunLog;

// Creates the log. If it cannot be written, warns and sets `path` to NULL.
void run_log_open(RunLog *log);

// Keeps the row for the next flush, with the run's own columns filled in.
void run_log_add(RunLog *log, Row row);
void run_log_add_graph(RunLog *log, const DeclaredGraph *graph);

// Counts CPU time that is in no job, for the end row.
void run_log_add_overhead(RunLog *log, const Command *command, int64_t cpu_us);

// Appends what has been added. A failure is left to run_log_close.
void run_log_flush(RunLog *log);

// Notes that the run lacks rows.
void run_log_report_loss(RunLog *log, const char *cause);

// Call after the last row, in the process that added the first. If this or any other process has
// lost a row, marks the run as incomplete, with one warning.
void run_log_close(RunLog *log);

#endif
