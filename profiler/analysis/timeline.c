// One sweep over the starts and ends of all jobs.
#include "profiler/analysis/timeline.h"

#include "profiler/support/memory.h"
#include "profiler/support/order.h"

#include <stdlib.h>

// What the sweep needs of a job. These are in order of start, so that it reads memory in order.
typedef struct {
    int64_t mark_us; // Its start; and once it runs, the sweep's charge at that moment.
    int32_t memory_kib;
    uint32_t host;
    uint32_t job;
} Runner;

typedef struct {
    int64_t now_us;
    size_t running;
    size_t running_sum; // Of the jobs' indexes. When one runs alone, this names it.
    // What a job would have been charged had it run from the start. A job's share is the difference
    // between its end and its start, so no moment visits every running job.
    double charge_us;
    int64_t *memory_kib; // For each host.
    ARRAY(Stretch) stretches;
} Sweep;

static int64_t rounded(double value)
{
    return ((int64_t)(value * 2) + 1) / 2;
}

static void advance(Timeline *timeline, Sweep *sweep, int64_t time_us)
{
    int64_t length_us = time_us - sweep->now_us;
    if (!sweep->running) {
        timeline->idle_us += length_us;
    } else {
        sweep->charge_us += (double)length_us / (double)sweep->running;
    }
    if (sweep->running == 1 && length_us) {
        timeline->alone_us += length_us;
        ARRAY_PUSH(&sweep->stretches, (Stretch){sweep->running_sum, sweep->now_us, length_us});
    }
    sweep->now_us = time_us;
}

static void start_job(Timeline *timeline, Sweep *sweep, Runner *runner)
{
    advance(timeline, sweep, runner->mark_us);
    timeline->events[timeline->event_count++] = (Event){runner->job & INT32_MAX, false};
    runner->mark_us = rounded(sweep->charge_us);
    sweep->running_sum += runner->job;
    if (++sweep->running > timeline->most_at_once) {
        timeline->most_at_once = sweep->running;
    }
    if (runner->memory_kib != OS_UNKNOWN) {
        int64_t *memory_kib = &sweep->memory_kib[runner->host];
        *memory_kib += runner->memory_kib;
        timeline->memory_at_once_kib = figure_max(timeline->memory_at_once_kib, *memory_kib);
    }
}

static void end_job(Timeline *timeline, Sweep *sweep, const Runner *runner, int64_t end_us)
{
    advance(timeline, sweep, end_us);
    timeline->events[timeline->event_count++] = (Event){runner->job & INT32_MAX, true};
    timeline->waited_us[runner->job] = rounded(sweep->charge_us) - runner->mark_us;
    sweep->running_sum -= runner->job;
    sweep->running--;
    sweep->memory_kib[runner->host] -= figure_max(runner->memory_kib, 0);
}

// Turns the sorted starts into the runners' ends, at twice their time. At one moment ends come
// before starts, except that a job that took no time must end after its own start.
static Runner *make_runners(const Build *build, SortItem *order, size_t count)
{
    Runner *runners = memory_array(count, sizeof *runners);
    for (size_t i = 0; i < count; i++) {
        const Job *job = &build->jobs[order[i].index];
        runners[i] = (Runner){job->start_us, (int32_t)job_memory_kib(job),
                              job->context->host_number, (uint32_t)order[i].index};
        order[i] = (SortItem){(job->start_us + job->wall_us) * 2 + !job->wall_us, i};
    }
    return runners;
}

static void sweep_jobs(Timeline *timeline, const Build *build, SortItem *order, size_t count)
{
    SortItem *spare = memory_array(count, sizeof *spare);
    order_sort_using(order, count, spare);
    timeline->start_us = order[0].value;
    Runner *runners = make_runners(build, order, count);
    order_sort_using(order, count, spare);
    free(spare);
    timeline->events = memory_array(count, 2 * sizeof(Event));
    timeline->waited_us = memory_array(build->job_count, sizeof(int64_t));
    Sweep sweep = {.now_us = timeline->start_us,
                   .memory_kib = memory_array(build->hosts.count, sizeof(int64_t))};
    for (size_t started = 0, ended = 0; ended < count; ended++) {
        while (started < count && runners[started].mark_us * 2 < order[ended].value) {
            start_job(timeline, &sweep, &runners[started++]);
        }
        end_job(timeline, &sweep, &runners[order[ended].index], order[ended].value / 2);
    }
    timeline->span_us = sweep.now_us - timeline->start_us;
    timeline->stretches = sweep.stretches.items;
    timeline->stretch_count = sweep.stretches.count;
    free(sweep.memory_kib);
    free(runners);
}

Timeline timeline_make(const Build *build)
{
    SortItem *starts = memory_array(build->job_count, sizeof *starts);
    size_t count = 0;
    int64_t wall_us = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        const Job *job = &build->jobs[i];
        if (job_is_timed(job)) {
            starts[count++] = (SortItem){job->start_us, i};
            wall_us = figure_add(wall_us, job->wall_us);
        }
    }
    Timeline timeline = {.memory_at_once_kib = OS_UNKNOWN};
    if (count) {
        sweep_jobs(&timeline, build, starts, count);
        timeline.parallelism = timeline.span_us ? (double)wall_us / (double)timeline.span_us : 0;
    } else {
        timeline.start_us = timeline.span_us = timeline.idle_us = timeline.alone_us = OS_UNKNOWN;
    }
    free(starts);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    free(timeline->events);
    free(timeline->waited_us);
    free(timeline->stretches);
    *timeline = (Timeline){0};
}
