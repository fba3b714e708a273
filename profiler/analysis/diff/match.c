// Jobs are paired by name. Those left over are then paired by the shortest ending of their names
// that only one job on each side has, which finds build-old/a.o in build-new/a.o.
#include "profiler/analysis/diff/match.h"

#include "base/ascii.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

enum {
    MAX_ENDING_PARTS = 8,
    SHORTEST_HASH = 6, // clang's temporary a-1b2c3d.o. Cargo's hashes have 16 digits.
};

typedef ARRAY(Pair) Pairs;
typedef ARRAY(SortItem) Leftovers;

// Removes and returns the lowest key's jobs. One is empty if its side lacks the key.
static void take_lowest(SameJob rest[SIDE_COUNT], SameJob taken[SIDE_COUNT])
{
    bool both = rest[OLD].count && rest[NEW].count;
    bool takes[] = {both ? rest[OLD].rows->value <= rest[NEW].rows->value : rest[OLD].count > 0,
                    both ? rest[NEW].rows->value <= rest[OLD].rows->value : rest[NEW].count > 0};
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        taken[side] = takes[side] ? same_job_take(&rest[side]) : (SameJob){0};
    }
}

static void add_pair(Pairs *pairs, size_t old_start, size_t new_start)
{
    ARRAY_PUSH(pairs, (Pair){{(uint32_t)old_start, (uint32_t)new_start}});
}

static void add_unpaired(Pairs *pairs, Side side, size_t start)
{
    add_pair(pairs, side == OLD ? start : NO_ROW, side == NEW ? start : NO_ROW);
}

// Each leftover is a SortItem whose index is where its rows start.
static void pair_by_name(const Matching *matching, Pairs *pairs, Leftovers leftovers[SIDE_COUNT])
{
    SameJob rest[] = {{matching->rows[OLD], matching->builds[OLD]->job_count},
                      {matching->rows[NEW], matching->builds[NEW]->job_count}};
    while (rest[OLD].count || rest[NEW].count) {
        size_t starts[] = {(size_t)(rest[OLD].rows - matching->rows[OLD]),
                           (size_t)(rest[NEW].rows - matching->rows[NEW])};
        SameJob taken[SIDE_COUNT];
        take_lowest(rest, taken);
        if (taken[OLD].count && taken[NEW].count) {
            add_pair(pairs, starts[OLD], starts[NEW]);
        } else {
            Side side = taken[OLD].count ? OLD : NEW;
            ARRAY_PUSH(&leftovers[side], (SortItem){0, starts[side]});
        }
    }
}

static Slice last_parts(Slice name, size_t count)
{
    size_t start = name.size;
    while (start && (name.data[start - 1] != '/' || --count)) {
        start--;
    }
    return slice_skip(name, start);
}

// Copies the name without the hashes that follow its hyphens, as in libsyn-0123456789abcdef.rlib.
static Slice without_hashes(Slice name, Buffer *copy)
{
    buffer_clear(copy);
    for (size_t i = 0; i < name.size; i++) {
        buffer_append_byte(copy, name.data[i]);
        size_t end = i + 1;
        while (name.data[i] == '-' && end < name.size && ascii_hex_value(name.data[end]) >= 0) {
            end++;
        }
        if (end - i > SHORTEST_HASH && (end == name.size || !ascii_is_letter(name.data[end]))) {
            i = end - 1;
        }
    }
    return memory_checked(copy);
}

static SameJob sort_by_ending(const Matching *matching, Side side, Leftovers *leftovers,
                              size_t parts)
{
    SortItem *items = leftovers->items;
    size_t count = leftovers->count;
    Buffer name = {0};
    Buffer ending = {0};
    for (size_t i = 0; i < count; i++) {
        const Job *job = &matching->builds[side]->jobs[matching->rows[side][items[i].index].index];
        // Older logs know a generator only by its tool.
        Slice identity = parts == 1 && !*job->output && *job->facts->name
                             ? slice_of(job->context->tool)
                             : job_identity(job, &name);
        items[i].value = job_key(job, without_hashes(last_parts(identity, parts), &ending));
    }
    buffer_free(&name);
    buffer_free(&ending);
    order_sort(items, count);
    return (SameJob){items, count};
}

// The last folder of the job's name, if its source lies in a folder of that name too.
static Slice mirrored_folder(const Matching *matching, Side side, size_t start, Buffer *scratch)
{
    const Job *job = &matching->builds[side]->jobs[matching->rows[side][start].index];
    Slice ending = last_parts(job_identity(job, scratch), 2);
    Slice folder = slice_split(&ending, '/');
    Slice source = last_parts(slice_of(job_source(job)), 2);
    return ending.size && slice_equals(slice_split(&source, '/'), folder) ? folder : (Slice){0};
}

