// The triggers that a job's fingerprint shows, and choosing among all of them.
#include "profiler/analysis/rebuilds/triggers.h"

#include "profiler/support/memory.h"

enum {
    COARSEST_DATE_US = 2000000, // FAT's.
    // How long before its build's start a new file may seem to be from.
    EARLIEST_DATE_US = 2 * FILE_CLOCK_US,
};

static Rank rank_of(CauseKind kind)
{
    switch (kind) {
    case CAUSE_UNKNOWN:
    case CAUSE_FAILED:
        return RANK_UNKNOWN;
    case CAUSE_DELETED:
    case CAUSE_NEW_JOB:
        return RANK_MISSING;
    case CAUSE_DROPPED_INPUT:
    case CAUSE_ADDED_INPUT:
    case CAUSE_ARGUMENTS:
    case CAUSE_NEW_COMMAND:
        return RANK_UNNOTICED;
    case CAUSE_TOUCHED:
    case CAUSE_REWRITTEN:
    case CAUSE_FUTURE:
        return RANK_TOUCHED;
    case CAUSE_NEWER:
        return RANK_NEWER;
    case CAUSE_NEVER_MADE:
    case CAUSE_ABSENT_INPUT:
    case CAUSE_PHONY_INPUT:
        return RANK_EVERY_BUILD;
    case CAUSE_OPTIONS:
    case CAUSE_TOOL:
    case CAUSE_OTHER_TOOL:
        return RANK_COMMAND;
    case CAUSE_GENERATED:
        return RANK_GENERATED;
    case CAUSE_CHANGED:
        break;
    }
    return RANK_CHANGED;
}

static Trigger trigger_of_cause(const Explainer *explainer, uint32_t number)
{
    const Cause *cause = &explainer->set.causes.items[number];
    Trigger trigger = trigger_of(cause->kind, (Slice){0});
    trigger.cause = number;
    trigger.rank = rank_of(cause->kind);
    trigger.weight = cause->count;
    return trigger;
}

Trigger trigger_after(const Explainer *explainer, uint32_t job, bool same_content)
{
    const CausedJob *other = &explainer->caused[job - explainer->first_job];
    if (other->cause == NO_CAUSE) {
        return trigger_of(CAUSE_UNKNOWN, (Slice){0});
    }
    Trigger trigger = trigger_of_cause(explainer, other->cause);
    trigger.after = job;
    trigger.needless = other->wasted;
    if ((same_content || other->wasted) && trigger.rank > RANK_TOUCHED) {
        trigger.rank = RANK_TOUCHED;
    }
    return trigger;
}

void trigger_offer(Explainer *explainer, Trigger trigger)
{
    trigger.rank = trigger.rank ? trigger.rank : rank_of(trigger.kind);
    if (trigger.file != NO_VERSION) {
        trigger.weight = explainer->jobs_of_file[trigger.file];
        if (trigger.kind == CAUSE_TOUCHED || trigger.kind == CAUSE_CHANGED) {
            cause_set_settle(&explainer->set, trigger.kind, trigger.name);
        }
    }
    explainer->trigger_count++;
    explainer->needed |= !trigger.needless;
    const Trigger *best = &explainer->best;
    if (trigger.rank > best->rank ||
        (trigger.rank == best->rank && trigger.weight > best->weight)) {
        explainer->best = trigger;
    }
}

bool is_future_date(const Explainer *explainer, int64_t time_us)
{
    return time_us > explainer->job->context->run->end_us + COARSEST_DATE_US;
}

// ---- Inputs ----

// A generator's command need not name what it writes. It is taken to have written a file if it
// alone was running at the time, and was also running when the file was written before.
static uint32_t find_unnamed_writer(const Explainer *explainer, const FileVersion *before,
                                    const FileVersion *now)
{
    const Records *records = explainer->records;
    uint32_t job = before ? writers_generator_at(&explainer->writers, now->written_us) : NO_JOB;
    for (uint32_t then = job == NO_JOB ? NO_JOB : records->earlier[job]; then != NO_JOB;
         then = records->earlier[then]) {
        const Job *record = &records->build.jobs[then];
        if (job_end_us(record) < before->written_us) {
            break;
        }
        if (job_spans(record, before->written_us)) {
            return job;
        }
    }
    return NO_JOB;
}

