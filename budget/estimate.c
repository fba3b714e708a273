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
    CAUTIOUS_SHARE = 3,
    CAUTIOUS_LIMIT_KIB = 1024 * MIB,
    // A compiler takes this much in the milliseconds in which it is loaded, which says nothing of
    // how it will go on. Below it, no job is taken to add more than four times its size a second.
    LOADING_KIB = 32 * MIB,
    LOADING_GROWTH_PER_S = 4,
    // By this age a compiler has shown whether it is small.
    SETTLING_US = 250000,
    // A program that has not grown for this long has shown its size.
    STEADY_US = 120000,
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

// Which jobs a guess is drawn from: those of a program that are running, or that finished lately.
typedef struct {
    const Jobs *jobs;
    uint64_t program;
    EntryState state;
    int64_t since_us;
} Siblings;

// OS_UNKNOWN if the entry is none of them.
static int64_t size_of_sibling(Siblings siblings, size_t index)
{
    const LedgerEntry *entry = &siblings.jobs->entries[index];
    if (entry->state != siblings.state || entry->program != siblings.program ||
        entry->seen_us < siblings.since_us || entry->seen_us > siblings.jobs->now_us + RECENT_US) {
        return OS_UNKNOWN;
    }
    return entry->state == ENTRY_FINISHED ? entry->peak_kib : entry->use_kib;
}