// net/util.o and gui/util.o are not one job in two build folders.
static bool have_other_sources(const Matching *matching, size_t old_start, size_t new_start)
{
    Buffer scratch[SIDE_COUNT] = {{0}};
    Slice before = mirrored_folder(matching, OLD, old_start, &scratch[OLD]);
    Slice after = mirrored_folder(matching, NEW, new_start, &scratch[NEW]);
    bool differ = before.size && after.size && !slice_equals(before, after);
    buffer_free(&scratch[OLD]);
    buffer_free(&scratch[NEW]);
    return differ;
}

// Only the leftovers that a longer ending might tell apart remain.
static void pair_by_ending(const Matching *matching, Pairs *pairs, Leftovers leftovers[SIDE_COUNT],
                           size_t parts, bool same_layout)
{
    SameJob rest[SIDE_COUNT];
    for (Side side = OLD; side < SIDE_COUNT; side++) {
        rest[side] = sort_by_ending(matching, side, &leftovers[side], parts);
        leftovers[side].count = 0;
    }
    while (rest[OLD].count || rest[NEW].count) {
        SameJob taken[SIDE_COUNT];
        take_lowest(rest, taken);
        if (taken[OLD].count == 1 && taken[NEW].count == 1 &&
            !(same_layout &&
              have_other_sources(matching, taken[OLD].rows->index, taken[NEW].rows->index))) {
            add_pair(pairs, taken[OLD].rows->index, taken[NEW].rows->index);
            continue;
        }
        bool ambiguous = taken[OLD].count && taken[NEW].count && parts < MAX_ENDING_PARTS;
        for (Side side = OLD; side < SIDE_COUNT; side++) {
            for (size_t i = 0; i < taken[side].count; i++) {
                if (ambiguous) {
                    ARRAY_PUSH(&leftovers[side], taken[side].rows[i]);
                } else {
                    add_unpaired(pairs, side, taken[side].rows[i].index);
                }
            }
        }
    }
}

// In the order of the new log, each pass over the pairs reads the jobs one after another.
static Pair *order_pairs(const Matching *matching, Pairs *pairs)
{
    SortItem *order = memory_array(pairs->count, sizeof *order);
    for (size_t i = 0; i < pairs->count; i++) {
        Side side = pair_has(pairs->items[i], NEW) ? NEW : OLD;
        order[i] = (SortItem){(int64_t)matching->rows[side][pairs->items[i].starts[side]].index, i};
    }
    order_sort(order, pairs->count);
    Pair *ordered = memory_array(pairs->count, sizeof *ordered);
    for (size_t i = 0; i < pairs->count; i++) {
        ordered[i] = pairs->items[order[i].index];
    }
    free(order);
    ARRAY_FREE(pairs);
    return ordered;
}

Matching matching_make(const Build *old_build, const Build *new_build)
{
    Matching matching = {.builds = {old_build, new_build},
                         .rows = {same_job_sort(old_build), same_job_sort(new_build)}};
    Pairs pairs = {0};
    Leftovers leftovers[SIDE_COUNT] = {{0}};
    pair_by_name(&matching, &pairs, leftovers);
    bool same_layout = pairs.count > 0;
    for (size_t parts = 1; leftovers[OLD].count || leftovers[NEW].count; parts++) {
        pair_by_ending(&matching, &pairs, leftovers, parts, same_layout);
    }
    ARRAY_FREE(&leftovers[OLD]);
    ARRAY_FREE(&leftovers[NEW]);
    matching.pair_count = pairs.count;
    matching.pairs = order_pairs(&matching, &pairs);
    return matching;
}

void matching_free(Matching *matching)
{
    free(matching->rows[OLD]);
    free(matching->rows[NEW]);
    free(matching->pairs);
    *matching = (Matching){0};
}

SameJob matching_rows(const Matching *matching, Pair pair, Side side)
{
    uint32_t start = pair.starts[side];
    if (start == NO_ROW) {
        return (SameJob){0};
    }
    SameJob rest = {matching->rows[side] + start, matching->builds[side]->job_count - start};
    return same_job_take(&rest);
}

const Job *matching_job(const Matching *matching, Pair pair, Side side)
{
    return &matching->builds[side]->jobs[matching->rows[side][pair.starts[side]].index];
}
