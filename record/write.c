// Spelling rows: the readable line, clang's five columns and the full log.
#include "record/write.h"

#include "record/timestamp.h"

static const char PATH_GUARD[] = "./";
static const char TEXT_GUARD[] = "'";

bool record_looks_like_formula(Slice text)
{
    return text.size && slice_find_byte(SLICE("=+-@\t\r"), text.data[0]) != SLICE_NOT_FOUND &&
           !slice_is(text, "-");
}

static void append_milliseconds(Buffer *out, const char *label, int64_t time_us)
{
    buffer_append_string(out, label);
    if (time_us == OS_UNKNOWN) {
        buffer_append_string(out, "unknown");
        return;
    }
    buffer_append_integer(out, time_us / 1000);
    buffer_append_byte(out, '.');
    buffer_append_digits(out, (uint64_t)(time_us % 1000), 10, 3);
    buffer_append_string(out, " ms");
}

// A terminal would obey them, and a newline would let a file's name pass for another line.
static void append_with_controls_escaped(Buffer *out, Slice text)
{
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        // U+0080 to U+009F are controls too.
        bool is_c1 = byte == 0xC2 && i + 1 < text.size && (text.data[i + 1] & 0xE0) == 0x80;
        if (byte < ' ' || byte == 0x7F || is_c1) {
            buffer_append_string(out, "\\x");
            buffer_append_digits(out, is_c1 ? (unsigned char)text.data[++i] : byte, 16, 2);
        } else {
            buffer_append_byte(out, (char)byte);
        }
    }
}

void record_write_readable(Buffer *out, const Row *row)
{
    append_with_controls_escaped(out, row->tool);
    buffer_append_string(out, ": output=");
    append_with_controls_escaped(out, row->output.size ? row->output : SLICE("\"\""));
    append_milliseconds(out, ", total=", row->usage.wall_us);
    append_milliseconds(out, ", user=", row->usage.user_us);
    buffer_append_string(out, ", mem=");
    if (row->usage.peak_kib == OS_UNKNOWN) {
        buffer_append_string(out, "unknown\n");
        return;
    }
    buffer_append_integer(out, row->usage.peak_kib);
    buffer_append_string(out, " Kb\n");
}

static void append_as_clang_quotes(Buffer *out, Slice path)
{
    buffer_append_byte(out, '"');
    buffer_append_string(out, record_looks_like_formula(path) ? PATH_GUARD : "");
    for (size_t i = 0; i < path.size; i++) {
        if (path.data[i] == '"' || path.data[i] == '\\' || path.data[i] == '$') {
            buffer_append_byte(out, '\\');
        }
        buffer_append_byte(out, path.data[i]);
    }
    buffer_append_string(out, "\",");
}

static void append_figure_or_zero(Buffer *out, int64_t figure, char after)
{
    buffer_append_integer(out, figure == OS_UNKNOWN ? 0 : figure);
    buffer_append_byte(out, after);
}

void record_write_five_columns(Buffer *out, const Row *row)
{
    append_as_clang_quotes(out, row->tool);
    append_as_clang_quotes(out, row->output);
    append_figure_or_zero(out, row->usage.wall_us, ',');
    append_figure_or_zero(out, row->usage.user_us, ',');
    append_figure_or_zero(out, row->usage.peak_kib, '\n');
}

// Semicolons and tabs too: some spreadsheets split on them.
static bool needs_quotes(Slice text)
{
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t') {
            return true;
        }
    }
    return false;
}

static void append_field(Buffer *out, Slice text, const char *guard)
{
    const char *quote = needs_quotes(text) ? "\"" : "";
    buffer_append_string(out, quote);
    buffer_append_string(out, record_looks_like_formula(text) ? guard : "");
    for (size_t end; (end = slice_find_byte(text, '"')) != SLICE_NOT_FOUND;) {
        buffer_append(out, slice_take(text, end));
        buffer_append_string(out, "\"\"");
        text = slice_skip(text, end + 1);
    }
    buffer_append(out, text);
    buffer_append_string(out, quote);
}

static void append_column(Buffer *out, const Row *row, const ColumnInfo *column)
{
    const void *member = (const char *)row + column->offset;
    const Slice *text = member;
    const int64_t *figure = member;
    switch (column->form) {
    case FORM_PATH:
    case FORM_TEXT:
    case FORM_STATUS:
        append_field(out, *text, column->form == FORM_PATH ? PATH_GUARD : TEXT_GUARD);
        break;
    case FORM_FIGURE:
    case FORM_PEAK:
        if (*figure != OS_UNKNOWN) {
            buffer_append_integer(out, *figure);
        }
        break;
    case FORM_TIME:
        if (*figure >= 0) {
            timestamp_append(out, *figure);
        }
        break;
    case FORM_KIND:
        buffer_append_string(out, row_kind_name(row->kind));
        break;
    }
}

void record_write_header_part(Buffer *out, Column count)
{
    for (Column column = 0; column < count; column++) {
        buffer_append_string(out, ROW_COLUMNS[column].name);
        buffer_append_byte(out, column + 1 < count ? ',' : '\n');
    }
}

void record_write_full_part(Buffer *out, const Row *row, Column count)
{
    for (Column column = 0; column < count; column++) {
        append_column(out, row, &ROW_COLUMNS[column]);
        buffer_append_byte(out, column + 1 < count ? ',' : '\n');
    }
}

void record_write_header(Buffer *out)
{
    record_write_header_part(out, COLUMN_COUNT);
}

void record_write_full(Buffer *out, const Row *row)
{
    record_write_full_part(out, row, COLUMN_COUNT);
}
