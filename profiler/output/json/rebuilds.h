// `why` and `check`, for programs. `top` is the length of each list.
#ifndef PROFILER_OUTPUT_JSON_REBUILDS_H
#define PROFILER_OUTPUT_JSON_REBUILDS_H

#include "profiler/analysis/rebuilds/check.h"
#include "profiler/analysis/rebuilds/why.h"
#include "profiler/output/json/document.h"

void why_write_json(Json *json, Arena *arena, const Why *why, ChosenJobs chosen, size_t top);
void check_write_json(Json *json, const Check *check, size_t top);

// The member `causes`.
void causes_write_json(Json *json, Arena *arena, Causes causes, size_t top, bool with_waste);

#endif
