// What the machine did to the times, learnt only from what a change of code cannot move: the jobs
// that did not change, or else the pace. So no regression can hide itself or another.
#ifndef PROFILER_ANALYSIS_DIFF_MACHINE_H
#define PROFILER_ANALYSIS_DIFF_MACHINE_H

#include "base/array.h"
#include "profiler/analysis/diff/cost.h"
#include "profiler/analysis/diff/match.h"

typedef enum {
    BY_NOTHING,
    BY_PACE,
    BY_UNCHANGED_JOBS,
} MachineSource;

typedef struct {
    MachineSource source;
    double shift; // The new side's time over the old's, for the same work.
    // How far time may move by chance besides, as shares: a build's, that of each of a fifth of the
    // jobs, and one job's.
    double total_noise;
    double group_noise;
    double job_noise;
    int64_t tick_us;  // A smaller difference is the clock's.
    int64_t floor_us; // A smaller growth, in one job or in the build, is never beyond doubt.
} Machine;

typedef ARRAY(SortItem) Ratios;

// Set `coarse_clock`, and zero the rest.
typedef struct {
    bool coarse_clock; // CPU time was counted in the system's ticks.
    Ratios of_unchanged;
    Ratios of_pace;
    double unchanged_us; // On the old side, as the next is.
    double all_us;
} MachineSample;

void machine_observe(MachineSample *sample, const JobCost costs[SIDE_COUNT], bool is_unchanged);

// Frees the sample.
Machine machine_estimate(MachineSample *sample);

#endif
