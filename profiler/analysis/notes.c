// Counting what is odd about a build, and putting it into words.
#include "profiler/analysis/notes.h"

#include "base/format.h"
#include "profiler/support/units.h"

enum {
    NOTABLE_WAIT_US = 5000000,
};

typedef struct {
    size_t failed;
    size_t killed;
    size_t launched;
    const char *launcher;
    size_t five_columns;
    size_t without_cpu;
    size_t without_memory;
    size_t untimed;
    size_t sampled;
    size_t sampled_compiles;
    bool run_was_sampled; // Under tracing, only the programs that cannot be traced are.
    size_t from_ninja;
    // Of the compilers and linkers that ran here, with no launcher. A script may mean to wait.
    int64_t wall_us;
    int64_t cpu_us;
} Census;

static void count_job(Census *census, const Job *job)
{
    const JobContext *context = job->context;
    if (!job_is_dated(job)) {
        census->from_ninja++;
        return;
    }
    census->sampled += job_is_sampled(job);
    census->sampled_compiles += job_is_sampled(job) && context->kind == ROW_COMPILE;
    census->five_columns += context->total_only;
    census->without_cpu += !context->total_only && job_cpu_us(job) == OS_UNKNOWN;
    census->untimed += !context->total_only && !job_is_timed(job);
    census->without_memory += job_memory_kib(job) == OS_UNKNOWN;
    if (*context->launcher) {
        bool differs = census->launched++ && strcmp(context->launcher, census->launcher) != 0;
        census->launcher = differs ? "a cache or a launcher" : context->launcher;
    } else if (context->kind != ROW_OTHER && job_is_timed(job) && job_cpu_us(job) != OS_UNKNOWN) {
        census->wall_us = figure_add(census->wall_us, job->wall_us);
        census->cpu_us = figure_add(census->cpu_us, job_cpu_us(job));
    }
}

static Census take_census(const Build *build)
{
    Census census = {.launcher = ""};
    for (size_t i = 0; i < build->job_count; i++) {
        count_job(&census, &build->jobs[i]);
        if (build->jobs[i].context->failed) {
            census.failed++;
            census.killed += run_job_was_killed(&build->jobs[i]);
        }
    }
    for (uint32_t i = 0; i < build->run_count; i++) {
        census.run_was_sampled |= build->runs[i].sampled;
    }
    return census;
}

static bool may_be_compile(const Job *job)
{
    return (*job_source(job) || job->context->total_only) && *job->output;
}

static bool does_the_same(const Job *a, const Job *b)
{
    const JobContext *first = a->context;
    const JobContext *second = b->context;
    return strcmp(a->output, b->output) == 0 && strcmp(job_source(a), job_source(b)) == 0 &&
           strcmp(first->tool, second->tool) == 0 && slice_equals(first->place, second->place) &&
           first->host_number == second->host_number && first->run == second->run;
}

// Rows with no run id may be those of several builds. The last compile of a rebuild is nearly
// always one that was done before, so one pass tells.
static const Job *find_sign_of_rebuild(const Build *build)
{
    size_t count = build->job_count;
    while (count && !may_be_compile(&build->jobs[count - 1])) {
        count--;
    }
    const Job *last = count ? &build->jobs[count - 1] : NULL;
    for (size_t i = 0; i + 1 < count && !*last->context->run->id; i++) {
        if (does_the_same(&build->jobs[i], last)) {
            return last;
        }
    }
    return NULL;
}

typedef struct {
    Arena *arena;
    Words sentences;
} Notes;

// Adds "Skipped 2 rows." and the like, unless the count is 0.
static void add(Notes *notes, const char *before, size_t count, const char *noun, const char *after)
{
    if (count) {
        words_append(
            notes->arena, &notes->sentences,
            arena_join(notes->arena, before, units_count(notes->arena, count, noun), after));
    }
}

static void add_report_warnings(Notes *notes, const Census *census)
{
    // Jobs that mostly wait are slow for a reason that no list of them shows.
    if (census->cpu_us < census->wall_us / 2 &&
        census->wall_us - census->cpu_us > NOTABLE_WAIT_US) {
        words_append(notes->arena, &notes->sentences,
                     arena_format(notes->arena,
                                  "Jobs had a CPU for %s of their time: the machine or its "
                                  "disk was busy.",
                                  units_share(notes->arena, census->cpu_us, census->wall_us)));
    }
    add(notes, "Five columns (", census->five_columns, "job",
        ") give no start, system time, kind or status. Their total is wall time if procstat-cc "
        "wrote it, and CPU time if clang did.");
    add(notes, "The start or end of ", census->untimed, "job", " is unknown, and left out.");
}

