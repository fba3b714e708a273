// Summing, ranking and grouping the jobs.
#include "profiler/analysis/analysis.h"

#include "profiler/analysis/notes.h"
#include "profiler/support/memory.h"

const char *const MEASURE_NAMES[MEASURE_COUNT] = {
    [MEASURE_WALL] = "wall",     [MEASURE_CPU] = "cpu",       [MEASURE_USER] = "user",
    [MEASURE_MEMORY] = "memory", [MEASURE_WAITED] = "waited",
};

const char *const GROUPING_NAMES[GROUPING_COUNT] = {
    [BY_FOLDER] = "folder",       [BY_KIND] = "kind", [BY_TOOL] = "tool",
    [BY_DIRECTORY] = "directory", [BY_HOST] = "host", [BY_RUN] = "run",
    [BY_SOURCE] = "source",
};

// ---- Tallies ----

static Tally empty_tally(void)
{
    return (Tally){0, {OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN, OS_UNKNOWN}};
}

static Tally tally_of_row(const Job *row)
{
    return (Tally){1,
                   {
                       [MEASURE_WALL] = row->wall_us,
                       [MEASURE_CPU] = job_cpu_us(row),
                       [MEASURE_USER] = row->user_us,
                       [MEASURE_MEMORY] = job_memory_kib(row),
                       [MEASURE_WAITED] = OS_UNKNOWN,
                   }};
}

Tally analysis_tally(const Analysis *analysis, size_t job)
{
    Tally tally = tally_of_row(&analysis->build->jobs[job]);
    if (job_is_timed(&analysis->build->jobs[job])) {
        tally.figures[MEASURE_WAITED] = analysis->timeline.waited_us[job];
    }
    return tally;
}

int64_t analysis_figure(const Analysis *analysis, size_t job, Measure measure)
{
    return analysis_tally(analysis, job).figures[measure];
}

Measure analysis_work_measure(const Analysis *analysis)
{
    bool has_cpu = analysis->jobs.figures[MEASURE_CPU] != OS_UNKNOWN &&
                   !build_count(analysis->build, JOBS_FIVE_COLUMNS);
    return has_cpu ? MEASURE_CPU : MEASURE_USER;
}

bool analysis_peaks_are_upper_estimate(const Analysis *analysis)
{
    const RunTotals *runs = &analysis->runs;
    return !runs->unfinished_count && !runs->incomplete_count &&
           !build_count(analysis->build, JOBS_SAMPLED_COMPILES) &&
           (!runs->watched_count || (runs->memory_kib != OS_UNKNOWN &&
                                     analysis->timeline.memory_at_once_kib >= runs->memory_kib));
}

static void tally_add(Tally *sum, const Tally *more)
{
    sum->count += more->count;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        int64_t *figure = &sum->figures[measure];
        *figure = measure == MEASURE_MEMORY ? figure_max(*figure, more->figures[measure])
                                            : figure_add(*figure, more->figures[measure]);
    }
}

// ---- Groups ----

typedef TABLE(Tally) Grouper;

static void grouper_add(Grouper *grouper, Slice name, const Tally *tally)
{
    tally_add(TABLE_AT(grouper, name, empty_tally()), tally);
}

static size_t at_most(size_t count, size_t limit)
{
    return count < limit ? count : limit;
}

static Groups grouper_finish(Arena *arena, Grouper *grouper, Measure sort, size_t limit)
{
    const Tally *tallies = grouper->items;
    size_t count = grouper->count;
    if (!count) {
        return (Groups){0};
    }
    Ranking ranking = ranking_start(arena, at_most(count, limit));
    for (size_t i = 0; i < count; i++) {
        ranking_offer(&ranking, figure_max(tallies[i].figures[sort], 0), i);
    }
    ranking_finish(&ranking);
    Groups groups = {arena_array(arena, ranking.count, sizeof(Group)), ranking.count,
                     count - ranking.count};
    for (size_t i = 0; i < ranking.count; i++) {
        size_t number = ranking.items[i].index;
        Slice name = names_text(&grouper->names, (uint32_t)number);
        groups.items[i] = (Group){arena_string(arena, name), tallies[number]};
    }
    TABLE_FREE(grouper);
    return groups;
}

static Slice group_name(const Job *job, Grouping by, Buffer *scratch)
{
    switch (by) {
    case BY_KIND:
        return slice_of(row_kind_name(job->context->kind));
    case BY_TOOL:
        return slice_of(job->context->tool);
    case BY_DIRECTORY:
        return slice_of(job->context->directory);
    case BY_HOST:
        return slice_of(job->context->host);
    case BY_RUN:
        return slice_of(job->context->run->id);
    case BY_SOURCE:
        return job_path(job, slice_of(job_source(job)), scratch);
    default:
        return job_folder(job, scratch);
    }
}

