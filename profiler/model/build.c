// What can be told of one job: its name, its folder and how it ended.
#include "profiler/model/build.h"

#include "base/array.h"
#include "base/format.h"
#include "profiler/model/logged_path.h"
#include "profiler/support/memory.h"

#include <stdlib.h>

const JobFacts JOB_FACTS_UNKNOWN = {
    .held_us = OS_UNKNOWN,
    .retries = OS_UNKNOWN,
    .budget_kib = OS_UNKNOWN,
    .process = OS_UNKNOWN,
    .pace_ns = OS_UNKNOWN,
    .ancestors = "",
    .inputs = "",
    .outputs = "",
    .headers = "",
    .command = "",
    .files = "",
    .unseen = "",
};

void build_free(Build *build)
{
    free(build->jobs);
    free(build->side_rows);
    free(build->contexts);
    names_free(&build->hosts);
    names_free(&build->runs);
    arena_free(&build->arena);
    *build = (Build){0};
}

static bool job_was_killed(const Job *job)
{
    // The signal, a shell's status for it, and Windows' STATUS_NO_MEMORY.
    static const char *const STATUSES[] = {"SIGKILL", "137", "3221225495"};
    for (size_t i = 0; job->context->failed && i < COUNT_OF(STATUSES); i++) {
        if (slice_is_folded(slice_of(job->context->status), STATUSES[i])) {
            return true;
        }
    }
    return false;
}

// The first side row that stands after `jobs_before` jobs or more.
static size_t find_side_row(const Build *build, size_t jobs_before)
{
    size_t low = 0;
    for (size_t high = build->side_row_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (build->side_rows[middle].jobs_before < jobs_before) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool build_job_was_killed(const Build *build, size_t job)
{
    for (size_t i = find_side_row(build, job), end = find_side_row(build, job + 1); i < end; i++) {
        const Job *step = &build->side_rows[i].row;
        if (job_was_killed(step) && strcmp(step->output, build->jobs[job].output) == 0) {
            return true;
        }
    }
    return job_was_killed(&build->jobs[job]);
}

// Five columns have no directory to tell their system by.
static bool has_backslashes(const JobContext *context, Slice path)
{
    return context->from_windows || path_is_from_windows(path) ||
           (!*context->directory &&
            (slice_ends_with(path, ".obj") || slice_ends_with(path, ".exe")));
}

static void locate(const JobContext *context, Slice path, Buffer *scratch)
{
    buffer_clear(scratch);
    buffer_append(scratch, context->place);
    path_follow(scratch, path, has_backslashes(context, path));
}

// Most paths are already seen from the root, and need no copy.
static bool is_in_plain_folder(const JobContext *context, Slice path, Slice *folder)
{
    *folder = path_parent(path);
    return context->place_is_root && (!folder->size || path_is_plain(*folder)) &&
           !has_backslashes(context, path);
}

static bool names_a_file(Slice path)
{
    return path.size && !slice_is(path, "-") && !slice_is(path, "/dev/null") &&
           !slice_is(path, "NUL");
}

Slice job_path(const Job *job, Slice path, Buffer *scratch)
{
    if (job->context->place_is_root && path_is_plain(path)) {
        return path;
    }
    locate(job->context, path, scratch);
    Slice name = path_seen_from(scratch, job->context->root);
    return name.size ? name : SLICE(".");
}

Slice job_name(const Job *job, Buffer *scratch)
{
    Slice path = slice_of(job->output);
    if (!names_a_file(path)) {
        path = slice_of(job_source(job));
    }
    if (names_a_file(path)) {
        return job_path(job, path, scratch);
    }
    // `run` names a generator or a script in the tool's column.
    if (*job->context->watch && *job->context->tool) {
        return slice_of(job->context->tool);
    }
    buffer_clear(scratch);
    buffer_format(scratch, "(%s)", *job->context->tool ? job->context->tool : "no output");
    return memory_checked(scratch);
}

const char *job_name_copy(Arena *arena, const Job *job)
{
    Buffer scratch = {0};
    const char *name = arena_string(arena, job_name(job, &scratch));
    buffer_free(&scratch);
    return name;
}

Slice job_folder(const Job *job, Buffer *scratch)
{
    Slice path = slice_of(job_source(job));
    if (!names_a_file(path)) {
        path = slice_of(job->output);
    }
    path = names_a_file(path) ? path : SLICE("-");
    Slice folder;
    if (!is_in_plain_folder(job->context, path, &folder)) {
        locate(job->context, path, scratch);
        scratch->size = path_parent(buffer_slice(scratch)).size;
        folder = path_seen_from(scratch, job->context->root);
    }
    return folder.size ? folder : SLICE(".");
}
