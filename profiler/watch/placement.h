// What is a job. docs/run.md has the rules in words.
#ifndef PROFILER_WATCH_PLACEMENT_H
#define PROFILER_WATCH_PLACEMENT_H

#include "profiler/watch/tree.h"

// The process has started a program. It may start a job, join one or leave one.
void placement_execute(Tree *tree, Process *process, const OsProgram *program, int64_t now_us);

#endif
