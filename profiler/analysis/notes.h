// The sentences that qualify an answer: which figures may mislead, and what was left out.
#ifndef PROFILER_ANALYSIS_NOTES_H
#define PROFILER_ANALYSIS_NOTES_H

#include "base/words.h"
#include "profiler/analysis/headers/header_costs.h"

typedef enum {
    NOTES_FOR_REPORT,
    NOTES_FOR_MEMORY, // An answer that rests on the peaks alone.
    NOTES_FOR_DIFF,   // One side of a comparison.
} NotesPurpose;

Words notes_make(Arena *arena, const Build *build, NotesPurpose purpose);

// Adds which jobs the costs of headers leave out.
void notes_add_headers(Arena *arena, Words *sentences, const HeaderCosts *costs);

#endif
