// The page's jobs. Each is an array rather than an object, and refers by number to what it shares
// with others, which keeps a million of them within what a browser opens.
#include "profiler/output/page/parts.h"

#include "profiler/output/chart.h"
#include "profiler/support/units.h"

typedef struct {
    Json *json;
    const Report *report;
    Chart chart;
    Names contexts; // Their addresses, in the order in which they are first met.
    Buffer scratch;
} JobWriter;

static uint32_t number_context(JobWriter *writer, const JobContext *context)
{
    uintptr_t address = (uintptr_t)context;
    return names_add(&writer->contexts, BYTES_OF(address));
}

static void write_context(Json *json, Arena *arena, const Job *job, bool ended)
{
    const JobContext *context = job->context;
    const char *status = job_is_held(job)   ? "held"
                         : context->failed  ? units_status(arena, context->status)
                         : !ended           ? "unfinished"
                         : *context->status ? "ok"
                                            : "";
    json_open(json, NULL, '{');
    json_slice(json, "tool", slice_of(context->tool));
    json_slice(json, "kind", slice_of(ended ? row_kind_name(context->kind) : ""));
    json_slice(json, "status", slice_of(status));
    json_slice(json, "directory", slice_of(context->directory));
    json_slice(json, "launcher", slice_of(context->launcher));
    json_slice(json, "host", slice_of(context->host));
    json_slice(json, "run", slice_of(context->run->id));
    json_count(json, "host_number", context->host_number);
    json_flag(json, "failed", context->failed && !job_is_held(job));
    json_flag(json, "waiting", job_is_held(job));
    json_flag(json, "sampled", job_is_sampled(job));
    json_flag(json, "unfinished", !ended);
    json_close(json, '}');
}

static void write_contexts(JobWriter *writer)
{
    const Chart *chart = &writer->chart;
    json_open(writer->json, "contexts", '[');
    for (size_t i = 0; i < chart->build.job_count; i++) {
        uint32_t written = writer->contexts.count;
        if (number_context(writer, chart->build.jobs[i].context) == written) {
            write_context(writer->json, writer->report->arena, &chart->build.jobs[i],
                          i < chart->ended_count);
        }
    }
    json_close(writer->json, ']');
}

// A JobRow of data.js.
static void write_job(JobWriter *writer, size_t index)
{
    const Report *report = writer->report;
    const Chart *chart = &writer->chart;
    const Job *job = &chart->build.jobs[index];
    bool ended = index < chart->ended_count;
    bool timed = job_is_timed(job);
    bool total_only = job->context->total_only;
    Json *json = writer->json;
    json_open(json, NULL, '[');
    json_count(json, NULL, number_context(writer, job->context));
    json_slice(json, NULL, job_name(job, &writer->scratch));
    json_slice(json, NULL, slice_of(job_source(job)));
    json_count(json, NULL, ended && run_job_was_killed(&report->build->jobs[index]));
    json_figure(json, NULL, timed ? job->start_us - chart->timeline.start_us : OS_UNKNOWN);
    json_figure(json, NULL, total_only ? OS_UNKNOWN : job->wall_us);
    json_figure(json, NULL, total_only ? job->wall_us : OS_UNKNOWN);
    json_figure(json, NULL, job->user_us);
    json_figure(json, NULL, job_cpu_us(job));
    json_figure(json, NULL, job_is_held(job) ? OS_UNKNOWN : job_memory_kib(job));
    json_figure(json, NULL,
                ended ? analysis_figure(report->analysis, index, MEASURE_WAITED) : OS_UNKNOWN);
    json_figure(json, NULL, timed ? (int64_t)chart->lanes.of_job[index] : OS_UNKNOWN);
    if (job->facts->held_us > 0 || job->facts->retries > 0) {
        json_figure(json, NULL, job->facts->held_us);
        json_figure(json, NULL, job->facts->retries);
    }
    json_close(json, ']');
}

static void write_ranking(Json *json, const char *key, const Ranking *ranking)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < ranking->count; i++) {
        json_count(json, NULL, ranking->items[i].index);
    }
    json_close(json, ']');
}

// The report's lists give jobs by name, which several may share.
static void write_listed(Json *json, const Report *report)
{
    const Analysis *analysis = report->analysis;
    json_open(json, "listed", '{');
    write_ranking(json, "failures", &analysis->failures);
    write_ranking(json, "top", &analysis->leaders);
    write_ranking(json, "largest", &analysis->largest);
    write_ranking(json, "waited_on", &analysis->waited);
    json_open(json, "critical_path", '[');
    for (size_t i = 0; i < report->forecast->path_count && report->findings.has_path; i++) {
        json_count(json, NULL, report->forecast->path[i]);
    }
    json_close(json, ']');
    json_open(json, "ran_alone", '[');
    for (size_t i = 0; i < report->findings.long_stretches; i++) {
        json_count(json, NULL,
                   analysis->timeline.stretches[analysis->stretches.items[i].index].job);
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void write_sample(Json *json, const Chart *chart, MemorySample sample)
{
    json_open(json, NULL, '[');
    json_figure(json, NULL, figure_max(sample.time_us - chart->timeline.start_us, 0));
    json_figure(json, NULL, sample.memory_kib);
    json_close(json, ']');
}

// A list for each run, which is unknown until its first sample and ends by falling to nothing.
static void write_samples(Json *json, const Chart *chart)
{
    json_open(json, "samples", '[');
    for (uint32_t i = 0; i < chart->build.run_count; i++) {
        const Run *run = &chart->build.runs[i];
        json_open(json, NULL, '[');
        write_sample(json, chart, (MemorySample){run->start_us, OS_UNKNOWN});
        for (size_t sample = 0; sample < run->sample_count; sample++) {
            write_sample(json, chart, run->samples[sample]);
        }
        write_sample(json, chart, (MemorySample){run->end_us, 0});
        json_close(json, ']');
    }
    json_close(json, ']');
}

// With the events in the analysis's order, the page sorts nothing, and its curves peak at exactly
// the report's figures.
static void write_schedule(Json *json, const Chart *chart)
{
    const Timeline *timeline = &chart->timeline;
    json_open(json, "schedule", '{');
    json_figure(json, "span_us", timeline->span_us);
    json_open(json, "hosts", '[');
    for (uint32_t host = 0; host < chart->build.hosts.count; host++) {
        json_open(json, NULL, '{');
        json_slice(json, "name", names_text(&chart->build.hosts, host));
        json_count(json, "lanes", chart->lanes.count_of_host[host]);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "events", '[');
    for (size_t i = 0; i < timeline->event_count; i++) {
        json_count(json, NULL, (size_t)timeline->events[i].job * 2 + timeline->events[i].is_end);
    }
    json_close(json, ']');
    write_samples(json, chart);
    json_close(json, '}');
}

void page_write_jobs(Json *json, const Report *report)
{
    JobWriter writer = {.json = json, .report = report, .chart = chart_make(report)};
    write_listed(json, report);
    if (writer.chart.timeline.event_count) {
        write_schedule(json, &writer.chart);
    }
    write_contexts(&writer);
    json_open(json, "rows", '[');
    for (size_t i = 0; i < writer.chart.build.job_count; i++) {
        write_job(&writer, i);
    }
    json_close(json, ']');
    buffer_free(&writer.scratch);
    names_free(&writer.contexts);
    chart_free(&writer.chart);
}
