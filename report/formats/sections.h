// The parts of the readable report, which the summary after a run shares.
#ifndef REPORT_FORMATS_SECTIONS_H
#define REPORT_FORMATS_SECTIONS_H

#include "report/formats/document.h"
#include "report/formats/format.h"

// Each writes nothing if it has nothing to say.
void section_headline(Document *document, const Report *report);
void section_failures(Document *document, const Report *report);
void section_leaders(Document *document, const Report *report);
void section_largest(Document *document, const Report *report);

#endif
