// How a project's full builds have changed from run to run.
#ifndef PROFILER_ANALYSIS_TREND_H
#define PROFILER_ANALYSIS_TREND_H

#include "profiler/model/build.h"

typedef enum {
    TREND_CPU,    // Of the jobs, added up.
    TREND_MEMORY, // Of the largest job.
    TREND_INPUT,  // The bytes that the compiles read, if all their headers are known.
    TREND_FIGURE_COUNT,
} TrendFigure;

typedef struct {
    int64_t figures[TREND_FIGURE_COUNT]; // Any may be OS_UNKNOWN.
    bool counts;                         // By run_measures_project.
    uint64_t fingerprint;                // Of all its compiles and links; 0 if one is incomplete.
} TrendPoint;

// A lasting change, between one full build and the next.
typedef struct {
    const Run *run;
    int64_t from;
    int64_t to;
} TrendStep;

// Over the runs that count and have the figure.
typedef struct {
    size_t run_count;
    int64_t first;
    int64_t last;
    const TrendStep *steps; // In order of time.
    size_t step_count;
} Course;

typedef struct {
    const TrendPoint *points; // For each of Build.runs.
    Course courses[TREND_FIGURE_COUNT];
} Trend;

Trend trend_make(Arena *arena, const Build *build);

#endif
