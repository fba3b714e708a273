// The report as one self-contained page: the embedded template around the JSON report and its jobs.
// A build of several runs has these for all runs together, and again for each of the latest.
#include "profiler/model/single_run.h"
#include "profiler/output/json/members.h"
#include "profiler/output/page/jobs.h"
#include "profiler/output/page/template.h"
#include "profiler/support/memory.h"

enum {
    // Each costs a pass over the rows, and a report in the page.
    MOST_RUNS_SHOWN_ALONE = 30,
};

static void write_report(Json *json, const char *key, const Report *report)
{
    json_open(json, key, '{');
    report_json_write(json, "report", report);
    page_write_jobs(json, "jobs", report);
    json_close(json, '}');
}

static bool has_time_traces(const Report *whole, uint32_t run)
{
    for (size_t i = 0; i < whole->traces->read; i++) {
        if (whole->build->jobs[whole->traces->traces[i].job].context->run_number == run) {
            return true;
        }
    }
    return false;
}

static void write_run(Json *json, const Report *whole, uint32_t run)
{
    Arena arena = memory_arena();
    Build build = single_run_make(whole->build, run);
    ReportOptions options = whole->options;
    // Later runs overwrite the traces of earlier ones, which need not read them all again.
    options.reads_traces = has_time_traces(whole, run);
    Report report = report_make(&arena, &build, options);
    write_report(json, NULL, &report);
    report_free(&report);
    build_free(&build);
    arena_free(&arena);
}

// The runs that have a job, the one with the latest first. Jobs with no start count as the oldest.
static Ranking rank_runs(const Report *report)
{
    const Build *build = report->build;
    int64_t *latest_us = arena_array(report->arena, build->runs.count, sizeof *latest_us);
    for (uint32_t run = 0; run < build->runs.count; run++) {
        const RunRecord *record = &build->run_records[run];
        latest_us[run] = record->unfinished_count ? record->unfinished[0].start_us : OS_UNKNOWN;
    }
    for (size_t i = 0; i < build->job_count; i++) {
        int64_t *of_run_us = &latest_us[build->jobs[i].context->run_number];
        *of_run_us = figure_max(*of_run_us, figure_max(build->jobs[i].start_us, 0));
    }
    Ranking runs = ranking_start(report->arena, build->runs.count);
    for (uint32_t run = 0; run < build->runs.count; run++) {
        ranking_offer(&runs, latest_us[run], run);
    }
    ranking_finish(&runs);
    return runs;
}

static void write_runs(Json *json, const Report *report)
{
    Ranking runs = report->build->runs.count > 1 ? rank_runs(report) : (Ranking){0};
    size_t shown = runs.count < MOST_RUNS_SHOWN_ALONE ? runs.count : MOST_RUNS_SHOWN_ALONE;
    json_count(json, "earlier_runs", runs.count - shown);
    json_open(json, "runs", '[');
    for (size_t i = 0; i < shown; i++) {
        write_run(json, report, (uint32_t)runs.items[i].index);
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
    write_report(&json, "whole", report);
    write_runs(&json, report);
    json_close(&json, '}');

    buffer_append(&out->text, slice_skip(template, mark + strlen(PAGE_DATA_MARK)));
}
