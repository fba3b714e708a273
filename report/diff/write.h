// The formats of `procstat-build diff`.
#ifndef REPORT_DIFF_WRITE_H
#define REPORT_DIFF_WRITE_H

#include "report/diff/compare.h"
#include "report/support/output.h"

void diff_write_text(Output *out, Arena *arena, const Comparison *comparison);
void diff_write_markdown(Output *out, Arena *arena, const Comparison *comparison);
void diff_write_json(Output *out, Arena *arena, const Comparison *comparison);

// One sentence on the limits that were passed, or NULL if none was.
const char *diff_failure(Arena *arena, const Comparison *comparison);

#endif
