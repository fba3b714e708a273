// Keeping generators' entries in the ledger.
#include "profiler/watch/job_budget.h"

#include "profiler/support/message.h"
#include "record/lost_rows.h"

enum {
    // Tests, shells and housekeeping enter the ledger only at this size, as a large `sort` may.
    LARGE_HOUSEKEEPING_KIB = 16 << 10,
};

static void pass_on_warning(const JobSetting *setting, Arena *arena)
{
    const char *warning = budget_take_warning(setting->budget);
    if (warning && run_claim_ledger_warning(arena, setting->log->path, setting->log->run)) {
        message("%s", warning);
    }
}

// One generator may have light and heavy uses, so its arguments count. Only their hash is kept.
static uint64_t key_of(WatchedJob *job)
{
    const Command *command = &job->main->command;
    Words words = {0};
    words_append_all(&job->arena, &words, command->arguments);
    return budget_key(command->folder, command->name, words_join(&job->arena, words, ' '), NULL);
}

bool job_budget_enter(const JobSetting *setting, WatchedJob *job, bool can_hold, bool may_be_piped)
{
    if (!setting->budget || job->is_wrappers || job->place != PLACE_NONE) {
        return false;
    }
    // A test may have a time limit. Like housekeeping, it enters the ledger once it is large.
    const Command *command = &job->main->command;
    if (can_hold && (job->is_below_test_runner || command->role == COMMAND_UTILITY)) {
        return false;
    }
    RowKind kind = job->has_invocation ? job->invocation.kind : ROW_OTHER;
    budget_enter(setting->budget, &job->budget,
                 (BudgetRequest){.key = key_of(job),
                                 .kind = kind,
                                 .program = command->name,
                                 .may_be_piped = may_be_piped});
    job->place = PLACE_RUNNING;
    // A job within it may be waiting for this very process.
    if (!can_hold || job->others_running) {
        budget_start(setting->budget, &job->budget);
    } else if (!budget_try_start(setting->budget, &job->budget)) {
        job->place = PLACE_HELD;
        job->is_held = true;
        job->held_since_us = os_utc_us();
    }
    pass_on_warning(setting, &job->arena);
    return job->place == PLACE_HELD;
}

bool job_budget_may_start(const JobSetting *setting, WatchedJob *job, bool forced)
{
    if (job->place != PLACE_HELD) {
        return true;
    }
    if (forced || job->others_running) {
        budget_start(setting->budget, &job->budget);
    } else if (!budget_try_start(setting->budget, &job->budget)) {
        return false;
    }
    job->place = PLACE_RUNNING;
    job->is_held = false;
    job->held_us = os_utc_us() - job->held_since_us;
    job->start_us += job->held_us;
    return true;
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

void job_budget_report(const JobSetting *setting, WatchedJob *job)
{
    // Sampling may learn only late that a wrapper looks after the job.
    if (job->is_wrappers) {
        job_budget_leave(setting, job);
        if (setting->budget) {
            follow_wrapper(setting->budget, job);
        }
    } else if ((job->kind == JOB_GENERATOR || job->is_below_test_runner) &&
               job->resident_kib >= LARGE_HOUSEKEEPING_KIB) {
        job_budget_enter(setting, job, false, true);
    }
    if (job->place == PLACE_RUNNING) {
        job->budget.has_jobs_within = job->others_running > 0;
        budget_report(setting->budget, &job->budget, job->resident_kib, watched_job_cpu_us(job));
        pass_on_warning(setting, &job->arena);
    }
}

void job_budget_leave(const JobSetting *setting, WatchedJob *job)
{
    if (job->place != PLACE_NONE) {
        bool failed = job->ending_is_known && (job->ending.code || job->ending.signal);
        int64_t peak_kib = figure_max(job->tree_peak_kib, job->ended.peak_kib);
        budget_leave(setting->budget, &job->budget, failed || !peak_kib ? OS_UNKNOWN : peak_kib);
        job->place = PLACE_NONE;
        job->budget_kib = setting->budget->size_kib;
        const char *excess =
            budget_describe_excess(setting->budget, watched_job_name(job), peak_kib);
        if (excess && !job->is_wrappers) {
            message("%s", excess);
        }
    }
}
