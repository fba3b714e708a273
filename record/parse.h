// What the fields of a record mean: a header, a row of the full log, or five columns.
#ifndef RECORD_PARSE_H
#define RECORD_PARSE_H

#include "record/fields.h"
#include "record/row.h"

// In a merged table, the third of five columns: it may be wall time or CPU time.
#define TOTAL_COLUMN_NAME "total_us"

enum {
    FIVE_COLUMNS = 5,
};

// A row as it was read. Its times are below 2^50 and its peaks below 2^31, so sums are safe.
typedef struct {
    Row row;
    bool total_only; // `wall_us` holds five columns' total.
} LogRow;

// Where a header puts the columns. One that it lacks is at RECORD_MAX_FIELDS.
typedef struct {
    size_t field_count;
    size_t positions[COLUMN_COUNT];
    size_t column_end; // It has none from this one on, like the logs of earlier versions.
    size_t total_position;
} Layout;

// Why a record is no row: "peak_kib", "is not a whole number", "12x". A NULL complaint means that
// it is one.
typedef struct {
    const char *column; // Or NULL.
    const char *complaint;
    Slice value;
} Flaw;

// A header names `output` and at least one figure.
bool parse_header(const Fields *fields, Layout *layout);

// The row points into the fields.
Flaw parse_full_row(const Fields *fields, const Layout *layout, LogRow *result);
Flaw parse_five_columns(const Fields *fields, LogRow *result);

#endif
