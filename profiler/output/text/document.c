// Laying out lines and tables for a terminal.
#include "profiler/output/text/document.h"

#include "profiler/support/visible.h"

enum {
    NARROWEST_NAME = 16,
    FIGURE_WIDTH = 8, // "80.3 MiB", so that most tables line up with each other.
    BAR_CELLS = 8,
    BAR_COLUMN_WIDTH = 2 + BAR_CELLS,
};

static const char GAP[] = "  ";
static const char BAR_COLOUR[] = "\033[36m";
static const char PLAIN_COLOUR[] = "\033[0m";
static const char *const TONE_COLOURS[] = {
    [TONE_PLAIN] = "",        [TONE_STRONG] = "\033[1m",   [TONE_FAINT] = "\033[2m",
    [TONE_GOOD] = "\033[32m", [TONE_WARNING] = "\033[33m", [TONE_BAD] = "\033[1;31m",
};

Document document_start(Output *out, Arena *arena)
{
    const char *no_colour = os_getenv("NO_COLOR");
    int columns = os_terminal_size(out->file).columns;
    return (Document){
        .out = out,
        .arena = arena,
        .colour = !(no_colour && *no_colour) && os_terminal_enable_colour(out->file),
        // A file or a pipe gets whole names, and sentences that can be searched for.
        .width = columns > 0 ? (size_t)columns : SIZE_MAX,
    };
}

static bool is_markdown(const Document *document)
{
    return document->out->format == FORMAT_MARKDOWN;
}

static void put(Document *document, const char *text)
{
    buffer_append_string(&document->out->text, text);
}

static void put_repeated(Document *document, const char *text, size_t count)
{
    while (count--) {
        put(document, text);
    }
}

// Sets a colour, or with PLAIN_COLOUR ends it.
static void put_colour(Document *document, const char *colour)
{
    put(document, document->colour ? colour : "");
}

static void put_in_tone(Document *document, Tone tone, Slice text)
{
    bool coloured = tone != TONE_PLAIN && text.size;
    put_colour(document, coloured ? TONE_COLOURS[tone] : "");
    buffer_append(&document->out->text, text);
    put_colour(document, coloured ? PLAIN_COLOUR : "");
}

void document_break(Document *document)
{
    document->owes_break = document->started;
}

static void begin_writing(Document *document)
{
    put(document, document->owes_break ? "\n" : "");
    document->owes_break = false;
    document->started = true;
}

// ---- Lines ----

// As many words as fit, and at least one.
static Slice take_line(Slice *text, size_t width)
{
    Slice line = slice_split(text, ' ');
    for (size_t used = visible_width(line); text->size;) {
        Slice rest = *text;
        Slice word = slice_split(&rest, ' ');
        used += 1 + visible_width(word);
        if (used > width) {
            break;
        }
        line = slice_between(line.data, word.data + word.size);
        *text = rest;
    }
    return line;
}

PRINTF_LIKE(3, 0)
static void put_line(Document *document, Tone tone, const char *format, va_list values)
{
    Buffer text = BUFFER_ON(document->arena);
    buffer_format_list(&text, format, values);
    const char *visible = visible_string(document->arena, buffer_string(&text));
    begin_writing(document);
    if (is_markdown(document)) {
        markdown_line(&document->out->text, tone, visible);
    } else {
        for (Slice rest = slice_of(visible); rest.size; put(document, "\n")) {
            put_in_tone(document, tone, take_line(&rest, document->width));
        }
    }
}

void document_line(Document *document, Tone tone, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    put_line(document, tone, format, values);
    va_end(values);
}

void document_paragraph(Document *document, Tone tone, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    document_break(document);
    put_line(document, tone, format, values);
    va_end(values);
}

void document_code(Document *document, Words lines)
{
    // Markdown takes nothing in an indented block for markup.
    put(document, is_markdown(document) && lines.count ? "\n" : "");
    for (size_t i = 0; i < lines.count; i++) {
        put(document, is_markdown(document) ? "      " : "    ");
        visible_append(&document->out->text, slice_of(lines.items[i]));
        put(document, "\n");
    }
}

void document_notes(Document *document, Words notes)
{
    document_break(document);
    for (size_t i = 0; i < notes.count; i++) {
        document_line(document, TONE_WARNING, "%s", notes.items[i]);
    }
}

// ---- Tables ----

