// Any bytes as the entries of the memory budget's ledger, and every decision that is drawn from
// them.
#include "base/array.h"
#include "budget/estimate.h"
#include "budget/size.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    MOST_ENTRIES = 48,
};

// Random bytes are hardly ever sound. So the figures are cut down to their ranges, and then sealed.
static void make_plausible(LedgerEntry *entry, size_t slot)
{
    int64_t *sizes[] = {&entry->budget_kib, &entry->peak_kib,         &entry->mean_kib,
                        &entry->use_kib,    &entry->growth_kib_per_s, &entry->grown_kib};
    int64_t *times[] = {&entry->wall_us, &entry->arrived_us, &entry->started_us, &entry->seen_us,
                        &entry->due_us,  &entry->idle_us,    &entry->grew_us,    &entry->light_us};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        *sizes[i] &= 2 * SIZE_LIMIT_KIB - 1;
    }
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        *times[i] &= (INT64_C(1) << 56) - 1;
    }
    entry->program %= 2;
    entry->state %= ENTRY_FINISHED + 2;
    entry->slot = (uint32_t)slot;
    entry_seal(entry);
}

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static void decide(const Jobs *jobs, LedgerEntry job)
{
    bool is_oldest = policy_is_oldest(jobs, job.slot);
    bool stops = policy_must_stop(jobs, job.slot);
    require(!stops || (job.state == ENTRY_RUNNING && job.can_restart && !is_oldest));
    int64_t interval_us = policy_interval_us(jobs, &job, 1 + job.basis);
    require(interval_us > 0 && interval_us <= POLICY_SUSPENDED_US);

    estimate_from_others(&job, jobs);
    estimate_from_use(&job, job.mean_kib, jobs->now_us);
    estimate_after_stop(&job, job.use_kib, job.is_tool);
    entry_seal(&job);
    require(entry_is_sound(&job, job.slot));
}

// Whatever the ledger holds, some job is getting on or may start.
static void require_progress(const Jobs *jobs)
{
    for (size_t i = 0; i < jobs->count; i++) {
        const LedgerEntry *job = &jobs->entries[i];
        if (job->state == ENTRY_WAITING && jobs->now_us <= job->due_us + POLICY_SUSPENDED_US) {
            require(policy_may_start(jobs, job->slot) || !policy_is_oldest(jobs, job->slot));
            break;
        }
    }
    policy_may_start(jobs, MOST_ENTRIES);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    LedgerEntry entries[MOST_ENTRIES];
    size_t count = 0;
    for (size_t slot = 0; slot < MOST_ENTRIES && slot < size / sizeof(LedgerEntry); slot++) {
        LedgerEntry *entry = &entries[count];
        memcpy(entry, data + slot * sizeof *entry, sizeof *entry);
        if (!entry_is_sound(entry, slot)) {
            make_plausible(entry, slot);
        }
        count += entry->state != ENTRY_FREE && entry_is_sound(entry, slot);
    }
    Jobs jobs = policy_arrange(entries, count, count ? entries[0].seen_us : 0);
    for (size_t i = 0; i < count; i++) {
        decide(&jobs, entries[i]);
    }
    require_progress(&jobs);
    return 0;
}
