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
    TreeFile *file = &checker->tree[records_path(checker->records, version)];
    if (!file->was_seen) {
        file->was_seen = true;
        file->exists = !os_path_info(records_version(checker->records, version)->path, &file->info);
    }
    return file;
}

bool checker_has_changed(Checker *checker, uint32_t version)
{
    const FileVersion *then = records_version(checker->records, version);
    TreeFile *file = &checker->tree[records_path(checker->records, version)];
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
    for (VersionSet named = records->prints[job].named; kind == FINDING_TWO_WRITERS &&
                                                        row->context->kind != ROW_OTHER &&
                                                        version_set_step(&named);) {
        if (records_path(records, named.first) != records_path(records, version)) {
            return arena_string(checker->arena, file_table_name(&records->table, named.first));
        }
    }
    return "";
}

Finding *checker_report(Checker *checker, FindingKind kind, uint32_t version, uint32_t job)
{
    Records *records = checker->records;
    uint32_t key[] = {kind, records_path(records, version), job};
    Finding *finding = TABLE_AT(
        &checker->findings, slice_take(BYTES_OF(key), 2 * sizeof *key),
        (Finding){.kind = kind,
                  .file = arena_string(checker->arena, file_table_name(&records->table, version))});
    if (names_add_new(&checker->job_keys, BYTES_OF(key))) {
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
    memset(checker->last_write, 0xFF, records->table.paths.count * sizeof *checker->last_write);
    for (uint32_t job = 0; job < records->build.job_count; job++) {
        const Fingerprint *print = &records->prints[job];
        for (uint32_t i = 0; i < print->output_count; i++) {
            JobOutput output = print->outputs[i];
            if (output.after != NO_VERSION) {
                uint32_t *last = &checker->last_write[records_path(records, output.after)];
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
    uint32_t known = names_find(&checker->records->table.paths.names, path);
    return *job->output && (known == NAME_NOT_FOUND || checker->last_write[known] == NO_WRITE) &&
           names_add_new(counted, path);
}

// Why a job is not examined.
typedef enum {
    GAP_HEADERS,
    GAP_UNSTEADY,
    GAP_REPLACED,
    GAP_FILES,
    GAP_UNRECORDED,
    GAP_NONE,
} Gap;

static const char *const GAP_NOTES[GAP_NONE] = {
    "headers unknown. Build from clean with `" PROGRAM_NAME " run --headers`.",
    ("an input changed while it was compiled, so the output may be stale. Touch the input, and "
     "build again."),
    "the output is gone, or was made again by a build that is not in the log.",
    "not all the files are known, as for a generator or a sampled job.",
    NO_FINGERPRINTS,
};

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

static void find_current(Checker *checker, Check *check)
{
    const Records *records = checker->records;
    size_t counts[GAP_NONE + 1] = {0};
    Names unrecorded = {0};
    for (uint32_t job = (uint32_t)records->build.job_count; job-- > 0;) {
        const Fingerprint *print = &records->prints[job];
        if (records->build.jobs[job].context->failed) {
            continue;
        }
        if (records->earlier[job] != NO_JOB) {
            checker->was_redone[records->earlier[job]] = true;
        }
        if (!checker->was_redone[job]) {
            checker->current[job] = output_is_intact(checker, job);
            Gap gap = !print->recorded                   ? GAP_UNRECORDED
                      : print->unseen & UNSEEN_FILES     ? GAP_FILES
                      : !checker->current[job]           ? GAP_REPLACED
                      : print->unseen & UNSEEN_HEADERS   ? GAP_HEADERS
                      : read_unsteady_file(records, job) ? GAP_UNSTEADY
                                                         : GAP_NONE;
            counts[gap] += print->recorded || is_only_record(checker, job, &unrecorded);
        }
    }
    names_free(&unrecorded);
    check->examined = counts[GAP_NONE];
    for (Gap gap = 0; gap < GAP_NONE; gap++) {
        check->not_examined += counts[gap];
        units_add_note(checker->arena, &check->notes, "", counts[gap],
                       gap <= GAP_UNSTEADY ? "compile" : "job",
                       arena_join(checker->arena, ": ", GAP_NOTES[gap], ""));
    }
}

Check check_make(Arena *arena, Records *records)
{
    Checker checker = {
        .arena = arena,
        .records = records,
        .rules = {.arena = &records->arena},
        .was_redone = arena_array(&records->arena, records->build.job_count, sizeof(bool)),
        .current = arena_array(&records->arena, records->build.job_count, sizeof(bool)),
        .last_write = arena_array(&records->arena, records->table.paths.count, sizeof(uint32_t)),
        .tree = arena_array(&records->arena, records->table.paths.count, sizeof(TreeFile)),
    };
    Check check = {0};
    list_writes(&checker);
    find_current(&checker, &check);
    stale_find(&checker);
    missing_edges_find(&checker);
    races_find(&checker);
    units_add_note(
        arena, &check.notes, "", checker.out_of_date, "output",
        ": an input has changed, but no later build had to make it. Build, and check again.");
    Finding *findings = arena_array(arena, checker.findings.count, sizeof *findings);
    for (; check.count < checker.findings.count; check.count++) {
        findings[check.count] = checker.findings.items[check.count];
    }
    check.findings = findings;

    ARRAY_FREE(&checker.writes);
    TABLE_FREE(&checker.findings);
    rule_files_free(&checker.rules);
    names_free(&checker.job_keys);
    buffer_free(&checker.scratch);
    return check;
}
