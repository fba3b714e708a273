// The running cost of each header, template and function, over many traces.
#include "profiler/analysis/time_trace/sums.h"

#include "demangle/demangler.h"
#include "profiler/analysis/time_trace/coverage.h"
#include "profiler/analysis/time_trace/subjects.h"
#include "profiler/support/order.h"

#include <stdlib.h>

enum {
    // Intervals are put in order this many at a time. clang writes them in the order of their ends,
    // as we need them, but a trace that another tool has saved again may have them by their starts.
    BATCH_SIZE = 1 << 16,
    // 12 MiB, and some hundred times what the trace of a heavy C++ file needs.
    COVERAGE_ALLOWANCE = 1 << 19,
    // Memory must not grow with a trace's length. A real one has some hundreds waiting at most.
    MAX_UNENCLOSED = 1 << 16,
    MAX_CHAIN = 200, // clang nests includes no deeper.
};

typedef struct {
    int64_t total_us;
    int64_t self_us;
    int64_t count;
} Amounts;

// What one header, template, function or #include line has cost.
typedef struct {
    Amounts kept;
    Amounts pending;
    Coverage coverage;  // In the current trace.
    uint32_t traces;    // How many of the kept traces name it.
    uint32_t set;       // A template's tally among the template sets.
    int64_t longest_us; // In one trace, which was that of `source`.
    const char *source;
} Tally;

// The tallies of one kind of cost.
typedef struct {
    TABLE(Tally) all;
    ARRAY(uint32_t) touched; // The tallies that have pending amounts.
    Coverage coverage;
    // A name takes work to find, so it is found once for each way in which traces spell it.
    TABLE(uint32_t) of_spelling;
} Tallies;

// The name of an #include line's tally. All the sources count as one includer, NAME_NOT_FOUND.
typedef struct {
    uint32_t includer;
    uint32_t header;
} IncludeLine;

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
    Tallies includes;
    ARRAY(Interval) batch;
    ARRAY(Interval) unenclosed; // The headers of this trace whose includer has not ended yet.
    Arena trace_arena;
    CoverageMemory coverage_memory;
    TABLE(const char *) real_folders; // Those of headers, by their spelling.
    Arena arena;
    ProcstatDemangler demangler;
    Buffer scratch;
};

// ---- Finding a tally ----

static uint32_t tally_named(Tallies *tallies, Slice name)
{
    (void)TABLE_AT(&tallies->all, name, (Tally){0});
    return tallies->all.number;
}

static uint32_t set_of_template(CostSums *sums, Slice name)
{
    buffer_clear(&sums->scratch);
    subject_append_template_set(&sums->scratch, name);
    return tally_named(&sums->by_kind[COST_TEMPLATE_SET], memory_checked(&sums->scratch));
}

