// How a report opens: the advice, the headline as lines, and the jobs that had not ended.
#include "profiler/output/text/sections.h"

#include "profiler/support/units.h"

static void write_path_length(Document *document, const Forecast *forecast)
{
    document_line(document, TONE_PLAIN,
                  "Critical path: %s%s, through %s. More cores gain nothing past %s-j%zu.",
                  forecast->is_declared ? ""
                  : forecast->is_bound  ? "at least "
                                        : "about ",
                  units_time(document->arena, forecast->path_us),
                  units_count(document->arena, forecast->path_count, "job"),
                  forecast->is_declared ? "" : "about ", forecast->useful_slots);
}

static void write_unfinished(Document *document, const Report *report)
{
    const RunTotals *runs = &report->analysis->runs;
    Table table = {.title = "Running",
                   .headings = {"memory"},
                   .tone = report->findings.was_cut_short ? TONE_BAD : TONE_WARNING};
    for (size_t i = 0; i < runs->unfinished_job_count; i++) {
        const Job *job = runs->unfinished_jobs[i];
        const char *memory = job_is_held(job) ? "held" : units_memory(report->arena, job->peak_kib);
        table_add(&table, (TableRow){.figures = {memory},
                                     .bar = job->peak_kib,
                                     .name = job_name_copy(report->arena, job)});
    }
    document_table(document, &table);
    if (report->findings.cut_short_hint) {
        document_paragraph(document, TONE_BAD, "%s", report->findings.cut_short_hint);
    }
}

void section_headline(Document *document, const Report *report)
{
    const AdviceList *advice = &report->forecast->advice;
    const Headline *headline = &report->headline;
    document_break(document);
    for (size_t i = 0; i < advice->count; i++) {
        document_line(document, TONE_GOOD, "%s", advice->items[i].text);
        document_code(document, report->options.is_summary ? (Words){0} : advice->items[i].paste);
    }
    document_paragraph(document, TONE_STRONG, "%s", headline->title);
    for (size_t i = 0; i < headline->figure_count; i++) {
        if (headline->figures[i].line) {
            document_line(document, TONE_PLAIN, "%s", headline->figures[i].line);
        }
    }
    if (report->findings.has_path) {
        write_path_length(document, report->forecast);
    }
    for (size_t i = 0; i < headline->warnings.count; i++) {
        document_line(document, TONE_WARNING, "%s", headline->warnings.items[i]);
    }
    write_unfinished(document, report);
}
