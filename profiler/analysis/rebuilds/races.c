// Races that show in when jobs ran: a file written after its reader began, and one written twice.
#include "profiler/analysis/rebuilds/checker.h"
#include "profiler/support/memory.h"
#include "toolchain/ancestors.h"

enum {
    // How much too early an ancestor's start may be given: under tracing, and otherwise.
    TRACED_START_US = 1000,
    OTHER_START_US = 20000,
};

typedef struct {
    Checker *checker;
    const Records *records;
    uint32_t *readers; // For each version, how many jobs named it.
    bool *is_built_on; // For each path: whether a compile, a link or an archive read it.
    Names contents;    // That some job named.
    uint32_t *visits;  // For each job: the search that last came by it.
    uint32_t visit;
} Races;

// Where the processes above two jobs part.
typedef struct {
    Ancestor common;         // The innermost that is above both. Zeroed if none is.
    bool nested;             // One job ran within the other.
    bool below_other_driver; // There is a further driver above either.
    int64_t second_start_us; // By when the second's own branch had started.
} Parting;

static bool has_driver(Slice rest, Ancestor ancestor, bool exists)
{
    while (exists && ancestor.role != ROLE_DRIVER) {
        exists = ancestors_next(&rest, &ancestor);
    }
    return exists;
}

static Parting find_parting(const Job *first, const Job *second)
{
    Parting parting = {.second_start_us = second->start_us};
    Slice lists[] = {slice_of(first->facts->ancestors), slice_of(second->facts->ancestors)};
    Ancestor a = {0};
    Ancestor b = {0};
    bool has_a;
    bool has_b;
    for (;; parting.common = a) {
        has_a = ancestors_next(&lists[0], &a);
        has_b = ancestors_next(&lists[1], &b);
        if (!has_a || !has_b || a.id != b.id) {
            break;
        }
    }
    parting.nested =
        (has_a ? a.id : first->facts->process) == (has_b ? b.id : second->facts->process);
    parting.below_other_driver = has_driver(lists[0], a, has_a) || has_driver(lists[1], b, has_b);
    // With no ancestor in common, the lists may just begin at different depths.
    if (has_b && parting.common.id) {
        const Run *run = second->context->run;
        bool is_traced = run->state != RUN_UNWATCHED && !run->sampled;
        parting.second_start_us = figure_min(
            b.start_ms * 1000 + (is_traced ? TRACED_START_US : OTHER_START_US), second->start_us);
    }
    return parting;
}

static const Job *job_at(const Races *races, uint32_t job)
{
    return &races->records->build.jobs[job];
}

static int64_t written_us(const Races *races, const Write *write)
{
    return figure_min(records_version(races->records, write->version)->written_us,
                      job_end_us(job_at(races, write->job)));
}

// ---- Two writers ----

static bool are_twins(const Job *a, const Job *b)
{
    return (a->facts->has_twin || b->facts->has_twin) && a->start_us <= job_end_us(b) &&
           b->start_us <= job_end_us(a) && strcmp(a->context->tool, b->context->tool) == 0 &&
           strcmp(a->facts->command, b->facts->command) == 0;
}

// Under make, two rules look just like two lines of one recipe, unless they overlap. But no recipe
// makes an object, replaces it unread, and then uses the second one twice.
static bool is_lost_write(const Races *races, const Write *first, const Write *second,
                          Ancestor driver)
{
    const FileVersion *lost = records_version(races->records, first->version);
    return driver.role == ROLE_DRIVER && driver.slots > 1 &&
           job_at(races, first->job)->context->kind == ROW_COMPILE &&
           job_at(races, second->job)->context->kind == ROW_COMPILE &&
           second->before != NO_VERSION && lost->content != CONTENT_UNKNOWN &&
           version_differs(lost, records_version(races->records, second->version)) &&
           names_find(&races->contents, BYTES_OF(lost->content)) == NAME_NOT_FOUND &&
           races->readers[second->version] > 1;
}

// A generator's outputs are the files that it names and that changed while it ran, so it may only
// have seen the other job's write.
static bool may_be_one_write(const Races *races, const Write *seen, const Write *other)
{
    const Job *writer = job_at(races, other->job);
    int64_t time_us = records_version(races->records, seen->version)->written_us;
    return job_at(races, seen->job)->context->kind == ROW_OTHER &&
           (writer->context->kind == ROW_OTHER
                ? time_us == records_version(races->records, other->version)->written_us
                : job_spans(writer, time_us));
}

