// The time traces' events on the build's timeline, each trace under its job.
#include "profiler/output/trace/trace_file.h"

#include "demangle/procstat_demangle.h"
#include "profiler/analysis/time_trace/fitting.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"

typedef struct {
    TraceFile *trace;
    const Report *report;
    // A filter, since a pass may name its function in a phrase: "loop %3 in function _Z1fv".
    ProcstatFilter *filter;
    Buffer demangled;
    size_t left_out;
    // Of the trace that is being read.
    int64_t offset_us; // From the job's start to the trace's.
    ARRAY(TraceEvent) events;
    Arena texts;
} Writer;

static void collect_event(void *context, const TraceEvent *event)
{
    Writer *writer = context;
    if (event->end_us - event->start_us < writer->report->traces->threshold_us) {
        writer->left_out++;
        return;
    }
    ARRAY_PUSH(&writer->events,
               (TraceEvent){
                   .name = {arena_string(&writer->texts, event->name), event->name.size},
                   .detail = {arena_string(&writer->texts, event->detail), event->detail.size},
                   .start_us = writer->offset_us + event->start_us,
                   .end_us = writer->offset_us + event->end_us,
               });
}

static bool collect_text(void *context, const char *bytes, size_t size)
{
    buffer_append(context, (Slice){bytes, size});
    return true;
}

static Slice demangled(Writer *writer, Slice text)
{
    buffer_clear(&writer->demangled);
    if (!procstat_filter_feed(writer->filter, text.data, text.size) ||
        !procstat_filter_finish(writer->filter)) {
        memory_exhausted();
    }
    return memory_checked(&writer->demangled);
}

static void write_event(Writer *writer, size_t index, const TraceEvent *event)
{
    const Job *job = &writer->report->build->jobs[index];
    Json *json = &writer->trace->json;
    trace_open_span(writer->trace, event->name, "clang",
                    (TraceSpan){job->context->host_number, writer->trace->chart.lanes.of_job[index],
                                job->start_us + event->start_us, event->end_us - event->start_us});
    if (event->detail.size) {
        json_open(json, "args", '{');
        json_slice(json, "detail", demangled(writer, event->detail));
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void write_trace(Writer *writer, const JobTrace *trace)
{
    const Job *job = &writer->report->build->jobs[trace->job];
    if (!job_is_timed(job)) {
        return;
    }
    writer->offset_us = job_is_dated(job) ? trace->beginning_us - job->start_us : 0;
    writer->events.count = 0;
    arena_reset(&writer->texts);
    TraceFacts facts = trace_read_file(trace->path, (EventVisitor){collect_event, writer});
    if (facts.status != TRACE_OK || facts.beginning_us != trace->beginning_us) {
        message("skipped the trace %s: it changed while it was read", trace->path);
        return;
    }
    TraceEvent *events = writer->events.items;
    size_t count = writer->events.count;
    nesting_fit(events, count, job->wall_us);
    for (size_t i = 0; i < count; i++) {
        // An instant at the edge of a job would seem to belong to the next one.
        if (events[i].end_us > events[i].start_us) {
            write_event(writer, trace->job, &events[i]);
        }
    }
}

void trace_write_clang_events(TraceFile *trace, const Report *report)
{
    const TraceSummary *summary = report->traces;
    Writer writer = {.trace = trace, .report = report, .texts = memory_arena()};
    writer.filter = procstat_filter_new(PROCSTAT_SYNTAX_TEXT, (ProcstatOptions){0}, collect_text,
                                        &writer.demangled);
    if (!writer.filter) {
        memory_exhausted();
    }
    for (size_t i = 0; i < summary->read; i++) {
        write_trace(&writer, &summary->traces[i]);
    }
    if (report->findings.traces_passed_over) {
        message("%s", report->findings.traces_passed_over);
    }
    if (writer.left_out) {
        message("Left out %s shorter than %s; --threshold sets this.",
                units_count(report->arena, writer.left_out, "clang event"),
                units_time(report->arena, summary->threshold_us));
    }
    procstat_filter_free(writer.filter);
    buffer_free(&writer.demangled);
    ARRAY_FREE(&writer.events);
    arena_free(&writer.texts);
}
