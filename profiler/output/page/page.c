// The report as one self-contained page: the embedded template around the JSON report and its jobs.
// A build of several runs has these for all runs together, and again for each of the latest.
#include "profiler/output/page/parts.h"
#include "profiler/support/memory.h"

enum {
    // Each costs a pass over the rows, and a report in the page.
    MOST_RUNS_SHOWN_ALONE = 30,
};

static void write_findings(Json *json, const Findings *findings)
{
    json_open(json, "findings", '{');
    json_text(json, "no_forecast", findings->no_forecast);
    json_flag(json, "was_cut_short", findings->was_cut_short);
    json_text(json, "cut_short_hint", findings->cut_short_hint);
    json_text(json, "killed_hint", findings->killed_hint);
    json_text(json, "traces_passed_over", findings->traces_passed_over);
    json_figure(json, "traced_us", findings->traced_us);
    json_close(json, '}');
}

static void write_report(Json *json, const char *key, const Report *report, PageHistory *history)
{
    json_open(json, key, '{');
    report_json_write(json, "report", report);
    write_findings(json, &report->findings);
    page_write_jobs(json, report);
    page_write_headers(json, report);
    if (report->options.has_every_job) {
        page_write_causes(json, report, history);
    }
    json_close(json, '}');
}

static bool has_time_traces(const Report *whole, const Run *run)
{
    for (size_t i = 0; i < whole->traces->read; i++) {
        if (whole->build->jobs[whole->traces->traces[i].job].context->run == run) {
            return true;
        }
    }
    return false;
}

static void write_run(Json *json, const Report *whole, const Run *run, PageHistory *history)
{
    Arena arena = memory_arena();
    Build build = build_of_run(whole->build, run);
    ReportOptions options = whole->options;
    // Later runs overwrite the traces of earlier ones, which need not read them all again.
    options.reads_traces = has_time_traces(whole, run);
    Report report = report_make(&arena, &build, options);
    write_report(json, NULL, &report, history);
    report_free(&report);
    arena_free(&arena);
}

// The latest first.
static void write_runs(Json *json, const Report *report, PageHistory *history)
{
    const Build *build = report->build;
    size_t count = build->run_count > 1 ? build->run_count : 0;
    size_t shown = count < MOST_RUNS_SHOWN_ALONE ? count : MOST_RUNS_SHOWN_ALONE;
    json_count(json, "earlier_runs", count - shown);
    json_open(json, "runs", '[');
    for (size_t i = 0; i < shown; i++) {
        write_run(json, report, &build->runs[count - 1 - i], history);
    }
    json_close(json, ']');
}

void format_html(Output *out, const Report *report)
{
    Slice template = slice_of((const char *)PAGE_TEMPLATE);
    size_t mark = slice_find(template, PAGE_DATA_MARK);
    buffer_append(&out->text, slice_take(template, mark));

    Json json = {.out = out, .compact = true, .for_people = true};
    json_open(&json, NULL, '{');
    json_text(&json, "version", PROCSTAT_VERSION);
    json_count(&json, "shown", report->options.shown);
    PageHistory history = {.build = report->build};
    write_report(&json, "whole", report, &history);
    write_runs(&json, report, &history);
    records_free(&history.records);
    Build all = build_with_earlier(report->build);
    Trend trend = trend_make(report->arena, &all);
    runs_json_write(&json, "history", report->arena, &all, &trend);
    json_close(&json, '}');

    buffer_append(&out->text, slice_skip(template, mark + strlen(PAGE_DATA_MARK)));
}
