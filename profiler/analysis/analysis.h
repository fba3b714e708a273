// What a build's rows add up to. Every format shows these same results.
#ifndef PROFILER_ANALYSIS_ANALYSIS_H
#define PROFILER_ANALYSIS_ANALYSIS_H

#include "base/words.h"
#include "profiler/analysis/headers/precompile.h"
#include "profiler/analysis/run_totals.h"
#include "profiler/analysis/timeline.h"
#include "profiler/support/order.h"

typedef enum {
    MEASURE_WALL, // Or five columns' total.
    MEASURE_CPU,
    MEASURE_USER,
    MEASURE_MEMORY,
    MEASURE_WAITED,
    MEASURE_COUNT,
} Measure;

typedef enum {
    BY_FOLDER,
    BY_KIND,
    BY_TOOL,
    BY_DIRECTORY,
    BY_HOST,
    BY_RUN,
    BY_SOURCE,
    GROUPING_COUNT,
} Grouping;

// As the options spell them.
extern const char *const MEASURE_NAMES[MEASURE_COUNT];
extern const char *const GROUPING_NAMES[GROUPING_COUNT];

// Some rows taken together: the sums of their times, and the highest of their peaks. A figure that
// none of them has is OS_UNKNOWN.
typedef struct {
    size_t count;
    int64_t figures[MEASURE_COUNT];
} Tally;

typedef struct {
    const char *name;
    Tally tally;
} Group;

typedef struct {
    Group *items; // The highest first.
    size_t count;
    size_t left_out; // Those past the limit.
} Groups;

enum {
    DEFAULT_TOP = 5,
};

typedef struct {
    size_t top; // How long a list may be.
    Measure sort;
    Grouping by;
} AnalysisOptions;

typedef struct {
    const Build *build;
    AnalysisOptions options;
    Timeline timeline;
    RunTotals runs;
    HeaderCosts headers;
    PrecompileAdvice precompile; // Set by report_make, since it takes in the time traces.
    Tally jobs;
    Tally probes;
    // These index Build.jobs.
    Ranking leaders; // By options.sort.
    Ranking largest;
    Ranking waited;
    Ranking failures;  // Killed jobs, whose value is 1, and then the others.
    Ranking stretches; // The longest of Timeline.stretches.
    Groups kinds;
    Groups groups; // By options.by.
    Groups steps;  // By tool, and ordered by CPU time.
    // Sentences that a reader must see: what was left out, and which figures may mislead. They
    // hold text from the logs.
    Words notes;
} Analysis;

// The result lives in the arena and points into the build.
Analysis analysis_make(Arena *arena, const Build *build, AnalysisOptions options);
void analysis_free(Analysis *analysis);

// The figures of one of Build.jobs, or one of them.
Tally analysis_tally(const Analysis *analysis, size_t job);
int64_t analysis_figure(const Analysis *analysis, size_t job, Measure measure);

// Whether the build cannot have used more memory at once than Timeline.memory_at_once_kib. Where
// only wrappers wrote the log, that speaks for their jobs alone.
bool analysis_peaks_are_upper_estimate(const Analysis *analysis);

// The best figure for work done that all the jobs can have: CPU time, or else user time.
Measure analysis_work_measure(const Analysis *analysis);

#endif
