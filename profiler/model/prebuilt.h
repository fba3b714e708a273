// Telling the objects that came with a project from those that an earlier build left.
#ifndef PROFILER_MODEL_PREBUILT_H
#define PROFILER_MODEL_PREBUILT_H

#include "profiler/model/run.h"

// Sets `links_earlier_build` for each of the runs, which are in order of time, and `partial` with
// it.
void prebuilt_judge_runs(Run *runs, size_t count);

#endif
