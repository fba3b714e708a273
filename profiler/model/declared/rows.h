// A declared graph as rows of the kind `graph`. docs/formats.md has the spelling.
#ifndef PROFILER_MODEL_DECLARED_ROWS_H
#define PROFILER_MODEL_DECLARED_ROWS_H

#include "profiler/model/declared/graph.h"
#include "record/row.h"

// The row's text lasts only for the call. It has no `host` or `run`.
typedef void (*DeclaredRowVisitor)(void *context, const Row *row);

void declared_rows_write(const DeclaredGraph *graph, DeclaredRowVisitor visit, void *context);

// From the rows of one driver, in any order; there must be one. If some are missing or garbled, the
// result has a `problem`.
DeclaredGraph declared_rows_read(const Row *const *rows, size_t count);

#endif
