// Each range of headers in a job's set is noted at its two ends alone, and one pass then gives what
// every header rebuilds. Weights need each compile's tree, so in a huge build they come from some.
#include "profiler/analysis/headers/header_costs.h"

#include "profiler/support/order.h"

#include <stdlib.h>

enum {
    MOST_WALKED = 2000000, // Headers, over the compiles that are walked: 2,000 large compiles.
};

// The sums wrap, so that a range's end may subtract what its start added.
typedef struct {
    uint64_t jobs;
    uint64_t whole_jobs;
    uint64_t walked_jobs;
    uint64_t timed_jobs;
    uint64_t cpu_us;
} ReaderSum;

typedef struct {
    ReaderSum readers;
    uint32_t version; // Any.
    uint32_t rank;    // 1 more than its place among the heaviest, or 0.
    // Of the compiles that were walked.
    int64_t bytes;
    double time_us;
    bool lacks_time;
} HeaderSum;

// ---- What a change rebuilds ----

static void sum_add(ReaderSum *sum, ReaderSum more, uint64_t sign)
{
    sum->jobs += sign * more.jobs;
    sum->whole_jobs += sign * more.whole_jobs;
    sum->walked_jobs += sign * more.walked_jobs;
    sum->timed_jobs += sign * more.timed_jobs;
    sum->cpu_us += sign * more.cpu_us;
}

static void sum_readers(Compiles *compiles, size_t stride, HeaderSum *sums)
{
    const FileTable *files = &compiles->files;
    // For each version and one more, how its sum differs from the one before.
    ReaderSum *steps = memory_array(files->versions.count + 1, sizeof *steps);
    for (size_t i = 0; i < compiles->list.count; i++) {
        const Compile *compile = &compiles->list.items[i];
        int64_t cpu_us = job_cpu_us(&compiles->build->jobs[compile->job]);
        ReaderSum job = {1, compile->is_whole, compile->is_whole && i % stride == 0,
                         cpu_us != OS_UNKNOWN, (uint64_t)figure_max(cpu_us, 0)};
        VersionRanges ranges = compiles_headers(compiles, compile->job);
        for (size_t k = 0; k < ranges.count; k++) {
            sum_add(&steps[ranges.items[k].first], job, 1);
            sum_add(&steps[ranges.items[k].end], job, UINT64_MAX);
        }
    }
    ReaderSum readers = {0};
    for (uint32_t version = 0; version < files->versions.count; version++) {
        HeaderSum *sum = &sums[files->versions.items[version].file];
        sum_add(&readers, steps[version], 1);
        sum_add(&sum->readers, readers, 1);
        sum->version = version;
    }
    free(steps);
}

// ---- Weights ----

// From a few compiles, since to count the headers of all would take as long as to walk some.
static size_t choose_stride(const Compiles *compiles)
{
    uint64_t headers = 0;
    size_t step = compiles->list.count / 1000 + 1;
    for (size_t i = 0; i < compiles->list.count; i += step) {
        VersionSet rest = compiles->fingerprints[compiles->list.items[i].job].headers;
        while (version_set_next(&rest)) {
            headers += (uint64_t)(rest.end - rest.first) * step;
        }
    }
    return (size_t)(headers / MOST_WALKED + 1);
}

static IncludeVisits walk(const HeaderCosts *costs, size_t index)
{
    const Compile *compile = &costs->compiles->list.items[index];
    return compile->is_whole ? include_walk(costs->walker, compile) : (IncludeVisits){0};
}

static void sum_weights(const HeaderCosts *costs, HeaderSum *sums)
{
    const Compiles *compiles = costs->compiles;
    for (size_t i = 0; i < compiles->list.count; i += costs->stride) {
        double us_per_byte = compiles->us_per_byte[compiles->list.items[i].language];
        IncludeVisits visits = walk(costs, i);
        for (size_t k = 0; k < visits.count; k++) {
            const IncludeVisit *visit = &visits.items[k];
            HeaderSum *sum = &sums[compiles->files.versions.items[visit->version].file];
            sum->bytes = figure_add(sum->bytes, visit->bytes);
            sum->time_us += us_per_byte * (double)visit->bytes;
            sum->lacks_time |= us_per_byte <= 0;
        }
    }
}

// From the compiles that were walked to all that read the header.
static int64_t scaled(const HeaderSum *sum, double walked)
{
    return sum->readers.walked_jobs
               ? figure_of_estimate(
                     walked * ((double)sum->readers.whole_jobs / (double)sum->readers.walked_jobs))
               : OS_UNKNOWN;
}

typedef struct {
    uint32_t header;  // A file.
    uint32_t through; // Likewise.
    int64_t bytes;
} Route;

static void find_routes(HeaderCosts *costs, HeaderSum *sums)
{
    for (size_t i = 0; i < costs->heaviest.count; i++) {
        sums[costs->heaviest.items[i].file].rank = (uint32_t)i + 1;
    }
    const FileVersion *versions = costs->compiles->files.versions.items;
    TABLE(Route) routes = {0};
    for (size_t i = 0; i < costs->compiles->list.count; i += costs->stride) {
        IncludeVisits visits = walk(costs, i);
        for (size_t k = 0; k < visits.count; k++) {
            const IncludeVisit *visit = &visits.items[k];
            Route empty = {versions[visit->version].file, versions[visit->through].file, 0};
            if (visit->bytes && sums[empty.header].rank) {
                Route *route = TABLE_AT(&routes, BYTES_OF(empty), empty);
                route->bytes = figure_add(route->bytes, visit->bytes);
            }
        }
    }
    for (size_t i = 0; i < routes.count; i++) {
        const HeaderSum *sum = &sums[routes.items[i].header];
        HeaderCost *cost = &costs->heaviest.items[sum->rank - 1];
        int64_t bytes = scaled(sum, (double)routes.items[i].bytes);
        cost->other_through_count += cost->through != NULL;
        if (!cost->through || bytes > cost->through_bytes) {
            cost->through =
                compiles_file_name(costs->compiles, sums[routes.items[i].through].version);
            cost->through_bytes = bytes;
        }
    }
    TABLE_FREE(&routes);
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
            costs.stride = choose_stride(compiles);
            costs.walker = include_walker_new(arena, compiles, costs.stride);
        }
    }
    HeaderSum *sums = memory_array(compiles->files.names.count, sizeof *sums);
    sum_readers(compiles, costs.stride, sums);
    sum_weights(&costs, sums);
    costs.rebuilds = rank(arena, compiles, sums, top, by_rebuild);
    costs.heaviest = rank(arena, compiles, sums, top, by_weight);
    find_routes(&costs, sums);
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