// One header has many paths, such as "../include/a.h" and "/usr/bin/../include/a.h". Only the file
// system can tell where ".." leads.
static Slice header_name(CostSums *sums, Slice path)
{
    Slice spelled = os_path_folder(path);
    const char *folder = *TABLE_AT(&sums->real_folders, spelled,
                                   os_real_path(&sums->arena, arena_string(&sums->arena, spelled)));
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

static uint32_t subject_tally(CostSums *sums, Subject subject, const char *directory)
{
    Tallies *tallies = &sums->by_kind[subject.kind];
    if (subject.kind == COST_TEMPLATE) {
        (void)TABLE_AT(&tallies->all, subject.name,
                       (Tally){.set = set_of_template(sums, subject.name)});
        return tallies->all.number;
    }
    if (subject.kind == COST_HEADER && !os_path_is_absolute(subject.name)) {
        buffer_clear(&sums->scratch);
        buffer_append_string(&sums->scratch, directory);
        buffer_append_byte(&sums->scratch, OS_TRAITS.separators[0]);
        buffer_append(&sums->scratch, subject.name);
        subject.name = memory_checked(&sums->scratch);
    }
    return *TABLE_AT(&tallies->of_spelling, subject.name,
                     tally_named(tallies, subject.kind == COST_HEADER
                                              ? header_name(sums, subject.name)
                                              : function_name(sums, subject.name)));
}

// ---- Adding events ----

static Tally *count_event(Tallies *tallies, uint32_t number)
{
    Tally *tally = &tallies->all.items[number];
    if (tally->pending.count++ == 0) {
        ARRAY_PUSH(&tallies->touched, number);
    }
    return tally;
}

static void add_time(CostSums *sums, Tally *tally, Interval interval, int64_t self_us)
{
    tally->pending.self_us += self_us;
    tally->pending.total_us +=
        coverage_add(&tally->coverage, &sums->coverage_memory, interval.start_us, interval.end_us);
}

// A trace does not say who included a header, but the includer's event encloses the header's.
static void enclose(CostSums *sums, uint32_t includer, int64_t start_us)
{
    const Interval *headers = sums->unenclosed.items;
    while (sums->unenclosed.count && headers[sums->unenclosed.count - 1].start_us >= start_us) {
        Interval header = headers[--sums->unenclosed.count];
        IncludeLine line = {includer, header.tally};
        if (line.header != includer) {
            Tally *tally =
                count_event(&sums->includes, tally_named(&sums->includes, BYTES_OF(line)));
            tally->pending.total_us += header.end_us - header.start_us;
        }
    }
}

// What is nested in an event was added before it, so the time that is still uncovered is its own.
static void apply(CostSums *sums, Interval interval)
{
    Tallies *tallies = &sums->by_kind[interval.kind];
    int64_t self_us = coverage_add(&tallies->coverage, &sums->coverage_memory, interval.start_us,
                                   interval.end_us);
    Tally *tally = count_event(tallies, interval.tally);
    add_time(sums, tally, interval, self_us);
    if (interval.kind == COST_TEMPLATE) {
        add_time(sums, count_event(&sums->by_kind[COST_TEMPLATE_SET], tally->set), interval,
                 self_us);
    } else if (interval.kind == COST_HEADER) {
        enclose(sums, interval.tally, interval.start_us);
        if (sums->unenclosed.count < MAX_UNENCLOSED) {
            ARRAY_PUSH(&sums->unenclosed, interval);
        }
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

static void keep_or_drop_pending(Tallies *tallies, const char *source)
{
    for (size_t i = 0; i < tallies->touched.count; i++) {
        Tally *tally = &tallies->all.items[tallies->touched.items[i]];
        if (source) {
            tally->kept.total_us += tally->pending.total_us;
            tally->kept.self_us += tally->pending.self_us;
            tally->kept.count += tally->pending.count;
            tally->traces++;
            tally->source = tally->pending.total_us >= tally->longest_us ? source : tally->source;
            tally->longest_us = figure_max(tally->longest_us, tally->pending.total_us);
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
        keep_or_drop_pending(&sums->by_kind[kind], source);
    }
    enclose(sums, NAME_NOT_FOUND, 0);
    keep_or_drop_pending(&sums->includes, source);
    arena_reset(&sums->trace_arena);
    sums->coverage_memory.allowance = COVERAGE_ALLOWANCE;
}

// ---- All the sums ----

// The #include line by which a header cost most.
typedef struct {
    const Tally *line; // NULL if it has none.
    uint32_t includer;
    const Cost *chain; // The last cost whose chain has the header.
} Costliest;

static Costliest *find_costliest_lines(const CostSums *sums, Arena *arena)
{
    Costliest *found = arena_array(arena, sums->by_kind[COST_HEADER].all.count, sizeof *found);
    for (uint32_t i = 0; i < sums->includes.all.count; i++) {
        const Tally *tally = &sums->includes.all.items[i];
        IncludeLine line;
        memcpy(&line, names_text(&sums->includes.all.names, i).data, sizeof line);
        const Tally *best = found[line.header].line;
        if (tally->traces && (!best || tally->kept.total_us >= best->kept.total_us)) {
            found[line.header] = (Costliest){tally, line.includer, NULL};
        }
    }
    return found;
}

// Follows each header's costliest includer, up to a source. Headers that include each other, in a
// different order in different jobs, can lead in a circle: the chain then starts with a header.
static void add_chain(Arena *arena, Cost *cost, Costliest *lines, const Cost *headers,
                      uint32_t header, int depth)
{
    Costliest *step = &lines[header];
    step->chain = cost;
    if (step->line && step->includer == NAME_NOT_FOUND) {
        words_append(arena, &cost->included_through, step->line->source);
    } else if (step->line && depth < MAX_CHAIN && lines[step->includer].chain != cost) {
        add_chain(arena, cost, lines, headers, step->includer, depth + 1);
        words_append(arena, &cost->included_through, headers[step->includer].name.data);
    }
}

static Cost cost_of(const CostSums *sums, CostKind kind, Arena *arena, uint32_t number)
{
    Slice name = names_text(&sums->by_kind[kind].all.names, number);
    name.data = arena_string(arena, name);
    const Tally *tally = &sums->by_kind[kind].all.items[number];
    // A function has an event for each pass.
    int64_t count = kind == COST_FUNCTION ? tally->traces : tally->kept.count;
    return (Cost){name, name, tally->kept.total_us, tally->kept.self_us, count, {0}};
}

static CostList list_costliest(const CostSums *sums, CostKind kind, Arena *arena, size_t limit,
                               const Cost *headers)
{
    const Tallies *tallies = &sums->by_kind[kind];
    Ranking ranking = ranking_start(arena, limit < tallies->all.count ? limit : tallies->all.count);
    size_t used = 0;
    for (uint32_t i = 0; i < tallies->all.count; i++) {
        if (tallies->all.items[i].traces) {
            ranking_offer(&ranking, tallies->all.items[i].kept.total_us, i);
            used++;
        }
    }
    ranking_finish(&ranking);
    Cost *costs = arena_array(arena, ranking.count, sizeof *costs);
    Costliest *lines = kind == COST_HEADER ? find_costliest_lines(sums, arena) : NULL;
    for (size_t i = 0; i < ranking.count; i++) {
        uint32_t number = (uint32_t)ranking.items[i].index;
        costs[i] = cost_of(sums, kind, arena, number);
        if (lines) {
            add_chain(arena, &costs[i], lines, headers, number, 1);
        } else {
            Buffer tidy = {0};
            tidy_whole_name(&tidy, costs[i].name, TIDY_DROP_NAMESPACES);
            costs[i].tidy_name = (Slice){arena_string(arena, memory_checked(&tidy)), tidy.size};
            buffer_free(&tidy);
        }
    }
    return (CostList){costs, ranking.count, used - ranking.count};
}

void cost_sums_summarize(const CostSums *sums, Arena *arena, size_t top, TraceSummary *summary)
{
    size_t count = sums->by_kind[COST_HEADER].all.count;
    Cost *headers = arena_array(arena, count, sizeof *headers);
    for (uint32_t i = 0; i < count; i++) {
        Cost header = headers[i] = cost_of(sums, COST_HEADER, arena, i);
        uint32_t jobs = sums->by_kind[COST_HEADER].all.items[i].traces;
        // A file that each job parses again and again, such as a table of macros, has no include
        // guard, and cannot be precompiled.
        int64_t saves_us =
            header.count < 2 * (int64_t)jobs ? header.total_us - header.total_us / jobs : 0;
        if (saves_us > summary->precompile.saves_us) {
            summary->precompile =
                (Precompilable){header.name.data, jobs, header.total_us, saves_us};
        }
    }
    summary->header_times = (CostList){headers, count, 0};
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        summary->lists[kind] = list_costliest(sums, kind, arena, top, headers);
    }
}

CostSums *cost_sums_new(void)
{
    CostSums *sums = memory_array(1, sizeof *sums);
    sums->arena = memory_arena();
    sums->trace_arena = memory_arena();
    sums->coverage_memory = (CoverageMemory){&sums->trace_arena, COVERAGE_ALLOWANCE};
    return sums;
}

static void tallies_free(Tallies *tallies)
{
    TABLE_FREE(&tallies->all);
    TABLE_FREE(&tallies->of_spelling);
    ARRAY_FREE(&tallies->touched);
}

void cost_sums_free(CostSums *sums)
{
    for (CostKind kind = 0; kind < COST_KIND_COUNT; kind++) {
        tallies_free(&sums->by_kind[kind]);
    }
    tallies_free(&sums->includes);
    ARRAY_FREE(&sums->batch);
    ARRAY_FREE(&sums->unenclosed);
    TABLE_FREE(&sums->real_folders);
    buffer_free(&sums->scratch);
    arena_free(&sums->trace_arena);
    arena_free(&sums->arena);
    demangler_release(&sums->demangler);
    free(sums);
}
