// Each Ninja of a build, the commands that it starts, and at the end its graph. While the build
// goes on, no file is opened.
#ifndef PROFILER_WATCH_NINJA_H
#define PROFILER_WATCH_NINJA_H

#include "profiler/watch/tree.h"

// Call for every program that a process starts, once it is placed, and for every end.
void ninja_note_program(Tree *tree, Process *process, Words arguments);
void ninja_note_end(Tree *tree, Process *process, bool was_traced, int64_t end_us);

#endif
