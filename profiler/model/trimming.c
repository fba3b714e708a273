// Runs are kept in this order, each if it still fits: the latest, those that hold the most jobs'
// latest records, the latest of each label, and the rest from the newest.
#include "profiler/model/trimming.h"

#include "profiler/model/load.h"
#include "profiler/model/same_job.h"
#include "profiler/support/memory.h"
#include "record/read.h"
#include "record/write.h"

#include <stdlib.h>

enum {
    NEED_NONE,
    NEED_LABEL,
    NEED_RECORDS, // Plus their number.
};

typedef struct {
    size_t size;
    int64_t need;
    bool is_kept;
} RunWorth;

typedef struct {
    Names ids;
    RunWorth *runs; // For each of `ids`, which are in the order of Build.runs.
    Buffer text;
} Trimming;

static void weigh_row(void *context, const LogRow *row)
{
    Trimming *trimming = context;
    uint32_t run = names_find(&trimming->ids, row->row.run);
    buffer_clear(&trimming->text);
    record_write_full(&trimming->text, &row->row);
    if (run != NAME_NOT_FOUND) {
        trimming->runs[run].size += trimming->text.size;
    }
}

static void keep_row(void *context, const LogRow *row)
{
    Trimming *trimming = context;
    uint32_t run = names_find(&trimming->ids, row->row.run);
    if (run != NAME_NOT_FOUND && trimming->runs[run].is_kept) {
        record_write_full(&trimming->text, &row->row);
    }
}

static void find_needs(RunWorth *runs, const Build *build)
{
    Names labels = {0};
    for (size_t i = build->run_count; i--;) {
        if (*build->runs[i].label && names_add_new(&labels, slice_of(build->runs[i].label))) {
            runs[i].need = NEED_LABEL;
        }
    }
    names_free(&labels);
    SortItem *rows = same_job_sort(build);
    for (SameJob rest = {rows, build->job_count}; rest.count;) {
        SameJob records = same_job_take(&rest);
        const Job *latest = &build->jobs[records.rows[records.count - 1].index];
        RunWorth *run = &runs[latest->context->run - build->runs];
        run->need = figure_max(run->need, NEED_RECORDS) + 1;
    }
    free(rows);
}

// The latest stays however large it is, so that the next has something to be compared with. Room
// is left over, so that not every run has to trim.
static void choose_runs(Arena *arena, RunWorth *runs, size_t count, size_t limit_bytes)
{
    runs[count - 1].need = INT64_MAX;
    Ranking ranking = ranking_start(arena, count);
    for (size_t age = 0; age < count; age++) {
        ranking_offer(&ranking, runs[count - 1 - age].need, age);
    }
    ranking_finish(&ranking);
    size_t kept_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        RunWorth *run = &runs[count - 1 - ranking.items[i].index];
        run->is_kept =
            !i || kept_bytes + run->size <= (run->need ? limit_bytes / 8 * 7 : limit_bytes / 2);
        kept_bytes += run->is_kept ? run->size : 0;
    }
}

static OsError visit_rows(const char *path, LogVisitor visitor)
{
    OsFile file;
    OsError error = os_open(path, OS_OPEN_READ, &file);
    if (!error) {
        LogVerdict verdict;
        error = record_read_file(file, &visitor, &verdict);
        os_close(file);
    }
    return error;
}

// In one step, since a report may be reading the file.
static void replace_file(Arena *arena, const char *path, Slice text)
{
    const char *draft = arena_join(arena, path, ".new", "");
    OsFile file;
    if (!os_open(draft, OS_OPEN_REPLACE, &file)) {
        OsError error = os_write(file, text);
        if (os_close(file) || error || os_rename(draft, path)) {
            os_remove(draft);
        }
    }
}

void trimming_apply(Arena *arena, const char *path, size_t limit_bytes)
{
    Build build;
    build_load(&build, &(LoadRequest){&path, 1, RUN_ALL, .quiet = true});
    size_t count = build.run_count;
    Trimming trimming = {.runs = arena_array(arena, count, sizeof(RunWorth))};
    for (size_t i = 0; i < count; i++) {
        names_add(&trimming.ids, slice_of(build.runs[i].id));
    }
    find_needs(trimming.runs, &build);
    build_free(&build);
    if (count && !visit_rows(path, (LogVisitor){.row = weigh_row, .context = &trimming})) {
        choose_runs(arena, trimming.runs, count, limit_bytes);
        buffer_clear(&trimming.text);
        record_write_header(&trimming.text);
        if (!visit_rows(path, (LogVisitor){.row = keep_row, .context = &trimming})) {
            replace_file(arena, path, memory_checked(&trimming.text));
        }
    }
    names_free(&trimming.ids);
    buffer_free(&trimming.text);
}
