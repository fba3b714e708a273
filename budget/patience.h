// How long other jobs may wait for a running one. It may itself be waiting for one of them, in some
// way that we cannot see, and the build must never hang. Pure logic.
#ifndef BUDGET_PATIENCE_H
#define BUDGET_PATIENCE_H

#include "budget/policy.h"

// A running job's signs of life. Starts zeroed, but for `may_be_piped`.
typedef struct {
    bool may_be_piped;
    int64_t cpu_us;
    int64_t active_us;   // When it last used the processor, or grew.
    int64_t grew_us;     // The entry's, as last seen,
    int64_t grew_cpu_us; // and `cpu_us` at that time.
} Activity;

// Takes the job's processor time, as of its entry's `seen_us`, and gives the entry's new `idle_us`.
int64_t patience_end_us(Activity *activity, const LedgerEntry *job, int64_t cpu_us,
                        const Jobs *jobs);

#endif
