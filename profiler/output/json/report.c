// The report for programs.
#include "profiler/output/json/members.h"

#include "base/format.h"
#include "record/timestamp.h"

// A sum that takes in five columns' totals is no wall time, and gets another key.
static void write_times(Json *json, const Tally *tally, bool total_only)
{
    json_figure(json, "wall_us", total_only ? OS_UNKNOWN : tally->figures[MEASURE_WALL]);
    if (total_only) {
        json_figure(json, "total_us", tally->figures[MEASURE_WALL]);
    }
    json_figure(json, "cpu_us", tally->figures[MEASURE_CPU]);
    json_figure(json, "user_us", tally->figures[MEASURE_USER]);
}

static void write_figures(Json *json, const Tally *tally, bool total_only)
{
    write_times(json, tally, total_only);
    json_figure(json, "waited_us", tally->figures[MEASURE_WAITED]);
    json_figure(json, "peak_kib", tally->figures[MEASURE_MEMORY]);
}

static void write_timeline(Json *json, const Analysis *analysis)
{
    const Timeline *timeline = &analysis->timeline;
    Buffer start = {0};
    if (timeline->event_count && job_is_dated(&analysis->build->jobs[timeline->events[0].job])) {
        timestamp_append(&start, timeline->start_us);
    }
    json_text(json, "start", buffer_string(&start));
    buffer_free(&start);
    json_figure(json, "span_us", timeline->span_us);
    json_figure(json, "alone_us", timeline->alone_us);
    json_figure(json, "idle_us", timeline->idle_us);
    if (timeline->span_us > 0) {
        buffer_format(json_member(json, "parallelism"), "%.3f", timeline->parallelism);
    } else {
        json_null(json, "parallelism");
    }
    json_figure(json, "most_at_once",
                timeline->event_count ? (int64_t)timeline->most_at_once : OS_UNKNOWN);
    json_figure(json, "memory_at_once_kib", timeline->memory_at_once_kib);
    json_flag(json, "memory_at_once_is_upper_estimate",
              analysis_peaks_are_upper_estimate(analysis));
}

static void write_totals(Json *json, const Analysis *analysis)
{
    bool knows_status = build_count(analysis->build, JOBS_WITH_STATUS) || !analysis->jobs.count;
    json_count(json, "jobs", analysis->jobs.count);
    json_figure(json, "failed",
                knows_status ? (int64_t)build_count(analysis->build, JOBS_FAILED) : OS_UNKNOWN);
    json_count(json, "probes", analysis->probes.count);
    json_figure(json, "probes_wall_us",
                analysis->probes.count ? analysis->probes.figures[MEASURE_WALL] : 0);
    write_times(json, &analysis->jobs, build_count(analysis->build, JOBS_FIVE_COLUMNS));
    json_figure(json, "peak_kib", analysis->jobs.figures[MEASURE_MEMORY]);
    json_flag(json, "much_cpu_is_unaccounted", analysis->runs.much_unaccounted_cpu_us);
    write_timeline(json, analysis);
}

void report_json_job(Json *json, const Report *report, size_t index)
{
    const Job *job = &report->build->jobs[index];
    const JobContext *context = job->context;
    Tally tally = analysis_tally(report->analysis, index);
    json_open(json, NULL, '{');
    json_text(json, "name", job_name_copy(report->arena, job));
    json_text(json, "output", job->output);
    json_text(json, "source", job_source(job));
    json_text(json, "directory", context->directory);
    json_text(json, "tool", context->tool);
    json_text(json, "kind", row_kind_name(context->kind));
    json_text(json, "host", context->host);
    json_text(json, "status", context->status);
    if (context->failed) {
        json_flag(json, "likely_out_of_memory", run_job_was_killed(&report->build->jobs[index]));
    }
    write_figures(json, &tally, context->total_only);
    json_close(json, '}');
}

static void write_jobs(Json *json, const Report *report, const char *key, const Ranking *ranking)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < ranking->count; i++) {
        report_json_job(json, report, ranking->items[i].index);
    }
    json_close(json, ']');
}

