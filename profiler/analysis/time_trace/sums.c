// The running cost of each header, template and function, over many traces.
#include "profiler/analysis/time_trace/sums.h"

#include "demangle/demangler.h"
#include "profiler/analysis/time_trace/coverage.h"
#include "profiler/analysis/time_trace/includes.h"
#include "profiler/analysis/time_trace/subjects.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"

#include <stdlib.h>

enum {
    // Intervals are put in order this many at a time. clang writes them in the order of their ends,
    // as we need them, but a trace that another tool has saved again may have them by their starts.
    BATCH_SIZE = 1 << 16,
    // 12 MiB, and some hundred times what the trace of a heavy C++ file needs.
    COVERAGE_ALLOWANCE = 1 << 19,
    MAX_CHAIN = 200, // clang nests includes no deeper.
};

typedef struct {
    int64_t total_us;
    int64_t self_us;
    int64_t count;
} Amounts;

// What one header, template or function has cost.
typedef struct {
    Amounts kept;
    Amounts pending;
    Coverage coverage; // In the current trace.
    uint32_t traces;   // How many of the kept traces name it.
    uint32_t set;      // A template's tally among the template sets.
} Tally;

// The tallies of one kind of cost.
typedef struct {
    Names names;
    ARRAY(Tally) list;       // By the numbers of the names.
    ARRAY(uint32_t) touched; // The tallies that have pending amounts.
    Coverage coverage;
    // A name takes work to find, so it is found once for each way in which traces spell it.
    Names spellings;
    ARRAY(uint32_t) tally_of_spelling;
} Tallies;

// An event, reduced to what the tallies need.
typedef struct {
    int64_t start_us;
    int64_t end_us;
    uint32_t tally;
    uint16_t position; // In the batch.
    uint16_t kind;
} Interval;

struct CostSums {
    Tallies by_kind[COST_KIND_COUNT];
    ARRAY(Interval) batch;
    Includes includes;
    Arena trace_arena;
    CoverageMemory coverage_memory;
    Names folders; // Those of headers, as they were spelled.
    ARRAY(const char *) real_folders;
    Arena arena;
    ProcstatDemangler demangler;
    Buffer scratch;
};

// ---- Finding a tally ----

static Tally *tally_at(const Tallies *tallies, uint32_t number)
{
    return tallies->list.items + number;
}

static uint32_t find_or_add_tally(Tallies *tallies, Slice name)
{
    uint32_t count = tallies->names.count;
    uint32_t number = names_add(&tallies->names, name);
    if (number == count) {
        ARRAY_PUSH(&tallies->list, (Tally){0});
    }
    return number;
}

static uint32_t template_tally(CostSums *sums, Slice name)
{
    Tallies *templates = &sums->by_kind[COST_TEMPLATE];
    uint32_t count = templates->names.count;
    uint32_t number = find_or_add_tally(templates, name);
    if (number == count) {
        buffer_clear(&sums->scratch);
        subject_append_template_set(&sums->scratch, name);
        tally_at(templates, number)->set =
            find_or_add_tally(&sums->by_kind[COST_TEMPLATE_SET], memory_checked(&sums->scratch));
    }
    return number;
}

// One header has many paths, such as "../include/a.h" and "/usr/bin/../include/a.h". Only the file
// system can tell where ".." leads.
static Slice header_name(CostSums *sums, Slice path)
{
    uint32_t count = sums->folders.count;
    uint32_t number = names_add(&sums->folders, os_path_folder(path));
    if (number == count) {
        const char *spelled = names_text(&sums->folders, number).data;
        const char *real = os_real_path(&sums->arena, spelled);
        ARRAY_PUSH(&sums->real_folders, real);
    }
    const char *folder = sums->real_folders.items[number];
    if (!folder) {
        return path;
    }
    const char *name = arena_string(&sums->trace_arena, os_path_name(path));
    return slice_of(os_path_join(&sums->trace_arena, folder, name));
}

static Slice function_name(CostSums *sums, Slice symbol)
{
    ProcstatResult result = demangler_read(&sums->demangler, word_of(symbol), (ProcstatOptions){0});
    bool whole = result.status == PROCSTAT_OK && result.consumed == symbol.size;
    return whole ? (Slice){result.text, result.size} : symbol;
}

static uint32_t spelled_tally(CostSums *sums, CostKind kind, Slice spelling)
{
    Tallies *tallies = &sums->by_kind[kind];
    uint32_t count = tallies->spellings.count;
    uint32_t number = names_add(&tallies->spellings, spelling);
    if (number == count) {
        Slice name =
            kind == COST_HEADER ? header_name(sums, spelling) : function_name(sums, spelling);
        uint32_t tally = find_or_add_tally(tallies, name);
        ARRAY_PUSH(&tallies->tally_of_spelling, tally);
    }
    return tallies->tally_of_spelling.items[number];
}

