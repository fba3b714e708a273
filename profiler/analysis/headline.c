// Choosing the best figure that the log has for each question, and saying what kind it is.
#include "profiler/analysis/headline.h"

#include "base/format.h"
#include "profiler/support/units.h"

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    size_t host_count;
    size_t failed_count;
    Headline headline;
} Writer;

static HeadlineFigure *add(Writer *writer, const char *label, const char *figure,
                           const char *remark)
{
    HeadlineFigure *added = &writer->headline.figures[writer->headline.figure_count++];
    *added = (HeadlineFigure){label, figure, remark, NULL};
    return added;
}

// The words go before and after its remark.
static void give_line(Arena *arena, HeadlineFigure *figure, const char *before, const char *after)
{
    figure->line = arena_format(arena, "%s: %s%s%s%s", figure->label, figure->figure, before,
                                figure->remark, after);
}

static const char *time_clause(Arena *arena, int64_t time_us, const char *words)
{
    return time_us == OS_UNKNOWN ? "" : arena_join(arena, ", ", units_time(arena, time_us), words);
}

// Adds "2 sampled" and the like to a list, unless the count is 0.
static const char *with_count(Arena *arena, const char *list, size_t count, const char *words)
{
    return !count ? list
                  : arena_format(arena, "%s%s%s%s", list, *list ? ", " : "",
                                 units_number(arena, count), words);
}

static void add_times(Writer *writer)
{
    Arena *arena = writer->arena;
    const Analysis *analysis = writer->analysis;
    const RunTotals *runs = &analysis->runs;
    int64_t elapsed_us = figure_max(runs->elapsed_us, analysis->timeline.span_us);
    int64_t wall_us = analysis->jobs.figures[MEASURE_WALL];
    if (elapsed_us != OS_UNKNOWN) {
        add(writer, "Elapsed", units_time(arena, elapsed_us),
            runs->unfinished_count ? "until the last job that ended" : "");
    } else if (wall_us != OS_UNKNOWN) {
        add(writer, build_count(analysis->build, JOBS_FIVE_COLUMNS) ? "Total time" : "Wall time",
            units_time(arena, wall_us), "summed over all jobs");
    }
    bool has_cpu = analysis_work_measure(analysis) == MEASURE_CPU;
    int64_t work_us = analysis->jobs.figures[analysis_work_measure(analysis)];
    const char *remark =
        !has_cpu ? "system time is unknown"
        : runs->unaccounted_cpu_us > 0
            ? arena_join(arena, "and ", units_time(arena, runs->unaccounted_cpu_us), " in no job")
            : "user plus system";
    if (work_us != OS_UNKNOWN) {
        add(writer, has_cpu ? "CPU time" : "User time", units_time(arena, work_us), remark);
    }
    size_t hosts = writer->host_count;
    const char *jobs =
        arena_join(arena, units_count(arena, analysis->jobs.count, "job"), hosts > 1 ? " on " : "",
                   hosts > 1 ? units_count(arena, hosts, "host") : "");
    writer->headline.title =
        arena_join(arena, with_count(arena, jobs, writer->failed_count, " failed"),
                   elapsed_us != OS_UNKNOWN ? time_clause(arena, elapsed_us, " elapsed")
                                            : time_clause(arena, wall_us, " in total"),
                   time_clause(arena, work_us, has_cpu ? " of CPU time" : " of user time"));
}

// Nothing for less than a hundredth of the build.
static const char *share_clause(Arena *arena, const char *words, int64_t time_us, int64_t span_us)
{
    return !time_us || time_us < span_us / 100
               ? ""
               : arena_format(arena, "; %s for %s of the time", words,
                              units_share(arena, time_us, span_us));
}

static void add_parallelism(Writer *writer)
{
    Arena *arena = writer->arena;
    const Analysis *analysis = writer->analysis;
    const Timeline *timeline = &analysis->timeline;
    // The timeline lacks the jobs that never ended, or were left out.
    if (timeline->span_us <= 0 || analysis->build->unchosen_jobs || analysis->jobs.count < 2 ||
        analysis->runs.unfinished_job_count) {
        return;
    }
    const char *remark = arena_format(
        arena, "on average, %s at most%s%s", units_number(arena, timeline->most_at_once),
        share_clause(arena, "one job ran alone",
                     timeline->most_at_once > 1 ? timeline->alone_us : 0, timeline->span_us),
        share_clause(arena, "no job was running", timeline->idle_us, timeline->span_us));
    give_line(
        writer->arena,
        add(writer, "Parallelism", arena_format(arena, "%.1f", timeline->parallelism), remark), " ",
        "");
}

