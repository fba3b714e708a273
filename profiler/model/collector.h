// Gathering the rows of one log after another into a build.
#ifndef PROFILER_MODEL_COLLECTOR_H
#define PROFILER_MODEL_COLLECTOR_H

#include "profiler/model/run_list.h"
#include "record/parse.h"

// Set `build`, `request` and `spares`, and zero the rest.
typedef struct {
    Build *build;
    const LoadRequest *request;
    bool spares; // Do not store the rows of runs that lack the id or label which is asked for.
    bool spared_too_much; // A label came after some of its run's rows, as in a sorted log.
    Rows rows;
    size_t row_count;
    Names other_runs;
    Buffer key;
    char *free_text; // Names are packed, since alignment would add a tenth to a short row.
    size_t free_text_size;
    // Of the current log.
    const char *log;
    size_t first_side_row;
    size_t first_context;
    size_t first_part;
    Names run_ids;
    Names context_keys;
    JobContext *last_context; // Of the row before, which the next tends to share.
} Collector;

// `path` must last as long as the build.
void collector_start_log(Collector *collector, const char *path);
void collector_add(Collector *collector, const LogRow *found);

// Chooses among the log's runs.
void collector_end_log(Collector *collector);

// Completes the build, and frees the rest.
void collector_finish(Collector *collector);

#endif
