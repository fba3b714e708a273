// The sentences that qualify a report.
#ifndef REPORT_ANALYSIS_NOTES_H
#define REPORT_ANALYSIS_NOTES_H

#include "report/model/build.h"

enum {
    MAX_NOTES = 12,
};

typedef struct {
    const char *items[MAX_NOTES];
    size_t count;
} Notes;

// What was left out in loading.
void notes_add_left_out(Notes *notes, Arena *arena, const Build *build);

// Which figures may mislead.
void notes_add_warnings(Notes *notes, Arena *arena, const Build *build);

// The same, for an answer that rests on the peaks alone.
void notes_add_memory_warnings(Notes *notes, Arena *arena, const Build *build);

// And for one side of a comparison.
void notes_add_diff_warnings(Notes *notes, Arena *arena, const Build *build);

#endif
