// The few figures and warnings that open a report. The text and the page only lay them out.
#ifndef PROFILER_ANALYSIS_HEADLINE_H
#define PROFILER_ANALYSIS_HEADLINE_H

#include "profiler/analysis/analysis.h"
#include "profiler/analysis/overrun.h"

enum {
    MOST_HEADLINE_FIGURES = 8,
};

typedef struct {
    const char *label;
    const char *figure;
    const char *remark; // Or "".
    const char *line;   // The same as a line of text, or NULL if `title` or a list has it.
} HeadlineFigure;

// All of its text may hold names from a log.
typedef struct {
    const char *title;  // The jobs, the elapsed time and the CPU time, in one line.
    bool nothing_to_do; // Then the title says so, and there is nothing else.
    HeadlineFigure figures[MOST_HEADLINE_FIGURES];
    size_t figure_count;
    int64_t memory_kib;        // The most at once, or OS_UNKNOWN,
    const char *memory_method; // and how that is known.
    Overrun overrun;
    Words warnings; // Why the figures are not those of a whole build; and any overrun.
} Headline;

Headline headline_make(Arena *arena, const Analysis *analysis);

#endif
