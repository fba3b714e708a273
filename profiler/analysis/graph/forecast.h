// The critical path of a build, its time at other values of -j, and what would shorten it.
#ifndef PROFILER_ANALYSIS_GRAPH_FORECAST_H
#define PROFILER_ANALYSIS_GRAPH_FORECAST_H

#include "profiler/analysis/analysis.h"

enum {
    MOST_ADVICE = 3,
};

// It holds text from the log.
typedef struct {
    const char *text; // What to change, what that would save, and how.
    Words paste;      // Lines for a build file, if any.
    int64_t saves_us; // Of elapsed time, if only this is done.
} Advice;

typedef struct {
    Advice items[MOST_ADVICE]; // The best first.
    size_t count;
} AdviceList;

typedef struct {
    size_t slots;
    int64_t span_us;
} Prediction;

typedef struct {
    const size_t *slots; // The values of -j to predict for. With none, some are chosen.
    size_t slot_count;
} ForecastOptions;

typedef struct {
    // Why there is no forecast, as a sentence; or NULL. If there is none, the rest is zero.
    const char *lack;
    const size_t *path; // The critical path, first to last, as indexes of Build.jobs.
    // What each adds to the path: less than its wall time if the next needs only its first part.
    const int64_t *path_parts_us;
    size_t path_count;
    // An estimate that can only be too short. Wrappers alone see too little for that: a slot that
    // seemed idle may have run something else.
    bool is_bound;
    bool is_declared;     // Every wait came from a build tool. If not, the figures are estimates.
    int64_t path_us;      // With the time between its jobs that no row accounts for.
    const bool *critical; // For each of Build.jobs.
    const Prediction *predictions;
    size_t prediction_count;
    bool predictions_were_asked_for;
    size_t recorded_slots;
    size_t useful_slots; // The lowest -j that is within 1% of the critical path.
    Words doubts;        // Sentences on why this recording is a poor one to predict from.
    AdviceList advice;
} Forecast;

// The result lives in the arena.
Forecast forecast_make(Arena *arena, const Analysis *analysis, ForecastOptions options);

static inline bool forecast_is_critical(const Forecast *forecast, size_t job)
{
    return forecast->critical && forecast->critical[job];
}

#endif