// Generators share logs, and Microsoft's compilers their debug information.
static bool may_be_harmless(const Races *races, const Write *first, const Write *second)
{
    const Job *a = job_at(races, first->job);
    const Job *b = job_at(races, second->job);
    if (a->context->kind != ROW_OTHER && b->context->kind != ROW_OTHER) {
        Slice path = slice_of(records_version(races->records, first->version)->path);
        return slice_ends_with_folded(path, ".pdb") || slice_ends_with_folded(path, ".idb");
    }
    return !are_twins(a, b) &&
           (!races->is_built_on[records_path(races->records, first->version)] ||
            may_be_one_write(races, first, second) || may_be_one_write(races, second, first));
}

static void report_writers(Races *races, uint32_t version, uint32_t first, uint32_t second,
                           const char *proof)
{
    Checker *checker = races->checker;
    checker_report(checker, FINDING_TWO_WRITERS, version, first);
    Finding *finding = checker_report(checker, FINDING_TWO_WRITERS, version, second);
    if (finding->proof) {
        return;
    }
    bool is_twin = are_twins(job_at(races, first), job_at(races, second));
    finding->proof = is_twin ? "The same command ran twice at once:" : proof;
    finding->remedy = is_twin ? "Run it from one rule, which the others depend on. In GNU make, a "
                                "rule with several outputs needs `&:`."
                              : "Give each its own file, or make one depend on the other.";
}

static void compare_writes(Races *races, const Write *first, const Write *second)
{
    const Job *a = job_at(races, first->job);
    const Job *b = job_at(races, second->job);
    if (!jobs_share_build(a, b) || may_be_harmless(races, first, second)) {
        return;
    }
    Parting parting = find_parting(a, b);
    bool at_once = parting.second_start_us < written_us(races, first);
    if (!parting.nested && (at_once || is_lost_write(races, first, second, parting.common)) &&
        !rule_files_changed(&races->checker->rules, b)) {
        report_writers(races, second->version, first->job, second->job,
                       at_once ? "These wrote it, and neither waited for the other:"
                               : "The second of these replaced the first's output before any job "
                                 "had read it:");
    }
}

// Only the latest build that wrote each file counts.
static void find_two_writers(Races *races)
{
    const Checker *checker = races->checker;
    for (uint32_t path = 0; path < races->records->table.paths.count; path++) {
        for (uint32_t i = checker->last_write[path];
             i != NO_WRITE && checker->writes.items[i].earlier != NO_WRITE;) {
            const Write *later = &checker->writes.items[i];
            const Write *earlier = &checker->writes.items[i = later->earlier];
            if (!jobs_share_build(job_at(races, earlier->job), job_at(races, later->job))) {
                break;
            }
            bool in_order =
                job_at(races, earlier->job)->start_us <= job_at(races, later->job)->start_us;
            compare_writes(races, in_order ? earlier : later, in_order ? later : earlier);
        }
    }
}

// Whether any generator but the twins was running at that time.
static bool had_company(const Job *twin, int64_t time_us)
{
    const Run *run = twin->context->run;
    for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        if (job->context->kind == ROW_OTHER && job_spans(job, time_us) &&
            strcmp(job->context->tool, twin->context->tool) != 0) {
            return true;
        }
    }
    return false;
}

// A command need not name its outputs. These are the files written meanwhile, by no other job.
static void find_outputs_of_twins(Races *races, uint32_t job)
{
    const Records *records = races->records;
    const Job *twin = job_at(races, job);
    if (!twin->facts->has_twin || races->checker->was_redone[job] ||
        program_named(slice_of(twin->context->tool)).role == ROLE_UTILITY ||
        rule_files_changed(&races->checker->rules, twin)) {
        return;
    }
    // The other one ended later.
    const Job *other = twin + 1;
    const Job *end = twin->context->run->jobs + twin->context->run->job_count;
    while (other < end && !are_twins(twin, other)) {
        other++;
    }
    for (uint32_t i = 0; other < end && i < records->table.versions.count; i++) {
        int64_t time_us = records_version(records, i)->written_us;
        if (races->is_built_on[records_path(records, i)] && time_us > job_build_start_us(twin) &&
            checker_last_write(races->checker, i) == NO_WRITE &&
            (job_spans(twin, time_us) || job_spans(other, time_us)) &&
            !had_company(twin, time_us)) {
            report_writers(races, i, job, (uint32_t)(other - records->build.jobs), "");
        }
    }
}