static uint32_t subject_tally(CostSums *sums, Subject subject, const char *directory)
{
    if (subject.kind == COST_TEMPLATE) {
        return template_tally(sums, subject.name);
    }
    if (subject.kind == COST_HEADER && !os_path_is_absolute(subject.name)) {
        buffer_clear(&sums->scratch);
        buffer_append_string(&sums->scratch, directory);
        buffer_append_byte(&sums->scratch, OS_TRAITS.separators[0]);
        buffer_append(&sums->scratch, subject.name);
        subject.name = memory_checked(&sums->scratch);
    }
    return spelled_tally(sums, subject.kind, subject.name);
}

// ---- Adding events ----

static void add_to_tally(CostSums *sums, Tallies *tallies, uint32_t number, Interval interval,
                         int64_t self_us)
{
    Tally *tally = tally_at(tallies, number);
    if (tally->pending.count++ == 0) {
        ARRAY_PUSH(&tallies->touched, number);
    }
    tally->pending.self_us += self_us;
    tally->pending.total_us +=
        coverage_add(&tally->coverage, &sums->coverage_memory, interval.start_us, interval.end_us);
}

// What is nested in an event was added before it, so the time that is still uncovered is its own.
static void apply(CostSums *sums, Interval interval)
{
    Tallies *tallies = &sums->by_kind[interval.kind];
    int64_t self_us = coverage_add(&tallies->coverage, &sums->coverage_memory, interval.start_us,
                                   interval.end_us);
    add_to_tally(sums, tallies, interval.tally, interval, self_us);
    if (interval.kind == COST_TEMPLATE) {
        uint32_t set = tally_at(tallies, interval.tally)->set;
        add_to_tally(sums, &sums->by_kind[COST_TEMPLATE_SET], set, interval, self_us);
    } else if (interval.kind == COST_HEADER) {
        includes_add(&sums->includes, interval.tally, interval.start_us, interval.end_us);
    }
}

// By their ends, and the inner first.
static int compare_intervals(const void *left, const void *right)
{
    const Interval *a = left;
    const Interval *b = right;
    if (a->end_us != b->end_us) {
        return a->end_us < b->end_us ? -1 : 1;
    }
    if (a->start_us != b->start_us) {
        return a->start_us > b->start_us ? -1 : 1;
    }
    return a->position - b->position;
}

static void apply_batch(CostSums *sums)
{
    Interval *intervals = sums->batch.items;
    size_t count = sums->batch.count;
    for (size_t i = 1; i < count; i++) {
        if (compare_intervals(&intervals[i - 1], &intervals[i]) > 0) {
            qsort(intervals, count, sizeof *intervals, compare_intervals);
            break;
        }
    }
    for (size_t i = 0; i < count; i++) {
        apply(sums, intervals[i]);
    }
    sums->batch.count = 0;
}

void cost_sums_add_event(CostSums *sums, const TraceEvent *event, const char *directory)
{
    Subject subject;
    if (!subject_of_event(event, &subject)) {
        return;
    }
    size_t position = sums->batch.count;
    Interval interval = {event->start_us, event->end_us, subject_tally(sums, subject, directory),
                         (uint16_t)position, (uint16_t)subject.kind};
    ARRAY_PUSH(&sums->batch, interval);
    if (position + 1 == BATCH_SIZE) {
        apply_batch(sums);
    }
}

static void keep_or_drop_pending(Tallies *tallies, CostKind kind, bool keep)
{
    const uint32_t *touched = tallies->touched.items;
    for (size_t i = 0; i < tallies->touched.count; i++) {
        Tally *tally = tally_at(tallies, touched[i]);
        if (keep) {
            tally->kept.total_us += tally->pending.total_us;
            tally->kept.self_us += tally->pending.self_us;
            tally->traces++;
            // A function has an event for each pass.
            tally->kept.count += kind == COST_FUNCTION ? 1 : tally->pending.count;
        }
        tally->pending = (Amounts){0};
        tally->coverage = (Coverage){0};
    }
    tallies->touched.count = 0;
    tallies->coverage = (Coverage){0};
}

void cost_sums_end_trace(CostSums *sums, const char *source)
{
    apply_batch(sums);
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        keep_or_drop_pending(&sums->by_kind[kind], kind, source != NULL);
    }
    includes_end_trace(&sums->includes, source);
    arena_reset(&sums->trace_arena);
    sums->coverage_memory.allowance = COVERAGE_ALLOWANCE;
}

// ---- All the sums ----

static bool holds(const uint32_t *numbers, size_t count, uint32_t number)
{
    while (count && numbers[count - 1] != number) {
        count--;
    }
    return count > 0;
}

