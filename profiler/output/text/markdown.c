// Writing lines and tables as Markdown, in which text from a log must stay text.
#include "profiler/output/text/document.h"

#include "profiler/support/memory.h"

static void append_prose(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~$#@", *text)) {
            buffer_append_byte(out, '\\');
        }
        buffer_append_byte(out, *text);
    }
}

// Longer than any run of backticks in the text.
static void append_fence(Buffer *out, Slice text)
{
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.size; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    for (size_t i = 0; i <= longest; i++) {
        buffer_append_byte(out, '`');
    }
}

// A code span, in which nothing is markup but a table's own pipe.
static void append_code(Buffer *out, Slice text)
{
    const char *padding = slice_contains(text, "`") ? " " : "";
    append_fence(out, text);
    buffer_append_string(out, padding);
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] != '|') {
            buffer_append_byte(out, text.data[i]);
        } else {
            // Parsers disagree on whether a second backslash undoes the escape.
            buffer_append_string(out, i && text.data[i - 1] == '\\' ? "\\x7c" : "\\|");
        }
    }
    buffer_append_string(out, padding);
    append_fence(out, text);
}

void markdown_line(Buffer *out, Tone tone, const char *text)
{
    const char *emphasis = tone == TONE_STRONG || tone == TONE_BAD ? "**" : "";
    buffer_format(out, "- %s", emphasis);
    append_prose(out, text);
    buffer_format(out, "%s\n", emphasis);
}

// Ends a line of the table.
static void append_figures(Buffer *out, const Table *table, const char *const *cells)
{
    for (size_t i = 0; i < TABLE_MAX_FIGURES; i++) {
        if (table->headings[i]) {
            buffer_append_string(out, " | ");
            append_prose(out, cells ? cells[i] : "---:");
        }
    }
    buffer_append_string(out, " |\n");
}

static void append_row(Buffer *out, const Table *table, const TableRow *row)
{
    Buffer name = {0};
    table_append_name(&name, table, row, SIZE_MAX);
    buffer_append_string(out, "| ");
    if (name.size) {
        append_code(out, memory_checked(&name));
    }
    if (row->remark) {
        buffer_append_byte(out, ' ');
        append_prose(out, row->remark);
    }
    append_figures(out, table, row->figures);
    buffer_free(&name);
}

void markdown_table(Buffer *out, const Table *table)
{
    buffer_append_string(out, "| ");
    append_prose(out, table->title);
    append_figures(out, table, table->headings);
    buffer_append_string(out, "| ---");
    append_figures(out, table, NULL);
    for (size_t i = 0; i < table->rows.count; i++) {
        append_row(out, table, &table->rows.items[i]);
    }
    if (table->left_out) {
        buffer_format(out, "| and %zu more |\n", table->left_out);
    }
}
