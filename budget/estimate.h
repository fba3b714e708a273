// What a job is expected to need. Pure logic.
#ifndef BUDGET_ESTIMATE_H
#define BUDGET_ESTIMATE_H

#include "budget/policy.h"

// If the job has no history: goes by the jobs of its kind that have run lately.
void estimate_from_others(LedgerEntry *job, const Jobs *jobs);

// Notes a running job's use and how fast that grows. If the job started with nothing to go by and
// has stayed small, lowers its estimate.
void estimate_from_use(LedgerEntry *job, int64_t use_kib, int64_t now_us);

// Makes a waiting job of one that was stopped at `highest_kib`, and `retries` times before that.
void estimate_after_stop(LedgerEntry *job, int64_t highest_kib, int64_t retries);

#endif
