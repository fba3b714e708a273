// How the writers of a run's rows tell `run` that one was lost.
//
// `run` keeps an empty file in the state folder, which whoever loses a row removes. That needs no
// room on a disk and passes no limit on a file's size, and these are the usual causes.
#ifndef RECORD_LOST_ROWS_H
#define RECORD_LOST_ROWS_H

#include "platform/os.h"

// The column `status` of a run's first row. They are equally long, so that the second can be
// written over the first on a full disk.
#define RUN_RECORDING "recording"
#define RUN_LOST_ROWS "lost_rows"

// For `run`, before the build. False if it could not be arranged.
bool lost_rows_expect(Arena *arena, const char *log, const char *run);

// Returns whether a `run` has been told, and so will give the one warning.
bool lost_rows_report(Arena *arena, const char *log, const char *run);

// A full disk troubles every job's entry in the ledger too. True for the first of a run's jobs to
// ask, and outside a run. `log` and `run` may be NULL.
bool run_claim_ledger_warning(Arena *arena, const char *log, const char *run);

// For `run`, after the build: whether any was reported. It removes what lost_rows_expect made.
bool lost_rows_collect(Arena *arena, const char *log, const char *run);

#endif
