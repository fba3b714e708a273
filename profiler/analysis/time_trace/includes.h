// Which file includes which header, and how long clang spent inside each of those #include lines.
// Headers are known by number. A zeroed Includes is ready.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_INCLUDES_H
#define PROFILER_ANALYSIS_TIME_TRACE_INCLUDES_H

#include "profiler/support/names.h"

typedef struct {
    uint32_t header;
    int64_t start_us;
    int64_t end_us;
} Parse;

// All the sources count as one includer, NAME_NOT_FOUND.
typedef struct {
    uint32_t includer;
    uint32_t header;
    bool touched;
    int64_t pending_us;
    int64_t total_us;
    int64_t longest_us; // In one trace, which was that of `source`.
    const char *source;
} IncludeLine;

// The file through which a header cost most.
typedef struct {
    uint32_t header;    // NAME_NOT_FOUND if sources include it directly.
    const char *source; // Then the one that took longest over it.
    int64_t total_us;
} Includer;

typedef struct {
    Names pairs;               // The bytes of two numbers: an includer's and a header's.
    ARRAY(IncludeLine) lines;  // By the numbers of the pairs.
    ARRAY(Includer) costliest; // By the numbers of the headers.
    ARRAY(uint32_t) touched;   // The lines that the current trace has added to.
    ARRAY(Parse) unenclosed;   // Those of the current trace whose includer has not ended yet.
} Includes;

// One parse of a header. They must come in the order in which they end.
void includes_add(Includes *includes, uint32_t header, int64_t start_us, int64_t end_us);

// `source` is the file that was compiled, and is borrowed. NULL drops the trace.
void includes_end_trace(Includes *includes, const char *source);

Includer includes_costliest(const Includes *includes, uint32_t header);

void includes_free(Includes *includes);

#endif
