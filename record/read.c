// Finding the rows of a log among titles, headers, blank lines and torn rows.
//
// Each record is first read as the last one was. Only if that fails is it tried as anything else,
// so a header may come anywhere, and change the dialect.
#include "record/read.h"

#include "record/append.h"
#include "record/title.h"

#include <stdlib.h>

enum {
    // A file that shows no header or row in so many lines is no log.
    MAX_TITLE_LINES = 64,
    PIECE_BYTES = 4 * RECORD_MAX_BYTES,
    REMEMBERED_RUN_BYTES = 128,
    // No compiler runs in less.
    SMALLEST_PEAK_KIB = 1000,
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const Dialect CLANG_DIALECT = {.separator = ',', .clang_quotes = true};
static const Flaw BROKEN = {.complaint = "it is cut short or garbled"};
static const Flaw TOO_LONG = {.complaint = "it is past the limit of 128 KiB"};

typedef struct {
    const LogVisitor *visitor;
    LogVerdict verdict; // So far.
    bool done;
    size_t line;
    bool in_long_line; // The rest of a line that was past the limit is still to be skipped.
    bool has_header;
    Layout layout;
    Dialect dialect;
    bool under_foreign_header;
    size_t title_lines;
    size_t bad_lines[MAX_TITLE_LINES]; // Those of the title lines that were meant as rows.
    size_t bad_line_count;
    char last_run[REMEMBERED_RUN_BYTES];
    size_t last_run_size;
    Fields fields;
} Reader;

static void report_bad_row(const Reader *reader, size_t line, Flaw flaw)
{
    if (reader->visitor->bad_row) {
        reader->visitor->bad_row(reader->visitor->context, line, flaw);
    }
}

static void confirm_log(Reader *reader)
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
static bool is_torn_in_last_field(const Reader *reader, const LogRow *found)
{
    const Row *row = &found->row;
    if (reader->fields.ended) {
        return false;
    }
    if (!reader->has_header) {
        return row->usage.peak_kib != OS_UNKNOWN && row->usage.peak_kib < SMALLEST_PEAK_KIB;
    }
    return row->run.size < reader->last_run_size &&
           slice_equals(row->run, (Slice){reader->last_run, row->run.size});
}

static Flaw deliver(Reader *reader, const LogRow *found)
{
    if (is_torn_in_last_field(reader, found)) {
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

static Flaw try_full_row(Reader *reader, Slice text)
{
    LogRow found;
    if (!fields_split(&reader->fields, text, reader->dialect)) {
        return BROKEN;
    }
    Flaw flaw = parse_full_row(&reader->fields, &reader->layout, &found);
    return flaw.complaint ? flaw : deliver(reader, &found);
}

static Flaw try_five_columns(Reader *reader, Slice text, Dialect dialect)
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
    return deliver(reader, &found);
}

static Flaw try_as_before(Reader *reader, Slice text)
{
    return reader->has_header ? try_full_row(reader, text)
                              : try_five_columns(reader, text, reader->dialect);
}

static bool try_header(Reader *reader, Slice text, Dialect dialect)
{
    if (!fields_split(&reader->fields, text, dialect) ||
        !parse_header(&reader->fields, &reader->layout)) {
        return false;
    }
    reader->has_header = true;
    reader->under_foreign_header = false;
    reader->dialect = dialect;
    confirm_log(reader);
    return true;
}

static bool try_anything(Reader *reader, Slice text, Slice line)
{
    // Under a header, five fields with no quotes are a torn row.
    if (!try_five_columns(reader, text, CLANG_DIALECT).complaint) {
        reader->dialect = reader->has_header ? reader->dialect : CLANG_DIALECT;
        return true;
    }
    for (const char *separator = FIELD_SEPARATORS; *separator; separator++) {
        Dialect dialect = fields_dialect(line, *separator);
        if (try_header(reader, text, dialect)) {
            return true;
        }
        if (!reader->has_header && !try_five_columns(reader, text, dialect).complaint) {
            reader->dialect = dialect;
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

static void note_title(Reader *reader, Slice line)
{
    Title title = title_inspect(&reader->fields, line);
    if (reader->verdict == LOG_EMPTY || reader->verdict == LOG_FOREIGN) {
        reader->verdict = title.verdict;
    }
    reader->under_foreign_header |= title.is_foreign_header;
    if (title.is_bad_row) {
        reader->bad_lines[reader->bad_line_count++] = reader->line;
    }
    reader->done = ++reader->title_lines == MAX_TITLE_LINES || line.size == RECORD_MAX_BYTES;
}

static void note_misfit(Reader *reader, Slice text, Slice line)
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
static size_t skip_line(Reader *reader, Slice text, Slice line)
{
    size_t end_size = fields_line_end_size(slice_skip(text, line.size));
    reader->line += end_size > 0;
    reader->in_long_line = !end_size;
    return line.size + end_size;
}

// Returns the size of what was read.
static size_t read_record(Reader *reader, Slice text)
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
static Slice read_records(Reader *reader, Slice text, size_t reserve)
{
    while (text.size > reserve && !reader->done) {
        text = slice_skip(text, read_record(reader, text));
    }
    return text;
}

static Reader *reader_create(const LogVisitor *visitor)
{
    Reader *reader = malloc(sizeof *reader);
    if (reader) {
        memset(reader, 0, offsetof(Reader, fields));
        reader->visitor = visitor;
        reader->verdict = LOG_EMPTY;
        reader->line = 1;
        reader->dialect = CLANG_DIALECT;
    }
    return reader;
}

static LogVerdict reader_finish(Reader *reader)
{
    LogVerdict verdict = reader ? reader->verdict : LOG_NO_MEMORY;
    free(reader);
    return verdict;
}

LogVerdict record_read_text(Slice text, const LogVisitor *visitor)
{
    Reader *reader = reader_create(visitor);
    if (reader) {
        read_records(reader, text, 0);
    }
    return reader_finish(reader);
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

OsError record_read_file(OsFile file, const LogVisitor *visitor, LogVerdict *verdict)
{
    char *piece = malloc(PIECE_BYTES);
    Reader *reader = piece ? reader_create(visitor) : NULL;
    OsFileInfo info;
    OsError error = os_file_info(file, &info);
    bool locking = !error && info.kind == OS_FILE_REGULAR;
    size_t size = 0;
    while (reader && !reader->done && !error) {
        error = fill_piece(file, &locking, piece, &size);
        bool last = size < PIECE_BYTES;
        // Until the end, the longest record and its CRLF are always in view.
        Slice rest = read_records(reader, (Slice){piece, size}, last ? 0 : RECORD_MAX_BYTES + 2);
        memmove(piece, rest.data, rest.size);
        size = rest.size;
        reader->done |= last;
    }
    free(piece);
    *verdict = reader_finish(reader);
    return error;
}
