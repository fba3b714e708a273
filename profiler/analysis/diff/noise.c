// Noise is taken only from what a regression cannot make: a shift that nearly all jobs share, jobs
// that got faster, the spread of repeated runs, and the machine's own pace. Memory is the same on
// any machine, so a job whose memory changed says nothing about the machine.
#include "profiler/analysis/diff/noise.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

enum {
    SAMPLE_SIZE = 4096,
    FEWEST_JOBS_FOR_SHIFT = 5,
    FEWEST_STEADY_JOBS = 3, // Two may keep their time by luck.
    // One job's time moves this much with a cold disk cache, or with the cost of new processes.
    FLOOR_US = 50000,
    COARSE_FLOOR_US = 100000,
    // Smaller differences are the clock's. Ticks are up to 10 ms on POSIX, and 15.6 on Windows.
    RESOLUTION_US = 5000,
    COARSE_RESOLUTION_US = 20000,
    MEMORY_FLOOR_KIB = 2 << 10,
    SAMPLED_MEMORY_FLOOR_KIB = 16 << 10,
};

static const double PARTS = 1e6; // Ratios are sorted as millionths.
static const double LEAST_SHIFT = 1.02;
static const double MOST_SHIFT = 1.5; // A gate that excused more would excuse nearly anything.
// One job's time moves this much when another thread joins it on its core.
static const double MOST_NOISE = 0.60;
// From each kind of evidence to the noise of one job. These were fitted to identical builds on a
// shared machine, with tests/scripts/verdicts.sh.
static const double NOISE_PER_SCATTER = 3;
static const double NOISE_PER_CHANGE_OF_PACE = 10;
static const double NOISE_PER_STEADY_CHANGE = 60;
// In a sum, luck partly cancels.
static const double TOTAL_PER_JOB_NOISE = 1.0 / 4;
// What each job is allowed when a fifth of them grew: many do not move as far by chance as one.
static const double GROUP_NOISE = 0.20;
static const double MEMORY_NOISE = 0.02;
static const double SAMPLED_MEMORY_NOISE = 0.25;

typedef struct {
    JobCost costs[SIDE_COUNT];
} Observation;

static size_t sample_count(const NoiseSample *sample)
{
    return sample->pairs.size / sizeof(Observation);
}

static const JobCost *sample_at(const NoiseSample *sample, size_t index)
{
    return ((const Observation *)sample->pairs.data)[index].costs;
}

static int64_t resolution_us(const NoiseSample *sample)
{
    return sample->coarse_clock ? COARSE_RESOLUTION_US : RESOLUTION_US;
}

bool noise_observe(NoiseSample *sample, const JobCost costs[SIDE_COUNT])
{
    if (costs[OLD].cpu_us > 0 && costs[NEW].cpu_us > 0 && !costs[OLD].cut_short &&
        !costs[NEW].cut_short) {
        *(Observation *)memory_push(&sample->pairs, sizeof(Observation)) =
            (Observation){{costs[OLD], costs[NEW]}};
    }
    return sample_count(sample) < SAMPLE_SIZE;
}

// ---- Memory ----

static bool rose(int64_t from, int64_t to, double share, int64_t floor)
{
    return from >= 0 && to >= 0 && (double)(to - from) > (double)from * share + (double)floor;
}

static bool kib_rose(int64_t from_kib, int64_t to_kib)
{
    return rose(from_kib, to_kib, MEMORY_NOISE, MEMORY_FLOOR_KIB);
}

static bool memory_seems_higher(JobCost from, JobCost to, double limit)
{
    return kib_rose(from.memory_kib, to.memory_kib) &&
           rose(from.memory_kib, to.memory_kib, limit, 0);
}

bool noise_memory_rose(JobCost from, JobCost to, double limit)
{
    if (!memory_seems_higher(from, to, limit)) {
        return false;
    }
    if (kib_rose(from.peak_kib, to.peak_kib) && rose(from.peak_kib, to.peak_kib, limit, 0)) {
        return true;
    }
    // The tree's peak is sampled, and depends on which of its processes happened to overlap. So it
    // must grow by more than one of them.
    return rose(from.memory_kib, to.memory_kib, SAMPLED_MEMORY_NOISE,
                figure_add(from.peak_kib, SAMPLED_MEMORY_FLOOR_KIB));
}

bool noise_memory_is_unsure(JobCost from, JobCost to, double limit)
{
    return memory_seems_higher(from, to, limit) && !noise_memory_rose(from, to, limit);
}

static bool memory_changed(const JobCost costs[SIDE_COUNT])
{
    return kib_rose(costs[OLD].peak_kib, costs[NEW].peak_kib) ||
           kib_rose(costs[NEW].peak_kib, costs[OLD].peak_kib);
}

