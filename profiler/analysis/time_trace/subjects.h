// What an event was spent on, and the name under which that is counted.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_SUBJECTS_H
#define PROFILER_ANALYSIS_TIME_TRACE_SUBJECTS_H

#include "profiler/analysis/time_trace/summary.h"

typedef struct {
    CostKind kind; // Never COST_TEMPLATE_SET.
    Slice name;    // As the trace spells it: a path, a template's name or a symbol.
} Subject;

// False if the event is about no one header, template or function.
bool subject_of_event(const TraceEvent *event, Subject *subject);

// Appends the name with `$` for each list of template arguments: `std::vector<$>::push_back`.
void subject_append_template_set(Buffer *out, Slice name);

#endif
