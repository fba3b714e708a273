// Opening logs, and saying what is wrong with them.
#include "profiler/model/load.h"

#include "profiler/model/collector.h"
#include "profiler/model/history.h"
#include "profiler/model/log_search.h"
#include "profiler/model/ninja/log_rows.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"
#include "record/read.h"

enum {
    MAX_NAMED_BAD_ROWS = 10,
    MAX_QUOTED_BYTES = 40,
};

// Why a file is not a log.
static const char *const CAUSES[] = {
    [LOG_UTF16] = "it is UTF-16; save it as UTF-8",
    [LOG_ARCHIVE] = "it is a workbook or a compressed file; save it as plain CSV",
    [LOG_READABLE_LINES] = "it holds readable lines; set PROCSTAT_LOG or CC_PRINT_PROC_STAT_FILE",
    [LOG_BAD_HEADER] = "its header must have `output`, and `wall_us`, `user_us` or `peak_kib`",
    [LOG_FOREIGN] = "its first 64 lines have neither a header with `output` nor five columns",
};

typedef struct {
    const LoadRequest *request;
    Build *build;
    Collector collector;
    Names files_seen;          // Their identities.
    bool is_searching;         // In a folder, where Ninja's log would repeat the jobs of ours.
    const char *ninja_problem; // Why the last file that was LOG_NINJA could not be read.
} Loader;

static bool complain(const Loader *loader, const char *format, ...) PRINTF_LIKE(2, 3);

// Returns false.
static bool complain(const Loader *loader, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (!loader->request->quiet) {
        message_list(format, values);
    }
    va_end(values);
    return false;
}

// ccache has clang preprocess a file before it compiles it, and clang reports both. The file's name
// starts with cpp_stdout, or in older versions with tmp.cpp_stdout.
static bool is_preprocessing_for_ccache(const LogRow *found)
{
    Slice output = found->row.output;
    return found->total_only &&
           (slice_ends_with(output, ".i") || slice_ends_with(output, ".ii") ||
            slice_ends_with(output, ".mi") || slice_ends_with(output, ".mii")) &&
           slice_contains(output, "cpp_stdout.");
}

static void on_row(void *context, const LogRow *row)
{
    Collector *collector = &((Loader *)context)->collector;
    if (is_preprocessing_for_ccache(row)) {
        LogRow step = *row;
        step.row.kind = ROW_STEP;
        collector_add(collector, &step);
    } else {
        collector_add(collector, row);
    }
}

static void on_bad_row(void *context, size_t line, Flaw flaw)
{
    Loader *loader = context;
    const char *log = loader->collector.log;
    size_t count = ++loader->build->bad_rows;
    if (count == MAX_NAMED_BAD_ROWS + 1) {
        complain(loader, "%s:%zu: skipped a row; any more are only counted", log, line);
    } else if (count <= MAX_NAMED_BAD_ROWS && flaw.column) {
        Slice value = slice_take(flaw.value, MAX_QUOTED_BYTES);
        complain(loader, "%s:%zu: skipped a row: %s \"%.*s\" %s", log, line, flaw.column,
                 (int)value.size, value.data, flaw.complaint);
    } else if (count <= MAX_NAMED_BAD_ROWS) {
        complain(loader, "%s:%zu: skipped a row: %s", log, line, flaw.complaint);
    }
}

static OsError read_open_file(Loader *loader, const char *name, OsFile file, LogVerdict *verdict)
{
    *verdict = LOG_FOUND;
    OsFileInfo info;
    if (!os_file_info(file, &info) &&
        !names_add_new(&loader->files_seen, BYTES_OF(info.identity))) {
        return 0;
    }
    collector_start_log(&loader->collector, arena_string(&loader->build->arena, slice_of(name)));
    LogVisitor visitor = {on_row, on_bad_row, loader};
    OsError error = record_read_file(file, &visitor, verdict);
    if (!error && *verdict == LOG_NINJA && !loader->is_searching) {
        loader->ninja_problem = ninja_log_read(name, &visitor);
        *verdict = loader->ninja_problem ? LOG_NINJA : LOG_FOUND;
    }
    collector_end_log(&loader->collector);
    if (*verdict == LOG_NO_MEMORY) {
        memory_exhausted();
    }
    loader->build->log_count += *verdict == LOG_FOUND;
    return error;
}

static OsError read_file(Loader *loader, const char *path, LogVerdict *verdict)
{
    if (strcmp(path, "-") == 0) {
        return read_open_file(loader, "standard input", os_standard(OS_STDIN), verdict);
    }
    OsFile file;
    OsError error = os_open(path, OS_OPEN_READ, &file);
    if (!error) {
        error = read_open_file(loader, path, file, verdict);
        os_close(file);
    }
    return error;
}