// What a generator that runs in every build wrote is a better root than the generator.
static bool tells_nothing(const Explainer *explainer, const Trigger *trigger)
{
    return !trigger->rank ||
           (explainer->records->build.jobs[trigger->after].context->kind == ROW_OTHER &&
            (trigger->kind == CAUSE_UNKNOWN || trigger->kind == CAUSE_PHONY_INPUT ||
             trigger->kind == CAUSE_NEVER_MADE));
}

static Trigger trigger_of_file(const Explainer *explainer, CauseKind kind, uint32_t version)
{
    Trigger trigger = trigger_of(kind, file_table_name(&explainer->records->table, version));
    trigger.file = records_version(explainer->records, version)->file;
    trigger.needless = rank_of(kind) == RANK_TOUCHED;
    if (explainer->job->context->kind != ROW_OTHER && is_ignored_by_design(trigger.name)) {
        trigger.rank = RANK_UNNOTICED;
    }
    return trigger;
}

static void offer_written(Explainer *explainer, const FileVersion *before, uint32_t version)
{
    const FileVersion *now = records_version(explainer->records, version);
    bool same = before && version_is_same(before, now);
    uint32_t writer = writers_find(&explainer->writers, version);
    writer = writer == NO_JOB ? find_unnamed_writer(explainer, before, now) : writer;
    Trigger through = writer == NO_JOB ? trigger_of(CAUSE_UNKNOWN, (Slice){0})
                                       : trigger_after(explainer, writer, same);
    if (!tells_nothing(explainer, &through)) {
        trigger_offer(explainer, through);
        return;
    }
    bool differs = before && version_differs(before, now);
    if (explainer->made_us == OS_UNKNOWN || (!differs && !explainer->touches_count)) {
        return;
    }
    Trigger trigger = trigger_of_file(explainer,
                                      same      ? CAUSE_REWRITTEN
                                      : differs ? CAUSE_GENERATED
                                                : CAUSE_NEWER,
                                      version);
    trigger.detail =
        writer == NO_JOB ? UNSEEN_WRITER : explainer->records->build.jobs[writer].context->tool;
    trigger.joiner = through.kind == CAUSE_NEVER_MADE ? NO_JOB : writer;
    trigger_offer(explainer, trigger);
}

// A file's date may be a little too early to tell.
static bool is_of_this_build(const Explainer *explainer, const FileVersion *version)
{
    return version->written_us > explainer->build_start_us ||
           (version->writer != NO_JOB &&
            version->written_us > explainer->build_start_us - EARLIEST_DATE_US &&
            jobs_share_build(&explainer->records->build.jobs[version->writer], explainer->job));
}

// What was written after a job began did not make it run. A generator may well read its own work.
static bool is_too_late(const Explainer *explainer, uint32_t version)
{
    int64_t written_us = records_version(explainer->records, version)->written_us;
    return written_us > explainer->job->start_us ||
           (explainer->job->context->kind == ROW_OTHER && written_us > explainer->build_start_us &&
            job_spans(explainer->job, written_us) &&
            writers_find(&explainer->writers, version) == NO_JOB);
}

// `before` is the same file in the job's earlier record, or NULL.
static void judge_input(Explainer *explainer, const FileVersion *before, uint32_t version)
{
    const FileVersion *now = records_version(explainer->records, version);
    bool differs = before && version_differs(before, now);
    bool is_future = is_future_date(explainer, now->written_us);
    if (!is_future && is_too_late(explainer, version)) {
        return;
    }
    bool is_built = is_of_this_build(explainer, now);
    // A command that wrote nothing may just have found its output to be right.
    if (!explainer->print->output_count && now->writer != NO_JOB && !is_built) {
        return;
    }
    bool is_newer = explainer->made_us != OS_UNKNOWN && now->written_us > explainer->made_us;
    if (is_newer || is_built) {
        ARRAY_PUSH(&explainer->judged, (SortItem){now->written_us, 0});
    }
    if (is_built && !is_future) {
        offer_written(explainer, before, version);
    } else if (differs) {
        Trigger trigger = trigger_of_file(explainer, CAUSE_CHANGED, version);
        trigger.rank = is_newer ? trigger.rank : RANK_UNNOTICED;
        trigger_offer(explainer, trigger);
    } else if (is_newer && explainer->touches_count) {
        bool same =
            before && (version_is_same(before, now) || before->written_us == now->written_us);
        Trigger trigger = trigger_of_file(explainer,
                                          is_future ? CAUSE_FUTURE
                                          : same    ? CAUSE_TOUCHED
                                                    : CAUSE_NEWER,
                                          version);
        trigger.needless = same;
        trigger_offer(explainer, trigger);
    }
}

