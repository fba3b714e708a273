// What the page needs beside the JSON report: every job, and where to draw it.
#ifndef PROFILER_OUTPUT_PAGE_JOBS_H
#define PROFILER_OUTPUT_PAGE_JOBS_H

#include "profiler/output/formats.h"
#include "profiler/output/json/document.h"

// A JobData of assets/scripts/data.js.
void page_write_jobs(Json *json, const char *key, const Report *report);

#endif
