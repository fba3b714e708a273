// An output is stale if an input has changed and a successful build that began afterwards left it
// as it was. The hard part is knowing that the build had it to make: trees are full of outputs of
// other goals and other branches.
#include "base/format.h"
#include "profiler/analysis/rebuilds/checker.h"
#include "profiler/support/memory.h"
#include "toolchain/programs.h"

// The latest successful build that needed a job's output and did not make it.
typedef struct {
    const Run *run; // NULL if there is none.
    int64_t start_us;
} LaterBuild;

typedef struct {
    LaterBuild later_build;
    bool was_read;  // By any job of the history,
    bool is_read;   // and by one that is current.
    bool is_broken; // A file that it, or an input of it, was made from is gone or has another use.
    bool may_have_run_again; // And left its output alone, because that was right.
} Need;

typedef struct {
    Checker *checker;
    const Records *records;
    Need *needs;            // For each job.
    const Run **same_goals; // For each run: the latest successful one with its folder and goals.
} Search;

static bool succeeded(const Run *run)
{
    return !run->failed && !run->counts[JOBS_FAILED] && !run_lacks_rows(run);
}

static void match_goals(Search *search)
{
    const Build *build = &search->records->build;
    TABLE(const Run *) latest = {0};
    Buffer *key = &search->checker->scratch;
    for (size_t i = build->run_count; i-- > 0;) {
        const Run *run = &build->runs[i];
        if (!run->begin || !run->begin->command.size) {
            continue;
        }
        buffer_clear(key);
        buffer_append(key, run->begin->command);
        buffer_append(key, run->begin->directory);
        const Run **later = TABLE_AT(&latest, memory_checked(key), NULL);
        search->same_goals[i] = *later;
        *later = !*later && succeeded(run) ? run : *later;
    }
    TABLE_FREE(&latest);
}

static void note_later_build(Search *search, uint32_t job, LaterBuild later_build)
{
    LaterBuild *best = &search->needs[job].later_build;
    if (later_build.run && later_build.start_us >= job_end_us(&search->records->build.jobs[job]) &&
        later_build.start_us > best->start_us) {
        *best = later_build;
    }
}

typedef void (*MakerVisitor)(Search *search, uint32_t reader, uint32_t maker);

// Visits the current jobs whose outputs the reader read.
static void visit_makers(Search *search, uint32_t reader, MakerVisitor visit)
{
    const Checker *checker = search->checker;
    for (JobInputs inputs = job_sure_inputs(search->records, reader); job_inputs_next(&inputs);) {
        for (uint32_t i = checker_last_write(checker, inputs.version); i != NO_WRITE;
             i = checker->writes.items[i].earlier) {
            const Write *write = &checker->writes.items[i];
            if (write->job != reader && checker->current[write->job]) {
                search->needs[write->job].was_read = true;
                if (records_version(search->records, write->version)->written_us <=
                    records_version(search->records, inputs.version)->written_us) {
                    visit(search, reader, write->job);
                }
            }
        }
    }
}

static void note_reading(Search *search, uint32_t reader, uint32_t maker)
{
    const Job *job = &search->records->build.jobs[reader];
    if (search->checker->current[reader]) {
        search->needs[maker].is_read = true;
        search->needs[reader].is_broken |= search->needs[maker].is_broken;
    }
    if (succeeded(job->context->run)) {
        note_later_build(search, maker, (LaterBuild){job->context->run, job_build_start_us(job)});
    }
}

static void pass_need_on(Search *search, uint32_t reader, uint32_t maker)
{
    note_later_build(search, maker, search->needs[reader].later_build);
}

// Where a later build first compiled the same source to another output, as Cargo does when features
// change, the old output may be left over.
static void find_replaced(Search *search)
{
    const Records *records = search->records;
    TABLE(const Run *) first_made = {0}; // For each source: the latest run with a new output of it.
    for (uint32_t i = (uint32_t)records->build.job_count; i-- > 0;) {
        const Job *job = &records->build.jobs[i];
        if (!*job_source(job)) {
            continue;
        }
        Slice source =
            absolute_path(&search->checker->scratch, job->context->directory, job_source(job));
        const Run **later = TABLE_AT(&first_made, source, NULL);
        search->needs[i].is_broken |= *later && *later != job->context->run;
        *later = !*later && records->earlier[i] == NO_JOB ? job->context->run : *later;
    }
    TABLE_FREE(&first_made);
}

// Such a recipe has a row only if it wrote a file, under the name of any of its programs.
static bool is_housekeeping(const Job *job)
{
    ProgramRole role = program_named(slice_of(job->context->tool)).role;
    return role == ROLE_UTILITY || role == ROLE_SHELL;
}

static bool ran_housekeeping(const Run *run)
{
    for (Slice rest = run->end ? run->end->overhead : SLICE(""); rest.size;) {
        Slice item = slice_split(&rest, ' ');
        slice_split(&item, ':');
        if (program_named(item).role != ROLE_DRIVER) {
            return true;
        }
    }
    return false;
}

