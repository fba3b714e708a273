// A list of named things with a few figures each, before it is laid out.
#ifndef PROFILER_OUTPUT_TEXT_TABLE_H
#define PROFILER_OUTPUT_TEXT_TABLE_H

#include "base/array.h"
#include "base/buffer.h"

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
    int64_t bar; // Drawn in proportion to the table's highest.
    const char *name;
    const char *remark; // Our own words, after the name; or NULL.
} TableRow;

typedef struct {
    const char *title; // Up to ten columns, it shares a terminal's line with the headings.
    const char *headings[TABLE_MAX_FIGURES]; // A figure whose heading is NULL is not shown.
    Tone tone;
    bool names_are_code; // Shorten them at the end, where a path would lose its middle.
    ARRAY(TableRow) rows;
    size_t left_out; // Rows that did not make the list.
} Table;

// The row's text must last until the table is written.
void table_add(Table *table, TableRow row);

// The name of one of the table's rows, no wider than `width`. If it must be shortened, it keeps the
// part that tells it from the rows around it. The names must be well-formed.
void table_append_name(Buffer *out, const Table *table, const TableRow *row, size_t width);

#endif