// The smallest sibling that is at least as large as `percent` of them, or NULL if there are none.
static const LedgerEntry *find_percentile(Siblings siblings, int64_t percent)
{
    const LedgerEntry *found = NULL;
    int64_t found_kib = INT64_MAX;
    for (size_t i = 0; i < siblings.jobs->count; i++) {
        int64_t size_kib = size_of_sibling(siblings, i);
        if (size_kib == OS_UNKNOWN || size_kib >= found_kib) {
            continue;
        }
        int64_t all = 0;
        int64_t no_larger = 0;
        for (size_t k = 0; k < siblings.jobs->count; k++) {
            int64_t other_kib = size_of_sibling(siblings, k);
            all += other_kib != OS_UNKNOWN;
            no_larger += other_kib != OS_UNKNOWN && other_kib <= size_kib;
        }
        if (no_larger * 100 >= all * percent) {
            found = &siblings.jobs->entries[i];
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

static int64_t share_of_budget_kib(const LedgerEntry *job)
{
    int64_t share_kib = job->budget_kib / (job->can_restart ? HOPEFUL_SHARE : CAUTIOUS_SHARE);
    int64_t limit_kib = job->can_restart ? HOPEFUL_LIMIT_KIB : CAUTIOUS_LIMIT_KIB;
    return figure_max(share_kib < limit_kib ? share_kib : limit_kib, LOADING_KIB * 3 / 4);
}

static void estimate_tool(LedgerEntry *job, Siblings siblings)
{
    int64_t percent = job->can_restart ? 75 : 100;
    const LedgerEntry *finished = find_percentile(siblings, percent);
    job->basis = finished ? BASIS_SIMILAR : BASIS_NONE;
    if (finished && job->can_restart) {
        job->peak_kib = finished->peak_kib;
        job->mean_kib = finished->mean_kib;
        job->wall_us = finished->wall_us;
        return;
    }
    siblings.state = ENTRY_RUNNING;
    const LedgerEntry *running = find_percentile(siblings, percent);
    int64_t running_kib = running ? running->use_kib : 0;
    // One heavy job that happens to come first must not hold up all the others.
    if (job->can_restart && running_kib > 2 * job->budget_kib / HOPEFUL_SHARE) {
        running_kib = 2 * job->budget_kib / HOPEFUL_SHARE;
    }
    int64_t size_kib = finished ? finished->peak_kib : share_of_budget_kib(job);
    expect_steady(job, figure_max(size_kib, running_kib));
}

static bool has_shown_its_size(const LedgerEntry *job)
{
    return job->state == ENTRY_FINISHED || job->seen_us >= job->grew_us + STEADY_US;
}

// One generator may have a heavy use and many light ones. So unless its jobs are alike, the guess
// is their mean, which falls with each light one and lets more start at once.
static void estimate_program(LedgerEntry *job, Siblings siblings)
{
    int64_t shown = 0;
    int64_t count = 0;
    int64_t sum_kib = 0;
    int64_t most_kib = 0;
    job->light_us = 0;
    for (size_t i = 0; i < siblings.jobs->count; i++) {
        const LedgerEntry *other = &siblings.jobs->entries[i];
        siblings.state = other->state == ENTRY_FINISHED ? ENTRY_FINISHED : ENTRY_RUNNING;
        int64_t size_kib = size_of_sibling(siblings, i);
        bool is_heavy = policy_is_heavy(job, size_kib);
        if (size_kib != OS_UNKNOWN && (is_heavy || has_shown_its_size(other))) {
            // One that is still growing, or giving its memory back, is no sign of a small size.
            size_kib = figure_max(size_kib,
                                  has_shown_its_size(other) ? other->grown_kib : other->peak_kib);
            shown += has_shown_its_size(other);
            count++;
            sum_kib += size_kib;
            most_kib = figure_max(most_kib, size_kib);
            job->light_us = figure_max(job->light_us, is_heavy ? other->light_us : 0);
        }
    }
    job->basis = count ? BASIS_SIMILAR : BASIS_NONE;
    if (!shown) {
        expect_steady(job, figure_max(share_of_budget_kib(job), most_kib));
    } else {
        expect_steady(job, 2 * most_kib <= 3 * sum_kib / count ? most_kib : sum_kib / count);
    }
}

void estimate_from_others(LedgerEntry *job, const Jobs *jobs)
{
    if (job->basis == BASIS_NONE || job->basis == BASIS_SIMILAR) {
        Siblings siblings = {jobs, job->program, ENTRY_FINISHED,
                             earliest_arrival_us(job, jobs) - RECENT_US};
        (job->is_tool ? estimate_tool : estimate_program)(job, siblings);
    }
}

void estimate_at_start(LedgerEntry *job, int64_t now_us)
{
    job->state = ENTRY_RUNNING;
    job->started_us = job->seen_us = now_us;
    // A small size says nothing until its heavy siblings had grown.
    job->grew_us = now_us + job->light_us;
    job->grown_kib = job->light_us = 0;
}

void estimate_from_use(LedgerEntry *job, int64_t use_kib, int64_t now_us)
{
    int64_t elapsed_us = figure_max(now_us - job->seen_us, 1000);
    int64_t growth_kib_per_s = (use_kib - job->use_kib) * 1000000 / elapsed_us;
    if (use_kib < LOADING_KIB && growth_kib_per_s > LOADING_GROWTH_PER_S * use_kib) {
        growth_kib_per_s = LOADING_GROWTH_PER_S * use_kib;
    }
    // Memory is taken in bursts, so one quiet sample only halves the rate.
    job->growth_kib_per_s = size_clamp(figure_max(growth_kib_per_s, job->growth_kib_per_s / 2));
    job->use_kib = use_kib;
    job->seen_us = now_us;
    if (use_kib > job->grown_kib + job->grown_kib / 10) {
        job->grown_kib = use_kib;
        job->grew_us = figure_max(job->grew_us, now_us);
    }
    int64_t age_us = figure_max(now_us - job->started_us, 0);
    if (!policy_is_heavy(job, job->grown_kib)) {
        job->light_us = age_us;
    }
    // Room to double, and to go on as it has for a second.
    int64_t likely_kib = 2 * job->use_kib + job->growth_kib_per_s;
    bool may_lower = job->is_tool ? job->basis == BASIS_NONE && age_us >= SETTLING_US
                                  : job->basis != BASIS_REMEMBERED && has_shown_its_size(job);
    if (may_lower && likely_kib < job->peak_kib) {
        expect_steady(job, likely_kib);
    }
}

void estimate_after_stop(LedgerEntry *job, int64_t highest_kib, int64_t retries)
{
    job->state = ENTRY_WAITING;
    job->use_kib = job->growth_kib_per_s = job->light_us = 0;
    // If it kept to a well-founded estimate, another job was the cause.
    bool estimate_stands = (job->basis == BASIS_REMEMBERED || job->basis == BASIS_SIMILAR) &&
                           highest_kib <= job->peak_kib;
    int64_t raised_kib = retries ? 2 * highest_kib : highest_kib * 3 / 2;
    job->basis = BASIS_STOPPED;
    expect_steady(job, figure_max(job->peak_kib, estimate_stands ? 0 : raised_kib));
}
