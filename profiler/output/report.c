// Gathering the analyses of a build, for any format to spell.
#include "profiler/output/report.h"

#include "profiler/analysis/notes.h"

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
    return (Report){.arena = arena,
                    .build = build,
                    .options = options,
                    .analysis = analysis,
                    .headline = headline_make(arena, analysis),
                    .traces = traces,
                    .forecast = forecast};
}

void report_free(Report *report)
{
    analysis_free(report->analysis);
}
