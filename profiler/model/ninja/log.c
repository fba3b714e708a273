// Ninja adds a line for each output when its command succeeds:
//
//     START_MS <tab> END_MS <tab> DATE <tab> OUTPUT <tab> COMMAND_HASH
//
// The times count from the start of that build, and nothing marks where the next build begins.
// Within a build the end times never fall, and no output comes twice. The dates tell the rest, and
// they still hold once Ninja has compacted the log, which leaves its lines in no order.
//
// Up to version 5 a date is the output's, so it lies between the command's start and its end,
// unless the command left an older file alone or wrote none. From version 6 it is the command's
// start; but it is again the output's under `restat`, and after `ninja -t restat`.
#include "profiler/model/ninja/log.h"

#include "profiler/support/files.h"
#include "profiler/support/names.h"
#include "profiler/support/order.h"

enum {
    OLDEST_VERSION = 4,
    FIRST_VERSION_WITH_STARTS = 6,
    NEWEST_VERSION = 7,
    SECOND_US = 1000000,
    FILE_CLOCK_US = 16000, // File systems date a file by a clock that lags this much.
    MOST_LINES_COMPARED = 16,
    LOGGING_US = 500000, // From a command's end until its line is written, on a busy machine.
};

// On Windows, Ninja counts tenths of a microsecond from about the year 2000.
#define WINDOWS_EPOCH_US (INT64_C(978296800) * SECOND_US)
#define LOWEST_NANOSECOND_DATE INT64_C(100000000000000000)
#define LOWEST_WINDOWS_DATE INT64_C(100000000000)

// Before version 1.9, Ninja kept whole seconds.
static int64_t date_in_us(int64_t date)
{
    return date >= LOWEST_NANOSECOND_DATE ? date / 1000
           : date >= LOWEST_WINDOWS_DATE  ? date / 10 + WINDOWS_EPOCH_US
                                          : date * SECOND_US;
}

static bool parse_line(Slice text, int64_t written_us, NinjaLine *line)
{
    int64_t start_ms;
    int64_t end_ms;
    if (!slice_to_integer(slice_split(&text, '\t'), &start_ms) ||
        !slice_to_integer(slice_split(&text, '\t'), &end_ms) || start_ms > end_ms ||
        end_ms > INT32_MAX) {
        return false;
    }
    int64_t date;
    // A date from the future says nothing about when its build ran.
    bool dated = slice_to_integer(slice_split(&text, '\t'), &date) && date &&
                 date_in_us(date) - SECOND_US <= written_us;
    *line = (NinjaLine){.start_us = start_ms * 1000,
                        .end_us = end_ms * 1000,
                        .date_us = dated ? date_in_us(date) : OS_UNKNOWN,
                        .output = slice_split(&text, '\t')};
    line->command = text;
    return line->output.size && text.size && slice_find_byte(line->output, 0) == SLICE_NOT_FOUND;
}

// ---- When the last build began ----

static int64_t slack_us(const NinjaLine *line)
{
    return line->date_us % SECOND_US ? FILE_CLOCK_US : SECOND_US + FILE_CLOCK_US;
}

// Whether the line's build may have begun as late as that.
static bool is_dated_since(const NinjaLine *line, int64_t beginning_us)
{
    return line->date_us != OS_UNKNOWN &&
           line->date_us + slack_us(line) - line->start_us >= beginning_us;
}

// The last build cannot have begun before this, if every date may be an output's.
static int64_t beginning_by_ends_us(const NinjaLines *lines)
{
    int64_t beginning_us = INT64_MIN;
    for (size_t i = 0; i < lines->count; i++) {
        if (lines->items[i].date_us != OS_UNKNOWN) {
            beginning_us =
                figure_max(beginning_us, lines->items[i].date_us - lines->items[i].end_us);
        }
    }
    return beginning_us;
}

static bool has_date_of_output(const NinjaLine *line, const char *folder)
{
    Arena arena = memory_arena();
    bool has =
        folder && file_modified_us(folder, arena_string(&arena, line->output)) == line->date_us;
    arena_free(&arena);
    return has;
}

