// Explaining a run's jobs in the order in which they started, so that each can take the cause of a
// job whose output it read.
#include "profiler/analysis/rebuilds/why.h"

#include "base/format.h"
#include "profiler/analysis/rebuilds/triggers.h"
#include "profiler/model/incremental.h"
#include "profiler/support/memory.h"
#include "profiler/support/message.h"
#include "profiler/support/units.h"
#include "toolchain/ancestors.h"

// What a job found where its outputs go, and what it left there.
typedef struct {
    bool missing;      // It is known that one did not exist.
    bool same;         // It replaced each with the same bytes.
    bool differs;      // It is known to have left other bytes in one.
    int64_t oldest_us; // Of those that existed, or OS_UNKNOWN.
    uint32_t updated;  // A job of this build that had just written one, as ar before ranlib.
} Replaced;

static const FileVersion *output_named(const Records *records, uint32_t job, uint32_t file)
{
    for (uint32_t i = 0; job != NO_JOB && i < records->prints[job].output_count; i++) {
        const JobOutput *output = &records->prints[job].outputs[i];
        if (output->file == file && output->after != NO_VERSION) {
            return records_version(records, output->after);
        }
    }
    return NULL;
}

static uint32_t find_valid_record(const Records *records, uint32_t job)
{
    uint32_t earlier = records->earlier[job];
    const Fingerprint *print = &records->prints[job];
    for (uint32_t i = 0; earlier != NO_JOB && i < print->output_count; i++) {
        const FileVersion *left = output_named(records, earlier, print->outputs[i].file);
        if (!left || print->outputs[i].before == NO_VERSION) {
            continue;
        }
        int64_t found_us = records_version(records, print->outputs[i].before)->written_us;
        if (!records_still_describe(records, earlier, left, found_us) &&
            found_us <= job_build_start_us(&records->build.jobs[job])) {
            return NO_JOB;
        }
    }
    return earlier;
}

// What the job replaced, or else what its earlier record left; NULL if neither is known.
static const FileVersion *find_replaced(const Explainer *explainer, const JobOutput *output,
                                        Replaced *replaced)
{
    const Records *records = explainer->records;
    const FileVersion *left = output_named(records, explainer->earlier, output->file);
    if (output->before == NO_VERSION) {
        replaced->same = false;
        replaced->missing |=
            output == explainer->print->outputs && !(explainer->print->unseen & UNSEEN_BEFORE);
        return left;
    }
    const FileVersion *found = records_version(records, output->before);
    if (found->written_us > explainer->build_start_us) {
        // If no job wrote it, the recipe did: a shell empties the file of `>` first.
        uint32_t writer = writers_find(&explainer->writers, output->before);
        replaced->updated = writer == NO_JOB ? replaced->updated : writer;
        return left;
    }
    // The earlier build may have gone on to strip it.
    return left && (found->content == CONTENT_UNKNOWN || found->written_us != left->written_us)
               ? left
               : found;
}

static Replaced look_at_outputs(const Explainer *explainer)
{
    const Fingerprint *print = explainer->print;
    Replaced replaced = {.same = print->output_count && !explainer->job->context->failed,
                         .oldest_us = OS_UNKNOWN,
                         .updated = NO_JOB};
    for (const JobOutput *output = print->outputs; output < print->outputs + print->output_count;
         output++) {
        const FileVersion *found = find_replaced(explainer, output, &replaced);
        const FileVersion *after =
            output->after == NO_VERSION ? NULL : records_version(explainer->records, output->after);
        // rustc keeps metadata that has not changed, with a date that may be much older.
        if (output == print->outputs || !found || !after ||
            found->written_us != after->written_us) {
            replaced.same &= found && after && version_is_same(found, after);
            replaced.differs |= found && after && version_differs(found, after);
            replaced.oldest_us =
                figure_min(replaced.oldest_us, found ? found->written_us : OS_UNKNOWN);
        }
    }
    return replaced;
}

// Recipes remove an archive before they make it, and libtool removes every output.
static bool recipe_removes_output(const Job *job)
{
    Slice list = slice_of(job->facts->ancestors);
    bool removes = job->context->kind == ROW_ARCHIVE;
    for (Ancestor ancestor = {0}; !removes && ancestors_next(&list, &ancestor);) {
        removes = slice_is(ancestor.name, "libtool");
    }
    return removes;
}

