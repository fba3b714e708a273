// What each task waited for, as far as the files that it read can tell.
#ifndef PROFILER_ANALYSIS_GRAPH_FILE_WAITS_H
#define PROFILER_ANALYSIS_GRAPH_FILE_WAITS_H

#include "profiler/analysis/graph/process_tree.h"

typedef struct {
    int64_t written_us; // When the file was written.
    uint32_t writer;    // A task or a group; or NO_INDEX if no job is known to have written it.
    bool is_inferred;   // It is between groups, and the file is not a generator's.
} FileWait;

typedef ARRAY(FileWait) FileWaits;

// A wait also belongs to the outermost group that it can have held up: a make that uses the product
// of another make started only when all of that one had ended. Both ends of a wait have one owner.
// The result has the waits of each process, and lives in the arena.
const FileWaits *file_waits_find(Arena *arena, const Build *build, const Timeline *timeline,
                                 const ProcessTree *tree);

#endif
