// Paragraphs and tables, laid out for a terminal or as Markdown. All text may come from a log: it
// is escaped here.
#ifndef PROFILER_OUTPUT_TEXT_DOCUMENT_H
#define PROFILER_OUTPUT_TEXT_DOCUMENT_H

#include "base/format.h"
#include "base/words.h"
#include "profiler/output/output.h"
#include "profiler/output/text/table.h"

typedef struct {
    Output *out;
    Arena *arena;
    bool colour;
    size_t width; // In columns.
    bool started;
    bool owes_break; // Before whatever comes next.
} Document;

// Takes the width and the colours of the output's terminal, if it is one.
Document document_start(Output *out, Arena *arena);

// Ends a block: a blank line will part it from the next, if there is one.
void document_break(Document *document);

// A sentence or a few, wrapped to the width. In Markdown, an item of a list.
void document_line(Document *document, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);

// The same, as the start of a block.
void document_paragraph(Document *document, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);

// Lines to copy, indented and never wrapped. In Markdown, code within the last item.
void document_code(Document *document, Words lines);

// A block of warnings, unless there are none.
void document_notes(Document *document, Words notes);

// Writes the table as a block, unless it is empty, and frees its rows.
void document_table(Document *document, Table *table);

// The Markdown halves of these, as GitHub and GitLab read it, for text that is safe to show.
void markdown_line(Buffer *out, Tone tone, const char *text);
void markdown_table(Buffer *out, const Table *table);

#endif
