// The shift is a median, and the noise comes from the scatter around it. docs/diff.md gives each
// constant's source.
#include "profiler/analysis/diff/machine.h"

#include "profiler/support/memory.h"

enum {
    FEWEST_CONTROLS = 5,
    CONTROLS_SHARE = 10, // They must have one part in so many of the time.
    // Ticks are up to 10 ms on POSIX, and 15.6 on Windows.
    TICK_US = 5000,
    COARSE_TICK_US = 20000,
    // One job's time moves this much with a cold disk cache, or with the cost of new processes.
    FLOOR_US = 50000,
    COARSE_FLOOR_US = 100000,
};

static const double PARTS = 1e6;         // Ratios are sorted as millionths.
static const double JOB_NOISE = 0.45;    // When another thread joins a job on its core.
static const double BUILD_NOISE = 0.15;  // Of a whole build, on a shared machine.
static const double PACED_NOISE = 0.08;  // The part of that which the pace does not show.
static const double STEADY_NOISE = 0.03; // On a quiet one.

static int64_t tick_us(const MachineSample *sample)
{
    return sample->coarse_clock ? COARSE_TICK_US : TICK_US;
}

static void add_ratio(Ratios *ratios, int64_t from, int64_t to)
{
    double parts = (double)to / (double)from * PARTS;
    ARRAY_PUSH(ratios, (SortItem){.value = parts < 1      ? 1
                                           : parts > 1e12 ? (int64_t)1e12
                                                          : (int64_t)parts});
}

void machine_observe(MachineSample *sample, const JobCost costs[SIDE_COUNT], bool is_unchanged)
{
    if (costs[OLD].cpu_us <= 0 || costs[OLD].cut_short || costs[NEW].cut_short) {
        return;
    }
    sample->all_us += (double)costs[OLD].cpu_us;
    if (is_unchanged && costs[OLD].cpu_us > tick_us(sample) && costs[NEW].cpu_us > 0) {
        sample->unchanged_us += (double)costs[OLD].cpu_us;
        add_ratio(&sample->of_unchanged, costs[OLD].cpu_us, costs[NEW].cpu_us);
    }
    if (costs[OLD].pace_ns > 0 && costs[NEW].pace_ns > 0) {
        add_ratio(&sample->of_pace, costs[OLD].pace_ns, costs[NEW].pace_ns);
    }
}

static double median_of(Ratios *ratios)
{
    return (double)order_median(ratios->items, ratios->count) / PARTS;
}

static double distance(double ratio)
{
    return (ratio > 1 ? ratio : 1 / ratio) - 1;
}

typedef struct {
    double median;
    double usual_distance; // From that, as a share.
    double highest;        // Likewise.
} Scatter;

static Scatter measure(Ratios *ratios)
{
    Scatter scatter = {.median = median_of(ratios)};
    scatter.highest = (double)ratios->items[ratios->count - 1].value / PARTS / scatter.median - 1;
    for (SortItem *item = ratios->items; item < ratios->items + ratios->count; item++) {
        double ratio = (double)item->value / PARTS / scatter.median;
        item->value = (int64_t)(distance(ratio) * PARTS);
    }
    scatter.usual_distance = median_of(ratios);
    return scatter;
}

Machine machine_estimate(MachineSample *sample)
{
    Machine machine = {.shift = 1,
                       .total_noise = BUILD_NOISE,
                       .job_noise = JOB_NOISE,
                       .tick_us = tick_us(sample),
                       .floor_us = sample->coarse_clock ? COARSE_FLOOR_US : FLOOR_US};
    if (sample->of_unchanged.count >= FEWEST_CONTROLS &&
        sample->unchanged_us * (double)CONTROLS_SHARE >= sample->all_us) {
        Scatter scatter = measure(&sample->of_unchanged);
        machine.source = BY_UNCHANGED_JOBS;
        machine.shift = scatter.median;
        machine.total_noise = STEADY_NOISE + 2 * scatter.usual_distance;
        machine.job_noise = 2 * scatter.highest < JOB_NOISE ? 2 * scatter.highest : JOB_NOISE;
    } else if (sample->of_pace.count) {
        Scatter scatter = measure(&sample->of_pace);
        machine.source = BY_PACE;
        machine.shift = scatter.median;
        // The loop is no compiler, so a large shift in it may be half as large again in a job.
        machine.total_noise = PACED_NOISE + scatter.usual_distance + distance(scatter.median) / 2;
    }
    machine.group_noise = 1.5 * machine.total_noise;
    machine.job_noise += machine.group_noise;
    ARRAY_FREE(&sample->of_unchanged);
    ARRAY_FREE(&sample->of_pace);
    return machine;
}