// A line is a bar, the figures and a name. The title stands over the bars.
typedef struct {
    size_t figure_widths[TABLE_MAX_FIGURES];
    size_t name_start;
    int64_t highest_bar;
} Columns;

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t width_of(const char *text)
{
    return visible_width(slice_of(text));
}

static Columns measure(const Table *table)
{
    Columns columns = {.name_start = BAR_COLUMN_WIDTH + strlen(GAP)};
    for (size_t i = 0; i < TABLE_MAX_FIGURES; i++) {
        if (!table->headings[i]) {
            continue;
        }
        size_t width = larger(FIGURE_WIDTH, width_of(table->headings[i]));
        for (size_t row = 0; row < table->rows.count; row++) {
            width = larger(width, width_of(table->rows.items[row].figures[i]));
        }
        columns.figure_widths[i] = width;
        columns.name_start += strlen(GAP) + width;
    }
    for (size_t row = 0; row < table->rows.count; row++) {
        int64_t bar = table->rows.items[row].bar;
        columns.highest_bar = bar > columns.highest_bar ? bar : columns.highest_bar;
    }
    return columns;
}

static void put_figures(Document *document, const Columns *columns, const char *const *figures)
{
    for (size_t i = 0; i < TABLE_MAX_FIGURES; i++) {
        if (columns->figure_widths[i]) {
            put(document, GAP);
            put_repeated(document, " ", columns->figure_widths[i] - width_of(figures[i]));
            put(document, figures[i]);
        }
    }
}

static void put_headings(Document *document, const Table *table, const Columns *columns)
{
    put_in_tone(document, table->tone == TONE_PLAIN ? TONE_STRONG : table->tone,
                slice_of(table->title));
    size_t width = width_of(table->title);
    if (width > BAR_COLUMN_WIDTH) {
        put(document, "\n");
        width = 0;
    }
    put_repeated(document, " ", BAR_COLUMN_WIDTH - width);
    put_colour(document, TONE_COLOURS[TONE_FAINT]);
    put_figures(document, columns, table->headings);
    put_colour(document, PLAIN_COLOUR);
    put(document, "\n");
}

static void put_bar(Document *document, int64_t value, int64_t highest)
{
    double share = value > 0 ? (double)value / (double)highest : 0;
    size_t halves = ((size_t)(share * (double)BAR_CELLS * 4) + 1) / 2;
    put(document, GAP);
    put_colour(document, BAR_COLOUR);
    put_repeated(document, "━", halves / 2);
    put_repeated(document, "╸", halves % 2);
    put_colour(document, PLAIN_COLOUR);
    put_repeated(document, " ", BAR_CELLS - (halves + 1) / 2);
}

static void put_row(Document *document, const Table *table, const Columns *columns,
                    const TableRow *row)
{
    put_bar(document, row->bar, columns->highest_bar);
    put_figures(document, columns, row->figures);
    put(document, GAP);
    size_t taken = columns->name_start + (row->remark ? 1 + strlen(row->remark) : 0);
    size_t width = larger(document->width, taken + NARROWEST_NAME) - taken;
    table_append_name(&document->out->text, table, row, width);
    if (row->remark) {
        put(document, *row->name ? " " : "");
        put_in_tone(document, table->tone == TONE_BAD ? TONE_BAD : TONE_FAINT,
                    slice_of(row->remark));
    }
    put(document, "\n");
    output_drain(document->out);
}

static void put_table(Document *document, const Table *table)
{
    Columns columns = measure(table);
    put_headings(document, table, &columns);
    for (size_t i = 0; i < table->rows.count; i++) {
        put_row(document, table, &columns, &table->rows.items[i]);
    }
    if (table->left_out) {
        put_repeated(document, " ", columns.name_start);
        put_in_tone(document, TONE_FAINT,
                    slice_of(arena_format(document->arena, "and %zu more", table->left_out)));
        put(document, "\n");
    }
}

void document_table(Document *document, Table *table)
{
    if (!table->rows.count) {
        return;
    }
    for (TableRow *row = table->rows.items; row < table->rows.items + table->rows.count; row++) {
        row->name = visible_string(document->arena, row->name);
        for (size_t i = 0; i < TABLE_MAX_FIGURES; i++) {
            row->figures[i] =
                visible_string(document->arena, table->headings[i] ? row->figures[i] : "");
        }
    }
    document_break(document);
    begin_writing(document);
    if (is_markdown(document)) {
        markdown_table(&document->out->text, table);
        document_break(document); // A line that followed at once would be taken for a row.
    } else {
        put_table(document, table);
    }
    ARRAY_FREE(&table->rows);
}
