// The Markdown half of document.h, as GitHub and GitLab read it.
#ifndef PROFILER_OUTPUT_TEXT_MARKDOWN_H
#define PROFILER_OUTPUT_TEXT_MARKDOWN_H

#include "profiler/output/text/document.h"

void markdown_line(Buffer *out, Tone tone, const char *text);
void markdown_table(Buffer *out, const Table *table);

#endif
