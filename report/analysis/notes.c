// Saying what a report leaves out, and where it may mislead.
#include "report/analysis/notes.h"

#include "base/format.h"
#include "report/support/units.h"

enum {
    NOTABLE_WAIT_US = 5000000,
};

static void add(Notes *notes, const char *sentence)
{
    notes->items[notes->count++] = sentence;
}

void notes_add_left_out(Notes *notes, Arena *arena, const Build *build)
{
    if (build->other_run_count) {
        add(notes, arena_format(arena, "Left out %s (%s); --run all takes every run.",
                                units_count(arena, build->other_run_count, "other run"),
                                units_count(arena, build->other_run_rows, "row")));
    }
    if (build->repeated_rows) {
        add(notes, arena_format(arena, "Left out %s that another log also holds.",
                                units_count(arena, build->repeated_rows, "row")));
    }
    if (build->bad_rows) {
        add(notes,
            arena_format(arena, "Skipped %s.", units_count(arena, build->bad_rows, "bad row")));
    }
    if (build->foreign_files) {
        add(notes, arena_format(arena, "Passed over %s of another kind.",
                                units_count(arena, build->foreign_files, "CSV file")));
    }
}

static void warn_of_launchers(Notes *notes, Arena *arena, const Build *build)
{
    const char *launcher = "";
    size_t count = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        const char *name = build->jobs[i].context->launcher;
        if (*name) {
            launcher = count++ && strcmp(name, launcher) != 0 ? "a cache or a launcher" : name;
        }
    }
    if (count) {
        add(notes, arena_format(arena,
                                "%s went through %s: a cache hit or a remote compile does not "
                                "show the compiler's time and memory.",
                                units_count(arena, count, "job"), launcher));
    }
}

// Jobs that mostly wait are slow for a reason that no list of them shows.
static void warn_of_waiting(Notes *notes, Arena *arena, const Build *build)
{
    int64_t wall_us = 0;
    int64_t cpu_us = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        const Job *job = &build->jobs[i];
        if (job_is_timed(job) && job_cpu_us(job) != OS_UNKNOWN && !*job->context->launcher) {
            wall_us = figure_add(wall_us, job->wall_us);
            cpu_us = figure_add(cpu_us, job_cpu_us(job));
        }
    }
    if (cpu_us < wall_us / 2 && wall_us - cpu_us > NOTABLE_WAIT_US) {
        add(notes, arena_format(arena,
                                "Jobs had a processor for only %s of their time: they waited for "
                                "a busy machine, a disk or a network.",
                                units_share(arena, cpu_us, wall_us)));
    }
}

static void warn_of_unknown(Notes *notes, Arena *arena, const char *figure, size_t count)
{
    if (count) {
        add(notes, arena_format(arena, "The %s of %s is unknown, and left out.", figure,
                                units_count(arena, count, "job")));
    }
}

static void warn_of_gaps(Notes *notes, Arena *arena, const Build *build)
{
    size_t five_columns = 0;
    size_t without_cpu = 0;
    size_t without_memory = 0;
    size_t untimed = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        const Job *job = &build->jobs[i];
        five_columns += job->context->total_only;
        without_cpu += !job->context->total_only && job_cpu_us(job) == OS_UNKNOWN;
        untimed += !job->context->total_only && !job_is_timed(job);
        without_memory += job_memory_kib(job) == OS_UNKNOWN;
    }
    if (five_columns) {
        const char *whose = five_columns == build->job_count
                                ? "Five columns"
                                : arena_format(arena, "The five columns of %s",
                                               units_count(arena, five_columns, "job"));
        add(notes, arena_format(arena,
                                "%s give no start, system time, kind or status. Their total is "
                                "wall time if procstat-cc wrote it, and CPU time if clang did.",
                                whose));
    }
    warn_of_unknown(notes, arena, "CPU time", without_cpu);
    warn_of_unknown(notes, arena, "memory", without_memory);
    warn_of_unknown(notes, arena, "start or end", untimed);
}

void notes_add_warnings(Notes *notes, Arena *arena, const Build *build)
{
    warn_of_launchers(notes, arena, build);
    warn_of_waiting(notes, arena, build);
    warn_of_gaps(notes, arena, build);
}

void notes_add_memory_warnings(Notes *notes, Arena *arena, const Build *build)
{
    size_t killed = 0;
    size_t without_memory = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        killed += build->jobs[i].context->failed && build_job_was_killed(build, i);
        without_memory += job_memory_kib(&build->jobs[i]) == OS_UNKNOWN;
    }
    if (killed) {
        add(notes, arena_format(arena, "%s had been killed, and may need more than the log shows.",
                                units_count(arena, killed, "job")));
    }
    warn_of_launchers(notes, arena, build);
    warn_of_unknown(notes, arena, "memory", without_memory);
}

void notes_add_diff_warnings(Notes *notes, Arena *arena, const Build *build)
{
    size_t failed = 0;
    for (size_t i = 0; i < build->job_count; i++) {
        failed += build->jobs[i].context->failed;
    }
    if (failed) {
        add(notes, arena_format(arena, "%s failed, so the build may be incomplete.",
                                units_count(arena, failed, "job")));
    }
    warn_of_launchers(notes, arena, build);
}
