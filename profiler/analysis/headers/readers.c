// `report --header`.
#include "profiler/analysis/headers/readers.h"

#include "profiler/analysis/headers/compiles.h"
#include "profiler/support/message.h"
#include "profiler/support/shell.h"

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
    for (uint32_t job = 0; compiles->fingerprints && job < build->job_count; job++) {
        VersionRanges ranges = compiles_headers(compiles, job);
        for (size_t i = 0; i < ranges.count; i++) {
            keeps[job] |= before[ranges.items[i].first] != before[ranges.items[i].end];
        }
        found |= keeps[job];
    }
    size_t unseen = compiles->unknown_count + compiles->unusable_count + compiles->partial_count;
    if (found) {
        build->unchosen_jobs = build_keep_jobs(build, keeps);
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
