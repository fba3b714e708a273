// Joins a build's jobs to their traces, and sums the traces.
#include "profiler/analysis/time_trace/summary.h"

#include "profiler/analysis/time_trace/sums.h"
#include "profiler/analysis/time_trace/threshold.h"
#include "profiler/model/time_trace/freshness.h"
#include "profiler/model/time_trace/locate.h"
#include "profiler/support/message.h"

enum {
    // Perfetto opens this in seconds, and it leaves the jobs room under the 256 MiB that Chrome's
    // own viewer can read.
    TIMELINE_BUDGET = 48 << 20,
};

typedef struct {
    Arena *arena;
    const Build *build;
    CostSums *sums;
    TraceSummary summary;
    JobTrace *traces;
    SkippedTrace *skipped;
    bool met_trace; // Whether any file was a trace, or a part of one.
    EventSizes sizes;
    // Of the trace that is being read.
    const char *directory;
    EventSizes pending_sizes;
} Joiner;

static void visit_event(void *context, const TraceEvent *event)
{
    Joiner *joiner = context;
    cost_sums_add_event(joiner->sums, event, joiner->directory);
    threshold_add_event(&joiner->pending_sizes, event);
}

static void keep(Joiner *joiner, JobTrace trace)
{
    TraceSummary *summary = &joiner->summary;
    joiner->traces[summary->read++] = trace;
    summary->compiler_us = figure_add(summary->compiler_us, trace.phases.compiler_us);
    summary->front_end_us = figure_add(summary->front_end_us, trace.phases.front_end_us);
    summary->back_end_us = figure_add(summary->back_end_us, trace.phases.back_end_us);
    threshold_add_sizes(&joiner->sizes, &joiner->pending_sizes);
}

// Gives a whole trace to the last of the jobs that can have written it.
static bool join(Joiner *joiner, const Candidate *candidate, const TraceFacts *facts,
                 int64_t modified_us)
{
    for (size_t i = candidate->job_count; i-- > 0;) {
        size_t job = candidate->jobs[i];
        if (freshness_fits_job(&joiner->build->jobs[job], facts, modified_us)) {
            keep(joiner, (JobTrace){job, candidate->path, facts->beginning_us, facts->phases});
            return true;
        }
    }
    joiner->summary.stale++;
    return false;
}

// The file that the trace is of. Where the log does not name one source, the trace's name stands
// in.
static const char *source_of(const Job *job, const Candidate *candidate)
{
    bool is_named = job->context->kind != ROW_LINK && *job_source(job);
    return is_named ? job_source(job) : candidate->path;
}

static void read_candidate(Joiner *joiner, const Candidate *candidate)
{
    OsFileInfo info;
    if (os_path_info(candidate->path, &info) || info.kind != OS_FILE_REGULAR) {
        return;
    }
    const Job *job = &joiner->build->jobs[candidate->jobs[candidate->job_count - 1]];
    joiner->directory = arena_string(joiner->arena, locate_directory(job));
    joiner->pending_sizes = (EventSizes){0};
    TraceFacts facts = trace_read_file(candidate->path, (EventVisitor){visit_event, joiner});
    bool kept = facts.status == TRACE_OK && join(joiner, candidate, &facts, info.modified_us);
    cost_sums_end_trace(joiner->sums, kept ? source_of(job, candidate) : NULL);

    // A link's traces are known only by how their names begin, which other files may share.
    bool is_other_file = facts.status == TRACE_UNRELATED || facts.status == TRACE_FOREIGN ||
                         facts.status == TRACE_UNDATED;
    if (is_other_file && job->context->kind == ROW_LINK) {
        return;
    }
    joiner->met_trace |= facts.status != TRACE_UNRELATED;
    if (facts.status != TRACE_OK) {
        const char *reason = arena_string(joiner->arena, slice_of(trace_problem(&facts)));
        joiner->skipped[joiner->summary.skipped_count++] = (SkippedTrace){candidate->path, reason};
    }
}

TraceSummary trace_summary_make(Arena *arena, const Build *build, size_t top, int64_t threshold_us)
{
    Candidates candidates = locate_traces(arena, build);
    Joiner joiner = {
        .arena = arena,
        .build = build,
        .sums = cost_sums_new(),
        .traces = arena_array(arena, candidates.count, sizeof(JobTrace)),
        .skipped = arena_array(arena, candidates.count, sizeof(SkippedTrace)),
    };
    for (size_t i = 0; i < candidates.count; i++) {
        read_candidate(&joiner, &candidates.items[i]);
    }
    TraceSummary summary = joiner.summary;
    summary.traces = joiner.traces;
    summary.skipped = joiner.skipped;
    summary.threshold_us = threshold_us != OS_UNKNOWN
                               ? threshold_us
                               : threshold_choose_us(&joiner.sizes, TIMELINE_BUDGET);
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        summary.lists[kind] = cost_sums_list(joiner.sums, kind, arena, top);
    }
    summary.precompile = cost_sums_precompilable(joiner.sums, arena);
    summary.header_times = cost_sums_header_times(joiner.sums, arena);
    cost_sums_free(joiner.sums);
    // In a build without traces, `config.json` beside `config.o` is not worth a message.
    return joiner.met_trace ? summary : (TraceSummary){0};
}

void trace_summary_warn(const TraceSummary *summary)
{
    for (size_t i = 0; i < summary->skipped_count; i++) {
        message("skipped the trace %s: %s", summary->skipped[i].path, summary->skipped[i].reason);
    }
}
