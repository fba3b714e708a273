// What a job is expected to need. Pure logic.
#ifndef BUDGET_ESTIMATE_H
#define BUDGET_ESTIMATE_H

#include "budget/policy.h"

// If the job has no history: goes by its siblings that have run lately.
void estimate_from_others(LedgerEntry *job, const Jobs *jobs);

// Makes a running job of a waiting one.
void estimate_at_start(LedgerEntry *job, int64_t now_us);

// Notes a running job's use and how fast that grows. If its estimate was a guess and it has stayed
// small, lowers that.
void estimate_from_use(LedgerEntry *job, int64_t use_kib, int64_t now_us);

// Makes a waiting job of one that was stopped at `highest_kib`, and `retries` times before that.
void estimate_after_stop(LedgerEntry *job, int64_t highest_kib, int64_t retries);

#endif
