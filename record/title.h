// What to make of a line that comes before any header or row.
#ifndef RECORD_TITLE_H
#define RECORD_TITLE_H

#include "record/read.h"

typedef struct {
    LogVerdict verdict;     // Should no header or row follow.
    bool is_foreign_header; // What follows is somebody else's table, however much like ours.
    bool is_bad_row;        // Rather than a title.
} Title;

// Uses `fields` as scratch.
Title title_inspect(Fields *fields, Slice line);

#endif
