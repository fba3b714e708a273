// Where clang spent its time over a whole build, summed from the jobs' -ftime-trace files.
#ifndef PROFILER_ANALYSIS_TIME_TRACE_SUMMARY_H
#define PROFILER_ANALYSIS_TIME_TRACE_SUMMARY_H

#include "base/words.h"
#include "profiler/model/build.h"
#include "profiler/model/time_trace/reader.h"

typedef enum {
    COST_HEADER,       // Parsing a header.
    COST_TEMPLATE,     // Instantiating a template with one list of arguments: `std::vector<int>`.
    COST_TEMPLATE_SET, // The same with any arguments: `std::vector<$>`.
    COST_FUNCTION,     // Optimising a function and generating its machine code.
    COST_KIND_COUNT,
} CostKind;

typedef struct {
    Slice name;      // Demangled, but any bytes and any length: escape it.
    Slice tidy_name; // With the standard library's types as people write them.
    // With all that it includes or instantiates. Time inside itself, by recursion, counts once.
    int64_t total_us;
    int64_t self_us; // Without the nested entries of its kind, so that these add up.
    int64_t count;   // Times parsed or instantiated; for a function, the jobs that compiled it.
    // For a header, the #include lines by which it cost most: a source first, and last the file
    // that includes the header itself.
    Words included_through;
} Cost;

typedef struct {
    const Cost *costs; // The largest total first.
    size_t count;
    size_t left_out; // Those that cost less.
} CostList;

// The header that is most worth precompiling: one that several jobs each parsed.
typedef struct {
    const char *name; // NULL if there is none.
    size_t jobs;
    int64_t total_us; // Parsing it, in all those jobs.
    int64_t saves_us; // At most: the total, less the one parse that would remain.
} Precompilable;

// A trace, and the job that wrote it.
typedef struct {
    size_t job; // In Build.jobs.
    const char *path;
    int64_t beginning_us; // Since 1970, UTC.
    Phases phases;
} JobTrace;

// A file beside an output that could not be read as a trace.
typedef struct {
    const char *path;
    const char *reason; // Such as "it is cut off".
} SkippedTrace;

// All zero for a build without traces.
typedef struct {
    const JobTrace *traces; // Those that are summed here.
    size_t read;
    size_t stale; // Traces of an earlier or a later build, passed over.
    const SkippedTrace *skipped;
    size_t skipped_count;
    // The sums of the traces' phases.
    int64_t compiler_us;
    int64_t front_end_us;
    int64_t back_end_us;
    CostList lists[COST_KIND_COUNT];
    Precompilable precompile;
    CostList header_times; // Every header, in no order, with no chain.
    int64_t threshold_us;  // A timeline leaves out the events that are shorter.
} TraceSummary;

// Finds and reads the traces of the build's jobs. The lists hold the `top` costliest. A threshold
// of OS_UNKNOWN is replaced by one that keeps the timeline small. The result lives in the arena.
TraceSummary trace_summary_make(Arena *arena, const Build *build, size_t top, int64_t threshold_us);

// Names on standard error the traces that could not be read.
void trace_summary_warn(const TraceSummary *summary);

#endif
