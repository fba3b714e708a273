// Which records still describe the tree, what the tree holds now, and gathering the findings.
#include "base/format.h"
#include "profiler/analysis/rebuilds/checker.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"
#include "record/content_hash.h"

const char *finding_kind_name(FindingKind kind)
{
    static const char *const NAMES[] = {"stale", "unordered", "two_writers"};
    return NAMES[kind];
}

// ---- The tree ----

const TreeFile *checker_look(Checker *checker, uint32_t version)
{
    TreeFile *file = &checker->tree[checker->records->path_of_version[version]];
    if (!file->was_seen) {
        file->was_seen = true;
        file->exists = !os_path_info(records_version(checker->records, version)->path, &file->info);
    }
    return file;
}

bool checker_has_changed(Checker *checker, uint32_t version)
{
    const FileVersion *then = records_version(checker->records, version);
    TreeFile *file = &checker->tree[checker->records->path_of_version[version]];
    if (!checker_look(checker, version)->exists || file->info.kind != OS_FILE_REGULAR ||
        then->size == OS_UNKNOWN ||
        // A date that was set afterwards, as by `touch -r` or tar, proves nothing.
        (file->info.size == then->size && file->info.modified_us == then->written_us &&
         file->info.changed_us <= then->written_us)) {
        return false;
    }
    if (!file->was_hashed) {
        file->was_hashed = true;
        file->content = content_hash_file(then->path, &file->info);
    }
    return version_differs(then, &(FileVersion){.size = file->info.size, .content = file->content});
}

// ---- Findings ----

// Writers of one file have one name, so each is told by its first input if it has no source.
static const char *name_source(Checker *checker, FindingKind kind, uint32_t version, uint32_t job)
{
    const Records *records = checker->records;
    const Job *row = &records->build.jobs[job];
    if (*job_source(row)) {
        return arena_string(checker->arena,
                            job_path(row, slice_of(job_source(row)), &checker->scratch));
    }
    for (JobInputs named = {.set = records->prints[job].named, .program = NO_VERSION};
         kind == FINDING_TWO_WRITERS && row->context->kind != ROW_OTHER &&
         job_inputs_next(&named);) {
        if (records->path_of_version[named.version] != records->path_of_version[version]) {
            return arena_string(checker->arena, file_table_name(&records->table, named.version));
        }
    }
    return "";
}

Finding *checker_report(Checker *checker, FindingKind kind, uint32_t version, uint32_t job)
{
    Records *records = checker->records;
    uint32_t key[] = {kind, records->path_of_version[version], job};
    uint32_t number =
        names_add(&checker->finding_keys, (Slice){(const char *)key, 2 * sizeof *key});
    if (number == checker->findings.count) {
        ARRAY_PUSH(&checker->findings,
                   (Finding){.kind = kind,
                             .file = arena_string(checker->arena,
                                                  file_table_name(&records->table, version))});
    }
    Finding *finding = &checker->findings.items[number];
    uint32_t count = checker->job_keys.count;
    if (names_add(&checker->job_keys, (Slice){(const char *)key, sizeof key}) == count) {
        const Job *row = &records->build.jobs[job];
        words_append(checker->arena, &finding->jobs, job_name_copy(checker->arena, row));
        words_append(checker->arena, &finding->sources, name_source(checker, kind, version, job));
    }
    return finding;
}

void checker_report_unordered(Checker *checker, uint32_t version, uint32_t reader,
                              const char *writer, const char *proof)
{
    Finding *finding = checker_report(checker, FINDING_UNORDERED, version, reader);
    if (!finding->proof) {
        finding->proof = proof;
        finding->writer = writer;
        finding->remedy = arena_format(checker->arena, "Make each depend on %s.", finding->file);
    }
}

// ---- Records ----

static void list_writes(Checker *checker)
{
    const Records *records = checker->records;
    memset(checker->last_write, 0xFF, records->paths.count * sizeof *checker->last_write);
    for (uint32_t job = 0; job < records->build.job_count; job++) {
        const Fingerprint *print = &records->prints[job];
        for (uint32_t i = 0; i < print->output_count; i++) {
            JobOutput output = print->outputs[i];
            if (output.after != NO_VERSION) {
                uint32_t *last = &checker->last_write[records->path_of_version[output.after]];
                ARRAY_PUSH(&checker->writes, (Write){job, output.after, output.before, *last});
                *last = (uint32_t)checker->writes.count - 1;
            }
        }
    }
}

static bool output_is_intact(Checker *checker, uint32_t job)
{
    const Records *records = checker->records;
    const FileVersion *left = records_output(records, job);
    if (!left) {
        return false;
    }
    const TreeFile *file = checker_look(checker, (uint32_t)(left - records->table.versions.items));
    return file->exists && records_still_describe(records, job, left, file->info.modified_us);
}

