// Finding a run's worst moment, and the jobs that were running then.
#include "profiler/analysis/overrun.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/support/units.h"

// Those that ended are numbered first, and then those that never did.
static const Job *job_at(const Run *run, size_t index)
{
    return index < run->job_count ? &run->jobs[index] : &run->unfinished[index - run->job_count];
}

static const Job *find_largest(const Run *run)
{
    const Job *largest = NULL;
    for (size_t i = 0; i < run->job_count + run->unfinished_count; i++) {
        const Job *job = job_at(run, i);
        largest = !largest || job_memory_kib(job) > job_memory_kib(largest) ? job : largest;
    }
    return largest;
}

// One job's own peak may fall between two samples.
static int64_t excess_kib(const Run *run)
{
    const Job *largest = run->budget_kib > 0 ? find_largest(run) : NULL;
    int64_t peak_kib = figure_max(run->memory_kib, largest ? job_memory_kib(largest) : 0);
    return run->budget_kib > 0 ? peak_kib - run->budget_kib : 0;
}

static MemorySample find_highest(const Run *run)
{
    MemorySample highest = {OS_UNKNOWN, OS_UNKNOWN};
    for (size_t i = 0; i < run->sample_count; i++) {
        highest = run->samples[i].memory_kib > highest.memory_kib ? run->samples[i] : highest;
    }
    return highest;
}

// A try that was stopped has no row, but lies within the time for which its job was held.
static bool was_running(const Job *job, int64_t time_us)
{
    int64_t tries_us = job->facts->retries > 0 ? figure_max(job->facts->held_us, 0) : 0;
    return job->start_us != OS_UNKNOWN && job->start_us - tries_us <= time_us &&
           !job_is_held(job) &&
           (job->wall_us == OS_UNKNOWN || time_us - job->start_us <= job->wall_us);
}

static void list_jobs(Arena *arena, const Run *run, Overrun *overrun)
{
    const Job *largest = find_largest(run);
    MemorySample highest = find_highest(run);
    bool is_alone =
        largest && job_memory_kib(largest) >= figure_max(highest.memory_kib, run->budget_kib);
    ARRAY(const Job *) found = {0};
    for (size_t i = 0; i < run->job_count + run->unfinished_count; i++) {
        const Job *job = job_at(run, i);
        if (is_alone ? job == largest : was_running(job, highest.time_us)) {
            ARENA_PUSH(arena, &found, job);
        }
    }
    overrun->jobs = jobs_largest_first(arena, found.items, found.count);
    overrun->job_count = found.count;
}

static OverrunCause find_cause(const Run *run, const Overrun *overrun)
{
    int64_t all_kib = 0;
    int64_t unwrapped_kib = 0;
    for (size_t i = 0; i < overrun->job_count; i++) {
        const Job *job = overrun->jobs[i];
        int64_t size_kib = figure_max(job_memory_kib(job), 0);
        if (size_kib > run->budget_kib) {
            return OVERRUN_ONE_JOB;
        }
        all_kib += size_kib;
        unwrapped_kib += *job->context->watch ? size_kib : 0;
    }
    if (all_kib <= run->budget_kib) {
        return OVERRUN_NO_JOB;
    }
    if (2 * unwrapped_kib < all_kib) {
        return OVERRUN_GROWTH;
    }
    return run->sampled ? OVERRUN_SAMPLED : OVERRUN_PROGRAMS;
}

Overrun overrun_find(Arena *arena, const Build *build)
{
    Overrun overrun = {0};
    const Run *worst = NULL;
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        int64_t size_kib = excess_kib(run);
        if (size_kib > overrun.excess_kib) {
            overrun.excess_kib = size_kib;
            worst = run;
        }
    }
    if (worst) {
        list_jobs(arena, worst, &overrun);
        overrun.cause = find_cause(worst, &overrun);
    }
    return overrun;
}

// ---- In words ----

enum {
    NAMED_JOBS = 4,
};

static const char *const CAUSES[] = {
    [OVERRUN_ONE_JOB] = "One job alone needs more than the budget.",
    [OVERRUN_SAMPLED] = "Sampling cannot hold jobs back.",
    [OVERRUN_NO_JOB] =
        "The jobs would have fitted, but for memory that is in none of them, such as "
        "the build tool's.",
    [OVERRUN_PROGRAMS] = "Tests are never held, and a generator cannot be stopped if it needs more "
                         "than was expected.",
    [OVERRUN_GROWTH] = "They needed more than was expected, and could not be stopped in time. The "
                       "next build will know their sizes.",
};

const char *overrun_describe(Arena *arena, const Overrun *overrun)
{
    const char *text =
        arena_join(arena, "Over the budget by ", units_memory(arena, overrun->excess_kib), "");
    for (size_t i = 0; i < overrun->job_count && i < NAMED_JOBS; i++) {
        const Job *job = overrun->jobs[i];
        text = arena_format(arena, "%s%s %s (%s)", text, i ? "," : ", while running",
                            job_name_copy(arena, job), units_memory(arena, job_memory_kib(job)));
    }
    if (overrun->job_count > NAMED_JOBS) {
        text = arena_format(arena, "%s and %s more", text,
                            units_number(arena, overrun->job_count - NAMED_JOBS));
    }
    return arena_join(arena, text, ". ", CAUSES[overrun->cause]);
}
