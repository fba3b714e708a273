// The formats of `procstat-build report`.
#ifndef PROFILER_OUTPUT_REPORT_H
#define PROFILER_OUTPUT_REPORT_H

#include "profiler/analysis/graph/forecast.h"
#include "profiler/analysis/headline.h"
#include "profiler/output/output.h"

typedef struct {
    AnalysisOptions analysis;
    ForecastOptions forecast;
    size_t shown;   // How long the page's lists are until they are opened.
    bool all_lists; // For text and Markdown, which otherwise keep to one screen.
    bool by_was_given;
    bool has_every_job;   // Of its runs, so that they can be explained.
    bool is_summary;      // Of `run`, which leaves out the lines to paste and notes on headers.
    bool reads_traces;    // If not, Report.traces is empty.
    int64_t threshold_us; // For clang's events. OS_UNKNOWN leaves it to the size of the traces.
} ReportOptions;

// All that a format is given.
typedef struct {
    Arena *arena; // Its allocations need no checks.
    const Build *build;
    ReportOptions options;
    Analysis *analysis;
    Headline headline;
    const TraceSummary *traces;
    const Forecast *forecast;
} Report;

// Runs every analysis. The result lives in the arena and points into the build; free it first.
Report report_make(Arena *arena, const Build *build, ReportOptions options);
void report_free(Report *report);

typedef struct {
    const char *name;
    void (*write)(Output *out, const Report *report);
    const char *default_top; // As --top would give it. NULL for DEFAULT_TOP.
    size_t least_top;        // For lists that open.
    size_t most_top;         // 0 for no limit.
    bool needs_timeline;
    bool needs_earlier_runs;
    bool ignores_traces;
    bool lacks_predictions;
    bool lacks_notes; // They go to standard error instead.
} Format;

void format_text(Output *out, const Report *report);
void format_markdown(Output *out, const Report *report);
void format_json(Output *out, const Report *report);
void format_csv(Output *out, const Report *report);
void format_trace(Output *out, const Report *report);
void format_html(Output *out, const Report *report);

#endif
