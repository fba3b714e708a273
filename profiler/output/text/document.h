// Paragraphs and tables, laid out for a terminal or as Markdown. All text may come from a log: it
// is escaped here.
#ifndef PROFILER_OUTPUT_TEXT_DOCUMENT_H
#define PROFILER_OUTPUT_TEXT_DOCUMENT_H

#include "base/words.h"
#include "profiler/output/output.h"
#include "profiler/output/text/table.h"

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

// Lines to copy, indented and never wrapped. In Markdown, code within the last item.
void document_code(Document *document, Words lines);

// A block of warnings, unless there are none.
void document_notes(Document *document, Words notes);

// Writes the table as a block, unless it is empty, and frees its rows.
void document_table(Document *document, Table *table);

#endif
