// The parts of JSON output that have more than one use, or a file of their own.
#ifndef PROFILER_OUTPUT_JSON_MEMBERS_H
#define PROFILER_OUTPUT_JSON_MEMBERS_H

#include "profiler/output/formats.h"
#include "profiler/output/json/document.h"

// The object that `--format json` prints.
void report_json_write(Json *json, const char *key, const Report *report);

// The object that `runs --format json` prints.
void runs_json_write(Json *json, const char *key, Arena *arena, const Build *build,
                     const Trend *trend);

// One of Build.jobs, as an item of a list.
void report_json_job(Json *json, const Report *report, size_t index);

// The member `causes`.
void causes_write_json(Json *json, Arena *arena, Causes causes, size_t top, bool with_waste);

// Members of the report's object.
void run_totals_write_json(Json *json, const Report *report);
void forecast_write_json(Json *json, const Report *report);
void headers_write_json(Json *json, const Report *report);
void time_trace_write_json(Json *json, const Report *report);

#endif
