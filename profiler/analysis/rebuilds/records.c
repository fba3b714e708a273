// Reading a history's fingerprints, and joining each job to its record before.
#include "profiler/analysis/rebuilds/records.h"

#include "profiler/model/same_job.h"
#include "toolchain/ancestors.h"

#include <stdlib.h>

enum {
    // A wrapper learns its driver's start to a clock tick, and two may differ by a few.
    TICK_US = 10000,
    SAME_START_US = 4 * TICK_US,
};

bool is_shared_library(Slice path)
{
    return slice_ends_with(path, ".so") || slice_contains(os_path_name(path), ".so.") ||
           slice_ends_with(path, ".dylib") || slice_ends_with(path, ".dll") ||
           slice_ends_with(path, ".dll.a");
}

JobInputs job_sure_inputs(const Records *records, uint32_t job)
{
    const Fingerprint *print = &records->prints[job];
    return records->build.jobs[job].context->kind == ROW_OTHER
               ? (JobInputs){.program = print->program}
               : job_inputs(print);
}

bool job_inputs_next_range(JobInputs *inputs)
{
    while (!version_set_next(&inputs->set)) {
        if (!inputs->next_set.text.size) {
            inputs->version = inputs->program;
            inputs->program = NO_VERSION;
            inputs->set = (VersionSet){0};
            return inputs->version != NO_VERSION;
        }
        inputs->set = inputs->next_set;
        inputs->next_set = (VersionSet){0};
    }
    inputs->version = inputs->set.first;
    return true;
}

int64_t job_build_start_us(const Job *job)
{
    if (job->context->run->state != RUN_UNWATCHED) {
        return job->context->run->start_us;
    }
    Slice list = slice_of(job->facts->ancestors);
    for (Ancestor ancestor = {0}; ancestors_next(&list, &ancestor);) {
        if (role_schedules_jobs(ancestor.role)) {
            return figure_min(ancestor.start_ms * 1000 + TICK_US, job->start_us);
        }
    }
    return job->start_us;
}

bool jobs_share_build(const Job *a, const Job *b)
{
    const Run *run = a->context->run;
    if (run != b->context->run || run->state != RUN_UNWATCHED || *run->id) {
        return run == b->context->run;
    }
    int64_t gap_us = job_build_start_us(a) - job_build_start_us(b);
    return gap_us < SAME_START_US && gap_us > -SAME_START_US;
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
        files += hash_mix(HASH_START, records->path_of_version[inputs.version]);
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
    uint32_t job;   // One more than the latest with that key.
    uint32_t count; // How many came before it in its build.
} Occurrence;

// Where a build has several jobs for one output, as when it links and then strips, the first of
// each sort follows the first of the build before, and so on.
static void find_earlier(Records *records)
{
    const Job *jobs = records->build.jobs;
    Names keys = {0};
    Names numbered_keys = {0};
    Occurrence *occurrences = memory_array(records->build.job_count, sizeof *occurrences);
    uint32_t *latest = memory_array(records->build.job_count, sizeof *latest); // One more than it.
    Buffer scratch = {0};
    for (uint32_t i = 0; i < records->build.job_count; i++) {
        int64_t key[] = {identify(records, i, &scratch), jobs[i].context->kind == ROW_OTHER};
        Occurrence *last = &occurrences[names_add(&keys, (Slice){(const char *)key, sizeof key})];
        bool repeats = last->job && jobs_share_build(&jobs[last->job - 1], &jobs[i]);
        *last = (Occurrence){i + 1, repeats ? last->count + 1 : 0};
        key[1] += 2 * (int64_t)last->count;
        uint32_t number = names_add(&numbered_keys, (Slice){(const char *)key, sizeof key});
        records->earlier[i] = latest[number] ? latest[number] - 1 : NO_JOB;
        if (!jobs[i].context->failed) {
            latest[number] = records->prints[i].recorded ? i + 1 : 0;
        }
    }
    buffer_free(&scratch);
    free(latest);
    free(occurrences);
    names_free(&numbered_keys);
    names_free(&keys);
}

static void find_namesakes(Records *records)
{
    Names keys = {0};
    uint32_t *latest = memory_array(records->build.job_count, sizeof *latest); // One more than it.
    Buffer scratch = {0};
    for (uint32_t i = 0; i < records->build.job_count; i++) {
        const Job *job = &records->build.jobs[i];
        records->namesake[i] = NO_JOB;
        if (!*job->facts->name || !slice_ends_with(slice_of(job_source(job)), ".rs")) {
            continue;
        }
        absolute_path(&scratch, job->context->directory, job_source(job));
        buffer_append_string(&scratch, job->facts->name);
        uint32_t *last = &latest[names_add(&keys, memory_checked(&scratch))];
        if (*last && !jobs_share_build(&records->build.jobs[*last - 1], job)) {
            records->namesake[i] = *last - 1;
        }
        *last = records->prints[i].recorded ? i + 1 : 0;
    }
    buffer_free(&scratch);
    free(latest);
    names_free(&keys);
}

void records_read(Records *records, const Build *build)
{
    *records = (Records){.build = build_with_earlier(build), .arena = memory_arena()};
    records->prints = fingerprints_read(&records->arena, &records->table, &records->build);
    records->declared = declared_jobs_find(&records->build);
    size_t count = records->table.versions.count;
    records->path_of_version = arena_array(&records->arena, count, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        records->path_of_version[i] =
            names_add(&records->paths, slice_of(records_version(records, i)->path));
    }
    records->earlier = arena_array(&records->arena, records->build.job_count, sizeof(uint32_t));
    find_earlier(records);
    records->namesake = arena_array(&records->arena, records->build.job_count, sizeof(uint32_t));
    find_namesakes(records);
}

void records_free(Records *records)
{
    declared_jobs_free(&records->declared);
    names_free(&records->paths);
    file_table_free(&records->table);
    arena_free(&records->arena);
}
