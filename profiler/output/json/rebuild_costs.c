// What a change to each header rebuilds.
#include "profiler/output/json/members.h"

void rebuild_costs_write_json(Json *json, const Report *report)
{
    const RebuildCosts *costs = &report->analysis->rebuild_costs;
    json_open(json, "rebuild_costs", '[');
    for (size_t i = 0; i < costs->count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "name", costs->items[i].name);
        json_count(json, "count", costs->items[i].count);
        json_figure(json, "cpu_us", costs->items[i].cpu_us);
        json_flag(json, "system", costs->items[i].is_system);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_count(json, "rebuild_costs_jobs", costs->job_count);
    json_count(json, "bad_dependency_files", costs->unusable_count);
}
