// One sweep over the starts and ends of all jobs.
#include "report/analysis/timeline.h"

#include "report/support/memory.h"
#include "report/support/order.h"

#include <stdlib.h>

static void sort_jobs(Ranked *order, const Build *build, bool by_end)
{
    size_t count = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        const Job *job = &build->jobs[i];
        if (job_is_timed(job)) {
            // A job that took no time must end after the starts of its moment, its own among them.
            int64_t end = (job->start_us + job->wall_us) * 2 + !job->wall_us;
            order[count++] = (Ranked){by_end ? end : job->start_us, i};
        }
    }
    order_sort(order, count);
}

// The starts wait in the second half of the events, while the ends are merged with them.
static void sort_events(Timeline *timeline, const Build *build)
{
    size_t count = timeline->event_count / 2;
    Event *events = timeline->events = memory_array(timeline->event_count, sizeof *events);
    Ranked *order = memory_array(count, sizeof *order);
    sort_jobs(order, build, false);
    for (size_t i = 0; i < count; i++) {
        events[count + i] = (Event){.job = order[i].index & INT32_MAX};
    }
    sort_jobs(order, build, true);
    const Event *starts = events + count;
    for (size_t start = 0, end = 0; end < count;) {
        if (start < count && build->jobs[starts[start].job].start_us * 2 < order[end].value) {
            *events++ = starts[start++];
        } else {
            *events++ = (Event){.job = order[end++].index & INT32_MAX, .is_end = true};
        }
    }
    free(order);
}

typedef struct {
    int64_t now_us;
    size_t running;
    size_t running_sum; // Of the jobs' indexes. When one runs alone, this names it.
    // What a job would have been charged had it run from the start. A job's share is the difference
    // between its end and its start, so no moment visits every running job.
    double charge_us;
    double *charge_at_start_us; // For each job.
    int64_t *memory_kib;        // For each host.
    Buffer stretches;
} Sweep;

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
    sweep->charge_at_start_us[index] = sweep->charge_us;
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
    // Doubled and halved, to round to the nearest.
    double share_us = sweep->charge_us - sweep->charge_at_start_us[index];
    timeline->waited_us[index] = ((int64_t)(share_us * 2) + 1) / 2;
    sweep->memory_kib[job->context->host_number] -= figure_max(job_memory_kib(job), 0);
}

static void sweep_events(Timeline *timeline, const Build *build)
{
    Sweep sweep = {
        .now_us = timeline->start_us,
        .charge_at_start_us = memory_array(build->job_count, sizeof(double)),
        .memory_kib = memory_array(build->hosts.count, sizeof(int64_t)),
    };
    for (size_t i = 0; i < timeline->event_count; i++) {
        Event event = timeline->events[i];
        advance(timeline, &sweep, event_time_us(build, event));
        if (event.is_end) {
            end_job(timeline, &sweep, &build->jobs[event.job], event.job);
        } else {
            start_job(timeline, &sweep, &build->jobs[event.job], event.job);
        }
    }
    timeline->span_us = sweep.now_us - timeline->start_us;
    timeline->stretches = (Stretch *)sweep.stretches.data;
    timeline->stretch_count = sweep.stretches.size / sizeof(Stretch);
    free(sweep.charge_at_start_us);
    free(sweep.memory_kib);
}

Timeline timeline_make(const Build *build)
{
    Timeline timeline = {.memory_at_once_kib = OS_UNKNOWN};
    int64_t wall_us = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        if (job_is_timed(&build->jobs[i])) {
            timeline.event_count += 2;
            wall_us = figure_add(wall_us, build->jobs[i].wall_us);
        }
    }
    if (!timeline.event_count) {
        timeline.start_us = timeline.span_us = timeline.idle_us = timeline.alone_us = OS_UNKNOWN;
        return timeline;
    }
    sort_events(&timeline, build);
    timeline.start_us = event_time_us(build, timeline.events[0]);
    timeline.waited_us = memory_array(build->job_count, sizeof(int64_t));
    sweep_events(&timeline, build);
    timeline.parallelism = timeline.span_us ? (double)wall_us / (double)timeline.span_us : 0;
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    free(timeline->events);
    free(timeline->waited_us);
    free(timeline->stretches);
    *timeline = (Timeline){0};
}
