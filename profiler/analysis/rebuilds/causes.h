// Root causes, each with the jobs that it accounts for. `why` and `diff` both sum jobs up this way.
#ifndef PROFILER_ANALYSIS_REBUILDS_CAUSES_H
#define PROFILER_ANALYSIS_REBUILDS_CAUSES_H

#include "profiler/model/fingerprints/fingerprint.h"

#define NO_CAUSE NAME_NOT_FOUND
#define UNSEEN_WRITER "a command that is not in the log" // As a cause's `detail`.

typedef enum {
    CAUSE_UNKNOWN,
    CAUSE_FAILED,        // A compile did, and so has no list of headers.
    CAUSE_DELETED,       // An output did not exist.
    CAUSE_NEW_JOB,       // Only the later of two builds has it.
    CAUSE_NEVER_MADE,    // A declared output did not exist after its job either.
    CAUSE_ABSENT_INPUT,  // A declared input does not exist.
    CAUSE_PHONY_INPUT,   // The same, where that is meant.
    CAUSE_DROPPED_INPUT, // The job no longer reads the file.
    CAUSE_ADDED_INPUT,   // It did not read the file before.
    CAUSE_TOUCHED,
    CAUSE_REWRITTEN, // By the build, with the same content.
    CAUSE_FUTURE,
    CAUSE_NEWER,
    CAUSE_NEW_COMMAND, // Only the driver's own log tells.
    CAUSE_ARGUMENTS,   // Those that have no name in a log.
    CAUSE_OPTIONS,
    CAUSE_TOOL,
    CAUSE_OTHER_TOOL,
    CAUSE_GENERATED, // The build wrote other content.
    CAUSE_CHANGED,
} CauseKind;

#define LAST_CAUSE_BY_OUTPUT CAUSE_NEW_JOB // Up to here, a cause is named for its job.

// All text may come from a log.
typedef struct {
    CauseKind kind;
    const char *name; // The root file, option or tool.
    // Who wrote the file, which header includes it, or what became of the options; or NULL.
    const char *detail;
    const Job **jobs; // Each job is in one cause.
    size_t count;
    size_t wasted_count;
    int64_t cpu_us; // For `diff`, what the jobs grew by, which may be negative.
    int64_t wasted_us;
} Cause;

typedef struct {
    const Cause *items; // The costliest first.
    size_t count;
} Causes;

// The word that JSON has as `reason`.
const char *cause_reason(const Cause *cause);

// What happened, as a clause: "util.h changed".
const char *cause_clause(Arena *arena, const Cause *cause);

// The clause and its cost: "util.h was touched: 38 jobs, 41.0 s, all wasted".
const char *cause_sentence(Arena *arena, const Cause *cause);

// What to do about it, in a sentence or two. NULL if it is ordinary work.
const char *cause_remedy(const Cause *cause);

// ---- Gathering them ----

typedef struct {
    const Job *job;
    uint32_t cause;
    bool wasted;
    int64_t cpu_us;
} CausedJob;

// Set `arena`, and zero the rest.
typedef struct {
    Arena *arena;
    TABLE(Cause) causes;
    Buffer text;
    OptionChanges options;
    bool has_newer; // Some cause is CAUSE_NEWER.
} CauseSet;

// The number of the cause with that kind and name. A new one gets copies of the texts.
uint32_t cause_set_add(CauseSet *set, CauseKind kind, Slice name, const char *detail);

// Notes that a file changed or was touched, for the jobs that know only that it is newer.
void cause_set_settle(CauseSet *set, CauseKind kind, Slice name);

// The cause that is a difference in the tool or its options, or NO_CAUSE if they have none.
uint32_t cause_set_add_command(CauseSet *set, const FileTable *table, const Job *job,
                               const Fingerprint *before, const Fingerprint *after);

// Sums up the jobs, leaving out any with NO_CAUSE, and frees the set. Each job's `cause` becomes an
// index of the result, which lives in the arena.
Causes cause_set_finish(CauseSet *set, CausedJob *jobs, size_t count);

#endif