static void add_memory(Writer *writer)
{
    const Analysis *analysis = writer->analysis;
    const RunTotals *runs = &analysis->runs;
    Headline *headline = &writer->headline;
    headline->memory_kib = analysis->timeline.memory_at_once_kib;
    headline->memory_method = analysis_peaks_are_upper_estimate(analysis)
                                  ? "upper estimate for these jobs"
                                  : "the peaks of the jobs that ended, added up";
    if (runs->memory_kib != OS_UNKNOWN) {
        // One job's own peak may fall between two samples.
        headline->memory_kib = figure_max(runs->memory_kib, analysis->jobs.figures[MEASURE_MEMORY]);
        headline->memory_method = runs->unfinished_count ? "measured so far" : "measured";
    }
    if (headline->memory_kib != OS_UNKNOWN) {
        give_line(writer->arena,
                  add(writer,
                      writer->host_count > 1 ? "Memory at once on one host" : "Memory at once",
                      units_memory(writer->arena, headline->memory_kib), headline->memory_method),
                  " (", ")");
    }
}

static void add_budget(Writer *writer)
{
    Arena *arena = writer->arena;
    const RunTotals *runs = &writer->analysis->runs;
    const Run *run = runs->only_run_with_budget;
    int64_t budget_kib = run ? run->budget_kib : runs->budget_kib;
    if (budget_kib == OS_UNKNOWN) {
        return;
    }
    size_t held_count = build_count(writer->analysis->build, JOBS_HELD);
    const char *waits =
        !held_count
            ? "no recorded job had to wait"
            : arena_format(arena, "%s waited %s in all, with %s %s",
                           units_count(arena, held_count, "job"), units_time(arena, runs->held_us),
                           runs->retries > 0 ? units_number(arena, (size_t)runs->retries) : "no",
                           runs->retries == 1 ? "retry" : "retries");
    give_line(writer->arena,
              add(writer, "Memory budget", units_memory(arena, budget_kib),
                  run ? arena_format(arena, "in run %s alone, where %s", run->id, waits) : waits),
              "; ", "");
}

static void add_jobs(Writer *writer)
{
    Arena *arena = writer->arena;
    const Analysis *analysis = writer->analysis;
    if (analysis->largest.count) {
        SortItem largest = analysis->largest.items[0];
        const Job *job = &analysis->build->jobs[largest.index];
        add(writer, analysis->runs.unfinished_count ? "Largest job that ended" : "Largest job",
            arena_join(arena, job_is_sampled(job) ? "≈" : "", units_memory(arena, largest.value),
                       ""),
            os_path_name(slice_of(job_name_copy(arena, job))).data);
    }
    size_t status_count = build_count(analysis->build, JOBS_WITH_STATUS);
    const char *remark = status_count && !writer->failed_count ? "none failed" : "";
    remark = with_count(arena, remark, writer->failed_count, " failed");
    if (status_count && status_count < analysis->jobs.count) {
        remark = arena_format(arena, "%s of %s with a status", remark,
                              units_number(arena, status_count));
    }
    remark = with_count(arena, remark, analysis->runs.unfinished_job_count, " more unfinished");
    remark = with_count(arena, remark, build_count(analysis->build, JOBS_SAMPLED), " sampled (≈)");
    size_t probes = analysis->probes.count;
    remark = with_count(arena, remark, probes, probes == 1 ? " probe apart" : " probes apart");
    const char *line = arena_format(arena, "Counted apart: %s (test compiles)%s",
                                    units_count(arena, probes, "probe"),
                                    time_clause(arena, analysis->probes.figures[MEASURE_WALL], ""));
    add(writer, "Jobs", units_number(arena, analysis->jobs.count), remark)->line =
        probes ? line : NULL;
}

