// Reading headers and rows.
#include "record/parse.h"

#include "base/ascii.h"
#include "record/figure.h"
#include "record/fingerprint_columns.h"
#include "record/timestamp.h"
#include "record/write.h"

#define MAX_TIME_US (INT64_C(1) << 50) // 35 years.
#define MAX_PEAK_KIB INT32_MAX         // 2 TiB.

// ---- Headers ----

// "Wall us" and "WALL-US" are both wall_us.
static bool is_column(Slice field, const char *name)
{
    field = slice_trim(field);
    if (field.size != strlen(name)) {
        return false;
    }
    for (size_t i = 0; i < field.size; i++) {
        char c = ascii_to_lower(field.data[i]);
        if (c != name[i] && !(name[i] == '_' && (c == ' ' || c == '-'))) {
            return false;
        }
    }
    return true;
}

static size_t find_column(const Fields *fields, const char *name)
{
    for (size_t i = 0; i < fields->count; i++) {
        if (is_column(fields->items[i], name)) {
            return i;
        }
    }
    return RECORD_MAX_FIELDS;
}

// Spreadsheets pad rows with empty fields.
static size_t count_without_padding(const Fields *fields)
{
    size_t count = fields->count;
    while (count && !slice_trim(fields->items[count - 1]).size) {
        count--;
    }
    return count;
}

bool parse_header(const Fields *fields, Layout *layout)
{
    Layout found = {.field_count = count_without_padding(fields),
                    .total_position = find_column(fields, TOTAL_COLUMN_NAME)};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        found.positions[column] = find_column(fields, ROW_COLUMNS[column].name);
        found.column_end =
            found.positions[column] < fields->count ? (size_t)column + 1 : found.column_end;
    }
    const size_t *at = found.positions;
    bool has_figure = at[COLUMN_WALL_US] < fields->count || at[COLUMN_USER_US] < fields->count ||
                      at[COLUMN_PEAK_KIB] < fields->count;
    if (at[COLUMN_OUTPUT] >= fields->count || !has_figure) {
        return false;
    }
    *layout = found;
    return true;
}

// ---- Rows ----

// The first flaw is kept, and reading goes on.
static void complain(Flaw *flaw, const char *column, const char *complaint, Slice value)
{
    if (!flaw->complaint) {
        *flaw = (Flaw){column, complaint, value};
    }
}

static inline int64_t read_figure(Slice text, const ColumnInfo *column, Flaw *flaw)
{
    int64_t value = OS_UNKNOWN;
    if (text.size && !figure_parse(text, &value)) {
        Slice rest = text;
        bool is_digits = figure_take_digits(&rest, &(uint64_t){0}) == text.size;
        complain(flaw, column->name, is_digits ? "is too large" : "is not a whole number", text);
    } else if (value > (column->form == FORM_PEAK ? MAX_PEAK_KIB : MAX_TIME_US)) {
        complain(flaw, column->name, "is too large", text);
    }
    return value;
}

static int64_t read_time(Slice text, const ColumnInfo *column, Flaw *flaw)
{
    int64_t utc_us = OS_UNKNOWN;
    if (!timestamp_parse(text, &utc_us) && !timestamp_parse(slice_trim(text), &utc_us)) {
        complain(flaw, column->name, "is not like 2026-03-01T09:30:00.123456Z", text);
    }
    return utc_us;
}

// A kind that we do not know may come from a later version.
static RowKind read_kind(Slice text)
{
    if (slice_is(text, "compile")) {
        return ROW_COMPILE;
    }
    text = slice_trim(text);
    for (RowKind kind = 0; kind < ROW_KIND_COUNT; kind++) {
        if (slice_is_folded(text, row_kind_name(kind))) {
            return kind;
        }
    }
    return ROW_OTHER;
}

static Slice without_guard(Slice text)
{
    Slice rest = text;
    return slice_accept(&rest, "'") && record_looks_like_formula(rest) ? rest : text;
}

static Slice read_status(Slice text)
{
    int64_t code;
    if (slice_is(text, "0") || !figure_parse(text, &code)) {
        return without_guard(slice_trim(text));
    }
    // 137.0, from a table that keeps every number as a fraction.
    Slice fraction = slice_trim(text);
    Slice whole = slice_split(&fraction, '.');
    int64_t whole_code;
    return code == 0                                                ? SLICE("0")
           : figure_parse(whole, &whole_code) && whole_code == code ? whole
                                                                    : slice_trim(text);
}

