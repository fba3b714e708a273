// The memory budget, for the jobs that no wrapper looks after. They can be held before they start,
// but never stopped and started again. Each call does nothing if there is no budget.
#ifndef PROFILER_WATCH_JOB_BUDGET_H
#define PROFILER_WATCH_JOB_BUDGET_H

#include "profiler/watch/tree.h"

// Puts the job in the queue, unless it has been there. Returns whether it must wait.
bool job_budget_enter(const Tree *tree, WatchedJob *job, bool can_hold, bool may_be_piped);

// Whether a job that had to wait may start now. If `forced`, it may.
bool job_budget_may_start(const Tree *tree, WatchedJob *job, bool forced);

void job_budget_report(const Tree *tree, WatchedJob *job);
void job_budget_leave(const Tree *tree, WatchedJob *job);

#endif
