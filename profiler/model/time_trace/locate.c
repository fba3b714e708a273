// Finding the traces of a build's jobs.
//
// clang names a trace after its output: `a.cpp.json` for `a.cpp.o`. Without `-c` or `-S`, clang 19
// names it after the source as well: `prog-a.json` and `prog-b.json` for `prog`, and `a.pch-a.json`
// for a precompiled header.
#include "profiler/model/time_trace/locate.h"

#include "profiler/support/order.h"

enum {
    SECOND_US = 1000 * 1000,
    TICK_US = 16 * 1000,            // Windows' clock and the dates of files lag by up to this much.
    COARSE_TICK_US = 2 * SECOND_US, // The same on FAT, and in zip and tar archives.
    COPYING_US = 60 * SECOND_US,    // How far apart a copy of a tree may date two neighbours.
};

typedef struct {
    const char *real_path; // So that two paths to one trace find one candidate.
    Words json_files;      // Sorted.
} Folder;

typedef struct {
    Arena *arena;
    TABLE(Folder) folders;
    // A folder that is missing, as when the log is from another machine. None inside it is tried.
    Slice missing;
    Names trace_paths; // Numbered as `candidates` are.
    Candidates candidates;
    // The folder of the last output, which begins with the directory of this context.
    Buffer path;
    const JobContext *context;
    size_t directory_size;
    Buffer scratch;
    Words listed;
} Locator;

// ---- Folders ----

static void note_file(void *context, const char *name, bool is_folder)
{
    Locator *locator = context;
    if (!is_folder && slice_ends_with(slice_of(name), ".json")) {
        words_append(locator->arena, &locator->listed,
                     arena_string(locator->arena, slice_of(name)));
    }
}

// The outermost missing folder on the way to a missing one.
static Slice outermost_missing(Arena *arena, Slice path)
{
    for (;;) {
        Slice parent = os_path_folder(path);
        OsFileInfo info;
        if (!parent.size || parent.size == path.size ||
            !os_error_is_missing(os_path_info(arena_string(arena, parent), &info))) {
            return path;
        }
        path = parent;
    }
}

static Folder list_folder(Locator *locator, Slice path)
{
    path.data = arena_string(locator->arena, path);
    locator->listed = (Words){0};
    if (os_error_is_missing(os_list_folder(path.data, note_file, locator))) {
        locator->missing = outermost_missing(locator->arena, path);
    }
    Words files = locator->listed;
    if (!files.count) {
        return (Folder){0};
    }
    order_sort_words(files);
    const char *real_path = os_real_path(locator->arena, path.data);
    return (Folder){real_path ? real_path : path.data, files};
}

static bool is_inside(Slice path, Slice folder)
{
    return folder.size && slice_equals(slice_take(path, folder.size), folder) &&
           (path.size == folder.size || strchr(OS_TRAITS.separators, path.data[folder.size]));
}

// This runs for every row, so it keeps the directory from one to the next and leaves the search
// for the last separator to the C library.
static Slice path_of_folder(Locator *locator, const Job *job)
{
    Slice folder = {job->output, 0};
    for (const char *separator = OS_TRAITS.separators; *separator; separator++) {
        const char *last = strrchr(folder.data + folder.size, *separator);
        folder = last ? slice_between(folder.data, last + 1) : folder;
    }
    if (os_path_is_absolute(folder)) {
        return folder;
    }
    if (locator->context != job->context) {
        locator->context = job->context;
        buffer_clear(&locator->path);
        buffer_append(&locator->path, locate_directory(job));
        buffer_append_byte(&locator->path, OS_TRAITS.separators[0]);
        locator->directory_size = locator->path.size;
    }
    locator->path.size = locator->directory_size;
    buffer_append(&locator->path, folder);
    return memory_checked(&locator->path);
}

// ---- Jobs ----

// A row of five columns has no kind, and `a.out` must not take the trace of `a.o`.
static bool is_named_as_compiled(Slice name)
{
    static const char *const SUFFIXES[] = {".o",   ".obj", ".lo", ".os", ".pch", ".gch",
                                           ".pcm", ".s",   ".bc", ".ll", ".rel", ".asm"};
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        if (slice_is_folded(slice_skip(name, slice_find_last_byte(name, '.')), SUFFIXES[i])) {
            return true;
        }
    }
    return false;
}

