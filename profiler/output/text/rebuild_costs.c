// The list of headers, as a table.
#include "profiler/output/text/sections.h"

#include "profiler/support/units.h"

void section_rebuild_costs(Document *document, const Report *report)
{
    const RebuildCosts *costs = &report->analysis->rebuild_costs;
    Table table = {.title = "Rebuilds", .headings = {"cpu", "compiles"}};
    for (size_t i = 0; i < costs->count; i++) {
        const RebuildCost *cost = &costs->items[i];
        table_add(&table, (TableRow){.figures = {units_time(report->arena, cost->cpu_us),
                                                 units_number(report->arena, cost->count)},
                                     .bar = cost->cpu_us,
                                     .name = cost->name,
                                     .remark = cost->is_system ? "(system)" : NULL});
    }
    table.left_out = costs->left_out;
    document_table(document, &table);
}
