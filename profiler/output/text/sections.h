// The parts of the readable report, which the summary after a run shares. Each writes nothing if it
// has nothing to say.
#ifndef PROFILER_OUTPUT_TEXT_SECTIONS_H
#define PROFILER_OUTPUT_TEXT_SECTIONS_H

#include "profiler/output/formats.h"
#include "profiler/output/text/document.h"

// The advice, the headline and the jobs that had not ended.
void section_headline(Document *document, const Report *report);

// The same, and the failures.
void section_opening(Document *document, const Report *report);

// One short list: the first by the order chosen, and the largest and the most waited on too.
void section_main_jobs(Document *document, const Report *report);

void section_critical_path(Document *document, const Report *report);
void section_predictions(Document *document, const Report *report);
void section_headers(Document *document, const Report *report);
void section_time_traces(Document *document, const Report *report);

// The cause that wasted most time, and its remedy.
void section_waste(Document *document, const Why *why);

#endif
