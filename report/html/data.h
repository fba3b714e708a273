// The members of the JSON object that the page reads. report/assets/scripts/data.js gives its type.
#ifndef REPORT_HTML_DATA_H
#define REPORT_HTML_DATA_H

#include "report/formats/format.h"
#include "report/formats/json_document.h"

typedef struct {
    Json json;
    const Report *report;
    Lanes lanes;
    Buffer visible; // Scratch space for page_text.
} Page;

// Text from a log, spelled as the terminal report spells it. Unknown text stays "".
void page_text(Page *page, const char *key, Slice text);

// What the analysis and the time traces found.
void page_write_findings(Page *page);

// Every job, and what the jobs share.
void page_write_jobs(Page *page);

#endif
