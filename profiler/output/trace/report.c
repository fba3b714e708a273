// The timeline in Chrome's trace event format, for Perfetto.
//
// A host is a process and a lane is a thread, both numbered from 1. Times count from the start of
// the first job.
#include "profiler/output/formats.h"
#include "profiler/output/trace/trace_file.h"

// ---- Events ----

static void open_event(Json *json, const char *phase, Slice name, const char *category,
                       uint32_t host)
{
    json_open(json, NULL, '{');
    json_text(json, "ph", phase);
    json_slice(json, "name", name);
    json_text(json, "cat", category);
    json_count(json, "pid", host + 1);
}

// Viewers drop an event with a negative time, so what came before the first job is put at 0.
static void write_time(TraceFile *trace, int64_t time_us)
{
    json_figure(&trace->json, "ts", figure_max(time_us - trace->chart.timeline.start_us, 0));
}

void trace_open_span(TraceFile *trace, Slice name, const char *category, TraceSpan span)
{
    open_event(&trace->json, "X", name, category, span.host);
    json_count(&trace->json, "tid", span.lane + 1);
    write_time(trace, span.start_us);
    json_figure(&trace->json, "dur", span.length_us);
}

// Ends an event with "args" of one member.
static void close_with_text(Json *json, const char *key, Slice text)
{
    json_open(json, "args", '{');
    json_slice(json, key, text);
    json_close(json, '}');
    json_close(json, '}');
}

// ---- Hosts and jobs ----

static void name_lane(Json *json, uint32_t host, uint32_t lane, Slice name)
{
    open_event(json, "M", SLICE("thread_name"), "", host);
    json_count(json, "tid", lane + 1);
    close_with_text(json, "name", name);
}

static void name_host(TraceFile *trace, uint32_t host)
{
    Slice name = names_text(&trace->chart.build.hosts, host);
    open_event(&trace->json, "M", SLICE("process_name"), "", host);
    close_with_text(&trace->json, "name", name.size ? name : SLICE("build"));
    for (uint32_t lane = 0; lane < trace->chart.lanes.count_of_host[host]; lane++) {
        name_lane(&trace->json, host, lane, SLICE("lane"));
    }
}

static void write_job(TraceFile *trace, const Report *report, size_t index)
{
    const Job *job = &trace->chart.build.jobs[index];
    const JobContext *context = job->context;
    bool ended = index < trace->chart.ended_count;
    Json *json = &trace->json;
    trace_open_span(trace, job_name(job, &trace->scratch), row_kind_name(context->kind),
                    (TraceSpan){context->host_number, trace->chart.lanes.of_job[index],
                                job->start_us, job->wall_us});
    json_open(json, "args", '{');
    json_figure(json, "waited_us",
                ended ? report->analysis->timeline.waited_us[index] : OS_UNKNOWN);
    json_figure(json, "cpu_us", job_cpu_us(job));
    json_figure(json, "peak_kib", job_memory_kib(job));
    json_figure(json, "held_us", job->facts->held_us);
    json_figure(json, "retries", job->facts->retries);
    json_text(json, "tool", context->tool);
    json_text(json, "source", job_source(job));
    json_text(json, "launcher", context->launcher);
    json_text(json, "watch", context->watch);
    if (ended && forecast_is_critical(report->forecast, index)) {
        json_flag(json, "critical", true);
    }
    json_text(json, "status", ended ? context->status : "unfinished");
    json_close(json, '}');
    json_close(json, '}');
}

// A job's lane is another's while it waits, so this is a pair of asynchronous events, which a
// viewer lays out by itself.
static void write_wait(TraceFile *trace, size_t index)
{
    const Job *job = &trace->chart.build.jobs[index];
    for (int is_end = 0; is_end < 2 && job->facts->held_us > 0; is_end++) {
        open_event(&trace->json, is_end ? "e" : "b", SLICE("held for memory"), "held",
                   job->context->host_number);
        json_count(&trace->json, "tid", trace->chart.lanes.of_job[index] + 1);
        json_count(&trace->json, "id", index + 1);
        write_time(trace, job->start_us - (is_end ? 0 : job->facts->held_us));
        close_with_text(&trace->json, "job", job_name(job, &trace->scratch));
    }
}

