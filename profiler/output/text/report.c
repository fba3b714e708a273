// The report for people: the same sections as text and as Markdown.
#include "profiler/output/text/sections.h"

#include "profiler/support/units.h"

static const char *name_of(const Report *report, size_t job)
{
    return job_name_copy(report->arena, &report->build->jobs[job]);
}

// ---- Figures ----

// NULL if no job has the figure, which hides its column.
static const char *heading_of(const Report *report, Measure measure)
{
    if (report->analysis->jobs.figures[measure] == OS_UNKNOWN) {
        return NULL;
    }
    return measure == MEASURE_WALL && build_count(report->build, JOBS_FIVE_COLUMNS)
               ? "total"
               : MEASURE_NAMES[measure];
}

static const char *figure_of(const Report *report, const Tally *tally, Measure measure)
{
    int64_t figure = tally->figures[measure];
    return measure == MEASURE_MEMORY ? units_memory(report->arena, figure)
                                     : units_time(report->arena, figure);
}

// ---- Lists of jobs ----

static void write_failures(Document *document, const Report *report)
{
    const Analysis *analysis = report->analysis;
    const Ranking *failures = &analysis->failures;
    Table table = {.title = "Failed",
                   .headings = {"status", heading_of(report, MEASURE_WALL),
                                heading_of(report, MEASURE_MEMORY)},
                   .tone = TONE_BAD,
                   .left_out = build_count(report->build, JOBS_FAILED) - failures->count};
    for (size_t i = 0; i < failures->count; i++) {
        size_t job = failures->items[i].index;
        const char *status = report->build->jobs[job].context->status;
        Tally tally = analysis_tally(analysis, job);
        table_add(&table, (TableRow){.figures = {units_status(report->arena, status),
                                                 figure_of(report, &tally, MEASURE_WALL),
                                                 figure_of(report, &tally, MEASURE_MEMORY)},
                                     .name = name_of(report, job),
                                     .remark = failures->items[i].value ? "(killed)" : NULL});
    }
    document_table(document, &table);
    if (report->findings.killed_hint) {
        document_line(document, TONE_BAD, "%s", report->findings.killed_hint);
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
    for (size_t i = 0; i < report->findings.long_stretches; i++) {
        const Stretch *stretch = &timeline->stretches[longest->items[i].index];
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

// The table gives the title and the headings.
static void write_tallies(Document *document, const Report *report, Table table,
                          const Groups *groups, Measure first, Measure second)
{
    table.left_out = groups->left_out;
    for (size_t i = 0; i < groups->count; i++) {
        const Group *group = &groups->items[i];
        table_add(&table, (TableRow){.figures = {figure_of(report, &group->tally, first),
                                                 figure_of(report, &group->tally, second),
                                                 units_number(report->arena, group->tally.count)},
                                     .bar = group->tally.figures[first],
                                     .name = group->name,
                                     .remark = *group->name ? NULL : "(unknown)"});
    }
    document_table(document, &table);
}

static void write_groups(Document *document, const Report *report, Grouping by,
                         const Groups *groups)
{
    Measure sort = report->analysis->options.sort;
    Measure second = sort == MEASURE_WALL ? analysis_work_measure(report->analysis) : MEASURE_WALL;
    Table table = {.title = arena_format(report->arena, "By %s", GROUPING_NAMES[by]),
                   .headings = {heading_of(report, sort), heading_of(report, second), "jobs"}};
    write_tallies(document, report, table, groups, sort, second);
}

// ---- The whole ----

static void write_all_lists(Document *document, const Report *report)
{
    const Analysis *analysis = report->analysis;
    Measure sort = analysis->options.sort;
    write_jobs(document, report, &analysis->leaders, sort);
    if (sort != MEASURE_MEMORY) {
        write_jobs(document, report, &analysis->largest, MEASURE_MEMORY);
    }
    // When jobs never overlap, this would only repeat the slowest.
    if (sort != MEASURE_WAITED && analysis->timeline.most_at_once > 1) {
        write_jobs(document, report, &analysis->waited, MEASURE_WAITED);
    }
    write_stretches(document, report);
    if (analysis->options.by != BY_KIND &&
        build_count(report->build, JOBS_FIVE_COLUMNS) < analysis->jobs.count) {
        write_groups(document, report, BY_KIND, &analysis->kinds);
    }
    write_groups(document, report, analysis->options.by, &analysis->groups);
    section_headers(document, report);
}

void section_opening(Document *document, const Report *report)
{
    section_headline(document, report);
    write_failures(document, report);
}

// Steps and time traces are there only if the build was asked for them.
void format_text(Output *out, const Report *report)
{
    const Analysis *analysis = report->analysis;
    Document document = document_start(out, report->arena);
    section_opening(&document, report);
    if (report->headline.nothing_to_do) {
        return;
    }
    section_predictions(&document, report);
    if (report->options.all_lists) {
        write_all_lists(&document, report);
    } else {
        section_main_jobs(&document, report);
    }
    if (report->options.by_was_given && !report->options.all_lists) {
        write_groups(&document, report, analysis->options.by, &analysis->groups);
    }
    section_critical_path(&document, report);
    Table steps = {.title = "By step", .headings = {"cpu", "memory", "steps"}};
    write_tallies(&document, report, steps, &analysis->steps, MEASURE_CPU, MEASURE_MEMORY);
    section_time_traces(&document, report);
    document_notes(&document, report_notes(report));
    if (!report->options.all_lists && out->format == FORMAT_TEXT && analysis->jobs.count > 1) {
        document_paragraph(&document, TONE_FAINT,
                           "--all adds the largest jobs, those waited on, folders and headers.");
    }
}
