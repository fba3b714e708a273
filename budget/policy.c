// Admitting jobs in order by what they are expected to need, and stopping the youngest by what they
// really use.
#include "budget/policy.h"

#include "budget/booking.h"
#include "platform/os.h"

#include <stdlib.h>

enum {
    MIB = 1024, // In KiB.
    // With 1% of the budget, the margin for growth that has not been seen yet: what a job that
    // grows by 400 MiB a second takes in REACTION_US.
    MARGIN_KIB = 16 * MIB,
    // A wrapper's own memory, which doubles while it has a job running. Much of it is shared, so
    // all together count for an eighth of the budget at most.
    WRAPPER_KIB = 3 * MIB / 4,
    // From a job's sample until another has read it, stopped its compiler and seen that gone.
    REACTION_US = 40000,
    // A little under the 2 seconds that we promise, since a job looks only so often.
    LONGEST_HOLD_US = 1900000,
    // Intervals assume the worst: that memory fills this fast, and faster for each job, as far as
    // the processors can clear its pages.
    WORST_GROWTH_KIB_PER_MS = 16 * MIB,
    WORST_GROWTH_PER_JOB_KIB_PER_MS = MIB / 4,
    WORST_GROWTH_PER_PROCESSOR_KIB_PER_MS = 4 * MIB,
    SHORTEST_INTERVAL_US = 10000,
    LONGEST_INTERVAL_US = 2000000,
    // However many jobs there are, together they look no more than 2,000 times a second.
    INTERVAL_PER_JOB_US = 500,
};

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static bool has_started(const LedgerEntry *job)
{
    return job->state == ENTRY_RUNNING || job->state == ENTRY_STOPPING;
}

static bool is_suspended(const Jobs *jobs, const LedgerEntry *job)
{
    return jobs->now_us > job->due_us + POLICY_SUSPENDED_US;
}

// Whether it can be counted on to end, and so may be waited for.
static bool is_progressing(const Jobs *jobs, const LedgerEntry *job)
{
    return has_started(job) && !is_suspended(jobs, job) && jobs->now_us < job->idle_us;
}

static bool is_queued(const Jobs *jobs, const LedgerEntry *job)
{
    return job->state == ENTRY_WAITING && !is_suspended(jobs, job);
}

static int compare_seniority(const void *left, const void *right)
{
    const LedgerEntry *a = left;
    const LedgerEntry *b = right;
    if (has_started(a) != has_started(b)) {
        return has_started(a) ? -1 : 1;
    }
    int64_t later_us =
        has_started(a) ? a->started_us - b->started_us : a->arrived_us - b->arrived_us;
    return later_us ? (later_us > 0) - (later_us < 0) : (a->slot > b->slot) - (a->slot < b->slot);
}

static int64_t margin_kib(int64_t budget_kib)
{
    return least(MARGIN_KIB + budget_kib / 100, budget_kib / 10);
}

bool policy_is_heavy(const LedgerEntry *job, int64_t size_kib)
{
    return size_kib > margin_kib(job->budget_kib);
}

Jobs policy_arrange(LedgerEntry *entries, size_t count, int64_t now_us)
{
    qsort(entries, count, sizeof *entries, compare_seniority);
    Jobs jobs = {entries, count, now_us, 0};
    int64_t budget_kib = INT64_MAX;
    int64_t wrappers_kib = 0;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].state != ENTRY_FINISHED && !is_suspended(&jobs, &entries[i])) {
            budget_kib = least(budget_kib, entries[i].budget_kib);
            wrappers_kib += !entries[i].process        ? 0
                            : has_started(&entries[i]) ? 2 * WRAPPER_KIB
                                                       : WRAPPER_KIB;
        }
    }
    jobs.limit_kib = budget_kib - margin_kib(budget_kib) - least(wrappers_kib, budget_kib / 8);
    return jobs;
}

// What the job adds in so much time, if it goes on as it has lately.
static int64_t growth_kib(const LedgerEntry *job, int64_t time_us)
{
    return job->growth_kib_per_s * (least(figure_max(time_us, 0), 10000000) / 1000) / 1000;
}

// Peaks vary a little from one build to the next.
static bool is_within_estimate(const LedgerEntry *job)
{
    return job->use_kib <= job->peak_kib + job->peak_kib / 50;
}

// ---- Starting ----

// An estimate from similar jobs is a little low for a quarter of them, which still end on time.
static bool is_near_estimate(const LedgerEntry *job)
{
    return job->basis == BASIS_SIMILAR ? job->use_kib <= job->peak_kib + job->peak_kib / 8
                                       : is_within_estimate(job);
}

static void book(Bookings *bookings, const Jobs *jobs, const LedgerEntry *job)
{
    if (job->state == ENTRY_WAITING) {
        booking_add_job(bookings, job, 0);
    } else if (job->state == ENTRY_STOPPING || !is_progressing(jobs, job)) {
        booking_add_steady(bookings, job->use_kib);
    } else if (is_near_estimate(job)) {
        booking_add_job(bookings, job, jobs->now_us - job->started_us);
    } else {
        booking_add_steady(bookings,
                           job->use_kib + least(job->use_kib / 4, growth_kib(job, 2000000)));
    }
}

