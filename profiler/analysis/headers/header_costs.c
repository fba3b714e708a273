// Each range of headers in a job's set is noted at its two ends alone, and one pass then gives what
// every header rebuilds. Weights need each compile's tree, so in a huge build they come from some.
#include "profiler/analysis/headers/header_costs.h"

#include "profiler/support/memory.h"
#include "profiler/support/order.h"

#include <stdlib.h>

// The sums wrap, so that a range's end may subtract what its start added.
typedef struct {
    uint64_t jobs;
    uint64_t whole_jobs;
    uint64_t timed_jobs;
    uint64_t cpu_us;
} ReaderSum;

typedef struct {
    ReaderSum readers;
    uint32_t version; // Any.
    uint32_t rank;    // 1 more than its place among the heaviest, or 0.
    // Of the compiles that were walked.
    uint64_t walked_jobs;
    int64_t bytes;
    double time_us;
    bool lacks_time;
} HeaderSum;

// ---- What a change rebuilds ----

typedef struct {
    ReaderSum *steps; // For each version and one more, how its sum differs from the one before.
    ReaderSum job;
} ReaderSteps;

static void sum_add(ReaderSum *sum, ReaderSum more, uint64_t sign)
{
    sum->jobs += sign * more.jobs;
    sum->whole_jobs += sign * more.whole_jobs;
    sum->timed_jobs += sign * more.timed_jobs;
    sum->cpu_us += sign * more.cpu_us;
}

static void add_range(void *context, uint32_t first, uint32_t end)
{
    ReaderSteps *steps = context;
    sum_add(&steps->steps[first], steps->job, 1);
    sum_add(&steps->steps[end], steps->job, UINT64_MAX);
}

static void sum_readers(Compiles *compiles, HeaderSum *sums)
{
    const FileTable *files = &compiles->files;
    ReaderSteps steps = {.steps = memory_array(files->versions.count + 1, sizeof(ReaderSum))};
    for (size_t i = 0; i < compiles->list.count; i++) {
        const Compile *compile = &compiles->list.items[i];
        int64_t cpu_us = job_cpu_us(&compiles->build->jobs[compile->job]);
        steps.job = (ReaderSum){1, compile->is_whole, cpu_us != OS_UNKNOWN,
                                (uint64_t)figure_max(cpu_us, 0)};
        compiles_visit_headers(compiles, compile->job, add_range, &steps);
    }
    ReaderSum readers = {0};
    for (uint32_t version = 0; version < files->versions.count; version++) {
        HeaderSum *sum = &sums[files->versions.items[version].file];
        sum_add(&readers, steps.steps[version], 1);
        sum_add(&sum->readers, readers, 1);
        sum->version = version;
    }
    free(steps.steps);
}

// ---- Weights ----

typedef struct {
    uint32_t header;  // A file.
    uint32_t through; // Likewise.
} Route;

typedef struct {
    const HeaderCosts *costs;
    HeaderSum *sums;
    double us_per_byte; // Of the compile that is being walked.
    Names routes;       // The bytes of each Route.
    ARRAY(int64_t) route_bytes;
} Weigher;

static uint32_t file_of(const Weigher *weigher, uint32_t version)
{
    return weigher->costs->compiles->files.versions.items[version].file;
}

static void count_walked(void *context, uint32_t first, uint32_t end)
{
    Weigher *weigher = context;
    for (uint32_t version = first; version < end; version++) {
        weigher->sums[file_of(weigher, version)].walked_jobs++;
    }
}

static void add_weight(void *context, const IncludeVisit *visit)
{
    Weigher *weigher = context;
    HeaderSum *sum = &weigher->sums[file_of(weigher, visit->version)];
    sum->bytes = figure_add(sum->bytes, visit->bytes);
    sum->time_us += weigher->us_per_byte * (double)visit->bytes;
    sum->lacks_time |= weigher->us_per_byte <= 0;
}

static void add_route(void *context, const IncludeVisit *visit)
{
    Weigher *weigher = context;
    Route route = {file_of(weigher, visit->version), file_of(weigher, visit->through)};
    if (visit->bytes && weigher->sums[route.header].rank) {
        uint32_t number = names_add(&weigher->routes, (Slice){(const char *)&route, sizeof route});
        if (number == weigher->route_bytes.count) {
            ARRAY_PUSH(&weigher->route_bytes, 0);
        }
        int64_t *bytes = &weigher->route_bytes.items[number];
        *bytes = figure_add(*bytes, visit->bytes);
    }
}

static void walk_compiles(Weigher *weigher, IncludeVisitor visit, HeaderVisitor visit_headers)
{
    const HeaderCosts *costs = weigher->costs;
    Compiles *compiles = costs->compiles;
    for (size_t i = 0; costs->walker && i < compiles->list.count; i += costs->stride) {
        const Compile *compile = &compiles->list.items[i];
        if (compile->is_whole) {
            weigher->us_per_byte = compiles->us_per_byte[compile->language];
            include_walk(costs->walker, compile, visit, weigher);
            if (visit_headers) {
                compiles_visit_headers(compiles, compile->job, visit_headers, weigher);
            }
        }
    }
}

