// Keeping generators' entries in the ledger.
#include "profiler/watch/job_budget.h"

#include "profiler/support/message.h"
#include "record/lost_rows.h"

enum {
    // Tests, shells and housekeeping enter the ledger only at this size, as a large `sort` may.
    LARGE_HOUSEKEEPING_KIB = 16 << 10,
};

static void pass_on_warning(const Tree *tree, Arena *arena)
{
    const char *warning = budget_take_warning(tree->budget);
    if (warning && run_claim_ledger_warning(arena, tree->log->path, tree->log->run)) {
        message("%s", warning);
    }
}

bool job_budget_enter(const Tree *tree, WatchedJob *job, bool can_hold, bool may_be_piped)
{
    if (!tree->budget || job->is_wrappers || job->budget.entry.state != ENTRY_FREE) {
        return false;
    }
    // A test may have a time limit. Like housekeeping, it enters the ledger once it is large.
    const Command *command = &job->main->command;
    if (can_hold && (job->is_below_test_runner || command->role == COMMAND_UTILITY)) {
        return false;
    }
    RowKind kind = job->has_invocation ? job->invocation.kind : ROW_OTHER;
    // One generator may have light and heavy uses, so its arguments count in its key.
    budget_enter(tree->budget, &job->budget,
                 (BudgetRequest){.key = command_key(command->folder, command->arguments),
                                 .kind = kind,
                                 .program = command->name,
                                 .may_be_piped = may_be_piped});
    bool starts = job_budget_may_start(tree, job, !can_hold);
    pass_on_warning(tree, &job->arena);
    return !starts;
}

bool job_budget_may_start(const Tree *tree, WatchedJob *job, bool forced)
{
    if (job->budget.entry.state != ENTRY_WAITING) {
        return true;
    }
    // A job within it may be waiting for this very process.
    job->is_held = !budget_try_start(tree->budget, &job->budget, forced || job->others_running);
    job->start_us += budget_held_us(&job->budget);
    return !job->is_held;
}

// The wrapper writes the job's own row, so here its start only says since when it has been held,
// or running. Each change must move that on.
static void follow_wrapper(Budget *budget, WatchedJob *job)
{
    const LedgerEntry *entry = budget_find(budget, (int64_t)job->process);
    if (entry && job->is_held != (entry->state == ENTRY_WAITING)) {
        job->is_held = !job->is_held;
        int64_t age_us = os_monotonic_us() - (job->is_held ? entry->seen_us : entry->started_us);
        job->start_us = figure_max(os_utc_us() - age_us, job->start_us + 1);
    }
}

void job_budget_report(const Tree *tree, WatchedJob *job)
{
    if (tree->budget && job->is_wrappers) {
        job_budget_leave(tree, job); // Sampling may learn only late that a wrapper looks after it.
        follow_wrapper(tree->budget, job);
    } else if ((job->kind == JOB_GENERATOR || job->is_below_test_runner) &&
               job->resident_kib >= LARGE_HOUSEKEEPING_KIB) {
        job_budget_enter(tree, job, false, true);
    }
    if (job->budget.entry.state == ENTRY_RUNNING) {
        job->budget.has_jobs_within = job->others_running > 0;
        budget_report(tree->budget, &job->budget, job->resident_kib, watched_job_cpu_us(job));
        pass_on_warning(tree, &job->arena);
    }
}

void job_budget_leave(const Tree *tree, WatchedJob *job)
{
    if (job->budget.entry.state != ENTRY_FREE) {
        int64_t peak_kib = figure_max(job->tree_peak_kib, job->spent.peak_kib);
        const char *excess =
            budget_leave(tree->budget, &job->budget, watched_job_name(job), peak_kib, &job->row);
        if (excess && !job->is_wrappers) {
            message("%s", excess);
        }
    }
}
