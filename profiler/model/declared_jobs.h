// The declared graphs in a build's logs, and the node that each job ran for.
#ifndef PROFILER_MODEL_DECLARED_JOBS_H
#define PROFILER_MODEL_DECLARED_JOBS_H

#include "profiler/model/build.h"
#include "profiler/model/declared/graph.h"

typedef struct {
    uint32_t graph; // DECLARED_NONE if the job has no node.
    uint32_t node;
} DeclaredPlace;

typedef struct {
    ARRAY(DeclaredGraph) graphs; // One for each driver of each run.
    // For each of Build.jobs, its node under the innermost driver. NULL if there is no graph.
    DeclaredPlace *places;
} DeclaredJobs;

// Takes time in proportion to the graphs, so call it once.
DeclaredJobs declared_jobs_find(const Build *build);
void declared_jobs_free(DeclaredJobs *declared);

static inline DeclaredPlace declared_place(const DeclaredJobs *declared, size_t job)
{
    return declared->places ? declared->places[job] : (DeclaredPlace){DECLARED_NONE, DECLARED_NONE};
}

#endif
