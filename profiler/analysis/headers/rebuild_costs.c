// Each range of headers in a job's set is noted at its two ends alone, and one sweep over each
// dictionary then gives the sums. So the work grows with the log, and not with jobs times headers.
#include "profiler/analysis/headers/rebuild_costs.h"

#include "base/array.h"
#include "profiler/model/logged_path.h"
#include "profiler/support/order.h"
#include "record/header_set.h"
#include "record/timed_list.h"

#include <stdlib.h>

// The sums wrap, so that a range's end may subtract what its start added.
typedef struct {
    uint64_t jobs;
    uint64_t timed_jobs;
    uint64_t cpu_us;
} Sum;

typedef struct {
    uint32_t size; // Its names. A gap in their numbers ends it.
    Buffer names;  // For each, its number in HeaderTable.headers.
    Sum *steps;    // For each and one more, how its sum differs from the one before.
} Dictionary;

typedef struct {
    Names dictionary_names;
    Buffer dictionaries;
    Names headers;
    const JobContext *context; // Of some job with headers.
    Names precompiled;         // The tags of gcc's precompiled headers,
    Buffer precompiled_sets;   // and for each, the `headers` of the job that made it.
} HeaderTable;

static Dictionary *dictionary_at(const HeaderTable *table, uint32_t number)
{
    return (Dictionary *)table->dictionaries.data + number;
}

static void add_names(HeaderTable *table, const Row *row)
{
    Slice set = row->headers;
    Slice name;
    HeaderRange range = {0};
    if (!header_set_open(&set, &name) || !header_set_next(&set, &range)) {
        return;
    }
    uint32_t known = table->dictionary_names.count;
    uint32_t number = names_add(&table->dictionary_names, name);
    if (number == known) {
        *(Dictionary *)memory_push(&table->dictionaries, sizeof(Dictionary)) = (Dictionary){0};
    }
    Dictionary *dictionary = dictionary_at(table, number);
    Slice names = range.first == dictionary->size ? row->detail : SLICE("");
    for (; names.size && dictionary->size < range.end; dictionary->size++) {
        *(uint32_t *)memory_push(&dictionary->names, sizeof(uint32_t)) =
            names_add(&table->headers, slice_split(&names, HEADER_NAME_SEPARATOR));
    }
}

// By their first numbers, since a spreadsheet may have sorted the rows.
static void read_dictionaries(HeaderTable *table, const Build *build)
{
    Buffer rows = {0};
    for (size_t i = 0; i < build->side_row_count; i++) {
        const Row *row = build->side_rows[i].whole;
        Slice set = row && row->kind == ROW_FILES ? row->headers : SLICE("");
        HeaderRange range = {0};
        if (header_set_open(&set, &(Slice){0}) && header_set_next(&set, &range)) {
            *(SortItem *)memory_push(&rows, sizeof(SortItem)) = (SortItem){range.first, i};
        }
    }
    SortItem *order = (SortItem *)rows.data;
    size_t count = rows.size / sizeof *order;
    order_sort(order, count);
    for (size_t i = 0; i < count; i++) {
        add_names(table, build->side_rows[order[i].index].whole);
    }
    buffer_free(&rows);
    for (uint32_t i = 0; i < table->dictionary_names.count; i++) {
        Dictionary *dictionary = dictionary_at(table, i);
        dictionary->steps = memory_array(dictionary->size + 1, sizeof(Sum));
    }
}

static void sum_add(Sum *sum, Sum more)
{
    sum->jobs += more.jobs;
    sum->timed_jobs += more.timed_jobs;
    sum->cpu_us += more.cpu_us;
}

static void find_precompiled(HeaderTable *table, const Build *build)
{
    for (size_t i = build->job_count; i--;) {
        const Job *job = &build->jobs[i];
        Slice outputs = slice_of(job->facts->outputs);
        TimedItem output = {0};
        uint32_t known = table->precompiled.count;
        if (*job->facts->headers && slice_ends_with(slice_of(job->output), ".gch") &&
            timed_list_next(&outputs, &output) &&
            names_add(&table->precompiled, output.tag) == known) {
            *(const char **)memory_push(&table->precompiled_sets, sizeof(char *)) =
                job->facts->headers;
        }
    }
}

// The ranges of the precompiled header that the job read, which its own set leaves out; or none.
static Slice inherited_set(const HeaderTable *table, const Job *job, Slice dictionary)
{
    Slice inputs = slice_of(job->facts->inputs);
    for (TimedItem input = {0}; table->precompiled.count && timed_list_next(&inputs, &input);) {
        uint32_t number = names_find(&table->precompiled, input.tag);
        if (number != NAME_NOT_FOUND) {
            Slice set = slice_of(((const char *const *)table->precompiled_sets.data)[number]);
            Slice name;
            return header_set_open(&set, &name) && slice_equals(name, dictionary) ? set : SLICE("");
        }
    }
    return SLICE("");
}

// Adds the part of the range that lies past `*done`.
static void add_range(Dictionary *dictionary, HeaderRange range, Sum sum, uint32_t *done)
{
    if (range.end > *done && range.end <= dictionary->size) {
        sum_add(&dictionary->steps[range.first > *done ? range.first : *done], sum);
        sum_add(&dictionary->steps[range.end],
                (Sum){0 - sum.jobs, 0 - sum.timed_jobs, 0 - sum.cpu_us});
        *done = range.end;
    }
}

