// Matching what each unit needs with what the earlier ones made.
#include "profiler/watch/cargo_unit.h"

#include "profiler/support/memory.h"

#include <stdlib.h>

typedef struct {
    DeclaredGraph *graph;
    const CargoUnit *units;
    size_t count;
    TABLE(uint32_t) makers; // By their products.
    uint32_t *visited_by; // For each unit, 1 more than the last unit that was given a wait for it.
    uint32_t unit;        // Whose waits are being added.
} WaitFinder;

static uint32_t maker_of(WaitFinder *finder, const char *need)
{
    const uint32_t *maker = TABLE_FIND(&finder->makers, slice_of(need));
    return maker ? *maker : DECLARED_NONE;
}

// False if it has been added before. A unit can have waited only for what started before it.
static bool add_wait(WaitFinder *finder, uint32_t awaited, bool for_metadata)
{
    if (awaited >= finder->unit || finder->visited_by[awaited] == finder->unit + 1) {
        return false;
    }
    finder->visited_by[awaited] = finder->unit + 1;
    const CargoUnit *units = finder->units;
    int64_t start_us = units[finder->unit].start_us;
    int64_t ready_us = units[awaited].ready_us < start_us ? units[awaited].ready_us : start_us;
    int64_t early_us = for_metadata ? units[awaited].end_us - ready_us : 0;
    declared_add_link(finder->graph, (DeclaredLink){DECLARED_WAIT, awaited, early_us});
    return true;
}

static void add_crate_waits(WaitFinder *finder)
{
    const CargoUnit *units = finder->units;
    bool needs_code = units[finder->unit].needs_code;
    ARRAY(uint32_t) pending = {0};
    ARRAY_PUSH(&pending, finder->unit);
    while (pending.count) {
        const CargoUnit *unit = &units[pending.items[--pending.count]];
        for (size_t i = 0; i < unit->needs.count; i++) {
            uint32_t maker = maker_of(finder, unit->needs.items[i]);
            bool is_library = maker != DECLARED_NONE && units[maker].metadata;
            if (add_wait(finder, maker, is_library && !needs_code) && is_library && needs_code) {
                ARRAY_PUSH(&pending, maker);
            }
        }
    }
    ARRAY_FREE(&pending);
}

static uint32_t script_of(WaitFinder *finder, uint32_t crate)
{
    const CargoUnit *units = finder->units;
    const Words *needs = &units[crate].needs;
    uint32_t last = needs->count ? maker_of(finder, needs->items[needs->count - 1]) : DECLARED_NONE;
    return last != DECLARED_NONE && units[last].kind == UNIT_SCRIPT ? last : DECLARED_NONE;
}

// A script waits for its own compile, and for the script of each package with a `links` key that
// its package uses. Only the package's crates, which come later, show which those are.
static void add_script_waits(WaitFinder *finder)
{
    const CargoUnit *units = finder->units;
    const CargoUnit *script = &units[finder->unit];
    add_wait(finder, maker_of(finder, script->needs.items[0]), false);
    for (uint32_t crate = finder->unit + 1; crate < finder->count; crate++) {
        if (strcmp(units[crate].package_folder, script->package_folder) != 0 ||
            script_of(finder, crate) != finder->unit) {
            continue;
        }
        for (size_t i = 0; i < units[crate].needs.count; i++) {
            uint32_t used = maker_of(finder, units[crate].needs.items[i]);
            uint32_t other = used == DECLARED_NONE ? used : script_of(finder, used);
            // Tests also name their own dependencies, which the script did not wait for.
            if (other != DECLARED_NONE && units[other].has_links_key &&
                units[other].end_us <= script->start_us) {
                add_wait(finder, other, false);
            }
        }
    }
}

static void add_later_waits(WaitFinder *finder)
{
    const CargoUnit *units = finder->units;
    for (uint32_t before = finder->unit; before-- > 0;) {
        if (units[before].end_us <= units[finder->unit].start_us) {
            add_wait(finder, before, false);
        }
        if (units[before].kind == UNIT_LATER) {
            break;
        }
    }
}

static void add_node(WaitFinder *finder)
{
    const CargoUnit *unit = &finder->units[finder->unit];
    DeclaredNode *node = declared_add_node(finder->graph, slice_of(unit->package));
    node->process = unit->process;
    node->start_us = unit->start_us;
    node->wall_us = unit->end_us - unit->start_us;
    node->flags = unit->is_third_party ? DECLARED_THIRD_PARTY : 0;
    if (unit->kind == UNIT_CRATE) {
        add_crate_waits(finder);
    } else if (unit->kind == UNIT_SCRIPT) {
        add_script_waits(finder);
        cargo_script_add_to_graph(unit, finder->graph);
    } else {
        add_later_waits(finder);
    }
}

void cargo_add_nodes(DeclaredGraph *graph, const CargoUnit *units, size_t count)
{
    WaitFinder finder = {graph, units, count, .visited_by = memory_array(count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++) {
        for (size_t product = 0; product < units[i].products.count; product++) {
            (void)TABLE_AT(&finder.makers, slice_of(units[i].products.items[product]), i);
        }
    }
    for (; finder.unit < count; finder.unit++) {
        add_node(&finder);
    }
    TABLE_FREE(&finder.makers);
    free(finder.visited_by);
}