// The path's jobs once more, in a lane of their own below the others.
static void write_critical_path(TraceFile *trace, const Report *report)
{
    bool *named = arena_array(report->arena, report->build->hosts.count, sizeof *named);
    int64_t free_us = 0;
    for (size_t i = 0; i < report->forecast->path_count; i++) {
        const Job *job = &report->build->jobs[report->forecast->path[i]];
        // A viewer drops events that overlap in one lane, unless they nest.
        int64_t start_us = figure_max(job->start_us, free_us);
        free_us = figure_max(job->start_us + report->forecast->path_parts_us[i], start_us);
        uint32_t host = job->context->host_number;
        uint32_t lane = trace->chart.lanes.count_of_host[host];
        if (!named[host]) {
            name_lane(&trace->json, host, lane, SLICE("critical path"));
            named[host] = true;
        }
        trace_open_span(trace, job_name(job, &trace->scratch), "critical_path",
                        (TraceSpan){host, lane, start_us, free_us - start_us});
        json_close(&trace->json, '}');
    }
}

// ---- Memory ----

static void write_counter(TraceFile *trace, const char *name, uint32_t host, MemorySample sample)
{
    Json *json = &trace->json;
    open_event(json, "C", slice_of(name), "", host);
    write_time(trace, sample.time_us);
    json_open(json, "args", '{');
    json_figure(json, "KiB", sample.memory_kib);
    json_close(json, '}');
    json_close(json, '}');
}

static void write_measured_memory(TraceFile *trace)
{
    const Build *build = &trace->chart.build;
    for (size_t i = 0; i < build->side_row_count && trace->chart.timeline.event_count; i++) {
        const Row *row = build->side_rows[i].whole;
        if (!row || row->usage.start_us == OS_UNKNOWN) {
            continue;
        }
        uint32_t host = build->side_rows[i].row.context->host_number;
        if (row->kind == ROW_MEMORY && row->memory_kib != OS_UNKNOWN) {
            write_counter(trace, "memory (measured)", host,
                          (MemorySample){row->usage.start_us, row->memory_kib});
        } else if (row->kind == ROW_BEGIN && row->budget_kib != OS_UNKNOWN) {
            write_counter(trace, "memory budget", host,
                          (MemorySample){row->usage.start_us, row->budget_kib});
        }
    }
}

// ---- The whole ----

static void write_timeline(TraceFile *trace, const Report *report)
{
    const Build *build = &trace->chart.build;
    const char *sum_name = analysis_peaks_are_upper_estimate(report->analysis)
                               ? "memory at once (upper estimate)"
                               : "sum of the jobs' peaks";
    int64_t *sums_kib = arena_array(report->arena, build->hosts.count, sizeof *sums_kib);
    for (size_t i = 0; i < trace->chart.timeline.event_count; i++) {
        Event event = trace->chart.timeline.events[i];
        if (!event.is_end) {
            write_wait(trace, event.job);
            write_job(trace, report, event.job);
        }
        uint32_t host = build->jobs[event.job].context->host_number;
        int64_t job_kib = job_memory_kib(&build->jobs[event.job]);
        if (job_kib != OS_UNKNOWN) {
            sums_kib[host] += event.is_end ? -job_kib : job_kib;
            write_counter(trace, sum_name, host,
                          (MemorySample){event_time_us(build, event), sums_kib[host]});
        }
    }
}

void format_trace(Output *out, const Report *report)
{
    TraceFile trace = {.json = {.out = out, .compact = true, .omits_unknown = true},
                       .chart = chart_make(report)};
    json_open(&trace.json, NULL, '{');
    json_text(&trace.json, "displayTimeUnit", "ms");
    json_open(&trace.json, "traceEvents", '[');
    for (uint32_t host = 0; host < report->build->hosts.count; host++) {
        name_host(&trace, host);
    }
    write_timeline(&trace, report);
    write_critical_path(&trace, report);
    write_measured_memory(&trace);
    trace_write_clang_events(&trace, report);
    json_close(&trace.json, ']');
    json_close(&trace.json, '}');
    buffer_free(&trace.scratch);
    chart_free(&trace.chart);
}
