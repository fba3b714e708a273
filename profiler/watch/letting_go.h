// Which programs are not traced, because they might notice. docs/tracing.md has the rules in words.
#ifndef PROFILER_WATCH_LETTING_GO_H
#define PROFILER_WATCH_LETTING_GO_H

#include "profiler/watch/tree.h"

// Call once the tree knows that the process runs `program`.
bool should_let_go(const Tree *tree, Process *process, const OsProgram *program);

#endif
