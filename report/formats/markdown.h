// The Markdown half of document.h, as GitHub and GitLab read it.
#ifndef REPORT_FORMATS_MARKDOWN_H
#define REPORT_FORMATS_MARKDOWN_H

#include "report/formats/document.h"

void markdown_line(Buffer *out, Tone tone, const char *text);
void markdown_table(Buffer *out, const Table *table);

#endif
