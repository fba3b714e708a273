// One sweep over the starts and ends of all jobs.
#include "report/analysis/timeline.h"

#include "report/support/memory.h"
#include "report/support/order.h"

#include <stdlib.h>

typedef struct {
    int64_t now_us;
    size_t running;
    size_t running_sum; // Of the jobs' indexes. When one runs alone, this names it.
    // What a job would have been charged had it run from the start. A job's share is the difference
    // between its end and its start, so no moment visits every running job.
    double charge_us;
    int64_t *memory_kib; // For each host.
    Buffer stretches;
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
        *(Stretch *)memory_push(&sweep->stretches, sizeof(Stretch)) =
            (Stretch){sweep->running_sum, sweep->now_us, length_us};
    }
    sweep->now_us = time_us;
}

static void start_job(Timeline *timeline, Sweep *sweep, const Job *job, size_t index)
{
    sweep->running++;
    sweep->running_sum += index;
    timeline->waited_us[index] = -rounded(sweep->charge_us);
    if (sweep->running > timeline->most_at_once) {
        timeline->most_at_once = sweep->running;
    }
    if (job_memory_kib(job) != OS_UNKNOWN) {
        int64_t *memory_kib = &sweep->memory_kib[job->context->host_number];
        *memory_kib += job_memory_kib(job);
        timeline->memory_at_once_kib = figure_max(timeline->memory_at_once_kib, *memory_kib);
    }
}

static void end_job(Timeline *timeline, Sweep *sweep, const Job *job, size_t index)
{
    sweep->running--;
    sweep->running_sum -= index;
    timeline->waited_us[index] += rounded(sweep->charge_us);
    sweep->memory_kib[job->context->host_number] -= figure_max(job_memory_kib(job), 0);
}

// Starts and ends are ordered by twice their time. At one moment the ends come first, except that a
// job that took no time must end after its own start.
static void sweep_events(Timeline *timeline, const Build *build, const Ranked *starts,
                         const Ranked *ends, size_t count)
{
    Sweep sweep = {.now_us = timeline->start_us,
                   .memory_kib = memory_array(build->hosts.count, sizeof(int64_t))};
    for (size_t started = 0, ended = 0; ended < count;) {
        bool is_end = started == count || ends[ended].value <= starts[started].value;
        Ranked next = is_end ? ends[ended++] : starts[started++];
        timeline->events[timeline->event_count++] = (Event){next.index & INT32_MAX, is_end};
        advance(timeline, &sweep, next.value / 2);
        if (is_end) {
            end_job(timeline, &sweep, &build->jobs[next.index], next.index);
        } else {
            start_job(timeline, &sweep, &build->jobs[next.index], next.index);
        }
    }
    timeline->span_us = sweep.now_us - timeline->start_us;
    timeline->stretches = (Stretch *)sweep.stretches.data;
    timeline->stretch_count = sweep.stretches.size / sizeof(Stretch);
    free(sweep.memory_kib);
}

Timeline timeline_make(const Build *build)
{
    Ranked *starts = memory_array(build->job_count, sizeof *starts);
    Ranked *ends = memory_array(build->job_count, sizeof *ends);
    size_t count = 0;
    int64_t wall_us = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        const Job *job = &build->jobs[i];
        if (job_is_timed(job)) {
            starts[count] = (Ranked){job->start_us * 2, i};
            ends[count++] = (Ranked){(job->start_us + job->wall_us) * 2 + !job->wall_us, i};
            wall_us = figure_add(wall_us, job->wall_us);
        }
    }
    Timeline timeline = {.memory_at_once_kib = OS_UNKNOWN};
    if (count) {
        order_sort(starts, count);
        order_sort(ends, count);
        timeline.start_us = starts[0].value / 2;
        timeline.events = memory_array(count, 2 * sizeof(Event));
        timeline.waited_us = memory_array(build->job_count, sizeof(int64_t));
        sweep_events(&timeline, build, starts, ends, count);
        timeline.parallelism = timeline.span_us ? (double)wall_us / (double)timeline.span_us : 0;
    } else {
        timeline.start_us = timeline.span_us = timeline.idle_us = timeline.alone_us = OS_UNKNOWN;
    }
    free(starts);
    free(ends);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    free(timeline->events);
    free(timeline->waited_us);
    free(timeline->stretches);
    *timeline = (Timeline){0};
}