// ---- A reader that came too soon ----

// Whether the job was made from the reader's output, as a tool that makes its own source again is.
static bool is_made_from(Races *races, uint32_t job, uint32_t reader)
{
    ARRAY(uint32_t) pending = {0};
    ARRAY_PUSH(&pending, job);
    races->visit++;
    while (pending.count && races->visits[reader] != races->visit) {
        const Fingerprint *print = &races->records->prints[pending.items[--pending.count]];
        for (JobInputs inputs = job_inputs(print); job_inputs_next(&inputs);) {
            uint32_t writer = records_version(races->records, inputs.version)->writer;
            if (writer != NO_JOB && races->visits[writer] != races->visit) {
                races->visits[writer] = races->visit;
                ARRAY_PUSH(&pending, writer);
            }
        }
    }
    ARRAY_FREE(&pending);
    return races->visits[reader] == races->visit;
}

// The first write of the file in the reader's build, or NULL.
static const Write *find_first_write(const Races *races, uint32_t reader, uint32_t version)
{
    const Checker *checker = races->checker;
    const Write *first = NULL;
    for (uint32_t i = checker_last_write(checker, version); i != NO_WRITE;
         i = checker->writes.items[i].earlier) {
        const Write *write = &checker->writes.items[i];
        if (jobs_share_build(job_at(races, write->job), job_at(races, reader))) {
            first = write;
        } else if (write->job < reader) {
            break;
        }
    }
    return first;
}

static bool came_too_soon(Races *races, uint32_t reader, uint32_t version, const Write *write)
{
    const Job *job = job_at(races, reader);
    Parting parting = find_parting(job, job_at(races, write->job));
    // Cargo starts a crate as soon as those that it needs have written their metadata.
    if (parting.nested || program_named(parting.common.name).traits & TRAIT_CARGO) {
        return false;
    }
    if (parting.second_start_us < job_end_us(job)) {
        return true;
    }
    // The writer began after the reader had ended, which one driver's rules should have prevented.
    return parting.common.role == ROLE_DRIVER && !parting.below_other_driver &&
           version_differs(records_version(races->records, version),
                           records_version(races->records, write->version)) &&
           !is_made_from(races, write->job, reader);
}

static void find_early_reads(Races *races, uint32_t reader)
{
    Checker *checker = races->checker;
    for (JobInputs inputs = job_inputs(&races->records->prints[reader]);
         job_inputs_next(&inputs);) {
        const Write *write = find_first_write(races, reader, inputs.version);
        if (write && write->job != reader &&
            written_us(races, write) > job_at(races, reader)->start_us &&
            came_too_soon(races, reader, inputs.version, write) &&
            !rule_files_changed(&checker->rules, job_at(races, reader))) {
            checker_report_unordered(checker, inputs.version, reader,
                                     job_name_copy(checker->arena, job_at(races, write->job)),
                                     "It was written after these had begun, and they read it:");
        }
    }
}

static void count_readers(Races *races)
{
    const Records *records = races->records;
    for (uint32_t job = 0; job < records->build.job_count; job++) {
        const Fingerprint *print = &records->prints[job];
        bool builds = job_at(races, job)->context->kind != ROW_OTHER;
        for (JobInputs inputs = job_inputs(print); builds && job_inputs_next(&inputs);) {
            races->is_built_on[records_path(records, inputs.version)] = true;
        }
        for (VersionSet named = print->named; version_set_step(&named);) {
            if (!races->readers[named.first]++) {
                names_add(&races->contents,
                          BYTES_OF(records_version(records, named.first)->content));
            }
        }
    }
}

void races_find(Checker *checker)
{
    const Records *records = checker->records;
    Arena *scratch = &checker->records->arena;
    Races races = {.checker = checker,
                   .records = records,
                   .readers = arena_array(scratch, records->table.versions.count, sizeof(uint32_t)),
                   .is_built_on = arena_array(scratch, records->table.paths.count, sizeof(bool)),
                   .visits = arena_array(scratch, records->build.job_count, sizeof(uint32_t))};
    count_readers(&races);
    find_two_writers(&races);
    for (uint32_t job = 0; job < records->build.job_count; job++) {
        if (job_at(&races, job)->context->kind == ROW_OTHER) {
            find_outputs_of_twins(&races, job);
        } else if (checker->current[job]) {
            find_early_reads(&races, job);
        }
    }
    names_free(&races.contents);
}
