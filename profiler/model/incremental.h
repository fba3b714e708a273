// The one place that decides whether a build began from clean, and whether it did only a part.
#ifndef PROFILER_MODEL_INCREMENTAL_H
#define PROFILER_MODEL_INCREMENTAL_H

#include "profiler/model/build.h"

typedef struct {
    size_t jobs;
    size_t compiles;
    size_t reused; // As Run.reused_count.
} BuildSize;

// Whether a build that did so much of another's work is an incremental build beside it.
bool is_incremental_beside(BuildSize part, BuildSize whole);

// Sets `links_earlier_build` and `partial` for each of the runs, which are in order of time.
void incremental_judge_runs(Run *runs, size_t count);

// Whether it is known to have made everything anew: no job found its output, or linked an object
// from an earlier build. A full build need not, as under `make -B`.
bool run_is_from_clean(const Run *run);

// The objects of earlier builds that were linked, and that no job of these runs wrote.
size_t build_count_unseen_objects(const Build *build);

#endif
