// The time traces' section of the text and Markdown reports.
#include "profiler/output/text/sections.h"

#include "profiler/support/units.h"

enum {
    LONGEST_NAME = 300, // In bytes. A template's name can fill pages; JSON has it whole.
    MOST_CHAINS = 20,   // Of includes. JSON has one for every header that it lists.
};

static const struct {
    const char *title;
    const char *noun;
    size_t digest_rows;
} LISTS[COST_KIND_COUNT] = {
    [COST_HEADER] = {"Headers", "header", 3},
    [COST_TEMPLATE] = {"Templates", "template", 1},
    [COST_TEMPLATE_SET] = {"Template sets", "set", 1},
    [COST_FUNCTION] = {"Functions", "function", 1},
};

static const char *shortened(Arena *arena, Slice name)
{
    if (name.size <= LONGEST_NAME) {
        return name.data;
    }
    size_t size = LONGEST_NAME;
    while (size && (name.data[size] & 0xC0) == 0x80) {
        size--;
    }
    return arena_format(arena, "%.*s…", (int)size, name.data);
}

static TableRow row_of(Arena *arena, const Cost *cost, const char *last_figure)
{
    return (TableRow){.figures = {units_time(arena, cost->total_us),
                                  units_number(arena, (size_t)cost->count), last_figure},
                      .bar = cost->total_us,
                      .name = shortened(arena, cost->tidy_name)};
}

// Whether the header's chain is the start of another's, which therefore shows it too.
static bool is_in_another_chain(const Cost *header, const Cost *headers, size_t count)
{
    size_t place = header->included_through.count;
    for (size_t i = 0; i < count; i++) {
        Words chain = headers[i].included_through;
        if (place < chain.count && slice_is(header->name, chain.items[place])) {
            return true;
        }
    }
    return false;
}

static void write_chain(Document *document, const Cost *header)
{
    Words chain = header->included_through;
    Buffer names = BUFFER_ON(document->arena);
    for (size_t i = 0; i < chain.count; i++) {
        buffer_append_string(&names, i ? " → " : "");
        buffer_append(&names, os_path_name(slice_of(chain.items[i])));
    }
    document_line(document, TONE_PLAIN, "%s comes in through %s.", os_path_name(header->name).data,
                  buffer_string(&names));
}

// How the first `count` headers come to be included.
static void write_chains(Document *document, const Report *report, size_t count)
{
    const CostList *list = &report->traces->lists[COST_HEADER];
    count = count < list->count ? count : list->count;
    document_break(document);
    for (size_t i = 0; i < count; i++) {
        const Cost *header = &list->costs[i];
        if (header->included_through.count && !is_in_another_chain(header, list->costs, count)) {
            write_chain(document, header);
        }
    }
}

// The head of each list in one table, so that the report still fits a screen.
static void write_digest(Document *document, const Report *report)
{
    Table table = {.title = "In clang", .headings = {"total", "count", "kind"}};
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        const CostList *list = &report->traces->lists[kind];
        for (size_t i = 0; i < list->count && i < LISTS[kind].digest_rows; i++) {
            table_add(&table, row_of(report->arena, &list->costs[i], LISTS[kind].noun));
        }
    }
    document_table(document, &table);
    write_chains(document, report, LISTS[COST_HEADER].digest_rows);
}

static void write_list(Document *document, const Report *report, CostKind kind)
{
    const CostList *list = &report->traces->lists[kind];
    Table table = {.title = LISTS[kind].title,
                   .headings = {"total", "count", kind == COST_FUNCTION ? NULL : "self"},
                   .names_are_code = kind != COST_HEADER};
    for (size_t i = 0; i < list->count; i++) {
        const Cost *cost = &list->costs[i];
        table_add(&table, row_of(report->arena, cost, units_time(report->arena, cost->self_us)));
    }
    table.left_out = list->left_out;
    document_table(document, &table);
    if (kind == COST_HEADER) {
        write_chains(document, report, MOST_CHAINS);
    }
}

static void write_phases(Document *document, const Report *report)
{
    const TraceSummary *summary = report->traces;
    Arena *arena = report->arena;
    int64_t whole_us = report->findings.traced_us;
    document_line(document, TONE_STRONG, "%s: front end %s (%s), back end %s (%s)",
                  units_count(arena, summary->read, "time trace"),
                  units_time(arena, summary->front_end_us),
                  units_share(arena, summary->front_end_us, whole_us),
                  units_time(arena, summary->back_end_us),
                  units_share(arena, summary->back_end_us, whole_us));
}

void section_time_traces(Document *document, const Report *report)
{
    document_break(document);
    if (report->traces->read) {
        write_phases(document, report);
    }
    if (report->findings.traces_passed_over) {
        document_line(document, TONE_WARNING, "%s", report->findings.traces_passed_over);
    }
    if (document->out->format == FORMAT_TEXT && report->analysis->options.top == DEFAULT_TOP) {
        write_digest(document, report);
        return;
    }
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        write_list(document, report, kind);
    }
}