static Replaced begin_job(Explainer *explainer, uint32_t index)
{
    const Records *records = explainer->records;
    explainer->index = index;
    explainer->job = &records->build.jobs[index];
    explainer->print = &records->prints[index];
    explainer->earlier = find_valid_record(records, index);
    explainer->build_start_us = job_build_start_us(explainer->job);
    explainer->judged.count = explainer->trigger_count = 0;
    explainer->best = trigger_of(CAUSE_UNKNOWN, (Slice){0});
    explainer->needed = false;
    Replaced replaced = look_at_outputs(explainer);
    explainer->made_us = replaced.oldest_us;
    if (explainer->made_us == OS_UNKNOWN && !replaced.missing) {
        int64_t record_us = explainer->earlier == NO_JOB
                                ? OS_UNKNOWN
                                : records->build.jobs[explainer->earlier].start_us;
        explainer->made_us = figure_max(declared_made_us(explainer), record_us);
    }
    explainer->touches_count =
        !replaced.missing || !explainer->from_clean || recipe_removes_output(explainer->job);
    return replaced;
}

static Trigger trigger_of_output(Explainer *explainer, CauseKind kind)
{
    const Fingerprint *print = explainer->print;
    // A generator is named for its program, which says less than its output.
    bool by_output = explainer->job->context->kind == ROW_OTHER && print->output_count;
    return trigger_of(
        kind, by_output ? names_text(&explainer->records->table.names, print->outputs[0].file)
                        : job_name(explainer->job, &explainer->scratch));
}

static CauseKind kind_without_trigger(const Explainer *explainer)
{
    const Fingerprint *print = explainer->print;
    if (explainer->job->context->failed && print->unseen & UNSEEN_HEADERS &&
        explainer->made_us != OS_UNKNOWN) {
        return CAUSE_FAILED;
    }
    // A tool that failed has no output on record unless there was one before.
    bool is_first = print->unseen & UNSEEN_BEFORE ? explainer->from_clean : !print->output_count;
    return is_first ? CAUSE_DELETED : CAUSE_UNKNOWN;
}

// Returns whether the job was a waste.
static bool find_triggers(Explainer *explainer, Replaced replaced)
{
    Trigger first_writer = replaced.updated == NO_JOB
                               ? trigger_of(CAUSE_UNKNOWN, (Slice){0})
                               : trigger_after(explainer, replaced.updated, false);
    if (first_writer.rank) {
        trigger_offer(explainer, first_writer);
        return first_writer.needless && replaced.same;
    }
    triggers_of_fingerprint(explainer);
    triggers_of_declared(explainer);
    bool was_deleted = replaced.missing && (explainer->from_clean || !explainer->trigger_count ||
                                            !recipe_removes_output(explainer->job));
    if (was_deleted && explainer->best.rank < RANK_MISSING) {
        trigger_offer(explainer, trigger_of_output(explainer, CAUSE_DELETED));
    } else if (!explainer->trigger_count &&
               (explainer->print->output_count || *explainer->job->output)) {
        trigger_offer(explainer, trigger_of_output(explainer, kind_without_trigger(explainer)));
    }
    // New bytes may come from an input that we do not know of.
    bool may_hide_change =
        replaced.differs && explainer->print->unseen & (UNSEEN_HEADERS | UNSEEN_FILES);
    // A job with no output, such as a test, may be meant to run every time.
    return replaced.same ||
           (explainer->trigger_count && !explainer->needed && !was_deleted && !may_hide_change &&
            records_output(explainer->records, explainer->index) &&
            !explainer->job->context->failed);
}

static void explain_job(Explainer *explainer, uint32_t index)
{
    bool wasted = find_triggers(explainer, begin_job(explainer, index));
    writers_add(&explainer->writers, index);
    const Trigger *best = &explainer->best;
    if (!explainer->trigger_count) {
        return;
    }
    uint32_t cause = best->cause != NO_CAUSE
                         ? best->cause
                         : cause_set_add(&explainer->set, best->kind, best->name, best->detail);
    explainer->set.causes.items[cause].count++;
    if (best->file != NO_VERSION) {
        explainer->jobs_of_file[best->file]++;
    }
    if (best->joiner != NO_JOB) {
        explainer->caused[best->joiner - explainer->first_job].cause = cause;
    }
    uint32_t place = index - explainer->first_job;
    explainer->caused[place].cause = cause;
    explainer->caused[place].wasted = wasted;
    uint32_t after = best->joiner != NO_JOB ? best->joiner : best->after;
    explainer->stories[place].after =
        after == NO_JOB ? NULL : &explainer->stories[after - explainer->first_job];
    explainer->stories[place].other_triggers = explainer->trigger_count - 1;
}

bool why_can_explain(const Build *build)
{
    return fingerprints_exist(build) && !run_is_from_clean(build_latest(build));
}

