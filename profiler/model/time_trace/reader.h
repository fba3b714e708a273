// The events of one of clang's time traces, read as a stream.
#ifndef PROFILER_MODEL_TIME_TRACE_READER_H
#define PROFILER_MODEL_TIME_TRACE_READER_H

#include "platform/os.h"
#include "profiler/support/json_reader.h"

typedef struct {
    Slice name;       // "Source", "InstantiateClass", "GVNPass".
    Slice detail;     // The header, template or function; may be empty.
    int64_t start_us; // Since the trace began. Not negative, and not after end_us.
    int64_t end_us;
} TraceEvent;

// Called as each event ends, so in clang's order a nested event comes before the one around it.
// The event's text lasts only for the call.
typedef struct {
    void (*visit)(void *context, const TraceEvent *event);
    void *context;
} EventVisitor;

typedef enum {
    TRACE_OK,
    TRACE_UNRELATED, // Some other file, which makes no claim to be a trace.
    TRACE_FOREIGN,   // A trace, but not a dated one of clang's.
    TRACE_BROKEN,
} TraceStatus;

// Wall time, as clang measures it. Front and back end add up to a little less than the whole.
typedef struct {
    int64_t compiler_us;
    int64_t front_end_us;
    int64_t back_end_us;
} Phases;

// What is known only once the whole trace is read: clang writes its date last.
typedef struct {
    TraceStatus status;
    const char *problem;  // Such as "it is cut off", or NULL. Valid until the next trace is read.
    int64_t beginning_us; // Since 1970, UTC.
    Phases phases;
} TraceFacts;

// Events may be visited before the trace turns out to be bad. clang's "Total" entries are sums,
// not events, and are not visited.
TraceFacts trace_read(JsonSource source, EventVisitor visitor);
TraceFacts trace_read_file(const char *path, EventVisitor visitor);

#endif
