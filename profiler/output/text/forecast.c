// The critical path, the predictions and the advice, for people.
#include "profiler/output/text/sections.h"

#include "base/format.h"
#include "profiler/support/units.h"

enum {
    // Unless more are asked for, a longer path is shown by its longest jobs.
    PATH_JOBS_SHOWN = 8,
};

// One job is its own critical path.
static bool has_path(const Report *report)
{
    return report->forecast->path_count && report->build->job_count > 1;
}

void section_advice(Document *document, const Report *report, bool with_code)
{
    const AdviceList *advice = &report->forecast->advice;
    if (advice->count) {
        document_break(document);
    }
    for (size_t i = 0; i < advice->count; i++) {
        document_line(document, TONE_GOOD, advice->items[i].text);
        document_code(document, with_code ? advice->items[i].paste : (Words){0});
    }
}

void line_critical_path(Document *document, const Report *report)
{
    const Forecast *forecast = report->forecast;
    if (has_path(report)) {
        document_line(
            document, TONE_PLAIN,
            arena_format(report->arena,
                         "Critical path: %s%s, through %s. More cores gain nothing past %s-j%zu.",
                         forecast->is_declared ? ""
                         : forecast->is_bound  ? "at least "
                                               : "about ",
                         units_time(report->arena, forecast->path_us),
                         units_count(report->arena, forecast->path_count, "job"),
                         forecast->is_declared ? "" : "about ", forecast->useful_slots));
    }
}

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
    for (size_t i = 0; i < shown.count; i++) {
        shown.items[i].value = (int64_t)shown.items[i].index;
    }
    order_sort(shown.items, shown.count);
    return shown;
}

void section_critical_path(Document *document, const Report *report)
{
    if (!has_path(report)) {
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

Words forecast_add_notes(const Report *report)
{
    const Forecast *forecast = report->forecast;
    Words notes = {0};
    words_append_all(report->arena, &notes, report->analysis->notes.items);
    if (forecast->lack && report->build->job_count > 1) {
        words_append(report->arena, &notes, forecast->lack);
    }
    if (has_path(report) || forecast->predictions_were_asked_for) {
        words_append_all(report->arena, &notes, forecast->doubts.items);
    }
    if (forecast->predictions_were_asked_for) {
        words_append(report->arena, &notes, CORES_CONTEND_NOTE);
    }
    return notes;
}
