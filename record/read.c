// Finding the rows of a log among titles, headers, blank lines and torn rows.
//
// Each record is first read as the last one was. Only if that fails is it tried as anything else,
// so a header may come anywhere, and change the dialect.
//
// A wrapper leaves out its header when the file starts with it, whatever headers other versions
// have added since. So a row that does not fit the latest header is tried under the earlier ones.
#include "record/read.h"

#include "record/append.h"
#include "record/figure.h"

#include <stdlib.h>

enum {
    // A file that shows no header or row in so many lines is not a log.
    MAX_TITLE_LINES = 64,
    PIECE_BYTES = 4 * RECORD_MAX_BYTES,
    REMEMBERED_RUN_BYTES = 128,
    // Different ones. Each version writes one, and each program that saves the log makes another.
    MAX_HEADERS = 8,
    // No compiler runs in less.
    SMALLEST_PEAK_KIB = 1000,
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const Dialect CLANG_DIALECT = {.separator = ',', .clang_quotes = true};
static const Flaw BROKEN = {.complaint = "it is cut short or garbled"};
static const Flaw TOO_LONG = {.complaint = "it is past the limit of 128 KiB"};

typedef struct {
    Layout layout;
    Dialect dialect;
} Header;

struct LogReader {
    const LogVisitor *visitor;
    LogVerdict verdict; // So far.
    bool done;
    size_t line;
    bool in_long_line; // The rest of a line that was past the limit is still to be skipped.
    Header headers[MAX_HEADERS]; // The latest first.
    size_t header_count;
    Dialect five_column_dialect;
    bool under_foreign_header; // What follows is somebody else's table, however much like ours.
    size_t title_lines;
    size_t bad_lines[MAX_TITLE_LINES]; // Those of the title lines that were meant as rows.
    size_t bad_line_count;
    char last_run[REMEMBERED_RUN_BYTES];
    size_t last_run_size;
    Fields fields;
};

static void report_bad_row(const LogReader *reader, size_t line, Flaw flaw)
{
    if (reader->visitor->bad_row) {
        reader->visitor->bad_row(reader->visitor->context, line, flaw);
    }
}

static void confirm_log(LogReader *reader)
{
    for (size_t i = 0; i < reader->bad_line_count; i++) {
        report_bad_row(reader, reader->bad_lines[i], BROKEN);
    }
    reader->bad_line_count = 0;
    reader->verdict = LOG_FOUND;
    reader->done = !reader->visitor->row;
}

// ---- The things that a record may be ----

// Editors drop the last line end, so a row without one is torn only if its last field shows it.
// `layout` is NULL for five columns.
static bool is_torn_in_last_field(const LogReader *reader, const Layout *layout, const Row *row)
{
    if (reader->fields.ended) {
        return false;
    }
    if (!layout) {
        return row->usage.peak_kib != OS_UNKNOWN && row->usage.peak_kib < SMALLEST_PEAK_KIB;
    }
    return layout->positions[COLUMN_RUN] + 1 == reader->fields.count &&
           row->run.size < reader->last_run_size &&
           slice_equals(row->run, (Slice){reader->last_run, row->run.size});
}

static Flaw deliver(LogReader *reader, const Layout *layout, const LogRow *found)
{
    if (is_torn_in_last_field(reader, layout, &found->row)) {
        return (Flaw){.complaint = "it seems cut short; if it is whole, end its line"};
    }
    Slice run = slice_take(found->row.run, sizeof reader->last_run);
    reader->last_run_size = run.size;
    if (run.size) {
        memcpy(reader->last_run, run.data, run.size);
    }
    confirm_log(reader);
    if (!reader->done) {
        reader->visitor->row(reader->visitor->context, found);
    }
    return (Flaw){0};
}

static Flaw try_full_row(LogReader *reader, Slice text, const Header *header)
{
    LogRow found;
    if (!fields_split(&reader->fields, text, header->dialect)) {
        return BROKEN;
    }
    Flaw flaw = parse_full_row(&reader->fields, &header->layout, &found);
    return flaw.complaint ? flaw : deliver(reader, &header->layout, &found);
}

static Flaw try_five_columns(LogReader *reader, Slice text, Dialect dialect)
{
    LogRow found;
    if (reader->under_foreign_header || (dialect.clang_quotes && text.data[0] != '"') ||
        !fields_split(&reader->fields, text, dialect)) {
        return BROKEN;
    }
    Flaw flaw = parse_five_columns(&reader->fields, &found);
    if (flaw.complaint) {
        return flaw;
    }
    // A spreadsheet changes the quotes but keeps the backslashes.
    if (!dialect.clang_quotes) {
        found.row.tool = fields_remove_backslashes(&reader->fields, found.row.tool);
        found.row.output = fields_remove_backslashes(&reader->fields, found.row.output);
    }
    return deliver(reader, NULL, &found);
}

static Flaw try_as_before(LogReader *reader, Slice text)
{
    return reader->header_count ? try_full_row(reader, text, reader->headers)
                                : try_five_columns(reader, text, reader->five_column_dialect);
}

static bool is_same_header(const Header *a, const Header *b)
{
    return a->dialect.separator == b->dialect.separator && a->dialect.padded == b->dialect.padded &&
           memcmp(&a->layout, &b->layout, sizeof a->layout) == 0;
}

// When there is no room, the oldest stays all the same, since it is the one that writers go by.
static void remember_header(LogReader *reader, const Header *header)
{
    size_t place = 0;
    while (place < reader->header_count && !is_same_header(&reader->headers[place], header)) {
        place++;
    }
    if (place == MAX_HEADERS) {
        place = MAX_HEADERS - 2;
    } else if (place == reader->header_count) {
        reader->header_count++;
    }
    memmove(reader->headers + 1, reader->headers, place * sizeof *header);
    reader->headers[0] = *header;
}

static bool try_header(LogReader *reader, Slice text, Dialect dialect)
{
    Header header = {.dialect = dialect};
    if (!fields_split(&reader->fields, text, dialect) ||
        !parse_header(&reader->fields, &header.layout)) {
        return false;
    }
    remember_header(reader, &header);
    reader->under_foreign_header = false;
    confirm_log(reader);
    return true;
}

static bool try_anything(LogReader *reader, Slice text, Slice line)
{
    // Under a header, five fields with no quotes are a torn row.
    if (!try_five_columns(reader, text, CLANG_DIALECT).complaint) {
        reader->five_column_dialect = CLANG_DIALECT;
        return true;
    }
    for (size_t i = 1; i < reader->header_count; i++) {
        if (!try_full_row(reader, text, &reader->headers[i]).complaint) {
            return true;
        }
    }
    for (const char *separator = FIELD_SEPARATORS; *separator; separator++) {
        Dialect dialect = fields_dialect(line, *separator);
        if (try_header(reader, text, dialect)) {
            return true;
        }
        if (!reader->header_count && !try_five_columns(reader, text, dialect).complaint) {
            reader->five_column_dialect = dialect;
            return true;
        }
    }
    return false;
}

// ---- Lines that are none of them ----

static bool is_blank(Slice line)
{
    for (size_t i = 0; i < line.size; i++) {
        if (slice_find_byte(SLICE(FIELD_SEPARATORS " \"\x1A"), line.data[i]) == SLICE_NOT_FOUND) {
            return false;
        }
    }
    return true;
}

// Should no header or row follow.
static LogVerdict verdict_of(Slice line)
{
    if (slice_starts_with(line, "\xFF\xFE") || slice_starts_with(line, "\xFE\xFF")) {
        return LOG_UTF16;
    }
    if (slice_starts_with(line, "PK\3\4") || slice_starts_with(line, "\x1F\x8B")) {
        return LOG_ARCHIVE;
    }
    if (slice_starts_with(line, NINJA_LOG_OPENING)) {
        return LOG_NINJA;
    }
    bool is_readable = slice_contains(line, ": output=") && slice_contains(line, ", total=");
    return is_readable ? LOG_READABLE_LINES : LOG_FOREIGN;
}

// "gcc","a.
static bool starts_as_row(Slice line)
{
    size_t first = slice_find(line, "\",\"");
    return slice_starts_with(line, "\"") && first != SLICE_NOT_FOUND &&
           !slice_starts_with(slice_skip(line, first), "\",\"\"");
}

// Judges the line that has just been split: it may be a table's headings, or be meant as a row.
static void inspect_title_fields(LogReader *reader, LogVerdict *verdict, bool *is_bad_row)
{
    const Fields *fields = &reader->fields;
    size_t figures = 0;
    size_t words = 0;
    size_t our_names = 0;
    for (size_t i = 0; i < fields->count; i++) {
        bool is_figure = figure_parse(fields->items[i], &(int64_t){0});
        figures += is_figure;
        words += !is_figure && fields->items[i].size;
        // The later columns have names that any table may have, such as `name` and `files`.
        for (Column column = 0; column <= COLUMN_RUN; column++) {
            our_names += slice_is_folded(fields->items[i], ROW_COLUMNS[column].name);
        }
    }
    if (words == FIVE_COLUMNS && fields->count == FIVE_COLUMNS) {
        // Unless a person has put headings over clang's five columns.
        reader->under_foreign_header |= !our_names;
        *is_bad_row = false;
    }
    if (our_names > FIVE_COLUMNS / 2) {
        *verdict = LOG_BAD_HEADER;
    }
    *is_bad_row |= words >= 2 && figures >= 2;
}

// A line that comes before any header or row.
static void note_title(LogReader *reader, Slice line)
{
    LogVerdict verdict = verdict_of(line);
    bool is_bad_row = starts_as_row(line);
    for (const char *separator = FIELD_SEPARATORS; *separator; separator++) {
        if (fields_split(&reader->fields, line, fields_dialect(line, *separator))) {
            inspect_title_fields(reader, &verdict, &is_bad_row);
        }
    }
    if (reader->verdict == LOG_EMPTY || reader->verdict == LOG_FOREIGN) {
        reader->verdict = verdict;
    }
    if (is_bad_row) {
        reader->bad_lines[reader->bad_line_count++] = reader->line;
    }
    reader->done = ++reader->title_lines == MAX_TITLE_LINES || line.size == RECORD_MAX_BYTES ||
                   reader->verdict == LOG_NINJA;
}

static void note_misfit(LogReader *reader, Slice text, Slice line)
{
    if (reader->verdict == LOG_FOUND) {
        // Once more, because the other tries have used the fields that the flaw points into.
        report_bad_row(reader, reader->line,
                       line.size == RECORD_MAX_BYTES ? TOO_LONG : try_as_before(reader, text));
    } else {
        note_title(reader, line);
    }
}

// ---- The whole ----

static Slice first_line(Slice text)
{
    return fields_first_line(slice_take(text, RECORD_MAX_BYTES));
}

// Only one line of a bad record is skipped, since the next may be a good row.
static size_t skip_line(LogReader *reader, Slice text, Slice line)
{
    size_t end_size = fields_line_end_size(slice_skip(text, line.size));
    reader->line += end_size > 0;
    reader->in_long_line = !end_size;
    return line.size + end_size;
}

// Returns the size of what was read.
static size_t read_record(LogReader *reader, Slice text)
{
    if (reader->in_long_line) {
        return skip_line(reader, text, first_line(text));
    }
    // Files that were joined have these in the middle too.
    if (slice_starts_with(text, BYTE_ORDER_MARK)) {
        return strlen(BYTE_ORDER_MARK);
    }
    if (try_as_before(reader, text).complaint) {
        Slice line = first_line(text);
        if (is_blank(line)) {
            return skip_line(reader, text, line);
        }
        if (!try_anything(reader, text, line)) {
            note_misfit(reader, text, line);
            return skip_line(reader, text, line);
        }
    }
    reader->line += reader->fields.lines;
    return reader->fields.size;
}

// Reads every record that starts more than `reserve` bytes from the end. Returns what is left.
static Slice read_records(LogReader *reader, Slice text, size_t reserve)
{
    while (text.size > reserve && !reader->done) {
        text = slice_skip(text, read_record(reader, text));
    }
    return text;
}

LogReader *record_reader_new(void)
{
    LogReader *reader = malloc(sizeof *reader);
    if (reader) {
        memset(reader, 0, offsetof(LogReader, fields));
        reader->verdict = LOG_EMPTY;
        reader->line = 1;
        reader->five_column_dialect = CLANG_DIALECT;
    }
    return reader;
}

// Fills the piece, unless the file ends first. A lock that could not be had is not awaited again.
static OsError fill_piece(OsFile file, bool *locking, char *piece, size_t *size)
{
    *locking = *locking && record_lock(file, false);
    OsError error = 0;
    for (size_t more = 1; more && !error && *size < PIECE_BYTES; *size += more) {
        error = os_read(file, piece + *size, PIECE_BYTES - *size, &more);
    }
    if (*locking) {
        os_unlock(file);
    }
    return error;
}

OsError record_read_on(LogReader *reader, OsFile file, const LogVisitor *visitor,
                       LogVerdict *verdict)
{
    char *piece = reader ? malloc(PIECE_BYTES) : NULL;
    if (!piece) {
        *verdict = LOG_NO_MEMORY;
        return 0;
    }
    reader->visitor = visitor;
    OsFileInfo info;
    OsError error = os_file_info(file, &info);
    bool locking = !error && info.kind == OS_FILE_REGULAR;
    size_t size = 0;
    for (bool last = false; !last && !reader->done && !error;) {
        error = fill_piece(file, &locking, piece, &size);
        last = size < PIECE_BYTES;
        // Until the end, the longest record and its CRLF are always in view.
        Slice rest = read_records(reader, (Slice){piece, size}, last ? 0 : RECORD_MAX_BYTES + 2);
        memmove(piece, rest.data, rest.size);
        size = rest.size;
    }
    free(piece);
    *verdict = reader->verdict;
    return error;
}

OsError record_read_file(OsFile file, const LogVisitor *visitor, LogVerdict *verdict)
{
    LogReader *reader = record_reader_new();
    OsError error = record_read_on(reader, file, visitor, verdict);
    free(reader);
    return error;
}