static void add_rebuild_warning(Notes *notes, const Build *build)
{
    const Job *job = find_sign_of_rebuild(build);
    if (job) {
        words_append(notes->arena, &notes->sentences,
                     job->context->total_only
                         ? "Some rows share a name. If this log holds several builds, the figures "
                           "add them up."
                         : "A file was made more than once, so the figures may add up several "
                           "builds. Give each its own PROCSTAT_RUN.");
    }
}

static void add_unseen_work(Notes *notes, const Build *build, const Census *census)
{
    const char *missing = census->run_was_sampled ? ", and short jobs may be missing" : "";
    const char *cure = census->run_was_sampled && census->sampled_compiles
                           ? " For exact figures, demangled names and steps, name the wrapper: "
                             "CC=procstat-cc, or a launcher."
                           : "";
    add(notes, "The figures of ", census->sampled, "job",
        arena_format(notes->arena, " were sampled%s.%s", missing, cure));
    add(notes, "Ninja's log gives its last build (", census->from_ninja, "job",
        "), without CPU time, memory or failures. `procstat-build run -- ninja` records those.");
    for (uint32_t i = 0; i < build->run_count; i++) {
        const char *daemons = build->runs[i].daemons;
        if (*daemons) {
            words_append(notes->arena, &notes->sentences,
                         arena_join(notes->arena, "The build gave work to a daemon (", daemons,
                                    ") that could not be watched, so the figures leave it out."));
            return;
        }
    }
}

static void add_left_out(Notes *notes, const Build *build)
{
    add(notes, "Left out ", build->other_run_count, "other run",
        arena_format(notes->arena, " (%s); --run all takes every run.",
                     units_count(notes->arena, build->other_run_rows, "row")));
    add(notes, "Left out ", build->unchosen_jobs, "other job",
        ", by --header. Figures of the run as a whole still include such jobs.");
    add(notes, "Left out ", build->repeated_rows, "row", " that another log also holds.");
    add(notes, "Skipped ", build->bad_rows, "bad row", ".");
    add(notes, "Passed over ", build->foreign_files, "CSV file", " of another kind.");
}

Words notes_make(Arena *arena, const Build *build, NotesPurpose purpose)
{
    Notes notes = {.arena = arena};
    Census census = take_census(build);
    add(&notes, "", census.launched, "job",
        arena_join(arena, " went through ", census.launcher,
                   ": the figures may not be the compiler's."));
    if (purpose == NOTES_FOR_REPORT) {
        add_report_warnings(&notes, &census);
        add_rebuild_warning(&notes, build);
    } else if (purpose == NOTES_FOR_MEMORY) {
        add(&notes, "", census.killed, "job", " had been killed, and may need more than is shown.");
    } else {
        add(&notes, "", census.failed, "job", " failed, so the build may be incomplete.");
    }
    add(&notes, "The CPU time of ", purpose == NOTES_FOR_MEMORY ? 0 : census.without_cpu, "job",
        " is unknown, and left out.");
    add(&notes, "The memory of ", census.without_memory, "job", " is unknown, and left out.");
    add_unseen_work(&notes, build, &census);
    add_left_out(&notes, build);
    return notes.sentences;
}

void notes_add_headers(Arena *arena, Words *sentences, const HeaderCosts *costs)
{
    Notes notes = {arena, *sentences};
    const Compiles *compiles = costs->compiles;
    add(&notes, "The costs of headers leave out ", compiles->unknown_count, "compile",
        " with no dependency file; `run --headers` learns them.");
    add(&notes, "The weights of headers leave out ", compiles->partial_count, "compile",
        " with -MMD; `run --headers` learns the system's headers too.");
    add(&notes, "The weights of headers are scaled up from one in ",
        costs->stride > 1 ? costs->stride : 0, "compile", ".");
    add(&notes, "Passed over ", compiles->unusable_count, "dependency file",
        ": missing, stale or malformed.");
    *sentences = notes.sentences;
}
