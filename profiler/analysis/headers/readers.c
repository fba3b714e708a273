// `report --header`.
#include "profiler/analysis/headers/readers.h"

#include "profiler/analysis/headers/compiles.h"
#include "profiler/support/glob.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"

typedef struct {
    uint32_t *matches_before; // For each version and one more.
    bool found;
} HeaderSearch;

static void search_range(void *context, uint32_t first, uint32_t end)
{
    HeaderSearch *search = context;
    search->found |= search->matches_before[first] != search->matches_before[end];
}

bool readers_keep(Build *build, const char *pattern)
{
    Arena arena = memory_arena();
    Compiles *compiles = compiles_make(&arena, build);
    const FileTable *files = &compiles->files;
    uint32_t *before = arena_array(&arena, files->versions.count + 1, sizeof *before);
    for (uint32_t i = 0; i < files->versions.count; i++) {
        bool matches =
            glob_matches_path(slice_of(pattern), slice_of(files->versions.items[i].path)) ||
            glob_matches_path(slice_of(pattern), file_table_name(files, i));
        before[i + 1] = before[i] + matches;
    }
    bool *keeps = arena_array(&arena, build->job_count, sizeof *keeps);
    bool found = false;
    for (uint32_t job = 0; job < build->job_count; job++) {
        HeaderSearch search = {before, false};
        if (compiles->fingerprints) {
            compiles_visit_headers(compiles, job, search_range, &search);
        }
        keeps[job] = search.found;
        found |= search.found;
    }
    size_t unseen = compiles->unknown_count + compiles->unusable_count + compiles->partial_count;
    if (found) {
        build_keep_jobs(build, keeps);
    }
    if (unseen || !compiles->list.count) {
        message("%s; `" PROGRAM_NAME " run --headers` learns them all",
                found ? "some compiles may be missing, since not all their headers are known"
                      : "no compile is known to read such a header, but some headers are unknown");
    } else if (!found) {
        message("no compile read a header that matches '%s'", pattern);
    }
    compiles_free(compiles);
    arena_free(&arena);
    return found;
}
