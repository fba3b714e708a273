// `why` and `check`, for people. `top` is the length of each list.
#ifndef PROFILER_OUTPUT_TEXT_REBUILDS_H
#define PROFILER_OUTPUT_TEXT_REBUILDS_H

#include "profiler/analysis/rebuilds/check.h"
#include "profiler/analysis/rebuilds/why.h"
#include "profiler/output/text/document.h"

void why_write_document(Document *document, Arena *arena, const Why *why, ChosenJobs chosen,
                        size_t top);
void check_write_document(Document *document, Arena *arena, const Check *check, size_t top);

// The cause that wasted most time, and its remedy; or nothing.
void why_write_waste(Document *document, Arena *arena, const Why *why);

#endif
