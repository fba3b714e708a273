// Which jobs may start and which must stop. Pure logic: every job draws the same conclusions from
// the same entries, and acts only on those about itself. docs/budget.md gives the rules in words.
#ifndef BUDGET_POLICY_H
#define BUDGET_POLICY_H

#include "budget/entry.h"

enum {
    // A job whose entry is this late is suspended. Its memory counts, but nobody waits for it.
    POLICY_SUSPENDED_US = 2000000,
};

// The jobs that share a budget, at one moment.
typedef struct {
    const LedgerEntry *entries; // Running jobs by their start, then the others by their arrival.
    size_t count;
    int64_t now_us;
    int64_t limit_kib; // The smallest of their budgets, less a margin.
} Jobs;

// Whether a size is more than the margin of the job's budget could absorb.
bool policy_is_heavy(const LedgerEntry *job, int64_t size_kib);

// Sorts the entries.
Jobs policy_arrange(LedgerEntry *entries, size_t count, int64_t now_us);

// These take the slot of the job that asks. One that is not among the jobs is never held or
// stopped.
bool policy_may_start(const Jobs *jobs, uint32_t slot);
bool policy_must_stop(const Jobs *jobs, uint32_t slot);

// Whether no older job is making progress, so that this one runs to its end whatever it needs.
bool policy_is_oldest(const Jobs *jobs, uint32_t slot);

// How soon a job is to look again, whether it is running or waiting.
int64_t policy_interval_us(const Jobs *jobs, const LedgerEntry *job, int64_t processors);

#endif
