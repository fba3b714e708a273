// Joins a build's jobs to their traces, and sums the traces.
#include "profiler/analysis/time_trace/summary.h"

#include "profiler/analysis/time_trace/fitting.h"
#include "profiler/analysis/time_trace/sums.h"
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
    const char *directory; // Of the trace that is being read.
} Joiner;

static void visit_event(void *context, const TraceEvent *event)
{
    Joiner *joiner = context;
    cost_sums_add_event(joiner->sums, event, joiner->directory);
    threshold_add_event(&joiner->sizes, event);
}

static void keep(Joiner *joiner, JobTrace trace)
{
    TraceSummary *summary = &joiner->summary;
    joiner->traces[summary->read++] = trace;
    summary->compiler_us = figure_add(summary->compiler_us, trace.phases.compiler_us);
    summary->front_end_us = figure_add(summary->front_end_us, trace.phases.front_end_us);
    summary->back_end_us = figure_add(summary->back_end_us, trace.phases.back_end_us);
}

static void read_candidate(Joiner *joiner, const Candidate *candidate)
{
    OsFileInfo info;
    if (os_path_info(candidate->path, &info) || info.kind != OS_FILE_REGULAR) {
        return;
    }
    const Job *job = &joiner->build->jobs[candidate->jobs.items[candidate->jobs.count - 1]];
    joiner->directory = arena_string(joiner->arena, locate_directory(job));
    EventSizes sizes_before = joiner->sizes;
    TraceFacts facts = trace_read_file(candidate->path, (EventVisitor){visit_event, joiner});
    // A link's traces are known only by how their names begin, which other files may share.
    bool is_link = job->context->kind == ROW_LINK;
    if (facts.problem && (facts.status == TRACE_BROKEN || !is_link)) {
        const char *reason = arena_string(joiner->arena, slice_of(facts.problem));
        joiner->skipped[joiner->summary.skipped_count++] = (SkippedTrace){candidate->path, reason};
        joiner->met_trace |= facts.status != TRACE_UNRELATED;
    }
    joiner->met_trace |= !facts.problem;
    size_t writer;
    if (!facts.problem &&
        locate_writer(joiner->build, candidate, &facts, info.modified_us, &writer)) {
        keep(joiner, (JobTrace){writer, candidate->path, facts.beginning_us, facts.phases});
        // Where the log does not name one source, the trace's name stands in.
        cost_sums_end_trace(joiner->sums,
                            !is_link && *job_source(job) ? job_source(job) : candidate->path);
    } else {
        joiner->summary.stale += !facts.problem;
        joiner->sizes = sizes_before;
        cost_sums_end_trace(joiner->sums, NULL);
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
    cost_sums_summarize(joiner.sums, arena, top, &summary);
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
