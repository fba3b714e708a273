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

static void append_figure(Buffer *out, int64_t figure)
{
    if (figure != OS_UNKNOWN) {
        buffer_append_integer(out, figure);
    }
}

static void append_column(Buffer *out, const Row *row, Column column)
{
    switch (column) {
    case COLUMN_TOOL:
        append_field(out, row->tool, PATH_GUARD);
        break;
    case COLUMN_OUTPUT:
        append_field(out, row->output, PATH_GUARD);
        break;
    case COLUMN_WALL_US:
        append_figure(out, row->usage.wall_us);
        break;
    case COLUMN_USER_US:
        append_figure(out, row->usage.user_us);
        break;
    case COLUMN_PEAK_KIB:
        append_figure(out, row->usage.peak_kib);
        break;
    case COLUMN_SYSTEM_US:
        append_figure(out, row->usage.system_us);
        break;
    case COLUMN_TREE_PEAK_KIB:
        append_figure(out, row->usage.tree_peak_kib);
        break;
    case COLUMN_START:
        if (row->usage.start_us >= 0) {
            timestamp_append(out, row->usage.start_us);
        }
        break;
    case COLUMN_STATUS:
        append_field(out, row->status, TEXT_GUARD);
        break;
    case COLUMN_KIND:
        buffer_append_string(out, row_kind_name(row->kind));
        break;
    case COLUMN_SOURCE:
        append_field(out, row->source, PATH_GUARD);
        break;
    case COLUMN_DIRECTORY:
        append_field(out, row->directory, PATH_GUARD);
        break;
    case COLUMN_LAUNCHER:
        append_field(out, row->launcher, PATH_GUARD);
        break;
    case COLUMN_HOST:
        append_field(out, row->host, TEXT_GUARD);
        break;
    case COLUMN_RUN:
        append_field(out, row->run, TEXT_GUARD);
        break;
    case COLUMN_WATCH:
        append_field(out, row->watch, TEXT_GUARD);
        break;
    case COLUMN_HELD_US:
        append_figure(out, row->held_us);
        break;
    case COLUMN_RETRIES:
        append_figure(out, row->retries);
        break;
    case COLUMN_PROCESS:
        append_figure(out, row->process);
        break;
    case COLUMN_ANCESTORS:
        append_field(out, row->ancestors, TEXT_GUARD);
        break;
    case COLUMN_INPUTS:
        append_field(out, row->inputs, TEXT_GUARD);
        break;
    case COLUMN_OUTPUTS:
        append_field(out, row->outputs, TEXT_GUARD);
        break;
    case COLUMN_HEADERS:
        append_field(out, row->headers, TEXT_GUARD);
        break;
    case COLUMN_PACE_NS:
        append_figure(out, row->pace_ns);
        break;
    case COLUMN_ELAPSED_US:
        append_figure(out, row->elapsed_us);
        break;
    case COLUMN_CPU_US:
        append_figure(out, row->cpu_us);
        break;
    case COLUMN_MACHINE_CPU_US:
        append_figure(out, row->machine_cpu_us);
        break;
    case COLUMN_MEMORY_KIB:
        append_figure(out, row->memory_kib);
        break;
    case COLUMN_BUDGET_KIB:
        append_figure(out, row->budget_kib);
        break;
    case COLUMN_CORES:
        append_figure(out, row->cores);
        break;
    case COLUMN_SLOTS:
        append_figure(out, row->slots);
        break;
    case COLUMN_DETAIL:
        append_field(out, row->detail, TEXT_GUARD);
        break;
    case COLUMN_COMMAND:
        append_field(out, row->command, TEXT_GUARD);
        break;
    case COLUMN_FILES:
        append_field(out, row->files, TEXT_GUARD);
        break;
    case COLUMN_UNSEEN:
        append_field(out, row->unseen, TEXT_GUARD);
        break;
    case COLUMN_VERSIONS:
        append_field(out, row->versions, TEXT_GUARD);
        break;
    case COLUMN_OVERHEAD:
        append_field(out, row->overhead, TEXT_GUARD);
        break;
    case COLUMN_INCLUDES:
        append_field(out, row->includes, TEXT_GUARD);
        break;
    case COLUMN_NAME:
        append_field(out, row->name, TEXT_GUARD);
        break;
    case COLUMN_COUNT:
        break;
    }
}

void record_write_header_part(Buffer *out, Column count)
{
    for (Column column = 0; column < count; column++) {
        buffer_append_string(out, row_column_name(column));
        buffer_append_byte(out, column + 1 < count ? ',' : '\n');
    }
}

void record_write_full_part(Buffer *out, const Row *row, Column count)
{
    for (Column column = 0; column < count; column++) {
        append_column(out, row, column);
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