// ---- Estimating ----

static double within(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double either_way(double ratio)
{
    return larger(ratio, 1 / ratio);
}

static SortItem sortable(double ratio)
{
    return (SortItem){.value = (int64_t)within(ratio * PARTS, 1, PARTS * PARTS)};
}

static double ratio_at(const SortItem *sorted, size_t index)
{
    return (double)sorted[index].value / PARTS;
}

// Each job's new time, with `added_us` more, over its old time. A job whose memory changed counts
// as `neutral`.
static void sort_ratios(const NoiseSample *sample, int64_t added_us, double neutral,
                        SortItem *ratios)
{
    for (size_t i = 0; i < sample_count(sample); i++) {
        const JobCost *costs = sample_at(sample, i);
        double ratio = ((double)costs[NEW].cpu_us + (double)added_us) / (double)costs[OLD].cpu_us;
        ratios[i] = sortable(memory_changed(costs) ? neutral : ratio);
    }
    order_sort(ratios, sample_count(sample));
}

// Five jobs in six are "nearly all". This many may be left over.
static size_t exceptions_among(size_t count)
{
    return (count - 1) / 6;
}

// What nearly all jobs share, whether they are slower or faster.
static double find_shift(const SortItem *ratios, size_t count)
{
    double slower = ratio_at(ratios, exceptions_among(count));
    double faster = ratio_at(ratios, count - 1 - exceptions_among(count));
    return count < FEWEST_JOBS_FOR_SHIFT                           ? 1
           : slower >= LEAST_SHIFT && slower <= MOST_SHIFT         ? slower
           : faster <= 1 / LEAST_SHIFT && faster >= 1 / MOST_SHIFT ? faster
                                                                   : 1;
}

// Many tiny jobs cannot speak for the few that take most of the time.
static bool most_work_kept_its_memory(const NoiseSample *sample)
{
    double balance_us = 0;
    for (size_t i = 0; i < sample_count(sample); i++) {
        const JobCost *costs = sample_at(sample, i);
        balance_us += (double)(memory_changed(costs) ? -costs[OLD].cpu_us : costs[OLD].cpu_us);
    }
    return balance_us > 0;
}

// How far the fastest job in a hundred is ahead of the shift, or of the median job if that got
// faster too. Overwrites the ratios.
static double scatter_of_faster_jobs(const NoiseSample *sample, double shift, SortItem *ratios)
{
    size_t count = sample_count(sample);
    double usual = within(ratio_at(ratios, count / 2), 0, shift > 1 ? shift : 1);
    sort_ratios(sample, resolution_us(sample), usual, ratios);
    double lead = usual / ratio_at(ratios, count / 100) - 1;
    // A machine that has become slower does not slow every job equally.
    return lead + (shift > 1 ? (shift - 1) / 2 : 0);
}

// Jobs that kept their time show that the machine was steady, whatever else suggests. This is the
// largest change, after the shift, in the fifth of the jobs that changed least.
static double change_of_steadiest_jobs(const NoiseSample *sample, double shift, SortItem *changes)
{
    size_t count = sample_count(sample);
    for (size_t i = 0; i < count; i++) {
        const JobCost *costs = sample_at(sample, i);
        changes[i] =
            sortable(either_way((double)costs[NEW].cpu_us / (double)costs[OLD].cpu_us / shift));
    }
    order_sort(changes, count);
    size_t steady = (count + 4) / 5 > FEWEST_STEADY_JOBS ? (count + 4) / 5 : FEWEST_STEADY_JOBS;
    return steady <= count ? ratio_at(changes, steady - 1) - 1 : MOST_NOISE;
}

// How far the median job's runs lie from their middle, on the side where that is farther.
static double scatter_of_runs(const NoiseSample *sample, SortItem *spreads)
{
    size_t count = sample_count(sample);
    for (size_t i = 0; i < count; i++) {
        const JobCost *costs = sample_at(sample, i);
        double before = (double)costs[OLD].cpu_range_us / (double)costs[OLD].cpu_us;
        double after = (double)costs[NEW].cpu_range_us / (double)costs[NEW].cpu_us;
        spreads[i] = sortable((before > after ? before : after) / 2);
    }
    order_sort(spreads, count);
    return ratio_at(spreads, (count - 1) / 2);
}

// What the loop that the wrapper times beside each job says of the machine on one side, as shares.
typedef struct {
    double slowdown; // Over all the jobs' time.
    // Beside the jobs that took longer. A regression does not slow the loop beside just those.
    double slowdown_beside_slower_jobs;
    double scatter; // The mean change beside a job, either way.
} Machine;

static Machine observe_machine(const NoiseSample *sample, Side side)
{
    double time_us = 0;
    double lost_us = 0;
    double changes = 0;
    double slower_jobs = 0;
    double their_slowdowns = 0;
    for (size_t i = 0; i < sample_count(sample); i++) {
        JobCost from = sample_at(sample, i)[side_other(side)];
        JobCost to = sample_at(sample, i)[side];
        if (from.pace_ns > 0 && to.pace_ns > 0) {
            double slowdown = (double)to.pace_ns / (double)from.pace_ns - 1;
            time_us += (double)from.cpu_us;
            lost_us += (double)from.cpu_us * slowdown;
            changes += larger(slowdown, -slowdown);
            if (rose(from.cpu_us, to.cpu_us, GROUP_NOISE, 0)) {
                slower_jobs++;
                their_slowdowns += slowdown;
            }
        }
    }
    return (Machine){lost_us / larger(time_us, 1), their_slowdowns / larger(slower_jobs, 1),
                     changes / (double)sample_count(sample)};
}

static double noise_from_pace(Machine machine, double most)
{
    return within(NOISE_PER_CHANGE_OF_PACE * machine.slowdown_beside_slower_jobs, 0, most);
}

Noise noise_estimate(const NoiseSample *sample)
{
    size_t count = sample_count(sample);
    if (!count) {
        return (Noise){.shift = 1};
    }
    SortItem *ratios = memory_array(count, sizeof *ratios);
    sort_ratios(sample, 0, 1, ratios);
    double shift = most_work_kept_its_memory(sample) ? find_shift(ratios, count) : 1;
    double faster = scatter_of_faster_jobs(sample, shift, ratios);
    double repeated = scatter_of_runs(sample, ratios);
    double most = NOISE_PER_STEADY_CHANGE * change_of_steadiest_jobs(sample, shift, ratios);
    free(ratios);
    most = within(most, 0, MOST_NOISE);
    Machine machine = observe_machine(sample, NEW);
    double unsteady = noise_from_pace(machine, most);
    double was_unsteady = noise_from_pace(observe_machine(sample, OLD), most);
    double slowdown = within((1 + machine.slowdown) / larger(shift, 1) - 1, 0, unsteady);
    double job = larger(
        larger(within(NOISE_PER_SCATTER * larger(faster, machine.scatter), 0, most), unsteady),
        within(NOISE_PER_SCATTER * repeated, 0, MOST_NOISE));
    return (Noise){
        .shift = shift,
        .job = job,
        .group = {[OLD] = larger(was_unsteady, GROUP_NOISE), [NEW] = larger(unsteady, GROUP_NOISE)},
        .total = job * TOTAL_PER_JOB_NOISE + slowdown,
        .machine_was_unsteady = unsteady > GROUP_NOISE};
}

// ---- Judging ----

Threshold noise_threshold(const NoiseSample *sample, double shift, double noise, Side to,
                          double limit)
{
    return (Threshold){within(to == NEW ? shift : 1 / shift, 1, MOST_SHIFT), noise, limit,
                       sample->coarse_clock ? COARSE_FLOOR_US : FLOOR_US};
}

bool noise_cpu_rose(Threshold threshold, int64_t from_us, int64_t to_us)
{
    double expected_us = (double)from_us * threshold.shift;
    double growth_us = (double)to_us - expected_us * (1 + threshold.noise);
    return from_us >= 0 && growth_us > expected_us * threshold.limit &&
           growth_us > (double)threshold.floor_us;
}

JobThresholds noise_job_thresholds(const NoiseSample *sample, Noise noise, Side to, double limit)
{
    Threshold alone = noise_threshold(sample, noise.shift, noise.job, to, limit);
    Threshold group = {alone.shift, 0, limit + noise.group[to], resolution_us(sample)};
    size_t count = 0;
    for (size_t i = 0; i < sample_count(sample); i++) {
        const JobCost *costs = sample_at(sample, i);
        count += noise_cpu_rose(group, costs[side_other(to)].cpu_us, costs[to].cpu_us);
    }
    bool is_group = count >= 2 && count * 5 >= sample_count(sample);
    return (JobThresholds){alone, is_group ? group : alone};
}

bool noise_job_cpu_rose(JobThresholds thresholds, JobCost from, JobCost to)
{
    // More memory is a second sign of more work.
    thresholds.alone.noise /= kib_rose(from.peak_kib, to.peak_kib) ? 4 : 1;
    return noise_cpu_rose(thresholds.alone, from.cpu_us, to.cpu_us) ||
           noise_cpu_rose(thresholds.group, from.cpu_us, to.cpu_us);
}