// Raises that by each date that is a start. One is not if the output has it, if the command would
// have ended after the log was written, or if its build would have begun while another was at work.
static int64_t beginning_by_starts_us(const NinjaLines *lines, NinjaDates dates,
                                      int64_t beginning_us)
{
    ARRAY(SortItem) order = {0};
    for (size_t i = 0; i < lines->count; i++) {
        const NinjaLine *line = &lines->items[i];
        if (line->date_us != OS_UNKNOWN) {
            ARRAY_PUSH(&order, (SortItem){figure_max(line->date_us - line->start_us, 0), i});
        }
    }
    order_sort(order.items, order.count);
    int64_t earlier_work_us = INT64_MIN;
    for (size_t i = 0, earlier = 0; i < order.count; i++) {
        int64_t began_us = order.items[i].value;
        for (; order.items[earlier].value + FILE_CLOCK_US < began_us; earlier++) {
            earlier_work_us =
                figure_max(earlier_work_us, lines->items[order.items[earlier].index].date_us);
        }
        const NinjaLine *line = &lines->items[order.items[i].index];
        if (began_us > beginning_us && earlier_work_us <= began_us &&
            began_us + line->end_us <= dates.log_us + FILE_CLOCK_US &&
            !has_date_of_output(line, dates.folder)) {
            beginning_us = began_us;
        }
    }
    ARRAY_FREE(&order);
    return beginning_us;
}

// In a copy of a tree, every file may be newer than the builds.
static bool has_true_dates(const NinjaLines *lines, NinjaDates dates)
{
    bool found = false;
    for (size_t i = 0; i < lines->count && dates.manifest_us != OS_UNKNOWN; i++) {
        found |= lines->items[i].date_us >= dates.manifest_us;
    }
    return found;
}

// ---- Its lines ----

// The first of the last lines that one build can have added. `was_appended` tells whether one of
// them repeats an output, which no line of a compacted log does.
static size_t find_tail(const NinjaLines *lines, bool *was_appended)
{
    Names outputs = {0};
    size_t first = lines->count;
    while (
        first &&
        (first == lines->count || lines->items[first - 1].end_us <= lines->items[first].end_us) &&
        names_add_new(&outputs, lines->items[first - 1].output)) {
        first--;
    }
    *was_appended = false;
    for (size_t i = 0; i < first && !*was_appended; i++) {
        *was_appended = names_find(&outputs, lines->items[i].output) != NAME_NOT_FOUND;
    }
    names_free(&outputs);
    return first;
}

// A short build may end before the first command of the next one does.
static void mark_tail(NinjaLines *lines, size_t first, int64_t beginning_us)
{
    for (size_t i = first; i + 1 < lines->count && !is_dated_since(&lines->items[i], beginning_us);
         i++) {
        first = lines->items[i].date_us == OS_UNKNOWN ? first : i + 1;
    }
    for (; first < lines->count; first++) {
        lines->items[first].is_of_last_build = true;
    }
}

// A command that left its output alone has the date of its newest input, and one that writes no
// file has none. The second is known by starting just as another ended, or by standing in the tail
// before a dated one, as after Ninja has remade its manifest and begun its count again.
static void mark_by_dates(NinjaLines *lines, size_t tail, int64_t beginning_us)
{
    int64_t surely_begun_us = INT64_MAX;
    for (size_t i = 0; i < lines->count; i++) {
        const NinjaLine *line = &lines->items[i];
        if (line->date_us != OS_UNKNOWN &&
            line->date_us - line->end_us >= beginning_us - FILE_CLOCK_US &&
            line->date_us - line->start_us < surely_begun_us) {
            surely_begun_us = figure_max(line->date_us - line->start_us, beginning_us);
        }
    }
    Names ends = {0};
    for (size_t i = 0; i < lines->count; i++) {
        NinjaLine *line = &lines->items[i];
        if (is_dated_since(line, beginning_us) || line->date_us > surely_begun_us) {
            line->is_of_last_build = true;
            for (int64_t end_us = line->end_us; end_us <= line->end_us + 1000; end_us += 1000) {
                names_add(&ends, BYTES_OF(end_us));
            }
        }
    }
    for (size_t i = lines->count; i--;) {
        NinjaLine *line = &lines->items[i];
        bool leads_tail = i >= tail && i + 1 < lines->count && line[1].is_of_last_build;
        line->is_of_last_build |=
            line->date_us == OS_UNKNOWN &&
            (leads_tail || names_find(&ends, BYTES_OF(line->start_us)) != NAME_NOT_FOUND);
    }
    names_free(&ends);
}

