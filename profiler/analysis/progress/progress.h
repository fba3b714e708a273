// How far a run has come, kept up to date from its log.
#ifndef PROFILER_ANALYSIS_PROGRESS_PROGRESS_H
#define PROFILER_ANALYSIS_PROGRESS_PROGRESS_H

#include "base/array.h"
#include "profiler/analysis/progress/plan.h"
#include "profiler/model/log_follower.h"

typedef struct {
    char *name;
    int64_t process;
    int64_t since_us; // When it started, or was held.
    int64_t memory_kib;
    bool is_held;
    const Job *last; // Its record from when it last ran, or NULL.
    PlannedJob *planned;
} RunningJob;

// Any figure may be OS_UNKNOWN.
typedef struct Progress {
    const Run *run; // As it was at first, for its id and its budget. NULL if the log has none.
    bool is_going;
    const char *status; // How it ended; "" if it has not, or was killed.
    int64_t now_us;
    int64_t elapsed_us;
    int64_t remaining_us;
    int64_t memory_kib;
    size_t done_count;
    size_t failed_count;
    size_t held_count;
    size_t expected_count;     // The jobs of the whole run, if the time left is known; else 0.
    ARRAY(RunningJob) running; // The oldest first, and then those that are held.
    // Private.
    LogFollower follower;
    Plan plan;
} Progress;

// Takes what log_follower_open does, and returns the same. It must not be moved, and must be closed
// either way.
const char *progress_open(Progress *progress, const char *log, const char *id);
void progress_close(Progress *progress);

// Reads what the log has gained. Call it only while `is_going`.
void progress_update(Progress *progress);

#endif