// What is left for further jobs to overtake `first`, such that it still fits as soon as the jobs
// that came before it have ended.
static int64_t room_to_overtake_kib(const Jobs *jobs, const LedgerEntry *first)
{
    int64_t room_kib = jobs->limit_kib - first->peak_kib;
    for (size_t i = 0; i < jobs->count && has_started(&jobs->entries[i]); i++) {
        const LedgerEntry *job = &jobs->entries[i];
        if (job->arrived_us > first->arrived_us || !is_progressing(jobs, job)) {
            room_kib -=
                is_progressing(jobs, job) ? figure_max(job->peak_kib, job->use_kib) : job->use_kib;
        }
    }
    return room_kib;
}

// A program may be a test with a time limit, so it waits long only if it is known to be heavy.
static bool has_waited_enough(const Jobs *jobs, const LedgerEntry *job)
{
    return !job->is_tool && jobs->now_us >= job->arrived_us + LONGEST_HOLD_US &&
           (job->basis == BASIS_NONE || !policy_is_heavy(job, job->peak_kib));
}

// Goes through the queue as if each job that may start had done so.
bool policy_may_start(const Jobs *jobs, uint32_t slot)
{
    Bookings bookings = {0};
    bool any_progress = false;
    bool any_held = false;
    int64_t overtaking_kib = INT64_MAX;
    for (size_t i = 0; i < jobs->count; i++) {
        const LedgerEntry *job = &jobs->entries[i];
        if (has_started(job)) {
            book(&bookings, jobs, job);
            any_progress |= is_progressing(jobs, job);
        } else if (is_queued(jobs, job)) {
            Bookings with = bookings;
            book(&with, jobs, job);
            bool fits =
                booking_highest_kib(&with) <= jobs->limit_kib && job->peak_kib <= overtaking_kib;
            bool starts = fits || !any_progress || has_waited_enough(jobs, job);
            if (job->slot == slot) {
                return starts;
            }
            if (starts) {
                bookings = with;
                any_progress = true;
                overtaking_kib -= job->peak_kib;
            } else if (!any_held) {
                any_held = true;
                overtaking_kib = room_to_overtake_kib(jobs, job);
            }
        }
    }
    return true;
}

// ---- Stopping ----

// What it will hold by the time that a decision made now has taken effect.
static int64_t imminent_kib(const Jobs *jobs, const LedgerEntry *job)
{
    if (is_suspended(jobs, job)) {
        return job->use_kib;
    }
    int64_t ahead_us = jobs->now_us - job->seen_us + SHORTEST_INTERVAL_US + REACTION_US;
    int64_t size_kib = job->use_kib + growth_kib(job, ahead_us);
    // Growth up to the estimate was planned for, and is likely to end there.
    bool is_as_planned = is_within_estimate(job) && job->basis != BASIS_NONE;
    return is_as_planned ? least(size_kib, figure_max(job->use_kib, job->peak_kib)) : size_kib;
}

bool policy_is_oldest(const Jobs *jobs, uint32_t slot)
{
    for (size_t i = 0; i < jobs->count && jobs->entries[i].slot != slot; i++) {
        if (is_progressing(jobs, &jobs->entries[i])) {
            return false;
        }
    }
    return true;
}

// The jobs that cannot be stopped come first. Then each of the others, oldest first, keeps running
// if it fits in what is left.
bool policy_must_stop(const Jobs *jobs, uint32_t slot)
{
    int64_t room_kib = jobs->limit_kib;
    for (int stoppable = 0; stoppable <= 1; stoppable++) {
        for (size_t i = 0; i < jobs->count; i++) {
            const LedgerEntry *job = &jobs->entries[i];
            if (job->state != ENTRY_RUNNING ||
                stoppable != (job->can_restart && !is_suspended(jobs, job))) {
                continue;
            }
            int64_t size_kib = imminent_kib(jobs, job);
            bool stops = stoppable && size_kib > room_kib && !policy_is_oldest(jobs, job->slot);
            if (job->slot == slot) {
                return stops;
            }
            room_kib -= stops ? 0 : size_kib;
        }
    }
    return false;
}

// ---- Looking ----

int64_t policy_interval_us(const Jobs *jobs, const LedgerEntry *job, int64_t processors)
{
    int64_t room_kib = jobs->limit_kib;
    int64_t present = 0;
    int64_t queued_ahead = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        const LedgerEntry *other = &jobs->entries[i];
        room_kib -= has_started(other) ? imminent_kib(jobs, other) : 0;
        present += other->state != ENTRY_FINISHED;
        queued_ahead += is_queued(jobs, other) && other->arrived_us < job->arrived_us;
    }
    int64_t shortest_us = figure_max(SHORTEST_INTERVAL_US, present * INTERVAL_PER_JOB_US);
    if (job->state == ENTRY_WAITING) {
        return least(SHORTEST_INTERVAL_US + queued_ahead * 2 * INTERVAL_PER_JOB_US,
                     LONGEST_INTERVAL_US);
    }
    int64_t kib_per_ms = least(WORST_GROWTH_KIB_PER_MS + present * WORST_GROWTH_PER_JOB_KIB_PER_MS,
                               processors * WORST_GROWTH_PER_PROCESSOR_KIB_PER_MS);
    int64_t until_full_us = least(room_kib / kib_per_ms, LONGEST_INTERVAL_US) * 1000;
    return least(figure_max(until_full_us, shortest_us), LONGEST_INTERVAL_US);
}
