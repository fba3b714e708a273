// The parts of the readable report, which the summary after a run shares.
#ifndef PROFILER_OUTPUT_TEXT_SECTIONS_H
#define PROFILER_OUTPUT_TEXT_SECTIONS_H

#include "profiler/output/report.h"
#include "profiler/output/text/document.h"

// Each writes nothing if it has nothing to say.
void section_headline(Document *document, const Report *report);
void section_advice(Document *document, const Report *report, bool with_code);
void section_critical_path(Document *document, const Report *report);
void section_predictions(Document *document, const Report *report);
void section_headers(Document *document, const Report *report);
void time_trace_write_section(Document *document, const Report *report);

// One line of a block: the length of the critical path, and the highest -j that helps.
void line_critical_path(Document *document, const Report *report);

#define CORES_CONTEND_NOTE                                                                         \
    "Predictions assume a free core for each job. Real cores share caches, memory and disks, so "  \
    "expect less gain at a high -j."

// The report's notes, with what the forecast lacks or why it is rough.
Words forecast_add_notes(const Report *report);

// A sentence on the traces that were left out, or NULL if none was.
const char *time_trace_note(Arena *arena, const TraceSummary *summary);

// The advice, the headline and the failures.
void section_opening(Document *document, const Report *report);

// One short list: the first by the order chosen, and the largest and the most waited on too.
void section_main_jobs(Document *document, const Report *report);

#endif
