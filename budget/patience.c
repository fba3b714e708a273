// Telling a job that works from one that waits, asleep or by polling.
#include "budget/patience.h"

#include "platform/os.h"

enum {
    // With no use of the processor and no growth:
    IDLE_US = 15000000,
    PIPED_IDLE_US = 2000000,
    // With no growth. A job is busy if it uses a quarter of a processor.
    POLLING_US = 15000000,
    BUSY_US = 30000000,
    POLLING_TOOL_US = 300000000,
    // Long generators must not let the whole queue through, one by one. So each job that has been
    // given up on makes the next wait four times as long, up to two hours.
    MOST_GIVEN_UP = 4,
};

static int count_given_up_before(const LedgerEntry *job, const Jobs *jobs)
{
    int count = 0;
    for (size_t i = 0; i < jobs->count && count < MOST_GIVEN_UP; i++) {
        const LedgerEntry *other = &jobs->entries[i];
        count += other->state == ENTRY_RUNNING && other->started_us < job->started_us &&
                 other->idle_us && other->idle_us <= job->seen_us;
    }
    return count;
}

int64_t patience_end_us(Activity *activity, const LedgerEntry *job, int64_t cpu_us,
                        const Jobs *jobs)
{
    if (job->grew_us != activity->grew_us) {
        activity->grew_us = job->grew_us;
        activity->grew_cpu_us = cpu_us;
    }
    if (cpu_us != activity->cpu_us) {
        activity->cpu_us = cpu_us;
        activity->active_us = job->seen_us;
    }
    int64_t idle_us = figure_max(activity->active_us, job->grew_us) +
                      (activity->may_be_piped ? PIPED_IDLE_US : IDLE_US);
    bool is_busy = 4 * (cpu_us - activity->grew_cpu_us) >= job->seen_us - job->grew_us;
    if (is_busy && job->is_tool) {
        return idle_us;
    }
    int64_t stuck_us =
        job->grew_us + (is_busy        ? (int64_t)BUSY_US << (2 * count_given_up_before(job, jobs))
                        : job->is_tool ? POLLING_TOOL_US
                                       : POLLING_US);
    return stuck_us < idle_us ? stuck_us : idle_us;
}
