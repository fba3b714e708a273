// The few changes that would shorten a build most, each tried in the simulation.
#ifndef PROFILER_ANALYSIS_GRAPH_SPEED_ADVICE_H
#define PROFILER_ANALYSIS_GRAPH_SPEED_ADVICE_H

#include "profiler/analysis/analysis.h"
#include "profiler/analysis/graph/simulation.h"
#include "profiler/analysis/time_trace/summary.h"

enum {
    MOST_ADVICE = 3,
};

typedef struct {
    const char *text; // One sentence. It holds text from the log.
    int64_t saves_us; // Of elapsed time, if only this is done.
} Advice;

typedef struct {
    Advice items[MOST_ADVICE]; // The best first.
    size_t count;
} AdviceList;

typedef struct {
    const Analysis *analysis;
    const TraceSummary *traces;
    const bool *critical; // For each of Build.jobs.
    size_t useful_slots;
} Evidence;

// The sentences live in the arena.
AdviceList advice_make(Arena *arena, Evidence evidence, Simulator *simulator);

#endif
