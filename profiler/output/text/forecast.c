// The critical path and the predictions, for people.
#include "profiler/output/text/sections.h"

#include "profiler/support/units.h"

enum {
    // Unless more are asked for, a longer path is shown by its longest jobs.
    PATH_JOBS_SHOWN = 8,
};

// The positions on the path of its longest jobs, in order.
static Ranking choose_path_jobs(const Report *report)
{
    const Forecast *forecast = report->forecast;
    size_t top = report->analysis->options.top;
    size_t limit = top == DEFAULT_TOP ? PATH_JOBS_SHOWN : top;
    Ranking shown =
        ranking_start(report->arena, limit < forecast->path_count ? limit : forecast->path_count);
    for (size_t i = 0; i < forecast->path_count; i++) {
        ranking_offer(&shown, forecast->path_parts_us[i], i);
    }
    ranking_finish(&shown);
    for (size_t i = 0; i < shown.count; i++) {
        shown.items[i].value = (int64_t)shown.items[i].index;
    }
    order_sort(shown.items, shown.count);
    return shown;
}

void section_critical_path(Document *document, const Report *report)
{
    if (!report->findings.has_path) {
        return;
    }
    const Forecast *forecast = report->forecast;
    Arena *arena = report->arena;
    Ranking shown = choose_path_jobs(report);
    Table table = {.title = "Critical",
                   .headings = {"wall", "share", "kind"},
                   .left_out = forecast->path_count - shown.count};
    for (size_t i = 0; i < shown.count; i++) {
        const Job *job = &report->build->jobs[forecast->path[shown.items[i].index]];
        int64_t part_us = forecast->path_parts_us[shown.items[i].index];
        table_add(&table, (TableRow){.figures = {units_time(arena, job->wall_us),
                                                 units_share(arena, part_us, forecast->path_us),
                                                 row_kind_name(job->context->kind)},
                                     .bar = part_us,
                                     .name = job_name_copy(arena, job)});
    }
    document_table(document, &table);
}

void section_predictions(Document *document, const Report *report)
{
    const Forecast *forecast = report->forecast;
    if (!forecast->predictions_were_asked_for) {
        return;
    }
    Table table = {.title = "Predicted", .headings = {"elapsed"}};
    for (size_t i = 0; i < forecast->prediction_count; i++) {
        Prediction prediction = forecast->predictions[i];
        table_add(&table, (TableRow){.figures = {units_time(report->arena, prediction.span_us)},
                                     .bar = prediction.span_us,
                                     .name = arena_format(report->arena, "-j%zu", prediction.slots),
                                     .remark = prediction.slots == forecast->recorded_slots
                                                   ? "(as recorded)"
                                                   : NULL});
    }
    document_table(document, &table);
}
