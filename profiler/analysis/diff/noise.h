// Telling a change in a job from a change in the machine.
#ifndef PROFILER_ANALYSIS_DIFF_NOISE_H
#define PROFILER_ANALYSIS_DIFF_NOISE_H

#include "profiler/analysis/diff/cost.h"
#include "profiler/analysis/diff/match.h"

// Some of the jobs that both sides have. Set `coarse_clock`, and zero the rest.
typedef struct {
    bool coarse_clock; // CPU time was counted in the system's ticks.
    Buffer pairs;      // For buffer_free.
} NoiseSample;

// Returns whether more jobs are wanted.
bool noise_observe(NoiseSample *sample, const JobCost costs[SIDE_COUNT]);

typedef struct {
    // The new CPU time over the old, as far as nearly all jobs share it. 1 if they share none.
    double shift;
    // How far CPU time may move by chance besides, as shares of the smaller figure.
    double job;
    double group[SIDE_COUNT]; // For each job, if a fifth of them took longer on that side.
    double total;
    bool machine_was_unsteady; // Its pace changed by enough to hide a slowdown.
} Noise;

Noise noise_estimate(const NoiseSample *sample);

// When a growth in CPU time counts: when what is left after the shift and the noise is more than
// both the limit and the floor.
typedef struct {
    double shift; // 1 or more.
    double noise;
    double limit;
    int64_t floor_us;
} Threshold;

// For growth towards the side `to`, by the share `limit`.
Threshold noise_threshold(const NoiseSample *sample, double shift, double noise, Side to,
                          double limit);

bool noise_cpu_rose(Threshold threshold, int64_t from_us, int64_t to_us);

// A job's growth counts if it passes either.
typedef struct {
    Threshold alone;
    Threshold group; // One with a lower floor, if a fifth of the jobs pass it. Else the same.
} JobThresholds;

JobThresholds noise_job_thresholds(const NoiseSample *sample, Noise noise, Side to, double limit);

// Whether `to` is above `from` by more than chance and the limit. Swap them to ask if it is below.
bool noise_job_cpu_rose(JobThresholds thresholds, JobCost from, JobCost to);
bool noise_memory_rose(JobCost from, JobCost to, double limit);

// Whether memory is over the limit only in the samples of a tree, and within their noise.
bool noise_memory_is_unsure(JobCost from, JobCost to, double limit);

#endif
