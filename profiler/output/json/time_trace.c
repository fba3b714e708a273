// The time traces' member of the JSON report.
#include "profiler/output/json/members.h"

static const char *const LIST_KEYS[COST_KIND_COUNT] = {
    [COST_HEADER] = "headers",
    [COST_TEMPLATE] = "templates",
    [COST_TEMPLATE_SET] = "template_sets",
    [COST_FUNCTION] = "functions",
};

static void write_phases(Json *json, Phases phases)
{
    json_figure(json, "compiler_us", phases.compiler_us);
    json_figure(json, "front_end_us", phases.front_end_us);
    json_figure(json, "back_end_us", phases.back_end_us);
}

static void write_skipped(Json *json, const TraceSummary *summary)
{
    json_open(json, "skipped", '[');
    for (size_t i = 0; i < summary->skipped_count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "path", summary->skipped[i].path);
        json_text(json, "reason", summary->skipped[i].reason);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_slowest(Json *json, const Report *report)
{
    const TraceSummary *summary = report->traces;
    size_t top = report->analysis->options.top;
    Ranking ranking = ranking_start(report->arena, top < summary->read ? top : summary->read);
    for (size_t i = 0; i < summary->read; i++) {
        ranking_offer(&ranking, summary->traces[i].phases.compiler_us, i);
    }
    ranking_finish(&ranking);
    json_open(json, "slowest", '[');
    for (size_t i = 0; i < ranking.count; i++) {
        const JobTrace *trace = &summary->traces[ranking.items[i].index];
        json_open(json, NULL, '{');
        json_text(json, "name", job_name_copy(report->arena, &report->build->jobs[trace->job]));
        json_text(json, "path", trace->path);
        write_phases(json, trace->phases);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_list(Json *json, const Report *report, CostKind kind)
{
    const CostList *list = &report->traces->lists[kind];
    json_open(json, LIST_KEYS[kind], '[');
    for (size_t i = 0; i < list->count; i++) {
        const Cost *cost = &list->costs[i];
        json_open(json, NULL, '{');
        json_slice(json, "name", cost->name);
        json_figure(json, "total_us", cost->total_us);
        json_figure(json, "self_us", cost->self_us);
        json_figure(json, "count", cost->count);
        if (kind == COST_HEADER) {
            json_texts(json, "included_through", cost->included_through);
        } else {
            json_slice(json, "tidy_name", cost->tidy_name);
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_precompile(Json *json, const Precompilable *header)
{
    if (header->name) {
        json_open(json, "precompile", '{');
        json_text(json, "name", header->name);
        json_count(json, "jobs", header->jobs);
        json_figure(json, "total_us", header->total_us);
        json_figure(json, "saves_us", header->saves_us);
        json_close(json, '}');
    }
}

void time_trace_write_json(Json *json, const Report *report)
{
    const TraceSummary *summary = report->traces;
    if (!summary->read && !summary->stale && !summary->skipped_count) {
        return;
    }
    json_open(json, "time_traces", '{');
    json_count(json, "read", summary->read);
    json_count(json, "stale", summary->stale);
    write_skipped(json, summary);
    write_phases(json, summary->read ? (Phases){summary->compiler_us, summary->front_end_us,
                                                summary->back_end_us}
                                     : (Phases){OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN});
    write_slowest(json, report);
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        write_list(json, report, kind);
    }
    write_precompile(json, &summary->precompile);
    json_open(json, "past_top", '{');
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        json_count(json, LIST_KEYS[kind], summary->lists[kind].left_out);
    }
    json_close(json, '}');
    json_close(json, '}');
}
