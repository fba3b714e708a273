// The few changes that would shorten a build most, each tried in the simulation.
#ifndef PROFILER_ANALYSIS_GRAPH_SPEED_ADVICE_H
#define PROFILER_ANALYSIS_GRAPH_SPEED_ADVICE_H

#include "profiler/analysis/analysis.h"
#include "profiler/analysis/graph/simulation.h"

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
    const Analysis *analysis;
    const bool *critical; // For each of Build.jobs.
    size_t useful_slots;
} Evidence;

// The sentences live in the arena.
AdviceList advice_make(Arena *arena, Evidence evidence, Simulator *simulator);

#endif
