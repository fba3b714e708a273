// The one place where runs are put in order and chosen, and where rows are grouped by run.
#ifndef PROFILER_MODEL_RUN_LIST_H
#define PROFILER_MODEL_RUN_LIST_H

#include "base/array.h"
#include "profiler/model/load.h"

typedef enum {
    PART_DROPPED,
    PART_EARLIER,
    PART_CHOSEN,
} PartUse;

// What one log holds of one run. Until the runs are listed, a context's `run` points to one.
typedef struct {
    Run run; // Only its id, label and times.
    size_t row_count;
    size_t last_row; // Its place among all the rows that were read.
    PartUse use;
    bool was_spared; // Some of its rows were not stored.
    uint32_t whole;  // The number of its run.
} RunPart;

// The rows as they were read. A side row's `jobs_before` counts all the jobs here. A row with no
// context is left out, as are those of a part that is dropped.
typedef struct {
    ARRAY(Job) jobs;
    ARRAY(SideRow) side_rows;
    ARRAY(JobContext *) contexts;
    ARRAY(RunPart *) parts;
} Rows;

static inline RunPart *run_part_of(const JobContext *context)
{
    return (RunPart *)context->run;
}

// Puts one log's parts in order, and sets their `use`.
void run_list_choose(RunPart **parts, size_t count, const LoadRequest *request);

// Joins the parts that have the same id and use into the build's runs, and gives it the rows.
void run_list_make(Build *build, Rows *rows);

#endif
