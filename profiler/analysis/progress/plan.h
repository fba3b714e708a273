// What a build that is going on still has to do, going by the latest full run before it, and how
// long that will take.
#ifndef PROFILER_ANALYSIS_PROGRESS_PLAN_H
#define PROFILER_ANALYSIS_PROGRESS_PLAN_H

#include "profiler/analysis/graph/simulation.h"
#include "profiler/model/same_job.h"

// What has become of one of the earlier run's jobs.
typedef struct {
    int64_t running_since_us; // 0 unless it is running.
    bool is_taken;            // A job of this run has been matched with it.
    bool is_done;
    bool is_due; // Its files show that it will run.
} PlannedJob;

typedef struct {
    const Run *earlier; // NULL if there is none to go by. Then the time left is unknown.
    bool shares_goals;
    const Build *history;
    SortItem *by_key; // Of its jobs.
    int64_t start_us; // Of the present run.
    Arena arena;
    PlannedJob *jobs; // For each of the earlier run's.
    Simulator simulator;
    int64_t *cut_us;
    int64_t *node_work_us;  // The wall time of each node's jobs.
    int64_t first_start_us; // Of the earlier run's jobs,
    int64_t span_us;        // and from then to the last end.
    int64_t replayed_us;    // What the replay makes of that.
    int64_t work_us;        // Their wall time.
    // Of the present run.
    int64_t slots;        // 0 until a job has shown them.
    int64_t done_now_us;  // The wall time of the jobs that are done,
    int64_t done_then_us; // and what the same jobs took before.
    int64_t unplanned_us; // That of the jobs that the earlier run did not have.
    size_t done_count;
    size_t unedited_count; // Compiles that are done, although their sources were not edited.
    bool all_are_due;      // By their files.
} Plan;

// `run` is one of the build's, which must outlast the plan.
void plan_make(Plan *plan, const Build *build, const Run *run);
void plan_free(Plan *plan);

// Matches a job of the present run, running or done, with one of the earlier run's that has no
// match yet. NULL if there is none.
PlannedJob *plan_take(Plan *plan, const Job *job);

// The job's record from when it last ran before `run`, or else that of its match; or NULL.
const Job *plan_last_record(const Plan *plan, const Run *run, const Job *job,
                            const PlannedJob *planned);

// `planned` is the job's match, or NULL.
void plan_note_done(Plan *plan, PlannedJob *planned, const Job *job);

size_t plan_count_left(const Plan *plan);

// OS_UNKNOWN unless the build is known to do what the earlier run did.
int64_t plan_time_left_us(Plan *plan, int64_t now_us);

#endif
