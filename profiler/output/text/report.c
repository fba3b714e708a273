// The report for people: the same sections as text and as Markdown.
#include "profiler/output/text/sections.h"

#include "base/format.h"
#include "profiler/support/units.h"

#include <inttypes.h>

static const char *name_of(const Report *report, size_t job)
{
    return job_name_copy(report->arena, &report->build->jobs[job]);
}

// ---- Figures ----

static bool is_known(const Report *report, Measure measure)
{
    return report->analysis->jobs.figures[measure] != OS_UNKNOWN;
}

// NULL if no job has the figure, which hides its column.
static const char *heading_of(const Report *report, Measure measure)
{
    if (!is_known(report, measure)) {
        return NULL;
    }
    return measure == MEASURE_WALL && report->analysis->total_only_count ? "total"
                                                                         : MEASURE_NAMES[measure];
}

static const char *figure_of(const Report *report, const Tally *tally, Measure measure)
{
    int64_t figure = tally->figures[measure];
    return measure == MEASURE_MEMORY ? units_memory(report->arena, figure)
                                     : units_time(report->arena, figure);
}

// ---- Lists of jobs ----

// Windows reports a crash as a large code, which its manuals give in hexadecimal.
static const char *status_of(Arena *arena, const Job *job)
{
    int64_t code;
    if (!slice_to_integer(slice_of(job->context->status), &code)) {
        return job->context->status;
    }
    return code > INT32_MAX ? arena_format(arena, "0x%" PRIX64, (uint64_t)code)
                            : arena_format(arena, "exit %" PRId64, code);
}

static void write_failures(Document *document, const Report *report)
{
    const Analysis *analysis = report->analysis;
    const Ranking *failures = &analysis->failures;
    Table table = {.title = "Failed",
                   .headings = {"status", heading_of(report, MEASURE_WALL),
                                heading_of(report, MEASURE_MEMORY)},
                   .tone = TONE_BAD,
                   .left_out = analysis->failed_count - failures->count};
    for (size_t i = 0; i < failures->count; i++) {
        size_t job = failures->items[i].index;
        Tally tally = analysis_tally(analysis, job);
        table_add(&table,
                  (TableRow){.figures = {status_of(report->arena, &report->build->jobs[job]),
                                         figure_of(report, &tally, MEASURE_WALL),
                                         figure_of(report, &tally, MEASURE_MEMORY)},
                             .name = name_of(report, job),
                             .remark = failures->items[i].value ? "(killed)" : NULL});
    }
    document_table(document, &table);
    if (failures->count && failures->items[0].value) {
        if (document->markdown) {
            document_break(document);
        }
        document_line(document, TONE_BAD,
                      "A killed job most likely ran out of memory. `procstat-build run --memory "
                      "auto` keeps a build within the memory that is available.");
    }
}

static const char *const LIST_TITLES[MEASURE_COUNT] = {
    [MEASURE_WALL] = "Slowest",   [MEASURE_CPU] = "Most CPU",     [MEASURE_USER] = "Most user",
    [MEASURE_MEMORY] = "Largest", [MEASURE_WAITED] = "Waited on",
};

static Measure first_column(Measure sort)
{
    return sort == MEASURE_WAITED ? MEASURE_WAITED : MEASURE_WALL;
}

static Measure second_column(const Report *report, Measure sort)
{
    return sort == MEASURE_WAITED                        ? MEASURE_WALL
           : sort == MEASURE_USER || sort == MEASURE_CPU ? sort
                                                         : analysis_work_measure(report->analysis);
}

static TableRow row_of_job(const Report *report, size_t job, Measure sort)
{
    Tally tally = analysis_tally(report->analysis, job);
    return (TableRow){.figures = {figure_of(report, &tally, first_column(sort)),
                                  figure_of(report, &tally, second_column(report, sort)),
                                  figure_of(report, &tally, MEASURE_MEMORY)},
                      .bar = tally.figures[sort],
                      .name = name_of(report, job)};
}

static Table table_of_jobs(const Report *report, const Ranking *ranking, Measure sort)
{
    Table table = {.title = LIST_TITLES[sort],
                   .headings = {heading_of(report, first_column(sort)),
                                heading_of(report, second_column(report, sort)),
                                heading_of(report, MEASURE_MEMORY)}};
    for (size_t i = 0; i < ranking->count; i++) {
        table_add(&table, row_of_job(report, ranking->items[i].index, sort));
    }
    return table;
}

static void write_jobs(Document *document, const Report *report, const Ranking *ranking,
                       Measure sort)
{
    Table table = table_of_jobs(report, ranking, sort);
    document_table(document, &table);
}

// A list that has not come first already.
static void write_other_jobs(Document *document, const Report *report, Ranking ranking,
                             Measure measure)
{
    if (measure != report->analysis->options.sort) {
        write_jobs(document, report, &ranking, measure);
    }
}

// Adds the first job of another ranking, unless a job in the list has as high a figure.
static void add_highest(const Report *report, Table *table, const Ranking *ranking, Measure measure,
                        const char *remark)
{
    const Analysis *analysis = report->analysis;
    bool is_missing = ranking->count;
    for (size_t i = 0; is_missing && i < analysis->leaders.count; i++) {
        is_missing = analysis_figure(analysis, analysis->leaders.items[i].index, measure) <
                     ranking->items[0].value;
    }
    if (is_missing) {
        TableRow row = row_of_job(report, ranking->items[0].index, analysis->options.sort);
        row.remark = remark;
        table_add(table, row);
    }
}