// Whether the date of some other command's line fits the same build as this one's.
static bool shares_build(const NinjaLines *lines, const NinjaLine *line, int64_t beginning_us)
{
    for (const NinjaLine *other = lines->items; other < lines->items + lines->count; other++) {
        if (other->date_us != OS_UNKNOWN && !is_dated_since(other, beginning_us) &&
            (other->start_us != line->start_us || other->end_us != line->end_us) &&
            is_dated_since(other, line->date_us - line->end_us) &&
            is_dated_since(line, other->date_us - other->end_us)) {
            return true;
        }
    }
    return false;
}

// It was if a line of the last build stands before the tail, or one of an earlier build after the
// first of the last. An old date alone is no sign of that: the command may have kept a file's.
static bool was_compacted(const NinjaLines *lines, size_t tail, int64_t beginning_us)
{
    bool has_begun = false;
    for (size_t i = 0, compared = 0; i < lines->count && compared < MOST_LINES_COMPARED; i++) {
        const NinjaLine *line = &lines->items[i];
        if (is_dated_since(line, beginning_us)) {
            if (i < tail) {
                return true;
            }
            has_begun = true;
        } else if (has_begun && line->date_us != OS_UNKNOWN) {
            if (shares_build(lines, line, beginning_us)) {
                return true;
            }
            compared++;
        }
    }
    return false;
}

static void mark_last_build(NinjaLines *lines, NinjaDates dates)
{
    int64_t beginning_us = beginning_by_ends_us(lines);
    if (lines->items[0].is_since_1_12) {
        beginning_us = beginning_by_starts_us(lines, dates, beginning_us);
    }
    bool was_appended;
    size_t first = find_tail(lines, &was_appended);
    if (!was_appended && was_compacted(lines, first, beginning_us)) {
        mark_by_dates(lines, first, beginning_us);
        return;
    }
    // If the last command has no date of its own, the log's tells when it ended.
    const NinjaLine *last = &lines->items[lines->count - 1];
    if (!is_dated_since(last, beginning_us) && has_true_dates(lines, dates)) {
        beginning_us = figure_max(beginning_us, dates.log_us - last->end_us - LOGGING_US);
    }
    mark_tail(lines, first, beginning_us);
}

const char *ninja_log_parse(Slice text, NinjaDates dates, const LogVisitor *visitor,
                            NinjaLines *lines)
{
    int64_t version;
    if (!slice_accept(&text, NINJA_LOG_OPENING) ||
        !slice_to_integer(slice_trim(slice_split(&text, '\n')), &version) ||
        version < OLDEST_VERSION || version > NEWEST_VERSION) {
        return "it is Ninja's log, but its first line does not give a version from 4 to 7";
    }
    for (size_t number = 2; text.size; number++) {
        Slice written = slice_trim(slice_split(&text, '\n'));
        NinjaLine line;
        if (parse_line(written, dates.log_us, &line)) {
            line.is_since_1_12 = version >= FIRST_VERSION_WITH_STARTS;
            ARRAY_PUSH(lines, line);
        } else if (written.size && written.data[0] != '#' && visitor->bad_row) {
            visitor->bad_row(visitor->context, number,
                             (Flaw){.complaint = "it is cut short or garbled"});
        }
    }
    if (lines->count) {
        mark_last_build(lines, dates);
    }
    return NULL;
}
