// The few sentences that open the readable report.
#include "profiler/output/text/sections.h"

#include "base/format.h"
#include "profiler/support/units.h"

static const char *time_clause(Arena *arena, int64_t time_us, const char *words)
{
    return time_us == OS_UNKNOWN ? "" : arena_join(arena, ", ", units_time(arena, time_us), words);
}

// Rows with no host may come from any of the others.
static size_t count_known_hosts(Arena *arena, const Build *build)
{
    Words hosts = build_hosts(arena, build);
    size_t count = 0;
    for (size_t i = 0; i < hosts.count; i++) {
        count += *hosts.items[i] != '\0';
    }
    return count;
}

static const char *describe_totals(Arena *arena, const Analysis *analysis)
{
    const int64_t *figures = analysis->jobs.figures;
    size_t hosts = count_known_hosts(arena, analysis->build);
    Measure work = analysis_work_measure(analysis);
    int64_t elapsed_us = figure_max(analysis->runs.elapsed_us, analysis->timeline.span_us);
    return arena_format(
        arena, "%s%s%s%s%s", units_count(arena, analysis->jobs.count, "job"),
        hosts > 1 ? arena_join(arena, " on ", units_count(arena, hosts, "host"), "") : "",
        analysis->failed_count
            ? arena_join(arena, ", ", units_number(arena, analysis->failed_count), " failed")
            : "",
        elapsed_us != OS_UNKNOWN ? time_clause(arena, elapsed_us, " elapsed")
                                 : time_clause(arena, figures[MEASURE_WALL], " in total"),
        time_clause(arena, figures[work], work == MEASURE_CPU ? " of CPU time" : " of user time"));
}

// Nothing for less than a hundredth of the build.
static const char *share_sentence(Arena *arena, const char *words, int64_t time_us, int64_t span_us)
{
    if (!time_us || time_us < span_us / 100) {
        return "";
    }
    return arena_format(arena, " %s for %s of the time.", words,
                        units_share(arena, time_us, span_us));
}

static void write_parallelism(Document *document, Arena *arena, const Timeline *timeline)
{
    document_line(document, TONE_PLAIN,
                  arena_format(arena, "Parallelism: %.1f on average, %zu at most",
                               timeline->parallelism, timeline->most_at_once));
    const char *shares = arena_join(
        arena, share_sentence(arena, "One job ran alone", timeline->alone_us, timeline->span_us),
        share_sentence(arena, "No job was running", timeline->idle_us, timeline->span_us), "");
    if (*shares) {
        document_line(document, TONE_PLAIN, shares + 1);
    }
}

static void write_memory(Document *document, Arena *arena, const Analysis *analysis)
{
    const RunTotals *runs = &analysis->runs;
    int64_t memory_kib = analysis->timeline.memory_at_once_kib;
    const char *method = analysis_peaks_are_upper_estimate(analysis)
                             ? "upper estimate for these jobs"
                             : "the peaks of the jobs that ended, added up";
    if (runs->memory_kib != OS_UNKNOWN) {
        // One job's own peak may fall between two samples.
        memory_kib = figure_max(runs->memory_kib, analysis->jobs.figures[MEASURE_MEMORY]);
        method = runs->unfinished_count ? "measured so far" : "measured";
    }
    if (memory_kib != OS_UNKNOWN) {
        document_line(
            document, TONE_PLAIN,
            arena_format(arena, "Memory at once%s: %s (%s)",
                         count_known_hosts(arena, analysis->build) > 1 ? " on one host" : "",
                         units_memory(arena, memory_kib), method));
    }
}

static const char *describe_budget(Arena *arena, const RunTotals *runs)
{
    const char *budget = units_memory(arena, runs->budget_kib);
    if (!runs->held_job_count) {
        return arena_format(arena, "Memory budget: %s; no recorded job had to wait", budget);
    }
    return arena_format(arena, "Memory budget: %s; %s waited %s in all, with %s %s", budget,
                        units_count(arena, runs->held_job_count, "job"),
                        units_time(arena, runs->held_us),
                        runs->retries > 0 ? units_number(arena, (size_t)runs->retries) : "no",
                        runs->retries == 1 ? "retry" : "retries");
}

static const char *describe_unaccounted(Arena *arena, const RunTotals *runs)
{
    return arena_format(arena, "Another %s of CPU time (%s) is in no job.",
                        units_time(arena, runs->unaccounted_cpu_us),
                        units_share(arena, runs->unaccounted_cpu_us, runs->command_cpu_us));
}

static void write_unfinished(Document *document, const Report *report)
{
    const RunTotals *runs = &report->analysis->runs;
    Arena *arena = report->arena;
    size_t stopped = runs->unfinished_count - runs->going_count;
    const char *subject = report->build->run_count == 1 ? "This run"
                          : stopped                     ? units_count(arena, stopped, "run")
                                                        : "A run";
    Tone tone = stopped ? TONE_BAD : TONE_WARNING;
    document_line(document, tone,
                  arena_format(arena, "%s %s. The figures cover only the jobs that ended.", subject,
                               stopped ? "never finished" : "is still going"));
    Table table = {.title = "Running", .headings = {"memory"}, .tone = tone};
    for (size_t i = 0; i < runs->unfinished_job_count; i++) {
        const Job *job = runs->unfinished_jobs[i];
        table_add(&table, (TableRow){.figures = {units_memory(arena, job->peak_kib)},
                                     .bar = job->peak_kib,
                                     .name = job_name_copy(arena, job)});
    }
    document_table(document, &table);
    if (stopped && runs->unfinished_job_count && runs->budget_kib == OS_UNKNOWN) {
        document_break(document);
        document_line(document, TONE_BAD,
                      "If it ran out of memory, `procstat-build run --memory SIZE` keeps a build "
                      "within that size.");
    }
}

void section_headline(Document *document, const Report *report)
{
    const Analysis *analysis = report->analysis;
    const RunTotals *runs = &analysis->runs;
    Arena *arena = report->arena;
    document_line(document, TONE_STRONG, describe_totals(arena, analysis));
    if (run_totals_much_is_unaccounted(runs, analysis->probes.figures[MEASURE_CPU])) {
        document_line(document, TONE_WARNING, describe_unaccounted(arena, runs));
    }
    // The timeline lacks the jobs that never ended.
    if (analysis->timeline.span_us > 0 && analysis->jobs.count > 1 && !runs->unfinished_job_count) {
        write_parallelism(document, arena, &analysis->timeline);
    }
    write_memory(document, arena, analysis);
    if (runs->budget_kib != OS_UNKNOWN) {
        document_line(document, TONE_PLAIN, describe_budget(arena, runs));
    }
    if (analysis->probes.count) {
        document_line(document, TONE_PLAIN,
                      arena_format(arena, "Counted apart: %s (test compiles)%s",
                                   units_count(arena, analysis->probes.count, "probe"),
                                   time_clause(arena, analysis->probes.figures[MEASURE_WALL], "")));
    }
    if (runs->unfinished_count) {
        write_unfinished(document, report);
    }
}