// Whether a job with no fingerprint has an output for which no record has one. Each counts once.
static bool is_only_record(Checker *checker, uint32_t index, Names *counted)
{
    const Job *job = &checker->records->build.jobs[index];
    Slice path = absolute_path(&checker->scratch, job->context->directory, job->output);
    uint32_t known = names_find(&checker->records->paths, path);
    uint32_t count = counted->count;
    return *job->output && (known == NAME_NOT_FOUND || checker->last_write[known] == NO_WRITE) &&
           names_add(counted, path) == count;
}

typedef struct {
    size_t unrecorded;
    size_t generators;
    size_t replaced;
    size_t headerless;
    size_t unsteady;
} Gaps;

static bool read_unsteady_file(const Records *records, uint32_t job)
{
    bool compiles = records->build.jobs[job].context->kind == ROW_COMPILE;
    for (JobInputs inputs = job_inputs(&records->prints[job]);
         compiles && job_inputs_next(&inputs);) {
        if (version_was_unsteady(records_version(records, inputs.version))) {
            return true;
        }
    }
    return false;
}

static Gaps find_current(Checker *checker, Check *check)
{
    const Records *records = checker->records;
    Gaps gaps = {0};
    Names unrecorded = {0};
    memset(checker->later, 0xFF, records->build.job_count * sizeof *checker->later);
    for (uint32_t job = (uint32_t)records->build.job_count; job-- > 0;) {
        const JobContext *context = records->build.jobs[job].context;
        const Fingerprint *print = &records->prints[job];
        if (!context->failed && records->earlier[job] != NO_JOB) {
            checker->later[records->earlier[job]] = job;
        }
        if (context->failed || checker->later[job] != NO_JOB) {
            continue;
        }
        checker->current[job] = output_is_intact(checker, job);
        if (!print->recorded) {
            gaps.unrecorded += is_only_record(checker, job, &unrecorded);
        } else if (print->unseen & UNSEEN_FILES) {
            gaps.generators++;
        } else if (!checker->current[job]) {
            gaps.replaced++;
        } else if (print->unseen & UNSEEN_HEADERS) {
            gaps.headerless++;
        } else if (read_unsteady_file(records, job)) {
            gaps.unsteady++;
        } else {
            check->examined++;
        }
    }
    names_free(&unrecorded);
    check->not_examined =
        gaps.unrecorded + gaps.generators + gaps.replaced + gaps.headerless + gaps.unsteady;
    return gaps;
}

static void add_note(Arena *arena, Check *check, size_t count, const char *noun, const char *rest)
{
    if (count) {
        words_append(arena, &check->notes,
                     arena_join(arena, units_count(arena, count, noun), ": ", rest));
    }
}

Check check_make(Arena *arena, Records *records)
{
    Checker checker = {
        .arena = arena,
        .records = records,
        .later = arena_array(&records->arena, records->build.job_count, sizeof(uint32_t)),
        .current = arena_array(&records->arena, records->build.job_count, sizeof(bool)),
        .last_write = arena_array(&records->arena, records->paths.count, sizeof(uint32_t)),
        .tree = arena_array(&records->arena, records->paths.count, sizeof(TreeFile)),
    };
    Check check = {0};
    list_writes(&checker);
    Gaps gaps = find_current(&checker, &check);
    stale_find(&checker);
    missing_edges_find(&checker);
    races_find(&checker);

    add_note(arena, &check, gaps.headerless, "compile",
             "headers unknown. Build from clean with `" PROGRAM_NAME " run --headers`.");
    add_note(arena, &check, gaps.unsteady, "compile",
             "an input changed while it was compiled, so the output may be stale. Touch the input, "
             "and build again.");
    add_note(arena, &check, gaps.replaced, "job",
             "the output is gone, or was made again by a build that is not in the log.");
    add_note(arena, &check, gaps.generators, "job",
             "not all the files are known, as for a generator or a sampled job.");
    add_note(arena, &check, gaps.unrecorded, "job", NO_FINGERPRINTS);
    add_note(arena, &check, checker.out_of_date, "output",
             "an input has changed, but no later build had to make it. Build, and check again.");
    Finding *findings = arena_array(arena, checker.findings.count, sizeof *findings);
    for (; check.count < checker.findings.count; check.count++) {
        findings[check.count] = checker.findings.items[check.count];
    }
    check.findings = findings;

    ARRAY_FREE(&checker.writes);
    ARRAY_FREE(&checker.findings);
    rule_files_free(&checker.rules);
    names_free(&checker.finding_keys);
    names_free(&checker.job_keys);
    buffer_free(&checker.scratch);
    return check;
}