// From the compiles that were walked to all that read the header.
static int64_t scaled(const HeaderSum *sum, double walked)
{
    return sum->walked_jobs ? figure_of_estimate(walked * ((double)sum->readers.whole_jobs /
                                                           (double)sum->walked_jobs))
                            : OS_UNKNOWN;
}

static void find_routes(Weigher *weigher, HeaderList *heaviest)
{
    for (size_t i = 0; i < heaviest->count; i++) {
        weigher->sums[heaviest->items[i].file].rank = (uint32_t)i + 1;
    }
    walk_compiles(weigher, add_route, NULL);
    for (uint32_t i = 0; i < weigher->routes.count; i++) {
        Route route;
        memcpy(&route, names_text(&weigher->routes, i).data, sizeof route);
        const HeaderSum *sum = &weigher->sums[route.header];
        HeaderCost *cost = &heaviest->items[sum->rank - 1];
        int64_t bytes = scaled(sum, (double)weigher->route_bytes.items[i]);
        cost->other_through_count += cost->through != NULL;
        if (!cost->through || bytes > cost->through_bytes) {
            cost->through =
                compiles_file_name(weigher->costs->compiles, weigher->sums[route.through].version);
            cost->through_bytes = bytes;
        }
    }
    names_free(&weigher->routes);
    ARRAY_FREE(&weigher->route_bytes);
}

// ---- The lists ----

static HeaderCost cost_of(const Compiles *compiles, const HeaderSum *sums, uint32_t file)
{
    const HeaderSum *sum = &sums[file];
    return (HeaderCost){
        .name = compiles_file_name(compiles, sum->version),
        .file = file,
        .is_system = compiles->is_system[file],
        .count = (size_t)sum->readers.jobs,
        .cpu_us = sum->readers.timed_jobs ? (int64_t)(sum->readers.cpu_us & INT64_MAX) : OS_UNKNOWN,
        .weight_bytes = scaled(sum, (double)sum->bytes),
        .weight_us = sum->lacks_time ? OS_UNKNOWN : scaled(sum, sum->time_us),
    };
}

static int64_t by_rebuild(const HeaderCost *cost)
{
    static const int64_t OWN_FIRST = INT64_C(1) << 62;
    return figure_max(cost->cpu_us, 0) % OWN_FIRST + (cost->is_system ? 0 : OWN_FIRST);
}

static int64_t by_weight(const HeaderCost *cost)
{
    return cost->weight_bytes ? cost->weight_bytes : OS_UNKNOWN;
}

static HeaderList rank(Arena *arena, const Compiles *compiles, const HeaderSum *sums, size_t top,
                       int64_t (*value_of)(const HeaderCost *cost))
{
    uint32_t file_count = compiles->files.names.count;
    Ranking ranking = ranking_start(arena, top < file_count ? top : file_count);
    size_t count = 0;
    for (uint32_t file = 0; file < file_count; file++) {
        if (sums[file].readers.jobs) {
            HeaderCost cost = cost_of(compiles, sums, file);
            ranking_offer(&ranking, value_of(&cost), file);
            count += value_of(&cost) >= 0;
        }
    }
    ranking_finish(&ranking);
    HeaderCost *items = arena_array(arena, ranking.count, sizeof *items);
    for (size_t i = 0; i < ranking.count; i++) {
        items[i] = cost_of(compiles, sums, (uint32_t)ranking.items[i].index);
    }
    return (HeaderList){items, ranking.count, count - ranking.count};
}

HeaderCosts header_costs_make(Arena *arena, const Build *build, size_t top)
{
    Compiles *compiles = compiles_make(arena, build);
    HeaderCosts costs = {.compiles = compiles, .stride = 1};
    for (size_t i = 0; !costs.walker && i < compiles->list.count; i++) {
        if (compiles->list.items[i].is_whole) {
            costs.walker = include_walker_new(compiles);
            costs.stride = include_walker_stride(costs.walker);
        }
    }
    HeaderSum *sums = memory_array(compiles->files.names.count, sizeof *sums);
    sum_readers(compiles, sums);
    Weigher weigher = {.costs = &costs, .sums = sums};
    walk_compiles(&weigher, add_weight, count_walked);
    costs.rebuilds = rank(arena, compiles, sums, top, by_rebuild);
    costs.heaviest = rank(arena, compiles, sums, top, by_weight);
    find_routes(&weigher, &costs.heaviest);
    free(sums);
    return costs;
}

void header_costs_free(HeaderCosts *costs)
{
    if (costs->walker) {
        include_walker_free(costs->walker);
    }
    compiles_free(costs->compiles);
}
