// Reading a history's fingerprints, and joining each job to its record before.
#include "profiler/analysis/rebuilds/records.h"

#include "profiler/model/same_job.h"

// A program holds nothing of a shared library, so Meson and others do not link it again. Kbuild
// follows each option of autoconf.h by itself.
bool is_ignored_by_design(Slice path)
{
    return slice_ends_with(path, ".so") || slice_contains(os_path_name(path), ".so.") ||
           slice_ends_with(path, ".dylib") || slice_ends_with(path, ".dll") ||
           slice_ends_with(path, ".dll.a") || slice_is(os_path_name(path), "autoconf.h");
}

JobInputs job_sure_inputs(const Records *records, uint32_t job)
{
    const Fingerprint *print = &records->prints[job];
    return records->build.jobs[job].context->kind == ROW_OTHER
               ? (JobInputs){.program = print->program}
               : job_inputs(print);
}

const FileVersion *records_output(const Records *records, uint32_t job)
{
    const Fingerprint *print = &records->prints[job];
    for (uint32_t i = 0; i < print->output_count; i++) {
        if (print->outputs[i].after != NO_VERSION) {
            return records_version(records, print->outputs[i].after);
        }
    }
    return NULL;
}

bool records_still_describe(const Records *records, uint32_t job, const FileVersion *left,
                            int64_t written_us)
{
    const Job *row = &records->build.jobs[job];
    const Run *run = row->context->run;
    return written_us == left->written_us || job_spans(row, written_us) ||
           (run->state != RUN_UNWATCHED && written_us > run->start_us && written_us <= run->end_us);
}

// A job is known by its output. One with none is known by its folder, program and arguments.
static int64_t identify(const Records *records, uint32_t index, Buffer *scratch)
{
    const Job *job = &records->build.jobs[index];
    const Fingerprint *print = &records->prints[index];
    const FileVersion *output = records_output(records, index);
    if (output || *job->output) {
        return job_key(job, output ? slice_of(output->path)
                                   : absolute_path(scratch, job->context->directory, job->output));
    }
    absolute_path(scratch, job->context->directory, job->context->tool);
    uint64_t files = 0;
    for (JobInputs inputs = job_inputs(print); job_inputs_next(&inputs);) {
        files += hash_mix(HASH_START, records_path(records, inputs.version));
    }
    buffer_append_unsigned(scratch, files);
    Slice command = print->command;
    for (CommandItem item; command_item_next(&command, &item);) {
        if (!slice_starts_with(item.name, "$")) {
            buffer_append_byte(scratch, (char)item.check);
        }
    }
    return job_key(job, memory_checked(scratch));
}

typedef struct {
    const Job *job; // The latest with that key.
    uint32_t count; // How many came before it in its build.
} Occurrence;

// Where a build has several jobs for one output, as when it links and then strips, the first of
// each sort follows the first of the build before, and so on.
static void find_earlier(Records *records)
{
    TABLE(Occurrence) occurrences = {0};
    TABLE(uint32_t) latest = {0};
    Buffer scratch = {0};
    for (uint32_t i = 0; i < records->build.job_count; i++) {
        const Job *job = &records->build.jobs[i];
        int64_t key[] = {identify(records, i, &scratch), job->context->kind == ROW_OTHER};
        Occurrence *last = TABLE_AT(&occurrences, BYTES_OF(key), (Occurrence){0});
        *last =
            (Occurrence){job, last->job && jobs_share_build(last->job, job) ? last->count + 1 : 0};
        key[1] += 2 * (int64_t)last->count;
        uint32_t *record = TABLE_AT(&latest, BYTES_OF(key), NO_JOB);
        records->earlier[i] = *record;
        if (!job->context->failed) {
            *record = records->prints[i].recorded ? i : NO_JOB;
        }
        records->namesake[i] = NO_JOB;
        if (*job->facts->name && slice_ends_with(slice_of(job_source(job)), ".rs")) {
            absolute_path(&scratch, job->context->directory, job_source(job));
            buffer_append_string(&scratch, job->facts->name);
            record = TABLE_AT(&latest, memory_checked(&scratch), NO_JOB);
            if (*record != NO_JOB && !jobs_share_build(&records->build.jobs[*record], job)) {
                records->namesake[i] = *record;
            }
            *record = records->prints[i].recorded ? i : NO_JOB;
        }
    }
    buffer_free(&scratch);
    TABLE_FREE(&latest);
    TABLE_FREE(&occurrences);
}

void records_read(Records *records, const Build *build)
{
    *records = (Records){.build = build_with_earlier(build), .arena = memory_arena()};
    records->prints = fingerprints_read(&records->arena, &records->table, &records->build);
    records->declared = declared_jobs_find(&records->build);
    records->earlier = arena_array(&records->arena, records->build.job_count, sizeof(uint32_t));
    records->namesake = arena_array(&records->arena, records->build.job_count, sizeof(uint32_t));
    find_earlier(records);
}

void records_free(Records *records)
{
    declared_jobs_free(&records->declared);
    file_table_free(&records->table);
    arena_free(&records->arena);
}