// A file in another's place, as when a link is redirected, or one whose content then is unknown.
static bool may_be_new_input(const Explainer *explainer, const Fingerprint *earlier,
                             InputChange change)
{
    return explainer->job->context->kind == ROW_COMPILE &&
           (change.before == NO_VERSION
                ? earlier->unseen == explainer->print->unseen
                : version_was_unsteady(records_version(explainer->records, change.before)));
}

static void judge_changes(Explainer *explainer, const Fingerprint *earlier)
{
    Records *records = explainer->records;
    fingerprint_compare_inputs(&records->table, earlier, explainer->print, &explainer->changes);
    // From the last, so that of equal triggers a header is named before the source.
    for (size_t i = explainer->changes.count; i-- > 0;) {
        InputChange change = explainer->changes.items[i];
        explainer->needed |= may_be_new_input(explainer, earlier, change);
        if (change.after != NO_VERSION) {
            judge_input(explainer,
                        change.before == NO_VERSION ? NULL
                                                    : records_version(records, change.before),
                        change.after);
        }
    }
    // A generator is itself an input of its job. A compiler is part of the command.
    uint32_t program = explainer->print->program;
    if (explainer->job->context->kind == ROW_OTHER && program != NO_VERSION) {
        bool is_same_file =
            earlier->program != NO_VERSION &&
            records_path(records, earlier->program) == records_path(records, program);
        judge_input(explainer, is_same_file ? records_version(records, earlier->program) : NULL,
                    program);
    }
}

// With an earlier record this finds only what that has too: a date that was already in the future.
static void judge_dates(Explainer *explainer, bool has_earlier)
{
    int64_t since_us = figure_min(explainer->made_us, explainer->build_start_us - EARLIEST_DATE_US);
    for (JobInputs inputs = job_inputs(explainer->print); job_inputs_next(&inputs);) {
        const FileVersion *now = records_version(explainer->records, inputs.version);
        if (now->written_us <= since_us) {
            continue;
        }
        bool is_compiler = inputs.version == explainer->print->program &&
                           explainer->job->context->kind != ROW_OTHER &&
                           now->written_us <= explainer->build_start_us;
        if (has_earlier ? is_future_date(explainer, now->written_us) : !is_compiler) {
            judge_input(explainer, has_earlier ? now : NULL, inputs.version);
        }
    }
}

// ---- The command ----

static void judge_command(Explainer *explainer, const Fingerprint *earlier)
{
    RowKind kind = explainer->job->context->kind;
    Fingerprint before = *earlier;
    before.program = kind == ROW_OTHER ? NO_VERSION : before.program;
    uint32_t cause = cause_set_add_command(&explainer->set, &explainer->records->table,
                                           explainer->job, &before, explainer->print);
    if (cause == NO_CAUSE) {
        return;
    }
    Trigger trigger = trigger_of_cause(explainer, cause);
    // `ar r lib.a $?` is given other objects each time, a link's new object tells its own story,
    // and a namesake's paths always differ.
    bool follows_inputs = kind == ROW_ARCHIVE;
    for (size_t i = 0; kind == ROW_LINK && i < explainer->changes.count; i++) {
        follows_inputs |= explainer->changes.items[i].before == NO_VERSION;
    }
    if (trigger.kind != CAUSE_ARGUMENTS ||
        (explainer->earlier != NO_JOB && !(follows_inputs && explainer->trigger_count))) {
        trigger_offer(explainer, trigger);
    }
}

void triggers_of_fingerprint(Explainer *explainer)
{
    if (explainer->earlier == NO_JOB) {
        judge_dates(explainer, false);
        uint32_t namesake = explainer->records->namesake[explainer->index];
        if (namesake != NO_JOB && explainer->made_us == OS_UNKNOWN) {
            judge_command(explainer, &explainer->records->prints[namesake]);
        }
        return;
    }
    const Fingerprint *earlier = &explainer->records->prints[explainer->earlier];
    judge_changes(explainer, earlier);
    if (!explainer->trigger_count) {
        judge_dates(explainer, true);
    }
    judge_command(explainer, earlier);
}