// The position of the first name that does not sort before `name`.
static size_t first_from(Words names, const char *name)
{
    size_t low = 0;
    size_t high = names.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(names.items[middle], name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Claims `STEM.json` if `exact`, or else every `STEM-*.json`.
static void claim(Locator *locator, Folder folder, size_t job, Slice stem, bool exact)
{
    buffer_clear(&locator->scratch);
    buffer_append(&locator->scratch, stem);
    buffer_append_string(&locator->scratch, exact ? ".json" : "-");
    memory_checked(&locator->scratch);
    const char *start = buffer_string(&locator->scratch);
    for (size_t i = first_from(folder.json_files, start); i < folder.json_files.count; i++) {
        Slice name = slice_of(folder.json_files.items[i]);
        if (exact ? !slice_is(name, start) : !slice_starts_with(name, start)) {
            break;
        }
        const char *path = os_path_join(locator->arena, folder.real_path, name.data);
        uint32_t number = names_add(&locator->trace_paths, slice_of(path));
        if (number == locator->candidates.count) {
            ARENA_PUSH(locator->arena, &locator->candidates, (Candidate){.path = path});
        }
        ARENA_PUSH(locator->arena, &locator->candidates.items[number].jobs, job);
    }
}

static void claim_for_job(Locator *locator, const Job *job, size_t index)
{
    RowKind kind = job->context->kind;
    bool links_sources = kind == ROW_LINK && *job_source(job);
    if (kind != ROW_COMPILE && kind != ROW_KIND_UNKNOWN && !links_sources) {
        return;
    }
    Slice path = path_of_folder(locator, job);
    Folder folder = is_inside(path, locator->missing)
                        ? (Folder){0}
                        : *TABLE_AT(&locator->folders, path, list_folder(locator, path));
    if (!folder.json_files.count) {
        return;
    }
    Slice name = os_path_name(slice_of(job->output));
    Slice stem = slice_take(name, slice_find_last_byte(name, '.'));
    if (links_sources) {
        claim(locator, folder, index, name, false);
        if (slice_is(name, "a.out") || slice_is(name, "a.exe")) {
            claim(locator, folder, index, stem, false);
        }
    } else if (kind == ROW_COMPILE || is_named_as_compiled(name)) {
        claim(locator, folder, index, stem, true);
        if (stem.size < name.size) {
            claim(locator, folder, index, name, false);
        }
    }
}

Slice locate_directory(const Job *job)
{
    const JobContext *context = job->context;
    Slice directory =
        *context->directory ? slice_of(context->directory) : os_path_folder(slice_of(context->log));
    return directory.size ? directory : SLICE(".");
}

Candidates locate_traces(Arena *arena, const Build *build)
{
    Locator locator = {.arena = arena};
    for (size_t i = 0; i < build->job_count; i++) {
        claim_for_job(&locator, &build->jobs[i], i);
    }
    TABLE_FREE(&locator.folders);
    names_free(&locator.trace_paths);
    buffer_free(&locator.path);
    buffer_free(&locator.scratch);
    return locator.candidates;
}

// ---- Telling a job's own trace from one that another build left in its place ----

// The trace must have begun while the job ran, give or take a tick of the clock. A short compile
// that ended just before the job could pass that test, so the trace's middle must lie in the job
// too.
static bool fits_interval(const Job *job, const TraceFacts *trace)
{
    int64_t offset_us = trace->beginning_us - job->start_us;
    return offset_us >= -TICK_US && offset_us <= job->wall_us &&
           offset_us + trace->phases.compiler_us / 2 >= 0;
}

// A row is logged after its trace is written.
static bool began_after_log(const Job *job, const TraceFacts *trace)
{
    OsFileInfo log;
    if (os_path_info(job->context->log, &log)) {
        return false;
    }
    int64_t tick_us = log.modified_us % SECOND_US ? TICK_US : COARSE_TICK_US;
    return trace->beginning_us > log.modified_us + tick_us;
}

// A trace is written just after its output, or just before if an assembler runs last. An output
// that is newer by half a job was made again, without a trace.
static bool predates_output(const Job *job, const TraceFacts *trace, int64_t modified_us)
{
    Arena arena = memory_arena();
    const char *directory = arena_string(&arena, locate_directory(job));
    OsFileInfo output;
    OsError error = os_path_info(os_path_join(&arena, directory, job->output), &output);
    arena_free(&arena);
    int64_t end_us = figure_add(trace->beginning_us, trace->phases.compiler_us);
    bool was_copied = modified_us - COARSE_TICK_US > end_us;
    int64_t allowance_us = was_copied ? COPYING_US : figure_max(job->wall_us / 2, 0);
    return !error && output.modified_us - modified_us > allowance_us;
}

bool locate_writer(const Build *build, const Candidate *candidate, const TraceFacts *trace,
                   int64_t modified_us, size_t *writer)
{
    for (size_t i = candidate->jobs.count; i--;) {
        *writer = candidate->jobs.items[i];
        const Job *job = &build->jobs[*writer];
        if (job_is_timed(job) && job_is_dated(job)
                ? fits_interval(job, trace)
                : !began_after_log(job, trace) && !predates_output(job, trace, modified_us)) {
            return true;
        }
    }
    return false;
}
