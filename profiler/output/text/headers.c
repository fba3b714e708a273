// What headers cost, as two tables.
#include "profiler/output/text/sections.h"

#include "profiler/support/units.h"

enum {
    MOST_ROUTES = 20,
};

static void write_list(Document *document, const Report *report, const HeaderList *list,
                       bool by_weight)
{
    Arena *arena = report->arena;
    bool has_weights = report->analysis->headers.heaviest.count;
    Table table = {
        .title = by_weight ? "Heaviest" : "Rebuilds",
        .headings = {by_weight ? "parsing" : "cpu", "compiles", has_weights ? "weight" : NULL},
        .left_out = list->left_out,
    };
    for (size_t i = 0; i < list->count; i++) {
        const HeaderCost *cost = &list->items[i];
        table_add(&table, (TableRow){.figures = {units_time(arena, by_weight ? cost->weight_us
                                                                             : cost->cpu_us),
                                                 units_number(arena, cost->count),
                                                 units_bytes(arena, cost->weight_bytes)},
                                     .bar = by_weight ? cost->weight_bytes : cost->cpu_us,
                                     .name = cost->name,
                                     .remark = cost->is_system ? "(system)" : NULL});
    }
    document_table(document, &table);
}

static void write_route(Document *document, const HeaderCost *cost, bool is_scaled)
{
    const char *others =
        cost->other_through_count
            ? arena_format(document->arena, " (%s) and %s%s",
                           units_share(document->arena, cost->through_bytes, cost->weight_bytes),
                           is_scaled ? "at least " : "",
                           units_count(document->arena, cost->other_through_count, "other file"))
            : "";
    document_line(document, TONE_PLAIN, "%s comes in through %s%s.",
                  os_path_name(slice_of(cost->name)).data, cost->through, others);
}

void section_headers(Document *document, const Report *report)
{
    const HeaderCosts *costs = &report->analysis->headers;
    write_list(document, report, &costs->rebuilds, false);
    write_list(document, report, &costs->heaviest, true);
    document_break(document);
    for (size_t i = 0; i < costs->heaviest.count && i < MOST_ROUTES; i++) {
        write_route(document, &costs->heaviest.items[i], costs->stride > 1);
    }
}