static void add_notes(Arena *arena, Why *why, const Records *records)
{
    size_t headerless = 0;
    size_t unexplained = 0;
    int64_t unexplained_us = 0;
    const Job *costliest = NULL;
    for (size_t i = 0; i < why->job_count; i++) {
        const JobStory *story = why->stories[i];
        const Fingerprint *print = &records->prints[story->job - records->build.jobs];
        why->recorded_count += print->recorded;
        headerless += print->unseen & UNSEEN_HEADERS && story->cause &&
                      story->cause->kind == CAUSE_UNKNOWN && !story->after;
        if (!story->cause) {
            unexplained++;
            unexplained_us = figure_add(unexplained_us, job_cpu_us(story->job));
            costliest = !costliest || job_cpu_us(story->job) > job_cpu_us(costliest) ? story->job
                                                                                     : costliest;
        }
    }
    if (headerless) {
        words_format(arena, &why->notes,
                     "The headers of %s are unknown, and one of them may be the cause. "
                     "`" PROGRAM_NAME " run --headers` records them.",
                     units_count(arena, headerless, "compile"));
    }
    if (costliest) {
        words_format(arena, &why->notes,
                     "Left out: %s (%s) that wrote no file that we know of, such as %s.",
                     units_count(arena, unexplained, "job"), units_time(arena, unexplained_us),
                     job_name_copy(arena, costliest));
    }
    if (why->run->sampled && why->run->counts[JOBS_SAMPLED] == why->run->job_count) {
        words_append(arena, &why->notes,
                     "The run was sampled, so short jobs are missing. Name procstat-cc as the "
                     "compiler to have them all.");
    }
    if (run_lacks_rows(why->run)) {
        words_append(arena, &why->notes, "The log does not have all of this run's jobs.");
    }
}

Why why_explain(Arena *arena, Records *records, const Run *run)
{
    Arena *scratch = &records->arena;
    Explainer explainer = {
        .records = records,
        .set = {.arena = arena},
        .writers = {.records = records},
        .first_job = run->job_count ? (uint32_t)(run->jobs - records->build.jobs) : 0,
        .caused = arena_array(scratch, run->job_count, sizeof(CausedJob)),
        .stories = arena_array(arena, run->job_count, sizeof(JobStory)),
        .jobs_of_file = arena_array(scratch, records->table.names.count, sizeof(uint32_t)),
        .nodes = arena_array(scratch, records->declared.graphs.count, sizeof(NodeState *)),
        .from_clean = run_is_from_clean(run),
    };
    Why why = {.run = run, .stories = arena_array(arena, run->job_count, sizeof(JobStory *))};
    SortItem *order = arena_array(scratch, run->job_count, sizeof *order);
    for (size_t i = 0; i < run->job_count; i++) {
        const Job *job = &run->jobs[i];
        explainer.caused[i] = (CausedJob){job, NO_CAUSE, false, figure_max(job_cpu_us(job), 0)};
        if (job_is_of_last_build(job)) {
            order[why.job_count++] = (SortItem){job->start_us, i};
        }
    }
    order_sort(order, why.job_count);
    for (size_t i = 0; i < why.job_count; i++) {
        explain_job(&explainer, explainer.first_job + (uint32_t)order[i].index);
    }
    why.causes = cause_set_finish(&explainer.set, explainer.caused, run->job_count);
    for (size_t i = 0; i < why.job_count; i++) {
        CausedJob caused = explainer.caused[order[i].index];
        JobStory *story = &explainer.stories[order[i].index];
        story->job = caused.job;
        story->cause = caused.cause == NO_CAUSE ? NULL : &why.causes.items[caused.cause];
        story->wasted = caused.wasted;
        why.stories[i] = story;
        why.cpu_us = figure_add(why.cpu_us, caused.cpu_us);
        why.wasted_us = figure_add(why.wasted_us, caused.wasted ? caused.cpu_us : 0);
        why.wasted_count += caused.wasted;
    }
    add_notes(arena, &why, records);
    writers_free(&explainer.writers);
    ARRAY_FREE(&explainer.changes);
    ARRAY_FREE(&explainer.judged);
    buffer_free(&explainer.scratch);
    return why;
}

ChosenJobs why_choose_jobs(Arena *arena, const Why *why, Slice glob)
{
    ChosenJobs chosen = {arena_array(arena, why->job_count + 1, sizeof(const JobStory *)), 0};
    Buffer scratch = {0};
    for (size_t i = 0; i < why->job_count; i++) {
        if (job_matches(why->stories[i]->job, glob, &scratch)) {
            chosen.items[chosen.count++] = why->stories[i];
        }
    }
    buffer_free(&scratch);
    return chosen;
}

const Cause *why_most_wasteful(const Why *why)
{
    const Cause *most = NULL;
    for (size_t i = 0; i < why->causes.count; i++) {
        const Cause *cause = &why->causes.items[i];
        most = cause->wasted_us > (most ? most->wasted_us : 0) ? cause : most;
    }
    return most;
}
