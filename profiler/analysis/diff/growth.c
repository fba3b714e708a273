// Every test here can only turn towards growth as the later job gets slower or larger.
#include "profiler/analysis/diff/growth.h"

enum {
    MEMORY_FLOOR_KIB = 2 << 10,
    SAMPLED_MEMORY_FLOOR_KIB = 16 << 10,
};

static const double MEMORY_NOISE = 0.02;
static const double SAMPLED_MEMORY_NOISE = 0.25;
static const double LEAST_INPUT_GROWTH = 0.01;

bool growth_exceeds(int64_t from_us, Projection to, double share, int64_t floor_us)
{
    double from = (double)from_us;
    return from >= 0 && to.least_us - from > from * share &&
           to.estimate_us - from > (double)floor_us;
}

static bool rose(int64_t from, int64_t to, double share, int64_t floor)
{
    return from >= 0 && to >= 0 && (double)(to - from) > (double)from * share + (double)floor;
}

static bool kib_rose(int64_t from_kib, int64_t to_kib)
{
    return rose(from_kib, to_kib, MEMORY_NOISE, MEMORY_FLOOR_KIB);
}

Work work_of(JobCost from, JobCost to)
{
    if (from.fingerprint && from.fingerprint == to.fingerprint &&
        !kib_rose(from.peak_kib, to.peak_kib)) {
        return WORK_UNCHANGED;
    }
    bool listed_alike = from.print && to.print && from.print->unseen == to.print->unseen;
    if (rose(from.peak_kib, to.peak_kib, MEMORY_NOISE, 0) ||
        (listed_alike && rose(from.input_bytes, to.input_bytes, LEAST_INPUT_GROWTH, 0))) {
        return WORK_HEAVIER;
    }
    return from.command && from.command == to.command && from.peak_kib >= 0 && to.peak_kib >= 0
               ? WORK_ALIKE
               : WORK_UNKNOWN;
}

// Where all else says that the work is the same, the likeliest cause of more time is noise.
static double extra_doubt(const Machine *machine, Work work)
{
    return work == WORK_ALIKE ? machine->total_noise : 0;
}

Projection growth_project(const Machine *machine, const JobCost costs[SIDE_COUNT], Side to,
                          Work work, double noise)
{
    JobCost from = costs[side_other(to)];
    double shift = to == NEW ? machine->shift : 1 / machine->shift;
    double time_us = (double)costs[to].cpu_us / shift;
    double doubt = extra_doubt(machine, work);
    Projection time = {time_us / (1 + doubt / 2), time_us / (1 + doubt)};
    // System time goes to pages and files, of which such a job has no more than before. A cold
    // cache or a shortage of memory can still treble it.
    if (work == WORK_ALIKE && from.user_us > 0 && costs[to].user_us >= 0) {
        double most_us =
            (double)from.cpu_us * (double)costs[to].user_us / (double)from.user_us / shift;
        time.estimate_us = most_us < time.estimate_us ? most_us : time.estimate_us;
        time.least_us = most_us < time.least_us ? most_us : time.least_us;
    }
    time.least_us /= 1 + noise;
    return time;
}

// A lower bound can show growth, but is no baseline.
bool growth_of_time(const Machine *machine, Question question, const JobCost costs[SIDE_COUNT],
                    double noise, int64_t floor_us)
{
    JobCost from = costs[side_other(question.to)];
    JobCost to = costs[question.to];
    Work work = work_of(from, to);
    return !from.cut_short && to.cpu_us != OS_UNKNOWN && work != WORK_UNCHANGED &&
           growth_exceeds(from.cpu_us, growth_project(machine, costs, question.to, work, noise),
                          question.share, floor_us);
}

double growth_unseen(const Machine *machine, Work work, double limit)
{
    return (1 + limit) * (1 + machine->job_noise) * (1 + extra_doubt(machine, work)) - 1;
}

static bool memory_seems_higher(JobCost from, JobCost to, double limit)
{
    return kib_rose(from.memory_kib, to.memory_kib) &&
           rose(from.memory_kib, to.memory_kib, limit, 0);
}

bool growth_of_memory(JobCost from, JobCost to, double limit)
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

bool growth_of_memory_is_unsure(JobCost from, JobCost to, double limit)
{
    return memory_seems_higher(from, to, limit) && !growth_of_memory(from, to, limit);
}