// A generator that writes only what differs may run and leave its output alone. Then its row only
// names that file, or it has no row.
static void find_unseen_reruns(Search *search)
{
    const Build *build = &search->records->build;
    bool may_miss_any = false; // A later run may have had a generator with no row.
    bool may_miss_housekeeping = false;
    for (size_t i = build->run_count; i--;) {
        const Run *run = &build->runs[i];
        for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
            if (job->context->kind != ROW_OTHER) {
                continue;
            }
            search->needs[job - build->jobs].may_have_run_again |=
                may_miss_any || (may_miss_housekeeping && is_housekeeping(job));
            for (VersionSet named = search->records->prints[job - build->jobs].named;
                 version_set_step(&named);) {
                uint32_t write = checker_last_write(search->checker, named.first);
                const Job *writer = write == NO_WRITE
                                        ? job
                                        : &build->jobs[search->checker->writes.items[write].job];
                search->needs[writer - build->jobs].may_have_run_again |=
                    writer->context->run < run &&
                    (strcmp(writer->context->tool, job->context->tool) == 0 ||
                     (is_housekeeping(writer) && is_housekeeping(job)));
            }
        }
        may_miss_any |= run->sampled || run->state == RUN_UNWATCHED || run_lacks_rows(run);
        may_miss_housekeeping |= ran_housekeeping(run);
    }
}

static bool lacks_input(Search *search, uint32_t job)
{
    for (JobInputs inputs = job_inputs(&search->records->prints[job]); job_inputs_next(&inputs);) {
        if (!checker_look(search->checker, inputs.version)->exists) {
            return true;
        }
    }
    return false;
}

static void need_by_goals(Search *search, uint32_t job)
{
    const Records *records = search->records;
    const Need *need = &search->needs[job];
    if (need->is_broken || (need->was_read && !need->is_read)) {
        return;
    }
    RuleFiles *rules = &search->checker->rules;
    Slice name = os_path_name(slice_of(records_output(records, job)->path));
    for (uint32_t record = job; record != NO_JOB; record = records->earlier[record]) {
        // After an edit to the rules, only a final product that they still name is taken for a
        // goal.
        const Job *then = &records->build.jobs[record];
        if (rule_files_changed(rules, then) &&
            (need->was_read || !rule_files_name(rules, then, name))) {
            break;
        }
        const Run *later = search->same_goals[then->context->run - records->build.runs];
        if (later) {
            note_later_build(search, job, (LaterBuild){later, later->start_us});
        }
    }
}

// No build follows its compiler, unless it made that itself.
static bool is_meant_to_be_ignored(const Search *search, uint32_t job, uint32_t version)
{
    return version == search->records->prints[job].program
               ? checker_last_write(search->checker, version) == NO_WRITE
               : is_ignored_by_design(slice_of(records_version(search->records, version)->path));
}

// Whether the file was as it is now when the later build began, or that build itself made it so.
static bool later_build_saw_change(Search *search, uint32_t job, uint32_t version)
{
    LaterBuild later_build = search->needs[job].later_build;
    const OsFileInfo *now = &checker_look(search->checker, version)->info;
    uint32_t last = checker_last_write(search->checker, version);
    if (!later_build.run || now->changed_us < later_build.start_us || last == NO_WRITE) {
        return later_build.run && now->changed_us < later_build.start_us;
    }
    const Write *write = &search->checker->writes.items[last];
    const Job *writer = &search->records->build.jobs[write->job];
    return writer->context->run == later_build.run && later_build.run->state == RUN_FINISHED &&
           records_version(search->records, write->version)->written_us == now->modified_us;
}

static void examine(Search *search, uint32_t job)
{
    Checker *checker = search->checker;
    bool is_out_of_date = false;
    bool is_stale = false;
    for (JobInputs inputs = job_inputs(&search->records->prints[job]); job_inputs_next(&inputs);) {
        if (!checker_has_changed(checker, inputs.version) ||
            is_meant_to_be_ignored(search, job, inputs.version)) {
            continue;
        }
        is_out_of_date = true;
        if (later_build_saw_change(search, job, inputs.version)) {
            is_stale = true;
            Finding *finding = checker_report(checker, FINDING_STALE, inputs.version, job);
            if (!finding->proof) {
                finding->proof = "It has changed, and a build that succeeded afterwards did not "
                                 "make these again:";
                finding->remedy =
                    arena_format(checker->arena, "Make each depend on %s%s.", finding->file,
                                 search->records->build.jobs[job].context->kind == ROW_COMPILE
                                     ? ": for headers, compile with -MMD and include the .d files"
                                     : "");
            }
        }
    }
    checker->out_of_date += is_out_of_date && !is_stale && !search->needs[job].is_broken;
}

void stale_find(Checker *checker)
{
    const Records *records = checker->records;
    uint32_t count = (uint32_t)records->build.job_count;
    Arena *scratch = &checker->records->arena;
    Search search = {checker, records, arena_array(scratch, count, sizeof(Need)),
                     arena_array(scratch, records->build.run_count, sizeof(const Run *))};
    match_goals(&search);
    find_replaced(&search);
    find_unseen_reruns(&search);
    for (uint32_t job = 0; job < count; job++) {
        search.needs[job].is_broken |= checker->current[job] && lacks_input(&search, job);
        visit_makers(&search, job, note_reading);
    }
    for (uint32_t job = count; job-- > 0;) {
        if (checker->current[job]) {
            need_by_goals(&search, job);
            visit_makers(&search, job, pass_need_on);
        }
    }
    for (uint32_t job = 0; job < count; job++) {
        if (checker->current[job] && !search.needs[job].may_have_run_again) {
            examine(&search, job);
        }
    }
}
