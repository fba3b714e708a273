// The page's causes and headers, each with its jobs.
#include "profiler/output/page/links.h"

#include "profiler/analysis/rebuilds/why.h"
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

void page_write_causes(Json *json, const char *key, const Report *report, Records *records)
{
    const Run *run = report->build->runs;
    if (report->build->run_count > 1 || !why_is_incremental(records, run)) {
        return;
    }
    Why why = why_explain(report->arena, records, run);
    json_open(json, key, '{');
    json_open(json, "causes", '[');
    for (size_t i = 0; i < why.causes.count; i++) {
        write_cause(json, report, &why.causes.items[i]);
    }
    json_close(json, ']');
    json_texts(json, "notes", why.notes);
    json_close(json, '}');
}

typedef struct {
    ARRAY(uint32_t) bounds; // Of one job's versions: each range's first, and its end.
    int64_t *opened;        // For each version, the ranges that start there less those that end.
} Ranges;

static void add_range(void *context, uint32_t first, uint32_t end)
{
    Ranges *ranges = context;
    ranges->opened[first]++;
    ranges->opened[end]--;
    if (ranges->bounds.count && ranges->bounds.items[ranges->bounds.count - 1] == first) {
        ranges->bounds.items[ranges->bounds.count - 1] = end;
    } else {
        ARRAY_PUSH(&ranges->bounds, first);
        ARRAY_PUSH(&ranges->bounds, end);
    }
}

// Each bound counts from the one before, which keeps most to a digit or two.
static void write_compile(Json *json, uint32_t job, const Ranges *ranges)
{
    json_open(json, NULL, '[');
    json_count(json, NULL, job);
    int64_t before = 0;
    for (size_t i = 0; i < ranges->bounds.count; before = ranges->bounds.items[i++]) {
        buffer_append_integer(json_member(json, NULL), ranges->bounds.items[i] - before);
    }
    json_close(json, ']');
}

void page_write_headers(Json *json, const char *key, const Report *report)
{
    Compiles *compiles = report->analysis->headers.compiles;
    uint32_t count = (uint32_t)compiles->files.versions.count;
    Ranges ranges = {.opened = arena_array(report->arena, count + 1, sizeof(int64_t))};
    json_open(json, key, '{');
    json_open(json, "compiles", '[');
    for (size_t i = 0; i < compiles->list.count; i++) {
        ranges.bounds.count = 0;
        compiles_visit_headers(compiles, compiles->list.items[i].job, add_range, &ranges);
        write_compile(json, compiles->list.items[i].job, &ranges);
    }
    json_close(json, ']');
    json_open(json, "names", '[');
    int64_t readers = 0;
    for (uint32_t version = 0; version < count; version++) {
        readers += ranges.opened[version];
        json_slice(json, NULL, slice_of(readers ? compiles_file_name(compiles, version) : ""));
    }
    json_close(json, ']');
    json_close(json, '}');
    ARRAY_FREE(&ranges.bounds);
}