// False if the set refers to a header that the log does not name. The others count all the same.
static bool add_job(HeaderTable *table, const Job *job)
{
    Slice set = slice_of(job->facts->headers);
    Slice name;
    if (!header_set_open(&set, &name)) {
        return false;
    }
    uint32_t number = names_find(&table->dictionary_names, name);
    if (number == NAME_NOT_FOUND) {
        return !set.size;
    }
    Dictionary *dictionary = dictionary_at(table, number);
    int64_t cpu_us = job_cpu_us(job);
    Sum sum = {1, cpu_us != OS_UNKNOWN, (uint64_t)figure_max(cpu_us, 0)};
    table->context = job->context;
    Slice more = inherited_set(table, job, name);
    HeaderRange inherited = {0};
    bool inherits = header_set_next(&more, &inherited);
    uint32_t done = 0;
    for (HeaderRange range = {0}; set.size;) {
        if (!header_set_next(&set, &range) || range.end > dictionary->size) {
            return false;
        }
        for (; inherits && inherited.first < range.first;
             inherits = header_set_next(&more, &inherited)) {
            add_range(dictionary, inherited, sum, &done);
        }
        add_range(dictionary, range, sum, &done);
    }
    for (; inherits; inherits = header_set_next(&more, &inherited)) {
        add_range(dictionary, inherited, sum, &done);
    }
    return true;
}

static void add_jobs(HeaderTable *table, const Build *build, RebuildCosts *costs)
{
    Names done = {0};
    Buffer scratch = {0};
    for (size_t i = build->job_count; i--;) {
        const Job *job = &build->jobs[i];
        uint32_t known = done.count;
        if (!*job->facts->headers) {
            costs->unknown_count += job->context->kind == ROW_COMPILE;
        } else if (names_add(&done, job_name(job, &scratch)) == known) {
            ++*(add_job(table, job) ? &costs->job_count : &costs->unusable_count);
        }
    }
    buffer_free(&scratch);
    names_free(&done);
}

// Frees the dictionaries. The sums are for `free`.
static Sum *sum_headers(HeaderTable *table)
{
    Sum *sums = memory_array(table->headers.count, sizeof *sums);
    for (uint32_t i = 0; i < table->dictionary_names.count; i++) {
        Dictionary *dictionary = dictionary_at(table, i);
        Sum sum = {0};
        for (uint32_t number = 0; number < dictionary->size; number++) {
            sum_add(&sum, dictionary->steps[number]);
            sum_add(&sums[((const uint32_t *)dictionary->names.data)[number]], sum);
        }
        buffer_free(&dictionary->names);
        free(dictionary->steps);
    }
    buffer_free(&table->dictionaries);
    names_free(&table->dictionary_names);
    return sums;
}

static bool is_system_header(Slice path, Slice root)
{
    static const char *const STARTS[] = {"/usr/include/", "/usr/local/include/", "/usr/lib",
                                         "/opt/homebrew/", "/nix/store/"};
    static const char *const PARTS[] = {
        "/include/c++/", "/lib/gcc/",           "/lib/clang/",       "/sysroot/",
        ".sdk/",         "-linux-gnu/include/", "-mingw32/include/", ":/Program Files"};
    // What the build's own path holds says nothing.
    if (root.size > 1 && slice_equals(path_common(root, path), root)) {
        path = slice_skip(path, root.size + 1);
    }
    bool found = false;
    for (size_t i = 0; !found && i < COUNT_OF(STARTS); i++) {
        found = slice_starts_with(path, STARTS[i]);
    }
    for (size_t i = 0; !found && i < COUNT_OF(PARTS); i++) {
        found = slice_contains(path, PARTS[i]);
    }
    return found;
}

static void rank(Arena *arena, const HeaderTable *table, const Sum *sums, size_t top,
                 RebuildCosts *costs)
{
    static const int64_t OWN_FIRST = INT64_C(1) << 62;
    Slice root = table->context->root;
    uint32_t count = table->headers.count;
    Ranking ranking = ranking_start(arena, top < count ? top : count);
    for (uint32_t i = 0; i < count; i++) {
        if (sums[i].jobs) {
            bool is_system = is_system_header(names_text(&table->headers, i), root);
            int64_t cpu_us = (int64_t)(sums[i].cpu_us % (uint64_t)OWN_FIRST);
            ranking_offer(&ranking, cpu_us + (is_system ? 0 : OWN_FIRST), i);
            costs->left_out++;
        }
    }
    ranking_finish(&ranking);
    costs->items = arena_array(arena, ranking.count, sizeof(RebuildCost));
    costs->count = ranking.count;
    costs->left_out -= ranking.count;
    Buffer path = {0};
    for (size_t i = 0; i < ranking.count; i++) {
        SortItem item = ranking.items[i];
        bool is_system = item.value < OWN_FIRST;
        buffer_clear(&path);
        buffer_append(&path, names_text(&table->headers, (uint32_t)item.index));
        Slice name = memory_checked(&path);
        costs->items[i] = (RebuildCost){
            .name = arena_string(arena, is_system ? name : path_seen_from(&path, root)),
            .count = (size_t)sums[item.index].jobs,
            .cpu_us = sums[item.index].timed_jobs ? item.value % OWN_FIRST : OS_UNKNOWN,
            .is_system = is_system,
        };
    }
    buffer_free(&path);
}

RebuildCosts rebuild_costs_make(Arena *arena, const Build *build, size_t top)
{
    RebuildCosts costs = {0};
    HeaderTable table = {0};
    read_dictionaries(&table, build);
    find_precompiled(&table, build);
    add_jobs(&table, build, &costs);
    names_free(&table.precompiled);
    buffer_free(&table.precompiled_sets);
    Sum *sums = sum_headers(&table);
    if (table.context) {
        rank(arena, &table, sums, top, &costs);
    }
    free(sums);
    names_free(&table.headers);
    return costs;
}
