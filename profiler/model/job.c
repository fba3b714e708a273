// What can be told of one job: its name and its folder.
#include "profiler/model/job.h"

#include "base/format.h"
#include "profiler/model/logged_path.h"
#include "profiler/support/order.h"
#include "profiler/support/shell.h"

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
    .name = "",
};

bool job_is_cache_hit(const Job *job)
{
    const JobContext *context = job->context;
    return *context->launcher && !context->failed &&
           (context->kind == ROW_COMPILE || context->kind == ROW_KIND_UNKNOWN) &&
           job_memory_kib(job) <= LARGEST_CACHE_HIT_KIB;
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

// A recipe may compile to a.o.tmp or a.o.Xy3kQ9, and then rename that.
static Slice without_temporary_suffix(Slice path)
{
    Slice rest = slice_take(path, slice_find_last_byte(path, '.'));
    Slice suffix = slice_skip(path, rest.size);
    // CMake's a.o.d and a.o.ddi are files of their own.
    bool is_temporary = (suffix.size > 4 || slice_is(suffix, ".tmp") || slice_is(suffix, ".new")) &&
                        slice_find_byte(suffix, '/') == SLICE_NOT_FOUND;
    return is_temporary && list_has(".o .obj .a .lo .gch .pch",
                                    slice_skip(rest, slice_find_last_byte(rest, '.')))
               ? rest
               : path;
}

Slice job_identity(const Job *job, Buffer *scratch)
{
    Slice path = without_temporary_suffix(slice_of(job->output));
    // A name such as a.4711.tmp is another in each run.
    if (!names_a_file(path) || (slice_ends_with(path, ".tmp") && *job_source(job))) {
        path = slice_of(job_source(job));
    }
    if (names_a_file(path)) {
        return job_path(job, path, scratch);
    }
    if (*job->facts->name) {
        return slice_of(job->facts->name);
    }
    // `run` names a generator or a script in the tool's column.
    if (*job->context->watch && *job->context->tool) {
        return slice_of(job->context->tool);
    }
    buffer_clear(scratch);
    buffer_format(scratch, "(%s)", *job->context->tool ? job->context->tool : "no output");
    return memory_checked(scratch);
}

Slice job_name(const Job *job, Buffer *scratch)
{
    const JobContext *context = job->context;
    Slice name = slice_of(job->facts->name);
    if (name.size) {
        // `flatc (a.h)` needs its file only beside another flatc.
        Slice rest = name;
        bool is_needless = context->is_tools_only_job && slice_accept(&rest, context->tool) &&
                           slice_starts_with(rest, " (");
        return is_needless ? slice_of(context->tool) : name;
    }
    name = job_identity(job, scratch);
    if (context->kind != ROW_ARCHIVE || !job_indexes_archive(job)) {
        return name;
    }
    // The name may lie in `scratch`.
    Buffer longer = {0};
    buffer_format(&longer, "%.*s (ranlib)", (int)name.size, name.data);
    buffer_clear(scratch);
    buffer_append(scratch, memory_checked(&longer));
    buffer_free(&longer);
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

bool job_matches(const Job *job, Slice glob, Buffer *scratch)
{
    RowKind kind = job->context->kind;
    return glob_matches_path(glob, job_name(job, scratch)) ||
           glob_matches_path(glob, job_identity(job, scratch)) ||
           (kind == ROW_OTHER && glob_matches_path(glob, slice_of(job->context->tool))) ||
           (kind != ROW_LINK && *job_source(job) &&
            glob_matches_path(glob, job_path(job, slice_of(job_source(job)), scratch)));
}

const Job **jobs_largest_first(Arena *arena, const Job *const *jobs, size_t count)
{
    SortItem *order = arena_array(arena, count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        order[i] = (SortItem){-job_memory_kib(jobs[i]), i};
    }
    order_sort(order, count);
    const Job **sorted = arena_array(arena, count, sizeof(const Job *));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = jobs[order[i].index];
    }
    return sorted;
}
