// What the page needs to lead from a cause or a header to its jobs. Jobs are given by their index.
#ifndef PROFILER_OUTPUT_PAGE_LINKS_H
#define PROFILER_OUTPUT_PAGE_LINKS_H

#include "profiler/analysis/rebuilds/records.h"
#include "profiler/output/formats.h"
#include "profiler/output/json/document.h"

// A Why of assets/scripts/data.js, if the report is of one run that built on an earlier build.
void page_write_causes(Json *json, const char *key, const Report *report, Records *records);

// A HeaderData of the same.
void page_write_headers(Json *json, const char *key, const Report *report);

#endif