static void write_stretches(Json *json, const Report *report)
{
    const Timeline *timeline = &report->analysis->timeline;
    const Ranking *longest = &report->analysis->stretches;
    json_open(json, "ran_alone", '[');
    for (size_t i = 0; i < longest->count; i++) {
        const Stretch *stretch = &timeline->stretches[longest->items[i].index];
        json_open(json, NULL, '{');
        json_text(json, "name", job_name_copy(report->arena, &report->build->jobs[stretch->job]));
        json_figure(json, "from_us", stretch->start_us - timeline->start_us);
        json_figure(json, "length_us", stretch->length_us);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_groups(Json *json, const char *key, const Groups *groups, bool total_only)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < groups->count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "name", groups->items[i].name);
        json_count(json, "count", groups->items[i].tally.count);
        write_figures(json, &groups->items[i].tally, total_only);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_provenance(Json *json, Arena *arena, const Build *build)
{
    json_count(json, "logs", build->log_count);
    json_open(json, "hosts", '[');
    Words hosts = build_hosts(arena, build);
    for (size_t i = 0; i < hosts.count; i++) {
        if (*hosts.items[i]) {
            json_text(json, NULL, hosts.items[i]);
        }
    }
    json_close(json, ']');
    json_open(json, "runs", '[');
    for (size_t i = 0; i < build->run_count; i++) {
        if (*build->runs[i].id) {
            json_text(json, NULL, build->runs[i].id);
        }
    }
    json_close(json, ']');
    json_open(json, "left_out", '{');
    json_count(json, "runs", build->other_run_count);
    json_count(json, "rows_of_other_runs", build->other_run_rows);
    json_count(json, "repeated_rows", build->repeated_rows);
    json_count(json, "bad_rows", build->bad_rows);
    json_count(json, "other_files", build->foreign_files);
    json_close(json, '}');
}

static void write_groupings(Json *json, const Report *report)
{
    const Analysis *analysis = report->analysis;
    bool total_only = build_count(analysis->build, JOBS_FIVE_COLUMNS);
    const char *key = arena_join(report->arena, "by_", GROUPING_NAMES[analysis->options.by], "");
    if (analysis->options.by != BY_KIND) {
        write_groups(json, "by_kind", &analysis->kinds, total_only);
    }
    write_groups(json, key, &analysis->groups, total_only);
    write_groups(json, "by_step", &analysis->steps, false);
    json_open(json, "past_top", '{');
    json_count(json, key, analysis->groups.left_out);
    json_count(json, "by_step", analysis->steps.left_out);
    json_count(json, "rebuild_costs", analysis->headers.rebuilds.left_out);
    json_count(json, "header_weights", analysis->headers.heaviest.left_out);
    json_close(json, '}');
}

static void write_headline(Json *json, const Headline *headline)
{
    json_text(json, "title", headline->title);
    json_flag(json, "nothing_to_do", headline->nothing_to_do);
    json_open(json, "headline", '[');
    for (size_t i = 0; i < headline->figure_count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "label", headline->figures[i].label);
        json_text(json, "figure", headline->figures[i].figure);
        json_slice(json, "remark", slice_of(headline->figures[i].remark));
        json_close(json, '}');
    }
    json_close(json, ']');
    json_texts(json, "warnings", headline->warnings);
    json_figure(json, "memory_kib", headline->memory_kib);
    json_text(json, "memory_method", headline->memory_method);
}

void report_json_write(Json *json, const char *key, const Report *report)
{
    const Analysis *analysis = report->analysis;
    json_open(json, key, '{');
    write_totals(json, analysis);
    run_totals_write_json(json, report);
    forecast_write_json(json, report);
    write_jobs(json, report, "failures", &analysis->failures);
    json_text(json, "sort", MEASURE_NAMES[analysis->options.sort]);
    write_jobs(json, report, "top", &analysis->leaders);
    write_jobs(json, report, "largest", &analysis->largest);
    write_jobs(json, report, "waited_on", &analysis->waited);
    write_stretches(json, report);
    write_groupings(json, report);
    time_trace_write_json(json, report);
    write_provenance(json, report->arena, report->build);
    json_texts(json, "notes", analysis->notes);
    write_headline(json, &report->headline);
    json_close(json, '}');
}

void format_json(Output *out, const Report *report)
{
    report_json_write(&(Json){.out = out}, NULL, report);
}