// People add a row of sums under a table.
static void check_names(const Row *row, Flaw *flaw)
{
    if (row->output.size || row->usage.start_us != OS_UNKNOWN) {
        return;
    }
    if (!row->tool.size || slice_is_folded(row->tool, "total") ||
        slice_is_folded(row->tool, "sum")) {
        complain(flaw, NULL, "it names no job", SLICE(""));
    }
}

static Flaw check_field_count(const Fields *fields, size_t expected)
{
    if (fields->count < expected) {
        return (Flaw){.complaint = "it is cut short"};
    }
    bool too_many = fields->count > expected && count_without_padding(fields) > expected;
    return (Flaw){.complaint = too_many ? "it has too many fields" : NULL};
}

static Slice field_at(const Fields *fields, size_t position)
{
    return position < fields->count ? fields->items[position] : SLICE("");
}

static void read_column(Row *row, const ColumnInfo *column, Slice text, Flaw *flaw)
{
    void *member = (char *)row + column->offset;
    switch (column->form) {
    case FORM_PATH:
        *(Slice *)member = text;
        break;
    case FORM_TEXT:
        *(Slice *)member = without_guard(text);
        break;
    case FORM_STATUS:
        *(Slice *)member = read_status(text);
        break;
    case FORM_FIGURE:
    case FORM_PEAK:
        *(int64_t *)member = read_figure(text, column, flaw);
        break;
    case FORM_TIME:
        *(int64_t *)member = read_time(text, column, flaw);
        break;
    case FORM_KIND:
        row->kind = read_kind(text);
        break;
    }
}

// An empty `unseen` says that nothing is lacking, and an empty `command` or `headers` that the job
// had none. If someone has deleted such a column, that is not known.
static void allow_for_deleted_columns(const Layout *layout, Row *row)
{
    const size_t *at = layout->positions;
    if (at[COLUMN_COMMAND] == RECORD_MAX_FIELDS) {
        row->files = SLICE("");
    } else if (row->files.size && (at[COLUMN_UNSEEN] == RECORD_MAX_FIELDS ||
                                   at[COLUMN_HEADERS] == RECORD_MAX_FIELDS)) {
        row->unseen = SLICE(UNSEEN_UNKNOWN);
    }
}

Flaw parse_full_row(const Fields *fields, const Layout *layout, LogRow *result)
{
    Flaw flaw = check_field_count(fields, layout->field_count);
    Row *row = &result->row;
    *row = row_unknown();
    for (size_t column = 0; column < layout->column_end; column++) {
        Slice text = field_at(fields, layout->positions[column]);
        if (text.size) {
            read_column(row, &ROW_COLUMNS[column], text, &flaw);
        }
    }
    allow_for_deleted_columns(layout, row);
    Slice total = field_at(fields, layout->total_position);
    result->total_only = total.size && row->usage.wall_us == OS_UNKNOWN;
    if (result->total_only) {
        row->usage.wall_us = read_figure(total, &ROW_COLUMNS[COLUMN_WALL_US], &flaw);
    }
    check_names(row, &flaw);
    return flaw;
}

// Five columns are never empty, and spell an unknown figure as 0.
static int64_t read_one_of_five(const Fields *fields, Column column, Flaw *flaw)
{
    Slice text = field_at(fields, column);
    if (!text.size) {
        complain(flaw, NULL, "it is cut short", text);
    }
    int64_t value = read_figure(text, &ROW_COLUMNS[column], flaw);
    return value ? value : OS_UNKNOWN;
}

Flaw parse_five_columns(const Fields *fields, LogRow *result)
{
    Flaw flaw = check_field_count(fields, FIVE_COLUMNS);
    *result = (LogRow){.row = row_unknown(), .total_only = true};
    Row *row = &result->row;
    row->tool = field_at(fields, COLUMN_TOOL);
    row->output = field_at(fields, COLUMN_OUTPUT);
    row->usage.wall_us = read_one_of_five(fields, COLUMN_WALL_US, &flaw);
    if (flaw.column) {
        flaw.column = "total";
    }
    row->usage.user_us = read_one_of_five(fields, COLUMN_USER_US, &flaw);
    row->usage.peak_kib = read_one_of_five(fields, COLUMN_PEAK_KIB, &flaw);
    int64_t number;
    if (!row->tool.size ||
        (ascii_is_digit(row->tool.data[0]) && figure_parse(row->tool, &number))) {
        complain(&flaw, NULL, "it names no tool", SLICE(""));
    }
    check_names(row, &flaw);
    return flaw;
}
