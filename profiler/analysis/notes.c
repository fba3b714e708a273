// Counting what is odd about a build, and putting it into words.
#include "profiler/analysis/notes.h"

#include "base/format.h"
#include "profiler/support/units.h"

enum {
    NOTABLE_WAIT_US = 5000000,
};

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
    const Build *build;
    Words sentences;
} Notes;

static void add(Notes *notes, const char *before, size_t count, const char *noun, const char *after)
{
    units_add_note(notes->arena, &notes->sentences, before, count, noun, after);
}

static void add_jobs(Notes *notes, const char *before, JobSort sort, const char *after)
{
    add(notes, before, build_count(notes->build, sort), "job", after);
}

static const char *name_launcher(const Build *build)
{
    const char *name = "";
    for (size_t i = 0; i < build->context_count; i++) {
        const char *own =
            row_kind_is_job(build->contexts[i]->kind) ? build->contexts[i]->launcher : "";
        if (*own && *name && strcmp(own, name) != 0) {
            return "a cache or a launcher";
        }
        name = *own ? own : name;
    }
    return name;
}

// Jobs that mostly wait are slow for a reason that no list of them shows. Only the compilers and
// linkers that ran here count, since a script may mean to wait.
static void add_waiting_warning(Notes *notes, const Build *build)
{
    int64_t wall_us = 0;
    int64_t cpu_us = 0;
    for (const Job *job = build->jobs; job < build->jobs + build->job_count; job++) {
        if (!*job->context->launcher && job->context->kind != ROW_OTHER && job_is_timed(job) &&
            job_cpu_us(job) != OS_UNKNOWN) {
            wall_us = figure_add(wall_us, job->wall_us);
            cpu_us = figure_add(cpu_us, job_cpu_us(job));
        }
    }
    if (cpu_us < wall_us / 2 && wall_us - cpu_us > NOTABLE_WAIT_US) {
        words_format(notes->arena, &notes->sentences,
                     "Jobs had a CPU for %s of their time: the machine or its disk was busy.",
                     units_share(notes->arena, cpu_us, wall_us));
    }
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

static void add_unseen_work(Notes *notes, const Build *build)
{
    bool sampled = false;
    const char *daemons = "";
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        sampled |= run->sampled;
        daemons = *daemons ? daemons : run->daemons;
    }
    const char *cure = sampled && build_count(build, JOBS_SAMPLED_COMPILES)
                           ? " For exact figures, demangled names and steps, name the wrapper: "
                             "CC=procstat-cc, or a launcher."
                           : "";
    add_jobs(notes, "The figures of ", JOBS_SAMPLED,
             arena_format(notes->arena, " were sampled%s.%s",
                          sampled ? ", and short jobs may be missing" : "", cure));
    add_jobs(
        notes, "Ninja's log gives its last build (", JOBS_FROM_NINJA,
        "), without CPU time, memory or failures. `procstat-build run -- ninja` records those.");
    if (*daemons) {
        words_format(notes->arena, &notes->sentences,
                     "The build gave work to a daemon (%s) that could not be watched, so the "
                     "figures leave it out.",
                     daemons);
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
    Notes notes = {.arena = arena, .build = build};
    add_jobs(&notes, "", JOBS_LAUNCHED,
             arena_join(arena, " went through ", name_launcher(build),
                        ": the figures may not be the compiler's."));
    if (purpose == NOTES_FOR_REPORT) {
        add_waiting_warning(&notes, build);
        add_jobs(&notes, "Five columns (", JOBS_FIVE_COLUMNS,
                 ") give no start, system time, kind or status. Their total is wall time if "
                 "procstat-cc wrote it, and CPU time if clang did.");
        add_jobs(&notes, "The start or end of ", JOBS_UNTIMED, " is unknown, and left out.");
        add_rebuild_warning(&notes, build);
    } else if (purpose == NOTES_FOR_DIFF) {
        add_jobs(&notes, "", JOBS_FAILED, " failed, so the build may be incomplete.");
    }
    if (purpose == NOTES_FOR_MEMORY) {
        add_jobs(&notes, "", JOBS_KILLED, " had been killed, and may need more than is shown.");
    } else {
        add_jobs(&notes, "The CPU time of ", JOBS_WITHOUT_CPU, " is unknown, and left out.");
    }
    add_jobs(&notes, "The memory of ", JOBS_WITHOUT_MEMORY, " is unknown, and left out.");
    add_unseen_work(&notes, build);
    add_left_out(&notes, build);
    return notes.sentences;
}

void notes_add_headers(Arena *arena, Words *sentences, const HeaderCosts *costs)
{
    Notes notes = {arena, .sentences = *sentences};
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
