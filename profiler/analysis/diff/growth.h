// Whether one job changed, and whether its time or its memory grew by more than chance.
#ifndef PROFILER_ANALYSIS_DIFF_GROWTH_H
#define PROFILER_ANALYSIS_DIFF_GROWTH_H

#include "profiler/analysis/diff/machine.h"

// What the figures that are the same on any machine say of a job's work.
typedef enum {
    WORK_UNCHANGED, // The same complete fingerprint, and no more memory.
    WORK_ALIKE,     // The same tool and options, and no more input or memory.
    WORK_UNKNOWN,
    WORK_HEAVIER, // More input or more memory.
} Work;

Work work_of(JobCost from, JobCost to);

// Time on one side, as it would have been on the other side's machine.
typedef struct {
    double estimate_us;
    double least_us; // With the noise taken off.
} Projection;

// The job's time on the side `to`.
Projection growth_project(const Machine *machine, const JobCost costs[SIDE_COUNT], Side to,
                          Work work, double noise);

// A question about CPU time: did it grow, towards one side, by more than a share?
typedef struct {
    Side to;
    double share;
    bool is_common; // Many jobs did, beyond the noise of a group.
} Question;

// Of one job, beyond this much noise.
bool growth_of_time(const Machine *machine, Question question, const JobCost costs[SIDE_COUNT],
                    double noise, int64_t floor_us);

// Many jobs do not move as far by chance as one.
static inline bool growth_as_one_of_many(const Machine *machine, Question question,
                                         const JobCost costs[SIDE_COUNT])
{
    return growth_of_time(machine, question, costs, machine->group_noise, machine->tick_us);
}

static inline bool growth_is_beyond_doubt(const Machine *machine, Question question,
                                          const JobCost costs[SIDE_COUNT])
{
    return (question.is_common && growth_as_one_of_many(machine, question, costs)) ||
           growth_of_time(machine, question, costs, machine->job_noise, machine->floor_us);
}

// The share by which one job's time may grow, beyond the machine's shift, and stay within doubt.
double growth_unseen(const Machine *machine, Work work, double limit);

// Whether it is over `from_us` by more than the share for certain, and by the floor as estimated.
bool growth_exceeds(int64_t from_us, Projection to, double share, int64_t floor_us);

// Whether memory is over the limit beyond doubt. Swap the two to ask if it fell.
bool growth_of_memory(JobCost from, JobCost to, double limit);

// Whether it is over the limit only in the samples of a tree, and within their noise.
bool growth_of_memory_is_unsure(JobCost from, JobCost to, double limit);

#endif
