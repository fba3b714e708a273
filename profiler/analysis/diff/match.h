// Pairing the jobs of two builds, which may have been made in different folders.
#ifndef PROFILER_ANALYSIS_DIFF_MATCH_H
#define PROFILER_ANALYSIS_DIFF_MATCH_H

#include "profiler/model/same_job.h"

typedef enum {
    OLD,
    NEW,
    SIDE_COUNT,
} Side;

static inline Side side_other(Side side)
{
    return side == OLD ? NEW : OLD;
}

#define NO_ROW UINT32_MAX

// Where each side's rows start in its sorted rows, or NO_ROW if that side lacks the job.
typedef struct {
    uint32_t starts[SIDE_COUNT];
} Pair;

static inline bool pair_has(Pair pair, Side side)
{
    return pair.starts[side] != NO_ROW;
}

static inline bool pair_is_matched(Pair pair)
{
    return pair_has(pair, OLD) && pair_has(pair, NEW);
}

typedef struct {
    const Build *builds[SIDE_COUNT];
    SortItem *rows[SIDE_COUNT];
    Pair *pairs; // Every job of either side is in one.
    size_t pair_count;
} Matching;

Matching matching_make(const Build *old_build, const Build *new_build);
void matching_free(Matching *matching);

// It has no rows if that side lacks the job.
SameJob matching_rows(const Matching *matching, Pair pair, Side side);

// The job's first row.
const Job *matching_job(const Matching *matching, Pair pair, Side side);

#endif
