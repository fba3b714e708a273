// What each job needed when it last ran. This only saves retries, so no failure here is reported.
//
// The file is a hash table of 6 MiB with room for 262,144 jobs, and holds no names. When it is
// full, new jobs replace old ones.
#ifndef BUDGET_PEAKS_H
#define BUDGET_PEAKS_H

#include "budget/entry.h"
#include "platform/os.h"

// If it knows the job, sets the figures that are expected of it. `file` is open as OS_OPEN_SHARED,
// or is OS_NO_FILE.
bool peaks_recall(OsFile file, uint64_t key, LedgerEntry *job);

// A lower peak moves the record only half way, since it may be that of a cache's hit or an
// incremental compile.
void peaks_remember(OsFile file, uint64_t key, LedgerEntry job);

#endif
