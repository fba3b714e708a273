// What each task waited for, as far as the files that it read can tell.
#ifndef PROFILER_ANALYSIS_GRAPH_FILE_WAITS_H
#define PROFILER_ANALYSIS_GRAPH_FILE_WAITS_H

#include "profiler/analysis/graph/process_tree.h"

typedef struct {
    int64_t written_us; // When the file was written.
    uint32_t writer;    // A task or a group; or NO_INDEX if no job is known to have written it.
    uint32_t next;      // Another wait of the same process, or NO_INDEX.
    bool is_inferred;   // It is between groups, and the file is not a generator's.
} FileWait;

typedef struct {
    ARRAY(FileWait) waits;
    uint32_t *first; // For each process: one of its waits, or NO_INDEX.
} FileWaits;

// A wait also belongs to the outermost group that it can have held up: a make that uses the product
// of another make started only when all of that one had ended. Both ends of a wait have one owner.
// `first` lives in the arena, and the caller frees `waits`.
FileWaits file_waits_find(Arena *arena, const Build *build, const Timeline *timeline,
                          const ProcessTree *tree);

#endif
