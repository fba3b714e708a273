// Gathering the analyses of a build, and deciding what they are worth to a reader.
#include "profiler/analysis/report/report.h"

#include "base/format.h"
#include "profiler/analysis/notes.h"
#include "profiler/support/units.h"

static size_t count_long_stretches(const Analysis *analysis)
{
    const Ranking *longest = &analysis->stretches;
    size_t count = 0;
    // Every build has moments between one job's end and the next one's start. And when jobs never
    // overlap, the stretches would only repeat the slowest.
    while (analysis->timeline.most_at_once > 1 && count < longest->count &&
           longest->items[count].value >= analysis->timeline.span_us / 100) {
        count++;
    }
    return count;
}

static const char *describe_passed_over(Arena *arena, const TraceSummary *traces)
{
    if (!traces->stale && !traces->skipped_count) {
        return NULL;
    }
    const char *stale = arena_join(arena, units_count(arena, traces->stale, "stale time trace"),
                                   " (from another build)", "");
    const char *skipped = units_count(arena, traces->skipped_count, "unreadable time trace");
    return arena_format(arena, "Passed over %s%s%s.", traces->stale ? stale : "",
                        traces->stale && traces->skipped_count ? " and " : "",
                        traces->skipped_count ? skipped : "");
}

static Findings decide(const Report *report)
{
    const Analysis *analysis = report->analysis;
    const TraceSummary *traces = report->traces;
    bool several_jobs = report->build->job_count > 1;
    bool lacks_budget = analysis->runs.budget_kib == OS_UNKNOWN;
    Findings findings = {
        .has_path = several_jobs && report->forecast->path_count,
        .no_forecast = several_jobs ? report->forecast->lack : NULL,
        .long_stretches = count_long_stretches(analysis),
        .was_cut_short = analysis->runs.unfinished_count > analysis->runs.going_count,
        .traces_passed_over = describe_passed_over(report->arena, traces),
        .traced_us =
            figure_max(traces->compiler_us, figure_add(traces->front_end_us, traces->back_end_us)),
    };
    if (findings.was_cut_short && analysis->runs.unfinished_job_count && lacks_budget) {
        findings.cut_short_hint = "If it ran out of memory, `procstat-build run --memory SIZE` "
                                  "keeps a build within that size.";
    }
    if (analysis->failures.count && analysis->failures.items[0].value) {
        findings.killed_hint =
            arena_join(report->arena, "A killed job most likely ran out of memory.",
                       lacks_budget ? " `procstat-build run --memory auto` keeps a build within "
                                      "the memory that is available."
                                    : "",
                       "");
    }
    return findings;
}

Report report_make(Arena *arena, const Build *build, ReportOptions options)
{
    Analysis *analysis = arena_allocate(arena, sizeof *analysis);
    *analysis = analysis_make(arena, build, options.analysis);
    TraceSummary *traces = arena_array(arena, 1, sizeof *traces);
    if (options.reads_traces) {
        *traces = trace_summary_make(arena, build, options.analysis.top, options.threshold_us);
    }
    if (!options.is_summary) {
        notes_add_headers(arena, &analysis->notes, &analysis->headers);
    }
    Forecast *forecast = arena_allocate(arena, sizeof *forecast);
    if (build->unchosen_jobs) {
        *forecast =
            (Forecast){.lack = "No critical path, prediction or advice: they need every job."};
    } else {
        analysis->precompile = precompile_advise(arena, &analysis->headers, traces);
        *forecast = forecast_make(arena, analysis, options.forecast);
    }
    Report report = {.arena = arena,
                     .build = build,
                     .options = options,
                     .analysis = analysis,
                     .headline = headline_make(arena, analysis),
                     .traces = traces,
                     .forecast = forecast};
    report.findings = decide(&report);
    return report;
}

void report_free(Report *report)
{
    analysis_free(report->analysis);
}

static const char CORES_CONTEND[] =
    "Predictions assume a free core for each job. Real cores share caches, memory and disks, so "
    "expect less gain at a high -j.";

Words report_prediction_notes(const Report *report)
{
    Words notes = {0};
    words_append_all(report->arena, &notes, report->forecast->doubts.items);
    words_append(report->arena, &notes,
                 report->forecast->lack ? report->forecast->lack : CORES_CONTEND);
    return notes;
}

Words report_notes(const Report *report)
{
    Words notes = {0};
    words_append_all(report->arena, &notes, report->analysis->notes.items);
    if (report->findings.no_forecast || report->forecast->predictions_were_asked_for) {
        words_append_all(report->arena, &notes, report_prediction_notes(report).items);
    } else if (report->findings.has_path) {
        words_append_all(report->arena, &notes, report->forecast->doubts.items);
    }
    return notes;
}
