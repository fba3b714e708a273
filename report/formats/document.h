// Paragraphs and tables, laid out for a terminal or as Markdown. All text may come from a log: it
// is escaped here.
#ifndef REPORT_FORMATS_DOCUMENT_H
#define REPORT_FORMATS_DOCUMENT_H

#include "report/support/output.h"

enum {
    TABLE_MAX_FIGURES = 5,
};

typedef enum {
    TONE_PLAIN,
    TONE_STRONG,
    TONE_FAINT,
    TONE_GOOD,
    TONE_WARNING,
    TONE_BAD,
} Tone;

typedef struct {
    const char *figures[TABLE_MAX_FIGURES];
    int64_t bar; // Drawn in proportion to the table's highest. If all are 0, there are no bars.
    const char *name;
    const char *remark; // Our own words, after the name; or NULL.
} TableRow;

// Each row is some figures, a bar and a name, which is shortened to fit a terminal.
typedef struct {
    const char *title;                       // It heads the names.
    const char *headings[TABLE_MAX_FIGURES]; // A figure whose heading is NULL is not shown.
    Tone tone;
    bool names_are_code; // Shorten them at the end, where a path would lose its middle.
    Buffer rows;         // Of TableRow.
    size_t left_out;     // Rows that did not make the list.
} Table;

typedef struct {
    Output *out;
    bool markdown;
    bool colour;
    size_t width; // In columns.
    bool started;
} Document;

// Takes the width and the colours of the output's terminal, if it is one.
Document document_for_text(Output *out);
Document document_for_markdown(Output *out);

// Begins a block of lines.
void document_break(Document *document);

// A sentence or a few, wrapped to the width. In Markdown, an item of a list.
void document_line(Document *document, Tone tone, const char *text);

// The row's text must last until the table is written.
void table_add(Table *table, TableRow row);

// Writes the table as a block, unless it is empty, and frees its rows.
void document_table(Document *document, Table *table);

#endif