static bool load_named_file(Loader *loader, const char *path)
{
    LogVerdict verdict;
    OsError error = read_file(loader, path, &verdict);
    if (error || verdict == LOG_NINJA) {
        return complain(loader, "cannot read %s: %s", path,
                        error ? os_error_text(error) : loader->ninja_problem);
    }
    return verdict == LOG_FOUND || verdict == LOG_EMPTY ||
           complain(loader, "%s is not a build log: %s", path, CAUSES[verdict]);
}

static void load_found_file(Loader *loader, const char *path)
{
    // Opening a FIFO would wait for a writer.
    OsFileInfo info;
    if (os_path_info(path, &info) || info.kind != OS_FILE_REGULAR) {
        return;
    }
    LogVerdict verdict;
    OsError error = read_file(loader, path, &verdict);
    if (error) {
        complain(loader, "cannot read %s: %s", path, os_error_text(error));
    } else if (verdict == LOG_UTF16 || verdict == LOG_BAD_HEADER) {
        complain(loader, "passed over %s: %s", path, CAUSES[verdict]);
    } else if (verdict != LOG_FOUND && verdict != LOG_EMPTY &&
               slice_ends_with_folded(slice_of(path), ".csv")) {
        loader->build->foreign_files++;
    }
}

static void load_folder(Loader *loader, const char *top)
{
    Arena arena = memory_arena();
    LogSearch found = log_search(&arena, top);
    for (size_t i = 0; i < found.failures.count; i++) {
        complain(loader, "cannot search %s", found.failures.items[i]);
    }
    for (size_t i = 0; i < found.files.count; i++) {
        load_found_file(loader, found.files.items[i]);
    }
    arena_free(&arena);
}

static bool load_path(Loader *loader, const char *path)
{
    OsFileInfo info;
    loader->is_searching = !os_path_info(path, &info) && info.kind == OS_FILE_FOLDER;
    if (!loader->is_searching) {
        return load_named_file(loader, path);
    }
    load_folder(loader, path);
    return true;
}

static bool explain_emptiness(const Loader *loader, const char *first_path)
{
    Build *build = loader->build;
    const char *where = loader->request->path_count > 1 ? "the logs" : first_path;
    if (build->other_run_count && strcmp(loader->request->run, RUN_PREVIOUS) == 0) {
        return complain(loader, "no previous run in %s: it has only one so far", where);
    }
    if (build->other_run_count) {
        return complain(
            loader,
            "no run \"%s\" in %s, among %s such as \"%s\"; `" PROGRAM_NAME " runs` lists them",
            loader->request->run, where,
            units_count(&build->arena, build->other_run_count, "other"), build->last_other_run);
    }
    if (build->bad_rows) {
        return complain(loader, "no row of %s could be read", where);
    }
    OsFileInfo info;
    if (!build->log_count && !os_path_info(where, &info) && info.kind == OS_FILE_FOLDER) {
        return complain(loader, "no build log in %s: looked at " LOG_SEARCH_PATTERNS, where);
    }
    return complain(loader, "no rows in %s: it is empty", where);
}

// A log must be read again if too much was spared, which a pipe does not allow.
static bool may_spare(const LoadRequest *request)
{
    bool spares = !request->with_earlier &&
                  !list_has(RUN_LATEST " " RUN_PREVIOUS " " RUN_ALL, slice_of(request->run));
    for (size_t i = 0; spares && i < request->path_count; i++) {
        OsFileInfo info;
        spares = !os_path_info(request->paths[i], &info) && strcmp(request->paths[i], "-") != 0 &&
                 (info.kind == OS_FILE_REGULAR || info.kind == OS_FILE_FOLDER);
    }
    return spares;
}

static bool load(Build *build, const LoadRequest *request, bool *spares)
{
    *build = (Build){.arena = memory_arena()};
    Loader loader = {.request = request,
                     .build = build,
                     .collector = {.build = build, .request = request, .spares = *spares}};
    const char *first_path =
        request->path_count ? request->paths[0] : history_default_log(&build->arena);
    if (!first_path) {
        return complain(&loader, "this folder has no history and no " DEFAULT_LOG
                                 "; name a log, or make one with `" PROGRAM_NAME " run -- make`");
    }
    bool loaded = load_path(&loader, first_path);
    for (size_t i = 1; loaded && i < request->path_count; i++) {
        loaded = load_path(&loader, request->paths[i]);
    }
    collector_finish(&loader.collector);
    names_free(&loader.files_seen);
    *spares = loader.collector.spared_too_much;
    return loaded &&
           (build->job_count || build->side_row_count || explain_emptiness(&loader, first_path));
}

bool build_load(Build *build, const LoadRequest *request)
{
    bool spares = may_spare(request);
    bool loaded = load(build, request, &spares);
    if (!loaded || !spares) {
        return loaded;
    }
    LoadRequest again = *request;
    again.quiet = true;
    build_free(build);
    return load(build, &again, &(bool){false});
}
