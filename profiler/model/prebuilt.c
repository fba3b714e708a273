// A row shows only that an object is older than the build. One clean build cannot tell more: it may
// be finishing what a build that we did not see began. So an object counts as prebuilt once two
// builds that found none of their outputs have linked it, and no job is known to have written it.
#include "profiler/model/prebuilt.h"

#include "base/hash.h"
#include "record/fingerprint_columns.h"
#include "record/timed_list.h"
#include "toolchain/files/job_files.h"

// One version of one file, since a file system uses a file's identity again.
static Slice key_of(TimedItem item, uint64_t *key)
{
    *key = hash_mix(hash_add(HASH_START, item.tag), (uint64_t)item.time_ms);
    return (Slice){(const char *)key, sizeof *key};
}

static bool next_old_object(Slice *inputs, TimedItem *input)
{
    while (timed_list_next(inputs, input)) {
        if (slice_accept(&input->tag, OLD_OBJECT)) {
            return true;
        }
    }
    return false;
}

static bool found_no_output(const Run *run)
{
    for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        // The column ends with the versions that the job replaced.
        if (job->context->kind != ROW_OTHER &&
            (!slice_ends_with(slice_of(job->facts->files), ":") ||
             unseen_parse(slice_of(job->facts->unseen)) & UNSEEN_BEFORE)) {
            return false;
        }
    }
    return true;
}

static void add_outputs(Names *written, const Run *run)
{
    for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        Slice outputs = slice_of(job->facts->outputs);
        for (TimedItem output = {0}; timed_list_next(&outputs, &output);) {
            names_add(written, key_of(output, &(uint64_t){0}));
        }
    }
}

static void add_old_objects(Names *objects, const Run *run)
{
    for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        Slice inputs = slice_of(job->facts->inputs);
        for (TimedItem input = {0}; next_old_object(&inputs, &input);) {
            names_add(objects, key_of(input, &(uint64_t){0}));
        }
    }
}

// How many of the run's old objects are among `objects`.
static size_t count_among(const Names *objects, const Run *run)
{
    size_t count = 0;
    for (const Job *job = run->jobs; objects->count && job < run->jobs + run->job_count; job++) {
        Slice inputs = slice_of(job->facts->inputs);
        for (TimedItem input = {0}; next_old_object(&inputs, &input);) {
            count += names_find(objects, key_of(input, &(uint64_t){0})) != NAME_NOT_FOUND;
        }
    }
    return count;
}

// Of which jobs linked old objects, and how many each. A fresh checkout gives the same.
static uint64_t hash_links(const Run *run)
{
    uint64_t sum = 0;
    for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        Slice inputs = slice_of(job->facts->inputs);
        for (TimedItem input = {0}; next_old_object(&inputs, &input);) {
            sum += hash_add(HASH_START, os_path_name(slice_of(job->output)));
        }
    }
    return sum;
}

static Names find_prebuilt(const Run *runs, size_t count)
{
    Names prebuilt = {0};
    Names written = {0};
    const Run *unread = runs; // The first whose outputs are not in `written`.
    const Run *last_clean = NULL;
    for (const Run *run = runs; run < runs + count; run++) {
        if (!run->reused_count || !found_no_output(run)) {
            continue;
        }
        while (unread <= run) {
            add_outputs(&written, unread++);
        }
        if (count_among(&written, run)) {
            continue;
        }
        if (last_clean && hash_links(last_clean) == hash_links(run)) {
            add_old_objects(&prebuilt, last_clean);
            add_old_objects(&prebuilt, run);
        }
        last_clean = run;
    }
    names_free(&written);
    return prebuilt;
}

void prebuilt_judge_runs(Run *runs, size_t count)
{
    Names prebuilt = count > 1 ? find_prebuilt(runs, count) : (Names){0};
    for (Run *run = runs; run < runs + count; run++) {
        run->links_earlier_build = count_among(&prebuilt, run) < run->reused_count;
        run->partial |= run->links_earlier_build;
    }
    names_free(&prebuilt);
}
