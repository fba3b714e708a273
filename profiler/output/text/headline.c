// The headline as lines, and the jobs that had not ended.
#include "profiler/output/text/sections.h"

#include "profiler/support/units.h"

static void write_unfinished(Document *document, const Report *report)
{
    const RunTotals *runs = &report->analysis->runs;
    Arena *arena = report->arena;
    size_t stopped = runs->unfinished_count - runs->going_count;
    Tone tone = stopped ? TONE_BAD : TONE_WARNING;
    Table table = {.title = "Running", .headings = {"memory"}, .tone = tone};
    for (size_t i = 0; i < runs->unfinished_job_count; i++) {
        const Job *job = runs->unfinished_jobs[i];
        table_add(
            &table,
            (TableRow){.figures = {job_is_held(job) ? "held" : units_memory(arena, job->peak_kib)},
                       .bar = job->peak_kib,
                       .name = job_name_copy(arena, job)});
    }
    document_table(document, &table);
    if (stopped && runs->unfinished_job_count && runs->budget_kib == OS_UNKNOWN) {
        document_break(document);
        document_line(document, TONE_BAD,
                      "If it ran out of memory, `procstat-build run --memory SIZE` keeps a build "
                      "within that size.");
    }
}

void section_headline(Document *document, const Report *report)
{
    const Headline *headline = &report->headline;
    document_line(document, TONE_STRONG, headline->title);
    for (size_t i = 0; i < headline->figure_count; i++) {
        if (headline->figures[i].line) {
            document_line(document, TONE_PLAIN, headline->figures[i].line);
        }
    }
    line_critical_path(document, report);
    for (size_t i = 0; i < headline->warnings.count; i++) {
        document_line(document, TONE_WARNING, headline->warnings.items[i]);
    }
    write_unfinished(document, report);
}
