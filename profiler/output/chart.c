// Placing the jobs that never ended among those that did.
#include "profiler/output/chart.h"

static void add_unfinished(Arena *arena, Chart *chart, const RunTotals *runs)
{
    Build *build = &chart->build;
    Job *jobs = arena_array(arena, build->job_count + runs->unfinished_job_count, sizeof *jobs);
    for (size_t i = 0; i < build->job_count; i++) {
        jobs[i] = build->jobs[i];
    }
    for (size_t i = 0; i < runs->unfinished_job_count; i++) {
        Job *job = &jobs[build->job_count++];
        *job = *runs->unfinished_jobs[i];
        job->wall_us = job->context->run->end_us - job->start_us;
    }
    build->jobs = jobs;
}

Chart chart_make(const Report *report)
{
    const Analysis *analysis = report->analysis;
    Chart chart = {.build = *report->build,
                   .ended_count = report->build->job_count,
                   .timeline = analysis->timeline};
    if (analysis->runs.unfinished_job_count) {
        add_unfinished(report->arena, &chart, &analysis->runs);
        chart.timeline = timeline_make(&chart.build);
    }
    chart.lanes = lanes_assign(report->arena, &chart.build, &chart.timeline);
    return chart;
}

void chart_free(Chart *chart)
{
    if (chart->build.job_count > chart->ended_count) {
        timeline_free(&chart->timeline);
    }
}
