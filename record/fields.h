// Cutting one record of a CSV file into its fields.
#ifndef RECORD_FIELDS_H
#define RECORD_FIELDS_H

#include "base/slice.h"

enum {
    // Room for three of Windows' longest paths.
    RECORD_MAX_BYTES = 128 << 10,
    // Later fields are dropped.
    RECORD_MAX_FIELDS = 256,
};

// In the order in which they are tried.
#define FIELD_SEPARATORS ",;\t|"

typedef struct {
    char separator;
    bool clang_quotes; // A backslash escapes a quote. Otherwise quotes are doubled.
    bool padded;       // Spaces around a field are not part of it.
} Dialect;

typedef struct {
    Slice items[RECORD_MAX_FIELDS]; // They point into the text, or into `unescaped`.
    size_t count;
    size_t size;  // Of the record, with its line end.
    size_t lines; // More than one if a quoted field holds a line break.
    bool ended;   // By a line end, rather than by the end of the text.
    size_t unescaped_size;
    char unescaped[2 * RECORD_MAX_BYTES]; // A field is unescaped at most twice.
} Fields;

// What precedes the first LF or CR.
Slice fields_first_line(Slice text);

// The size of the LF, CRLF or CR that the text starts with, or 0.
size_t fields_line_end_size(Slice text);

// RFC 4180 with this separator; padded if a space stands beside its first use in the line.
Dialect fields_dialect(Slice line, char separator);

// Splits the record that the text starts with. False if its quotes are wrong, if it holds a NUL or
// if it is too long.
bool fields_split(Fields *fields, Slice text, Dialect dialect);

// Undoes clang's escapes in a field that was split without them.
Slice fields_remove_backslashes(Fields *fields, Slice field);

#endif