void section_main_jobs(Document *document, const Report *report)
{
    const Analysis *analysis = report->analysis;
    Table table = table_of_jobs(report, &analysis->leaders, analysis->options.sort);
    add_highest(report, &table, &analysis->largest, MEASURE_MEMORY, "(most memory)");
    if (analysis->waited.count &&
        (!analysis->largest.count ||
         analysis->waited.items[0].index != analysis->largest.items[0].index)) {
        add_highest(report, &table, &analysis->waited, MEASURE_WAITED, "(most waited on)");
    }
    document_table(document, &table);
}

static void write_stretches(Document *document, const Report *report)
{
    const Timeline *timeline = &report->analysis->timeline;
    const Ranking *longest = &report->analysis->stretches;
    Arena *arena = report->arena;
    Table table = {.title = "Ran alone", .headings = {"for", "from", "share"}};
    for (size_t i = 0; i < longest->count; i++) {
        const Stretch *stretch = &timeline->stretches[longest->items[i].index];
        // Every build has moments between one job's end and the next one's start.
        if (stretch->length_us < timeline->span_us / 100) {
            break;
        }
        table_add(&table,
                  (TableRow){.figures = {units_time(arena, stretch->length_us),
                                         units_time(arena, stretch->start_us - timeline->start_us),
                                         units_share(arena, stretch->length_us, timeline->span_us)},
                             .bar = stretch->length_us,
                             .name = name_of(report, stretch->job)});
    }
    document_table(document, &table);
}

// ---- Lists of groups ----

static void write_groups(Document *document, const Report *report, Grouping by,
                         const Groups *groups)
{
    Measure sort = report->analysis->options.sort;
    Measure second = sort == MEASURE_WALL ? analysis_work_measure(report->analysis) : MEASURE_WALL;
    Table table = {.title = arena_format(report->arena, "By %s", GROUPING_NAMES[by]),
                   .headings = {heading_of(report, sort), heading_of(report, second), "jobs"},
                   .left_out = groups->left_out};
    for (size_t i = 0; i < groups->count; i++) {
        const Group *group = &groups->items[i];
        table_add(&table, (TableRow){.figures = {figure_of(report, &group->tally, sort),
                                                 figure_of(report, &group->tally, second),
                                                 units_number(report->arena, group->tally.count)},
                                     .bar = group->tally.figures[sort],
                                     .name = group->name,
                                     .remark = *group->name ? NULL : "(unknown)"});
    }
    document_table(document, &table);
}

static void write_steps(Document *document, const Report *report)
{
    const Groups *steps = &report->analysis->steps;
    Table table = {
        .title = "By step", .headings = {"cpu", "memory", "steps"}, .left_out = steps->left_out};
    for (size_t i = 0; i < steps->count; i++) {
        const Tally *tally = &steps->items[i].tally;
        table_add(&table, (TableRow){.figures = {figure_of(report, tally, MEASURE_CPU),
                                                 figure_of(report, tally, MEASURE_MEMORY),
                                                 units_number(report->arena, tally->count)},
                                     .bar = tally->figures[MEASURE_CPU],
                                     .name = steps->items[i].name});
    }
    document_table(document, &table);
}

// ---- The whole ----

static void write_all_lists(Document *document, const Report *report)
{
    const Analysis *analysis = report->analysis;
    write_jobs(document, report, &analysis->leaders, analysis->options.sort);
    write_other_jobs(document, report, analysis->largest, MEASURE_MEMORY);
    // When jobs never overlap, these would only repeat the slowest.
    if (analysis->timeline.most_at_once > 1) {
        write_other_jobs(document, report, analysis->waited, MEASURE_WAITED);
        write_stretches(document, report);
    }
    if (analysis->options.by != BY_KIND && analysis->total_only_count < analysis->jobs.count) {
        write_groups(document, report, BY_KIND, &analysis->kinds);
    }
    write_groups(document, report, analysis->options.by, &analysis->groups);
    section_headers(document, report);
}

void section_opening(Document *document, const Report *report)
{
    section_advice(document, report, !report->options.is_summary);
    document_break(document);
    section_headline(document, report);
    write_failures(document, report);
}

// Steps and time traces are there only if the build was asked for them.
static void write_report(Document *document, const Report *report)
{
    const Analysis *analysis = report->analysis;
    section_opening(document, report);
    if (report->headline.nothing_to_do) {
        return;
    }
    section_predictions(document, report);
    if (report->options.all_lists) {
        write_all_lists(document, report);
    } else {
        section_main_jobs(document, report);
    }
    if (report->options.by_was_given && !report->options.all_lists) {
        write_groups(document, report, analysis->options.by, &analysis->groups);
    }
    section_critical_path(document, report);
    write_steps(document, report);
    time_trace_write_section(document, report);
    document_notes(document, forecast_add_notes(report));
    if (!report->options.all_lists && !document->markdown && analysis->jobs.count > 1) {
        document_break(document);
        document_line(document, TONE_FAINT,
                      "--all adds the largest jobs, those waited on, folders and headers.");
    }
}

void format_text(Output *out, const Report *report)
{
    Document document = document_for_text(out);
    write_report(&document, report);
}

void format_markdown(Output *out, const Report *report)
{
    Document document = document_for_markdown(out);
    write_report(&document, report);
}
