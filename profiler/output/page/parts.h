// The page's template, and the parts of its data that the JSON report lacks. Their types are in
// assets/scripts/data.js. Jobs are given by their index.
#ifndef PROFILER_OUTPUT_PAGE_PARTS_H
#define PROFILER_OUTPUT_PAGE_PARTS_H

#include "profiler/output/json/members.h"

// What cmake/Embed.cmake makes of assets/: UTF-8, with a NUL after it. The data goes at the mark.
extern const unsigned char PAGE_TEMPLATE[];
#define PAGE_DATA_MARK "/* DATA */"

// Every job, and where to draw it.
void page_write_jobs(Json *json, const Report *report);

// The records of all the page's runs, which are read when the first of them needs explaining.
typedef struct {
    const Build *build;
    Records records;
} PageHistory;

// If the report is of one run that built on an earlier build.
void page_write_causes(Json *json, const Report *report, PageHistory *history);

void page_write_headers(Json *json, const Report *report);

#endif
