// What the kinds of advice share. Each looks for its evidence, simulates the build with that one
// change, and offers it. A new kind is one more function in KINDS, in speed_advice.c.
#ifndef PROFILER_ANALYSIS_GRAPH_ADVISER_H
#define PROFILER_ANALYSIS_GRAPH_ADVISER_H

#include "profiler/analysis/graph/forecast.h"
#include "profiler/analysis/graph/simulation.h"

typedef struct {
    Arena *arena; // For what is offered.
    Arena scratch;
    const Analysis *analysis;
    Forecast *forecast;
    const Build *build;
    const Graph *graph;
    Simulator *simulator;
    // Of the build with no change.
    int64_t span_us;
    const NodeTimes *times;
    uint32_t last;
    // For each process: it is a make that never ran two tasks at once, although it might have.
    const bool *is_serial_make;
} Adviser;

// "CHANGE would save about 2 s (10%)REASON. REMEDY"
typedef struct {
    const char *change;
    const char *reason;
    const char *remedy; // A sentence, or NULL if the rest says it.
    Words paste;
    bool is_bound; // A wait that the log does not show would make the saving less.
} Wording;

// Sets the forecast's `advice`, from the rest of it.
void advice_make(Arena *arena, const Analysis *analysis, Forecast *forecast, Simulator *simulator);

// With no `slots`, the scenario has the recorded -j.
void advice_offer(Adviser *adviser, Scenario scenario, Wording wording);

// A zeroed array with an item for each node.
static inline void *advice_per_node(Adviser *adviser, size_t item_size)
{
    return arena_array(&adviser->scratch, adviser->graph->node_count, item_size);
}

static inline bool compiles_a_source(const Job *job)
{
    return job->context->kind == ROW_COMPILE && *job_source(job);
}

// A person changes a source, and not its object file.
const char *advice_subject(Adviser *adviser, uint32_t index);

// Of a job and another, which may be NO_INDEX.
static inline uint32_t longer_job(const Adviser *adviser, uint32_t job, uint32_t other)
{
    const Job *jobs = adviser->build->jobs;
    return other == NO_INDEX || jobs[job].wall_us > jobs[other].wall_us ? job : other;
}

// advice_jobs.c
void advise_starting_sooner(Adviser *adviser);
void advise_splitting(Adviser *adviser);
void advise_speeding_up(Adviser *adviser);

// advice_slots.c
const bool *find_serial_makes(Adviser *adviser);
void advise_more_slots(Adviser *adviser);
void advise_wider_limit(Adviser *adviser);
void advise_parallel_make(Adviser *adviser);
void advise_parallel_recipe(Adviser *adviser);
void advise_ninja(Adviser *adviser);

// advice_repeats.c
void advise_compiling_once(Adviser *adviser);
void advise_precompiling(Adviser *adviser);

#endif
