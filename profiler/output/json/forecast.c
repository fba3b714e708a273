// The critical path, the predictions and the advice, for programs.
#include "profiler/output/json/members.h"

static void write_path(Json *json, const Report *report)
{
    json_open(json, "critical_path", '[');
    for (size_t i = 0; i < report->forecast->path_count; i++) {
        report_json_job(json, report, report->forecast->path[i]);
    }
    json_close(json, ']');
    json_open(json, "critical_path_parts_us", '[');
    for (size_t i = 0; i < report->forecast->path_count; i++) {
        json_figure(json, NULL, report->forecast->path_parts_us[i]);
    }
    json_close(json, ']');
    json_text(json, "graph", report->forecast->is_declared ? "declared" : "observed");
}

static void write_predictions(Json *json, const Forecast *forecast)
{
    json_open(json, "predicted", '[');
    for (size_t i = 0; i < forecast->prediction_count; i++) {
        json_open(json, NULL, '{');
        json_count(json, "jobs", forecast->predictions[i].slots);
        json_figure(json, "span_us", forecast->predictions[i].span_us);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_advice(Json *json, const AdviceList *advice)
{
    json_open(json, "advice", '[');
    for (size_t i = 0; i < advice->count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "text", advice->items[i].text);
        json_figure(json, "saves_us", advice->items[i].saves_us);
        if (advice->items[i].paste.count) {
            json_texts(json, "paste", advice->items[i].paste);
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

void forecast_write_json(Json *json, const Report *report)
{
    const Forecast *forecast = report->forecast;
    bool known = !forecast->lack;
    if (known) {
        write_path(json, report);
        write_predictions(json, forecast);
    } else {
        json_null(json, "critical_path");
        json_null(json, "critical_path_parts_us");
        json_null(json, "graph");
        json_null(json, "predicted");
    }
    json_figure(json, "critical_path_us", known ? forecast->path_us : OS_UNKNOWN);
    json_figure(json, "recorded_jobs", known ? (int64_t)forecast->recorded_slots : OS_UNKNOWN);
    json_figure(json, "useful_jobs", known ? (int64_t)forecast->useful_slots : OS_UNKNOWN);
    json_texts(json, "prediction_notes", report_prediction_notes(report));
    write_advice(json, &forecast->advice);
}
