// Which file includes which header, and how long clang spent inside each of those #include lines.
// Headers are known by number. A zeroed Includes is ready.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_INCLUDES_H
#define PROFILER_ANALYSIS_TIME_TRACE_INCLUDES_H

#include "profiler/support/names.h"

typedef struct {
    Names pairs;       // The bytes of two numbers: an includer's and a header's.
    Buffer lines;      // Of IncludeLine, by the numbers of the pairs.
    Buffer costliest;  // Of Includer, by the numbers of the headers.
    Buffer touched;    // Of uint32_t: the lines that the current trace has added to.
    Buffer unenclosed; // Of Parse: those of the current trace whose includer has not ended yet.
} Includes;

// The file through which a header cost most.
typedef struct {
    uint32_t header;    // NAME_NOT_FOUND if sources include it directly.
    const char *source; // Then the one that took longest over it.
    int64_t total_us;
} Includer;

// One parse of a header. They must come in the order in which they end.
void includes_add(Includes *includes, uint32_t header, int64_t start_us, int64_t end_us);

// `source` is the file that was compiled, and is borrowed. NULL drops the trace.
void includes_end_trace(Includes *includes, const char *source);

Includer includes_costliest(const Includes *includes, uint32_t header);

void includes_free(Includes *includes);

#endif
