// What the writers of the trace format share.
#ifndef PROFILER_OUTPUT_TRACE_TRACE_FILE_H
#define PROFILER_OUTPUT_TRACE_TRACE_FILE_H

#include "profiler/output/chart.h"
#include "profiler/output/json/document.h"

typedef struct {
    Json json; // Within the list of events.
    Chart chart;
    Buffer scratch;
} TraceFile;

typedef struct {
    uint32_t host; // From 0, as the lane is.
    uint32_t lane;
    int64_t start_us; // Since 1970.
    int64_t length_us;
} TraceSpan;

// Begins an event that has a length. The caller may add "args", and closes the object.
void trace_open_span(TraceFile *trace, Slice name, const char *category, TraceSpan span);

// Reads clang's time traces again, and writes their events on their jobs' lanes.
void trace_write_clang_events(TraceFile *trace, const Report *report);

#endif
