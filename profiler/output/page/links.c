// The page's causes and headers, each with its jobs.
#include "profiler/output/page/parts.h"

#include "profiler/support/memory.h"

static void write_cause(Json *json, const Report *report, const Cause *cause)
{
    json_open(json, NULL, '{');
    json_text(json, "clause", cause_clause(report->arena, cause));
    json_slice(json, "remedy", slice_of(cause_remedy(cause)));
    json_figure(json, "cpu_us", cause->cpu_us);
    json_figure(json, "wasted_us", cause->wasted_us);
    json_open(json, "jobs", '[');
    for (size_t i = 0; i < cause->count; i++) {
        json_count(json, NULL, (size_t)(cause->jobs[i] - report->build->jobs));
    }
    json_close(json, ']');
    json_close(json, '}');
}

void page_write_causes(Json *json, const Report *report, PageHistory *history)
{
    if (report->build->run_count > 1 || !why_can_explain(report->build)) {
        return;
    }
    if (!history->records.prints) {
        records_read(&history->records, history->build);
    }
    Why why = why_explain(report->arena, &history->records, report->build->runs);
    json_open(json, "why", '{');
    json_open(json, "causes", '[');
    for (size_t i = 0; i < why.causes.count; i++) {
        write_cause(json, report, &why.causes.items[i]);
    }
    json_close(json, ']');
    json_texts(json, "notes", why.notes);
    json_close(json, '}');
}

// Each bound counts from the one before, which keeps most to a digit or two. For each version,
// `opened` counts the ranges that start there less those that end.
static void write_compile(Json *json, uint32_t job, VersionRanges ranges, int64_t *opened)
{
    json_open(json, NULL, '[');
    json_count(json, NULL, job);
    int64_t before = 0;
    for (size_t i = 0; i < ranges.count; before = ranges.items[i++].end) {
        HeaderRange range = ranges.items[i];
        buffer_append_integer(json_member(json, NULL), range.first - before);
        json_count(json, NULL, range.end - range.first);
        opened[range.first]++;
        opened[range.end]--;
    }
    json_close(json, ']');
}

void page_write_headers(Json *json, const Report *report)
{
    Compiles *compiles = report->analysis->headers.compiles;
    uint32_t count = (uint32_t)compiles->files.versions.count;
    int64_t *opened = arena_array(report->arena, count + 1, sizeof *opened);
    json_open(json, "headers", '{');
    json_open(json, "compiles", '[');
    for (size_t i = 0; i < compiles->list.count; i++) {
        uint32_t job = compiles->list.items[i].job;
        write_compile(json, job, compiles_headers(compiles, job), opened);
    }
    json_close(json, ']');
    json_open(json, "names", '[');
    int64_t readers = 0;
    for (uint32_t version = 0; version < count; version++) {
        readers += opened[version];
        json_slice(json, NULL, slice_of(readers ? compiles_file_name(compiles, version) : ""));
    }
    json_close(json, ']');
    json_close(json, '}');
}
