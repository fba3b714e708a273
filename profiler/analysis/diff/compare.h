// What changed between two builds. Every format of `diff` shows these same results.
#ifndef PROFILER_ANALYSIS_DIFF_COMPARE_H
#define PROFILER_ANALYSIS_DIFF_COMPARE_H

#include "profiler/analysis/diff/machine.h"
#include "profiler/analysis/diff/scope.h"
#include "profiler/analysis/rebuilds/causes.h"

// No smaller change in CPU time is listed, unless it is over the limit.
#define LEAST_CHANGE 0.10

typedef enum {
    CHANGE_TOO_LARGE, // Over CompareOptions.most_memory_kib, whether it changed or not.
    CHANGE_SLOWER,
    CHANGE_LARGER,
    CHANGE_APPEARED,
    CHANGE_VANISHED,
    CHANGE_FASTER,
    CHANGE_SMALLER,
    CHANGE_COUNT,
} Change;

typedef struct {
    const char *name;
    JobCost costs[SIDE_COUNT]; // Unknown on a side that lacks the job.
} ListedJob;

typedef struct {
    ListedJob *items; // The greatest change first.
    size_t count;
    size_t left_out;
} ListedJobs;

// What the limits on growth apply to.
typedef enum {
    GATE_TOTAL,
    GATE_JOBS,
    GATE_BOTH,
} Gate;

typedef struct {
    size_t top;
    // Shares of growth past which the build fails. Negative for none.
    double cpu_limit;
    double memory_limit;
    double input_limit;
    Gate gate;
    int64_t most_memory_kib; // For any one job. 0 for no limit.
    ScopeOptions scope;
    const char *names[SIDE_COUNT]; // What to call the sides in a message.
} CompareOptions;

typedef struct {
    size_t job_count;
    int64_t cpu_us;        // The sum of its jobs' medians.
    int64_t memory_kib;    // Of its largest job.
    int64_t peak_kib;      // Of its largest process.
    int64_t input_bytes;   // Of its compiles.
    size_t unknown_inputs; // Compiles whose headers are not all known.
} JobTotals;

typedef struct {
    JobTotals all;
    JobTotals judged; // What the verdict on the whole build rests on.
    size_t run_count; // Of those that have jobs.
    // Jobs that were killed, or that failed here and not on the other side.
    size_t failed_count;
} SideTotals;

// How one figure fared.
typedef struct {
    bool total_changed; // By more than noise, in either direction.
    bool total_over_limit;
    bool total_in_doubt; // It is estimated over the limit, but noise could explain that.
    size_t jobs_over_limit;
} Verdict;

typedef struct {
    CompareOptions options;
    bool user_only; // A side lacks system time, so every `cpu_us` is user time.
    Machine machine;
    // Of the judged jobs' CPU time, as a share, with the machine's shift taken off.
    double estimated_growth;
    double unseen_growth; // The most that one job's could have grown and passed the limit; or 0.
    SideTotals sides[SIDE_COUNT];
    size_t matched_count;
    size_t changed_count; // Of those, by their fingerprints.
    size_t unchanged_count;
    ScopeCounts scope;
    size_t unmeasured_count;    // Of the judged jobs, those that lack a figure which is needed.
    bool most_is_unjudged;      // By the old side's CPU time, and not because of --ignore.
    size_t unsure_memory_count; // Jobs that are over the memory limit only by their samples.
    ListedJobs changes[CHANGE_COUNT];
    Verdict cpu;
    Verdict memory;
    Verdict input;
    Causes causes;
    bool still_going;       // The new side is, so `no_verdict` is all that there is.
    const char *no_verdict; // Why there is none, and the cure; or NULL.
    Words notes;
} Comparison;

// The result lives in the arena.
Comparison comparison_make(Arena *arena, const Build *old_build, const Build *new_build,
                           CompareOptions options);

// Whether a list gives that side's figures.
static inline bool change_has_side(Change change, Side side)
{
    return side == NEW ? change != CHANGE_VANISHED
                       : change != CHANGE_APPEARED && change != CHANGE_TOO_LARGE;
}

static inline bool verdict_fails(Verdict verdict)
{
    return verdict.total_over_limit || verdict.jobs_over_limit;
}

static inline size_t comparison_count(const Comparison *comparison, Change change)
{
    return comparison->changes[change].count + comparison->changes[change].left_out;
}

static inline bool comparison_fails(const Comparison *comparison)
{
    return !comparison->no_verdict &&
           (verdict_fails(comparison->cpu) || verdict_fails(comparison->memory) ||
            verdict_fails(comparison->input) || comparison_count(comparison, CHANGE_TOO_LARGE));
}

static inline bool comparison_has_limit(const Comparison *comparison)
{
    const CompareOptions *options = &comparison->options;
    return options->cpu_limit >= 0 || options->memory_limit >= 0 || options->input_limit >= 0 ||
           options->most_memory_kib;
}

#endif
