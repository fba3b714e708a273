// Every analysis of a build, and which of its findings to tell: all that a format is given.
#ifndef PROFILER_ANALYSIS_REPORT_REPORT_H
#define PROFILER_ANALYSIS_REPORT_REPORT_H

#include "profiler/analysis/graph/forecast.h"
#include "profiler/analysis/headline.h"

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

// What people are told, in text and on the page alike. A sentence that does not apply is NULL.
typedef struct {
    bool has_path;           // The critical one, unless it is the only job.
    const char *no_forecast; // Why there is none.
    size_t long_stretches;   // How many of Analysis.stretches are worth a look.
    bool was_cut_short;      // A run has no end, and is not still going.
    const char *cut_short_hint;
    const char *killed_hint;
    const char *traces_passed_over;
    int64_t traced_us; // The whole of which clang's front end and back end are shares.
} Findings;

typedef struct {
    Arena *arena; // Its allocations need no checks.
    const Build *build;
    ReportOptions options;
    Analysis *analysis;
    Headline headline;
    const TraceSummary *traces;
    const Forecast *forecast;
    Findings findings;
} Report;

// Runs every analysis. The result lives in the arena and points into the build; free it first.
Report report_make(Arena *arena, const Build *build, ReportOptions options);
void report_free(Report *report);

// Why the predictions are rough, or why there are none.
Words report_prediction_notes(const Report *report);

// The analysis's notes, and those on as much of the forecast as a report shows unasked.
Words report_notes(const Report *report);

#endif