static const char *describe_unaccounted(Arena *arena, const Analysis *analysis)
{
    enum {
        MOST_NAMED = 3,
        LEAST_SHARE = 20, // One part in so many.
    };
    const RunTotals *runs = &analysis->runs;
    const char *users = "";
    for (size_t i = 0; i < runs->overhead_count && i < MOST_NAMED; i++) {
        Overhead user = runs->overheads[i];
        if (user.cpu_us >= runs->unaccounted_cpu_us / LEAST_SHARE) {
            users = arena_format(arena, "%s%s%s in %s", users, *users ? ", " : ": ",
                                 units_time(arena, user.cpu_us), user.name);
        }
    }
    return arena_format(arena, "Another %s of CPU time (%s) is in no job%s.",
                        units_time(arena, runs->unaccounted_cpu_us),
                        units_share(arena, runs->unaccounted_cpu_us, runs->command_cpu_us), users);
}

static const char *name_runs(Arena *arena, const Build *build, size_t count)
{
    return build->run_count == 1 ? "This run" : units_count(arena, count, "run");
}

static Words find_warnings(Arena *arena, const Analysis *analysis)
{
    const RunTotals *runs = &analysis->runs;
    const Build *build = analysis->build;
    Words warnings = {0};
    if (runs->much_unaccounted_cpu_us && runs->command_cpu_us != OS_UNKNOWN) {
        words_append(arena, &warnings, describe_unaccounted(arena, analysis));
    }
    if (build->run_count == 1 && build->runs->failed && !build_count(build, JOBS_FAILED)) {
        words_append(arena, &warnings,
                     build->unchosen_jobs
                         ? "The build failed, though none of these jobs did."
                         : arena_join(arena, "The build failed (status ", build->runs->status,
                                      "), though no job did."));
    }
    if (build->run_count == 1 && !build->runs->failed && build_count(build, JOBS_FAILED)) {
        words_append(arena, &warnings, "The build succeeded, though a job failed.");
    }
    if (runs->incomplete_count) {
        words_format(
            arena, &warnings,
            "%s is incomplete: some rows could not be written, so the figures are too low.",
            name_runs(arena, build, runs->incomplete_count));
    }
    size_t stopped = runs->unfinished_count - runs->going_count;
    if (runs->unfinished_count) {
        words_format(arena, &warnings, "%s %s. The figures cover only the jobs that ended.",
                     name_runs(arena, build, stopped ? stopped : 1),
                     stopped ? "never finished" : "is still going");
    }
    return warnings;
}

// Sampling or a daemon may have hidden the jobs.
static bool had_nothing_to_do(const Analysis *analysis)
{
    const Run *run = analysis->build->runs;
    return analysis->build->run_count == 1 && run->state == RUN_FINISHED && !run->failed &&
           !run->job_count && !analysis->probes.count && !run->sampled && !*run->daemons &&
           !run->incomplete && !analysis->runs.much_unaccounted_cpu_us;
}

Headline headline_make(Arena *arena, const Analysis *analysis)
{
    if (had_nothing_to_do(analysis)) {
        return (Headline){
            .title = arena_join(arena, "Nothing to do: no job ran",
                                time_clause(arena, analysis->runs.elapsed_us, " elapsed"), "."),
            .nothing_to_do = true,
            .memory_kib = OS_UNKNOWN,
            .memory_method = ""};
    }
    Writer writer = {arena, analysis, .failed_count = build_count(analysis->build, JOBS_FAILED)};
    // Rows with no host may come from any of the others.
    Words hosts = build_hosts(arena, analysis->build);
    for (size_t i = 0; i < hosts.count; i++) {
        writer.host_count += *hosts.items[i] != '\0';
    }
    add_times(&writer);
    add_parallelism(&writer);
    add_memory(&writer);
    add_budget(&writer);
    add_jobs(&writer);
    writer.headline.warnings = find_warnings(arena, analysis);
    Overrun *overrun = &writer.headline.overrun;
    *overrun = overrun_find(arena, analysis->build);
    if (overrun->excess_kib) {
        words_append(arena, &writer.headline.warnings, overrun_describe(arena, overrun));
    }
    return writer.headline;
}
