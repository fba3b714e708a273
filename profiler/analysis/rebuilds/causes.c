// Numbering causes, and summing up their jobs.
#include "profiler/analysis/rebuilds/causes.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"
#include "profiler/support/units.h"

enum {
    // More than these are counted and not named: a clean build is one cause, not a thousand.
    MOST_NAMED_OUTPUTS = 5,
    MOST_NAMED_OPTIONS = 4,
};

static Slice make_key(CauseSet *set, CauseKind kind, Slice name)
{
    buffer_clear(&set->text);
    buffer_append_byte(&set->text, (char)kind);
    buffer_append(&set->text, name);
    return memory_checked(&set->text);
}

static uint32_t find_cause(CauseSet *set, CauseKind kind, Slice name)
{
    return names_find(&set->causes.names, make_key(set, kind, name));
}

void cause_set_settle(CauseSet *set, CauseKind kind, Slice name)
{
    if (set->has_newer && find_cause(set, CAUSE_NEWER, name) != NO_CAUSE) {
        cause_set_add(set, kind, name, NULL);
    }
}

uint32_t cause_set_add(CauseSet *set, CauseKind kind, Slice name, const char *detail)
{
    set->has_newer |= kind == CAUSE_NEWER;
    (void)TABLE_AT(&set->causes, make_key(set, kind, name),
                   (Cause){.kind = kind,
                           .name = arena_string(set->arena, name),
                           .detail = detail ? arena_string(set->arena, slice_of(detail)) : NULL});
    return set->causes.number;
}

// An argument with no name is told only if nothing else differs, since it mostly goes with another.
static void describe_options(const OptionChanges *options, Buffer *names, Buffer *clause)
{
    static const char *const VERBS[] = {[OPTION_ADDED] = "was added",
                                        [OPTION_REMOVED] = "was removed",
                                        [OPTION_CHANGED] = "changed"};
    // Cargo works these out from the others.
    static const char FOLLOWERS[] = "-Cmetadata= -Cextra-filename= --extern";
    size_t count = 0;
    for (size_t i = 0; i < options->count; i++) {
        Slice name = options->items[i].name;
        if (name.size && !list_has(FOLLOWERS, name) && count++ < MOST_NAMED_OPTIONS) {
            buffer_format(names, "%s%.*s", names->size ? " " : "", (int)name.size, name.data);
            buffer_format(clause, "%s%.*s %s", clause->size ? ", " : "", (int)name.size, name.data,
                          VERBS[options->items[i].kind]);
        }
    }
    if (count > MOST_NAMED_OPTIONS) {
        buffer_format(clause, ", and %zu more", count - MOST_NAMED_OPTIONS);
    }
}

uint32_t cause_set_add_command(CauseSet *set, const FileTable *table, const Job *job,
                               const Fingerprint *before, const Fingerprint *after)
{
    const char *tool = job->context->tool;
    if (fingerprint_tool_changed(table, before, after)) {
        Slice was = os_path_name(file_table_name(table, before->program));
        bool is_other = !slice_equals(was, os_path_name(file_table_name(table, after->program)));
        return cause_set_add(set, is_other ? CAUSE_OTHER_TOOL : CAUSE_TOOL, slice_of(tool),
                             is_other ? was.data : NULL);
    }
    if (slice_equals(before->command, after->command)) {
        return NO_CAUSE;
    }
    fingerprint_compare_commands(before, after, &set->options);
    char space[2][256];
    Buffer names = BUFFER_IN(space[0]);
    Buffer clause = BUFFER_IN(space[1]);
    describe_options(&set->options, &names, &clause);
    uint32_t cause = names.size ? cause_set_add(set, CAUSE_OPTIONS, memory_checked(&names),
                                                buffer_string(&clause))
                                : cause_set_add(set, CAUSE_ARGUMENTS, slice_of(tool), NULL);
    buffer_free(&names);
    buffer_free(&clause);
    return cause;
}

static void count_jobs(CauseSet *set, const CausedJob *jobs, size_t count)
{
    for (size_t i = 0; i < set->causes.count; i++) {
        set->causes.items[i].count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].cause != NO_CAUSE) {
            set->causes.items[jobs[i].cause].count++;
        }
    }
}

// A file is one cause, though only some of its jobs have a record of its content.
static void merge_newer(CauseSet *set, CausedJob *jobs, size_t count)
{
    for (CausedJob *job = jobs; set->has_newer && job < jobs + count; job++) {
        if (job->cause != NO_CAUSE && set->causes.items[job->cause].kind == CAUSE_NEWER) {
            Slice name = slice_of(set->causes.items[job->cause].name);
            uint32_t known = find_cause(set, CAUSE_CHANGED, name);
            known = known == NO_CAUSE ? find_cause(set, CAUSE_TOUCHED, name) : known;
            job->cause = known == NO_CAUSE ? job->cause : known;
        }
    }
}

static void merge_if_many(CauseSet *set, CauseKind kind, CausedJob *jobs, size_t count)
{
    size_t roots = 0;
    for (size_t i = 0; i < set->causes.count; i++) {
        roots += set->causes.items[i].kind == kind && set->causes.items[i].count;
    }
    if (roots <= MOST_NAMED_OUTPUTS) {
        return;
    }
    uint32_t merged =
        cause_set_add(set, kind, slice_of(units_count(set->arena, roots, "output")), NULL);
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].cause != NO_CAUSE && set->causes.items[jobs[i].cause].kind == kind) {
            jobs[i].cause = merged;
        }
    }
    count_jobs(set, jobs, count);
}

static void sum_up(CauseSet *set, const CausedJob *jobs, size_t count)
{
    for (size_t i = 0; i < set->causes.count; i++) {
        Cause *cause = &set->causes.items[i];
        cause->jobs = arena_array(set->arena, cause->count, sizeof(const Job *));
        cause->count = 0;
    }
    for (const CausedJob *job = jobs; job < jobs + count; job++) {
        if (job->cause != NO_CAUSE) {
            Cause *cause = &set->causes.items[job->cause];
            cause->jobs[cause->count++] = job->job;
            cause->cpu_us += job->cpu_us;
            cause->wasted_count += job->wasted;
            cause->wasted_us += job->wasted ? job->cpu_us : 0;
        }
    }
}

Causes cause_set_finish(CauseSet *set, CausedJob *jobs, size_t count)
{
    merge_newer(set, jobs, count);
    count_jobs(set, jobs, count);
    for (CauseKind kind = 0; kind <= LAST_CAUSE_BY_OUTPUT; kind++) {
        merge_if_many(set, kind, jobs, count);
    }
    sum_up(set, jobs, count);

    SortItem *order = arena_array(set->arena, set->causes.count, sizeof *order);
    size_t kept = 0;
    for (size_t i = 0; i < set->causes.count; i++) {
        if (set->causes.items[i].count) {
            order[kept++] = (SortItem){-set->causes.items[i].cpu_us, i};
        }
    }
    order_sort(order, kept);
    Cause *items = arena_array(set->arena, kept, sizeof *items);
    uint32_t *places = arena_array(set->arena, set->causes.count, sizeof *places);
    for (size_t i = 0; i < kept; i++) {
        items[i] = set->causes.items[order[i].index];
        places[order[i].index] = (uint32_t)i;
    }
    for (size_t i = 0; i < count; i++) {
        jobs[i].cause = jobs[i].cause == NO_CAUSE ? NO_CAUSE : places[jobs[i].cause];
    }
    TABLE_FREE(&set->causes);
    ARRAY_FREE(&set->options);
    buffer_free(&set->text);
    return (Causes){items, kept};
}
