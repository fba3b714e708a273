// What may have made one job run. Private to why.c and the two files that find triggers for it.
#ifndef PROFILER_ANALYSIS_REBUILDS_TRIGGERS_H
#define PROFILER_ANALYSIS_REBUILDS_TRIGGERS_H

#include "profiler/analysis/rebuilds/why.h"
#include "profiler/analysis/rebuilds/writers.h"
#include "profiler/support/order.h"

// Of several triggers, the one of the highest rank is given as the cause.
typedef enum {
    RANK_NONE,
    RANK_UNKNOWN,
    RANK_MISSING,
    RANK_UNNOTICED, // A difference that a tool which goes by dates would not have seen.
    RANK_TOUCHED,
    RANK_NEWER,
    RANK_EVERY_BUILD,
    RANK_COMMAND,
    RANK_GENERATED,
    RANK_CHANGED,
} Rank;

typedef struct {
    CauseKind kind;
    Slice name;
    const char *detail;
    Rank rank;       // RANK_NONE for that of its kind.
    size_t weight;   // Between equal ranks: how many jobs the same has accounted for.
    bool needless;   // It gave the job nothing new to do.
    uint32_t cause;  // If this is not NO_CAUSE, it stands for `kind`, `name` and `detail`.
    uint32_t after;  // The job whose output this is, or NO_JOB.
    uint32_t file;   // In the FileTable, or NO_VERSION.
    uint32_t joiner; // A generator that has no known cause, and so takes this one; or NO_JOB.
} Trigger;

typedef struct {
    uint32_t last_job; // Of those that have been explained, or NO_JOB.
    uint32_t visitor;  // The job that last came by this node, or NO_JOB.
} NodeState;

typedef struct {
    Records *records;
    CauseSet set;
    Writers writers;
    uint32_t first_job; // The run's, in the records.
    CausedJob *caused;  // For each of the run's jobs, as `stories` is.
    JobStory *stories;
    uint32_t *jobs_of_file; // How many it has accounted for.
    NodeState **nodes;      // For each declared graph; NULL until a job of it is met.
    bool from_clean;        // None of the run's outputs existed before it.
    InputChanges changes;
    Buffer scratch;
    // Of the job that is being explained.
    uint32_t index;
    const Job *job;
    const Fingerprint *print;
    uint32_t earlier; // Its record before, unless that is void; or NO_JOB.
    int64_t made_us;  // When its outputs were last made, or OS_UNKNOWN.
    int64_t build_start_us;
    ARRAY(SortItem) judged; // The dates of the newer inputs that its fingerprint has.
    Trigger best;
    size_t trigger_count;
    bool needed;        // Some trigger was not needless.
    bool touches_count; // False after a clean, which is then the cause.
} Explainer;

static inline Trigger trigger_of(CauseKind kind, Slice name)
{
    return (Trigger){.kind = kind,
                     .name = name,
                     .cause = NO_CAUSE,
                     .after = NO_JOB,
                     .file = NO_VERSION,
                     .joiner = NO_JOB};
}

// The trigger that is the output of a job which has been explained. `rank` is RANK_NONE if that has
// no cause.
Trigger trigger_after(const Explainer *explainer, uint32_t job, bool same_content);

void trigger_offer(Explainer *explainer, Trigger trigger);

// These two offer the triggers of the job that is being explained, and are called in this order.
void triggers_of_fingerprint(Explainer *explainer);
void triggers_of_declared(Explainer *explainer);

// The earliest date that the driver's log had for the job's outputs, or OS_UNKNOWN.
int64_t declared_made_us(const Explainer *explainer);

// Whether a date is later than any clock could have given before the job's run ended.
bool is_future_date(const Explainer *explainer, int64_t time_us);

#endif