// ---- The whole ----

static void count_job(Analysis *analysis, size_t index, const Tally *tally)
{
    const Job *job = &analysis->build->jobs[index];
    ranking_offer(&analysis->leaders, tally->figures[analysis->options.sort], index);
    ranking_offer(&analysis->largest, tally->figures[MEASURE_MEMORY], index);
    ranking_offer(&analysis->waited, tally->figures[MEASURE_WAITED], index);
    if (job->context->failed) {
        ranking_offer(&analysis->failures, run_job_was_killed(job), index);
    }
}

static void sum_kinds(Arena *arena, Analysis *analysis, const Tally kinds[ROW_KIND_COUNT])
{
    Grouper grouper = {0};
    for (RowKind kind = 0; kind < ROW_KIND_COUNT; kind++) {
        if (kinds[kind].count) {
            tally_add(&analysis->jobs, &kinds[kind]);
            grouper_add(&grouper, slice_of(row_kind_name(kind)), &kinds[kind]);
        }
    }
    analysis->kinds = grouper_finish(arena, &grouper, analysis->options.sort, ROW_KIND_COUNT);
}

static void count_jobs(Arena *arena, Analysis *analysis)
{
    const Build *build = analysis->build;
    AnalysisOptions options = analysis->options;
    Tally kinds[ROW_KIND_COUNT];
    for (RowKind kind = 0; kind < ROW_KIND_COUNT; kind++) {
        kinds[kind] = empty_tally();
    }
    Grouper groups = {0};
    Buffer scratch = {0};
    for (size_t i = 0; i < build->job_count; i++) {
        Tally tally = analysis_tally(analysis, i);
        count_job(analysis, i, &tally);
        tally_add(&kinds[build->jobs[i].context->kind], &tally);
        if (options.by != BY_SOURCE || *job_source(&build->jobs[i])) {
            grouper_add(&groups, group_name(&build->jobs[i], options.by, &scratch), &tally);
        }
    }
    sum_kinds(arena, analysis, kinds);
    analysis->groups = grouper_finish(arena, &groups, options.sort, options.top);
    buffer_free(&scratch);
}

static void count_side_rows(Arena *arena, Analysis *analysis)
{
    Grouper steps = {0};
    for (size_t i = 0; i < analysis->build->side_row_count; i++) {
        const Job *row = &analysis->build->side_rows[i].row;
        Tally tally = tally_of_row(row);
        if (row->context->kind == ROW_PROBE) {
            tally_add(&analysis->probes, &tally);
        } else if (tally.figures[MEASURE_WALL] != OS_UNKNOWN ||
                   tally.figures[MEASURE_USER] != OS_UNKNOWN) {
            // A step with no times only says that a tool was killed.
            grouper_add(&steps, slice_of(row->context->tool), &tally);
        }
    }
    analysis->steps = grouper_finish(arena, &steps, MEASURE_CPU, analysis->options.top);
}

static void rank_stretches(Arena *arena, Analysis *analysis)
{
    const Timeline *timeline = &analysis->timeline;
    analysis->stretches =
        ranking_start(arena, at_most(timeline->stretch_count, analysis->options.top));
    // A job that never ended may have been running beside any of them.
    for (size_t i = 0; !analysis->runs.unfinished_job_count && i < timeline->stretch_count; i++) {
        ranking_offer(&analysis->stretches, timeline->stretches[i].length_us, i);
    }
    ranking_finish(&analysis->stretches);
}

Analysis analysis_make(Arena *arena, const Build *build, AnalysisOptions options)
{
    size_t limit = at_most(build->job_count, options.top);
    Analysis analysis = {
        .build = build,
        .options = options,
        .timeline = timeline_make(build),
        .runs = run_totals_make(arena, build),
        .headers = header_costs_make(arena, build, options.top),
        .jobs = empty_tally(),
        .probes = empty_tally(),
        .leaders = ranking_start(arena, limit),
        .largest = ranking_start(arena, limit),
        .waited = ranking_start(arena, limit),
        .failures = ranking_start(arena, limit),
    };
    count_jobs(arena, &analysis);
    ranking_finish(&analysis.leaders);
    ranking_finish(&analysis.largest);
    ranking_finish(&analysis.waited);
    ranking_finish(&analysis.failures);
    count_side_rows(arena, &analysis);
    rank_stretches(arena, &analysis);
    if (build->unchosen_jobs) {
        // A job that seems to run alone may have run beside those that were left out.
        analysis.waited.count = analysis.stretches.count = 0;
    }
    analysis.notes = notes_make(arena, build, NOTES_FOR_REPORT);
    return analysis;
}

void analysis_free(Analysis *analysis)
{
    timeline_free(&analysis->timeline);
    header_costs_free(&analysis->headers);
}
