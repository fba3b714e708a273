// A row shows only that an object is older than the build. One clean build cannot tell more: it may
// be finishing what a build that we did not see began. So an object counts as prebuilt once two
// builds that found none of their outputs have linked it, and no job is known to have written it.
#include "profiler/model/incremental.h"

#include "record/fingerprint_columns.h"
#include "record/header_set.h"
#include "record/timed_list.h"
#include "toolchain/files/job_files.h"

// Links and archives are made again every time, and can outnumber the compiles. A prebuilt object
// is reused by both builds, so only a difference tells.
bool is_incremental_beside(BuildSize part, BuildSize whole)
{
    return part.jobs * 2 <= whole.jobs || (whole.compiles && part.compiles * 2 <= whole.compiles) ||
           (part.compiles < whole.compiles && part.reused > whole.reused);
}

// ---- Outputs that were there before ----

// Removes the last set from the column `files`, and counts its files.
static uint32_t take_last_set(Slice *files)
{
    size_t colon = slice_find_last_byte(*files, ':');
    Slice set = slice_skip(*files, colon + 1);
    uint32_t count = 0;
    for (HeaderRange range = {0}; header_set_next(&set, &range);) {
        count += range.end - range.first;
    }
    *files = slice_take(*files, colon);
    return count;
}

// A clean may leave a job's lesser outputs, such as a.dwo. Generators and ranlib may just add to
// theirs.
static bool found_no_output(const Run *run)
{
    bool any_missing = false;
    bool any_found = false;
    Names made = {0};
    Buffer scratch = {0};
    for (const Job *job = run->jobs; !any_found && job < run->jobs + run->job_count; job++) {
        Slice files = slice_of(job->facts->files);
        if (files.size && job->context->kind != ROW_OTHER && !job_indexes_archive(job) &&
            job_is_of_last_build(job) && names_add_new(&made, job_identity(job, &scratch))) {
            uint32_t replaced = take_last_set(&files);
            uint32_t written = take_last_set(&files);
            any_found = replaced && replaced >= written;
            any_missing |= written && !(unseen_parse(slice_of(job->facts->unseen)) & UNSEEN_BEFORE);
        }
    }
    buffer_free(&scratch);
    names_free(&made);
    return any_missing && !any_found;
}

// ---- Objects that were ----

// Goes through the old objects that some runs' jobs linked, or else through all that they wrote.
typedef struct {
    const Job *next_job;
    const Job *end;
    bool takes_outputs;
    Slice rest;
    TimedItem file; // Its tag is its identity.
    uint64_t key;   // Of this version of it, since a file system uses an identity again.
} Objects;

static Objects objects_of(const Run *first, const Run *last, bool takes_outputs)
{
    return (Objects){first->jobs, last->jobs + last->job_count, .takes_outputs = takes_outputs};
}

static bool objects_next(Objects *objects)
{
    for (;;) {
        while (timed_list_next(&objects->rest, &objects->file)) {
            if (objects->takes_outputs || slice_accept(&objects->file.tag, OLD_OBJECT)) {
                objects->key = hash_mix(hash_add(HASH_START, objects->file.tag),
                                        (uint64_t)objects->file.time_ms);
                return true;
            }
        }
        if (objects->next_job >= objects->end) {
            return false;
        }
        const JobFacts *facts = objects->next_job++->facts;
        objects->rest = slice_of(objects->takes_outputs ? facts->outputs : facts->inputs);
        objects->file = (TimedItem){0};
    }
}

static void add_objects(Names *keys, Objects objects)
{
    while (objects_next(&objects)) {
        names_add(keys, BYTES_OF(objects.key));
    }
}

// How many of the run's old objects are among `keys`.
static size_t count_among(const Names *keys, const Run *run)
{
    size_t count = 0;
    for (Objects old = objects_of(run, run, false); keys->count && objects_next(&old);) {
        count += names_find(keys, BYTES_OF(old.key)) != NAME_NOT_FOUND;
    }
    return count;
}

// Of which jobs linked old objects, and how many each. A fresh checkout gives the same.
static uint64_t hash_links(const Run *run)
{
    uint64_t sum = 0;
    for (Objects old = objects_of(run, run, false); objects_next(&old);) {
        sum += hash_add(HASH_START, os_path_name(slice_of(old.next_job[-1].output)));
    }
    return sum;
}

static Names find_prebuilt(const Run *runs, size_t count)
{
    Names prebuilt = {0};
    Names written = {0};
    const Run *unread = runs; // The first whose outputs are not in `written`.
    const Run *last_clean = NULL;
    for (const Run *run = runs; count > 1 && run < runs + count; run++) {
        if (!run->reused_count || !found_no_output(run)) {
            continue;
        }
        add_objects(&written, objects_of(unread, run, true));
        unread = run + 1;
        if (count_among(&written, run)) {
            continue;
        }
        if (last_clean && hash_links(last_clean) == hash_links(run)) {
            add_objects(&prebuilt, objects_of(last_clean, last_clean, false));
            add_objects(&prebuilt, objects_of(run, run, false));
        }
        last_clean = run;
    }
    names_free(&written);
    return prebuilt;
}

static BuildSize size_of(const Run *run)
{
    return (BuildSize){run->job_count, run->counts[JOBS_COMPILES], run->reused_count};
}

typedef TABLE(const Run *) LargestRuns;

// Another log may be another project's.
static const Run **largest_of_log(LargestRuns *largest, const Run *run)
{
    return TABLE_AT(largest, slice_of(run->context_count ? run->contexts[0]->log : ""), run);
}

void incremental_judge_runs(Run *runs, size_t count)
{
    Names prebuilt = find_prebuilt(runs, count);
    LargestRuns largest_runs = {0};
    for (Run *run = runs; run < runs + count; run++) {
        const Run **largest = largest_of_log(&largest_runs, run);
        run->links_earlier_build = count_among(&prebuilt, run) < run->reused_count;
        run->partial =
            run->links_earlier_build || is_incremental_beside(size_of(run), size_of(*largest));
        *largest = run->job_count > (*largest)->job_count ? run : *largest;
    }
    // A project may have grown since a small run, but a step such as configuring had other goals.
    for (Run *run = runs; run < runs + count; run++) {
        const Run *largest = *largest_of_log(&largest_runs, run);
        run->partial |= !runs_may_share_goals(run, largest) &&
                        is_incremental_beside(size_of(run), size_of(largest));
    }
    TABLE_FREE(&largest_runs);
    names_free(&prebuilt);
}

bool run_is_from_clean(const Run *run)
{
    for (Objects old = objects_of(run, run, false);
         run->links_earlier_build && objects_next(&old);) {
        if (job_is_of_last_build(old.next_job - 1)) {
            return false;
        }
    }
    return found_no_output(run);
}

size_t build_count_unseen_objects(const Build *build)
{
    TABLE(bool) is_unseen = {0};
    for (const Run *run = build->runs; run < build->runs + build->run_count; run++) {
        for (Objects old = objects_of(run, run, false);
             run->links_earlier_build && objects_next(&old);) {
            *TABLE_AT(&is_unseen, old.file.tag, false) = true;
        }
    }
    size_t count = is_unseen.count;
    for (Objects made = objects_of(build->runs, build_latest(build), true);
         count && objects_next(&made);) {
        bool *unseen = TABLE_FIND(&is_unseen, made.file.tag);
        if (unseen && *unseen) {
            *unseen = false;
            count--;
        }
    }
    TABLE_FREE(&is_unseen);
    return count;
}