// Follows each header's costliest includer, up to a source. Headers that include each other, in a
// different order in different jobs, can lead in a circle: the chain then starts with a header.
static Words chain_to(const CostSums *sums, Arena *arena, uint32_t header)
{
    uint32_t headers[MAX_CHAIN] = {header};
    size_t count = 1;
    Includer includer = includes_costliest(&sums->includes, header);
    while (includer.header != NAME_NOT_FOUND && count < MAX_CHAIN &&
           !holds(headers, count, includer.header)) {
        headers[count++] = includer.header;
        includer = includes_costliest(&sums->includes, includer.header);
    }
    Words chain = {0};
    if (includer.header == NAME_NOT_FOUND && includer.source) {
        words_append(arena, &chain, includer.source);
    }
    while (--count) {
        Slice name = names_text(&sums->by_kind[COST_HEADER].names, headers[count]);
        words_append(arena, &chain, arena_string(arena, name));
    }
    return chain;
}

static Cost cost_of(const CostSums *sums, CostKind kind, Arena *arena, uint32_t number)
{
    const Tallies *tallies = &sums->by_kind[kind];
    Slice name = names_text(&tallies->names, number);
    name.data = arena_string(arena, name);
    Amounts kept = tally_at(tallies, number)->kept;
    Cost cost = {name, name, kept.total_us, kept.self_us, kept.count, {0}};
    if (kind == COST_HEADER) {
        cost.included_through = chain_to(sums, arena, number);
    } else {
        Buffer tidy = {0};
        tidy_whole_name(&tidy, name, TIDY_DROP_NAMESPACES);
        cost.tidy_name = (Slice){arena_string(arena, memory_checked(&tidy)), tidy.size};
        buffer_free(&tidy);
    }
    return cost;
}

CostList cost_sums_list(const CostSums *sums, CostKind kind, Arena *arena, size_t limit)
{
    const Tallies *tallies = &sums->by_kind[kind];
    Ranking ranking =
        ranking_start(arena, limit < tallies->names.count ? limit : tallies->names.count);
    size_t used = 0;
    for (uint32_t i = 0; i < tallies->names.count; i++) {
        if (tally_at(tallies, i)->kept.count) {
            ranking_offer(&ranking, tally_at(tallies, i)->kept.total_us, i);
            used++;
        }
    }
    ranking_finish(&ranking);
    Cost *costs = arena_array(arena, ranking.count, sizeof *costs);
    for (size_t i = 0; i < ranking.count; i++) {
        costs[i] = cost_of(sums, kind, arena, (uint32_t)ranking.items[i].index);
    }
    return (CostList){costs, ranking.count, used - ranking.count};
}

CostList cost_sums_header_times(const CostSums *sums, Arena *arena)
{
    const Tallies *tallies = &sums->by_kind[COST_HEADER];
    Cost *costs = arena_array(arena, tallies->names.count, sizeof *costs);
    for (uint32_t i = 0; i < tallies->names.count; i++) {
        costs[i].name = slice_of(arena_string(arena, names_text(&tallies->names, i)));
        costs[i].self_us = tally_at(tallies, i)->kept.self_us;
    }
    return (CostList){costs, tallies->names.count, 0};
}

Precompilable cost_sums_precompilable(const CostSums *sums, Arena *arena)
{
    const Tallies *tallies = &sums->by_kind[COST_HEADER];
    Precompilable best = {0};
    for (uint32_t i = 0; i < tallies->names.count; i++) {
        const Tally *tally = tally_at(tallies, i);
        // A file that each job parses again and again, such as a table of macros, has no include
        // guard, and cannot be precompiled.
        if (tally->kept.count >= 2 * (int64_t)tally->traces) {
            continue;
        }
        int64_t total_us = tally->kept.total_us;
        int64_t saves_us = total_us - total_us / tally->traces;
        if (saves_us > best.saves_us) {
            const char *name = names_text(&tallies->names, i).data;
            best = (Precompilable){name, tally->traces, total_us, saves_us};
        }
    }
    best.name = best.name ? arena_string(arena, slice_of(best.name)) : NULL;
    return best;
}

CostSums *cost_sums_new(void)
{
    CostSums *sums = memory_array(1, sizeof *sums);
    sums->arena = memory_arena();
    sums->trace_arena = memory_arena();
    sums->coverage_memory = (CoverageMemory){&sums->trace_arena, COVERAGE_ALLOWANCE};
    return sums;
}

void cost_sums_free(CostSums *sums)
{
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        Tallies *tallies = &sums->by_kind[kind];
        names_free(&tallies->names);
        names_free(&tallies->spellings);
        ARRAY_FREE(&tallies->list);
        ARRAY_FREE(&tallies->touched);
        ARRAY_FREE(&tallies->tally_of_spelling);
    }
    includes_free(&sums->includes);
    ARRAY_FREE(&sums->batch);
    ARRAY_FREE(&sums->real_folders);
    buffer_free(&sums->scratch);
    names_free(&sums->folders);
    arena_free(&sums->trace_arena);
    arena_free(&sums->arena);
    demangler_release(&sums->demangler);
    free(sums);
}
