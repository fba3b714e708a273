// What headers cost, and which to precompile.
#include "profiler/output/json/members.h"

static void write_list(Json *json, const char *key, const HeaderList *list)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < list->count; i++) {
        const HeaderCost *cost = &list->items[i];
        json_open(json, NULL, '{');
        json_text(json, "name", cost->name);
        json_count(json, "count", cost->count);
        json_figure(json, "cpu_us", cost->cpu_us);
        json_flag(json, "system", cost->is_system);
        json_figure(json, "weight_bytes", cost->weight_bytes);
        json_figure(json, "weight_us", cost->weight_us);
        if (cost->through) {
            json_text(json, "through", cost->through);
            json_figure(json, "through_bytes", cost->through_bytes);
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_precompile(Json *json, const PrecompileAdvice *advice)
{
    if (!advice->count) {
        json_null(json, "precompile");
        return;
    }
    json_open(json, "precompile", '{');
    json_texts(json, "headers", advice->paths);
    json_count(json, "count", advice->count);
    json_figure(json, "saves_cpu_us", advice->saves_cpu_us);
    json_flag(json, "measured", advice->is_measured);
    json_texts(json, "targets", advice->targets);
    json_texts(json, "paste", advice->paste);
    json_close(json, '}');
}

void headers_write_json(Json *json, const Report *report)
{
    const HeaderCosts *costs = &report->analysis->headers;
    write_list(json, "rebuild_costs", &costs->rebuilds);
    json_count(json, "rebuild_costs_jobs", costs->compiles->list.count);
    json_count(json, "bad_dependency_files", costs->compiles->unusable_count);
    write_list(json, "header_weights", &costs->heaviest);
    json_figure(json, "input_bytes", costs->compiles->input_bytes);
    write_precompile(json, &report->analysis->precompile);
}
