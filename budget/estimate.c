// Guessing what a job will need. A job that can be started again gets a hopeful guess, since a
// wrong one costs only a retry. Any other gets a cautious one.
#include "budget/estimate.h"

#include "budget/size.h"
#include "platform/os.h"

enum {
    MIB = 1024, // In KiB.
    // With nothing to go by, a job gets a share of the budget, but no more than a large job needs.
    HOPEFUL_SHARE = 8,
    HOPEFUL_LIMIT_KIB = 256 * MIB,
    CAUTIOUS_SHARE = 4,
    CAUTIOUS_LIMIT_KIB = 1024 * MIB,
    // By this age a compiler has shown whether it is small.
    SETTLING_US = 250000,
    // A job that ended this long before any present job arrived may be of another build.
    RECENT_US = 5000000,
};

static int64_t earliest_arrival_us(const LedgerEntry *job, const Jobs *jobs)
{
    int64_t earliest_us = job->arrived_us;
    for (size_t i = 0; i < jobs->count; i++) {
        const LedgerEntry *other = &jobs->entries[i];
        if (other->state != ENTRY_FINISHED && other->arrived_us < earliest_us) {
            earliest_us = other->arrived_us;
        }
    }
    return earliest_us;
}

// Which jobs a guess is drawn from: those of a kind that are running, or that finished lately.
typedef struct {
    const Jobs *jobs;
    uint8_t kind;
    EntryState state;
    int64_t since_us;
} Peers;

// OS_UNKNOWN if the entry is none of them.
static int64_t size_of_peer(Peers peers, size_t index)
{
    const LedgerEntry *entry = &peers.jobs->entries[index];
    if (entry->state != peers.state || entry->kind != peers.kind ||
        entry->seen_us < peers.since_us || entry->seen_us > peers.jobs->now_us + RECENT_US) {
        return OS_UNKNOWN;
    }
    return entry->state == ENTRY_FINISHED ? entry->peak_kib : entry->use_kib;
}

// The smallest peer that is at least as large as `percent` of them, or NULL if there are none.
static const LedgerEntry *find_percentile(Peers peers, int64_t percent)
{
    const LedgerEntry *found = NULL;
    int64_t found_kib = INT64_MAX;
    for (size_t i = 0; i < peers.jobs->count; i++) {
        int64_t size_kib = size_of_peer(peers, i);
        if (size_kib == OS_UNKNOWN || size_kib >= found_kib) {
            continue;
        }
        int64_t all = 0;
        int64_t no_larger = 0;
        for (size_t k = 0; k < peers.jobs->count; k++) {
            int64_t other_kib = size_of_peer(peers, k);
            all += other_kib != OS_UNKNOWN;
            no_larger += other_kib != OS_UNKNOWN && other_kib <= size_kib;
        }
        if (no_larger * 100 >= all * percent) {
            found = &peers.jobs->entries[i];
            found_kib = size_kib;
        }
    }
    return found;
}

static void expect_steady(LedgerEntry *job, int64_t size_kib)
{
    job->peak_kib = job->mean_kib = size_clamp(size_kib);
    job->wall_us = 0;
}

void estimate_from_others(LedgerEntry *job, const Jobs *jobs)
{
    if (job->basis != BASIS_NONE && job->basis != BASIS_SIMILAR) {
        return;
    }
    int64_t percent = job->can_restart ? 75 : 100;
    Peers peers = {jobs, job->kind, ENTRY_FINISHED, earliest_arrival_us(job, jobs) - RECENT_US};
    const LedgerEntry *finished = find_percentile(peers, percent);
    job->basis = finished ? BASIS_SIMILAR : BASIS_NONE;
    if (finished && job->can_restart) {
        job->peak_kib = finished->peak_kib;
        job->mean_kib = finished->mean_kib;
        job->wall_us = finished->wall_us;
        return;
    }
    int64_t share_kib = job->budget_kib / (job->can_restart ? HOPEFUL_SHARE : CAUTIOUS_SHARE);
    int64_t limit_kib = job->can_restart ? HOPEFUL_LIMIT_KIB : CAUTIOUS_LIMIT_KIB;
    int64_t size_kib = finished                ? finished->peak_kib
                       : share_kib < limit_kib ? share_kib
                                               : limit_kib;
    peers.state = ENTRY_RUNNING;
    const LedgerEntry *running = find_percentile(peers, percent);
    int64_t running_kib = running ? running->use_kib : 0;
    // One heavy job that happens to come first must not hold up all the others.
    if (job->can_restart && running_kib > job->budget_kib / CAUTIOUS_SHARE) {
        running_kib = job->budget_kib / CAUTIOUS_SHARE;
    }
    expect_steady(job, figure_max(size_kib, running_kib));
}

void estimate_from_use(LedgerEntry *job, int64_t use_kib, int64_t now_us)
{
    int64_t elapsed_us = figure_max(now_us - job->seen_us, 1000);
    int64_t growth_kib_per_s = (use_kib - job->use_kib) * 1000000 / elapsed_us;
    // Memory is taken in bursts, so one quiet sample only halves the rate.
    job->growth_kib_per_s = size_clamp(figure_max(growth_kib_per_s, job->growth_kib_per_s / 2));
    job->use_kib = use_kib;
    job->seen_us = now_us;
    // Room to double, and to go on as it has for a second.
    int64_t likely_kib = 2 * job->use_kib + job->growth_kib_per_s;
    if (job->basis == BASIS_NONE && job->seen_us - job->started_us >= SETTLING_US &&
        likely_kib < job->peak_kib) {
        expect_steady(job, likely_kib);
    }
}

void estimate_after_stop(LedgerEntry *job, int64_t highest_kib, int64_t retries)
{
    job->state = ENTRY_WAITING;
    job->use_kib = job->growth_kib_per_s = 0;
    // If it kept to a well-founded estimate, another job was the cause.
    bool estimate_stands = (job->basis == BASIS_REMEMBERED || job->basis == BASIS_SIMILAR) &&
                           highest_kib <= job->peak_kib;
    int64_t raised_kib = retries ? 2 * highest_kib : highest_kib * 3 / 2;
    job->basis = BASIS_STOPPED;
    expect_steady(job, figure_max(job->peak_kib, estimate_stands ? 0 : raised_kib));
}
