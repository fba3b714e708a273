// A job's own differences come first. One that differs only in what other jobs made has their
// cause.
#include "profiler/analysis/rebuilds/changes.h"

#include "base/format.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"
#include "toolchain/files/includes.h"

#include <stdlib.h>

enum {
    MOST_NAMED_INCLUDES = 3,
};

typedef struct {
    FileTable *table;
    CausedJob *caused;
    uint32_t *makers; // For each file, one more than the job that made it; or 0.
    CauseSet set;
    InputChanges changes;
    Buffer names;
} Comparer;

static const FileVersion *version_at(const Comparer *comparer, uint32_t version)
{
    return version == NO_VERSION ? NULL : &comparer->table->versions.items[version];
}

static bool includes(const FileVersion *file, Slice name)
{
    Slice rest = slice_of(file->includes);
    for (Include include = {0}; includes_next(&rest, &include);) {
        if (slice_equals(include.name, name)) {
            return true;
        }
    }
    return false;
}

static bool is_newly_read(const Comparer *comparer, Slice name)
{
    while (slice_accept(&name, "../") || slice_accept(&name, "./")) {
    }
    for (size_t i = 0; i < comparer->changes.count; i++) {
        InputChange change = comparer->changes.items[i];
        if (change.before == NO_VERSION) {
            Slice path = slice_of(version_at(comparer, change.after)->path);
            if (path.size > name.size && path.data[path.size - name.size - 1] == '/' &&
                slice_equals(slice_skip(path, path.size - name.size), name)) {
                return true;
            }
        }
    }
    return false;
}

// The headers that the file has begun to include, and that the job did not read before.
static uint32_t cause_of_includes(Comparer *comparer, InputChange change)
{
    Buffer *names = &comparer->names;
    buffer_clear(names);
    size_t count = 0;
    Slice rest = slice_of(version_at(comparer, change.after)->includes);
    for (Include include = {0}; count < MOST_NAMED_INCLUDES && includes_next(&rest, &include);) {
        if (!includes(version_at(comparer, change.before), include.name) &&
            is_newly_read(comparer, include.name)) {
            bool angled = include.form != INCLUDE_QUOTED;
            buffer_format(names, "%s%s%.*s%s", count++ ? " and " : "", angled ? "<" : "",
                          (int)include.name.size, include.name.data, angled ? ">" : "");
        }
    }
    return count ? cause_set_add(&comparer->set, CAUSE_ADDED_INPUT, memory_checked(names),
                                 file_table_name(comparer->table, change.after).data)
                 : NO_CAUSE;
}

static bool origin_differs(const FileVersion *before, const FileVersion *after)
{
    return before->origin != CONTENT_UNKNOWN && after->origin != CONTENT_UNKNOWN
               ? before->origin != after->origin
               : before->size != after->size;
}

// Of several files that changed, the one whose size did most.
typedef struct {
    int64_t weight; // 0 for none.
    uint32_t version;
} Choice;

static void consider(Choice *choice, int64_t weight, uint32_t version)
{
    if (weight > choice->weight) {
        *choice = (Choice){weight, version};
    }
}

// A job may read what it wrote the time before, to see whether that must be replaced.
static bool is_output_of(const Fingerprint *print, const FileVersion *version)
{
    for (uint32_t i = 0; i < print->output_count; i++) {
        if (print->outputs[i].file == version->file) {
            return true;
        }
    }
    return false;
}

static uint32_t cause_of_inputs(Comparer *comparer, const ChangedJob *job)
{
    fingerprint_compare_inputs(comparer->table, job->before, job->after, &comparer->changes);
    // If one run listed fewer kinds of input, a file that only the other has is no news.
    bool listed_alike = !((job->before->unseen ^ job->after->unseen) & UNSEEN_INPUTS);
    Choice changed = {0};
    Choice added = {0};
    Choice dropped = {0};
    const CausedJob *maker = NULL;
    for (size_t i = 0; i < comparer->changes.count; i++) {
        InputChange change = comparer->changes.items[i];
        const FileVersion *before = version_at(comparer, change.before);
        const FileVersion *after = version_at(comparer, change.after);
        if (before && after && !origin_differs(before, after)) {
            continue;
        }
        uint32_t cause =
            before && after && listed_alike ? cause_of_includes(comparer, change) : NO_CAUSE;
        if (cause != NO_CAUSE) {
            return cause;
        }
        uint32_t made_by = after ? comparer->makers[after->file] : 0;
        const CausedJob *other = made_by ? &comparer->caused[made_by - 1] : NULL;
        if (other && other->cause != NO_CAUSE) {
            maker = !maker || other->cpu_us > maker->cpu_us ? other : maker;
        } else if (before && after) {
            // The origins of the same bytes differ if only one log has the job that made them.
            bool is_same = version_is_same(before, after);
            consider(&changed, is_same ? 0 : llabs(after->size - before->size) + 1, change.after);
        } else if (listed_alike && after && !is_output_of(job->before, after)) {
            consider(&added, after->size + 2, change.after);
        } else if (listed_alike && before && !is_output_of(job->after, before)) {
            consider(&dropped, before->size + 2, change.before);
        }
    }
    if (maker && !changed.weight) {
        return maker->cause;
    }
    Choice best = changed.weight ? changed : added.weight ? added : dropped;
    CauseKind kind = changed.weight ? CAUSE_CHANGED
                     : added.weight ? CAUSE_ADDED_INPUT
                                    : CAUSE_DROPPED_INPUT;
    return best.weight ? cause_set_add(&comparer->set, kind,
                                       file_table_name(comparer->table, best.version), NULL)
                       : NO_CAUSE;
}

static uint32_t cause_of_job(Comparer *comparer, const ChangedJob *job)
{
    if (!job->before) {
        return cause_set_add(&comparer->set, CAUSE_NEW_JOB, job_name(job->job, &comparer->names),
                             NULL);
    }
    if (!job->before->recorded || !job->after->recorded) {
        return NO_CAUSE;
    }
    uint32_t cause =
        cause_set_add_command(&comparer->set, comparer->table, job->job, job->before, job->after);
    // A link's arguments differ whenever its objects do, which have the better story.
    if (cause == NO_CAUSE || comparer->set.causes.items[cause].kind == CAUSE_ARGUMENTS) {
        uint32_t of_inputs = cause_of_inputs(comparer, job);
        return of_inputs == NO_CAUSE ? cause : of_inputs;
    }
    return cause;
}

Causes causes_of_changes(Arena *arena, FileTable *table, const ChangedJob *jobs, size_t count)
{
    Comparer comparer = {.table = table,
                         .caused = memory_array(count, sizeof(CausedJob)),
                         .makers = memory_array(table->names.count, sizeof(uint32_t)),
                         .set = {.arena = arena}};
    SortItem *order = memory_array(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        order[i] = (SortItem){figure_max(jobs[i].job->start_us, 0), i};
    }
    order_sort(order, count);
    for (size_t i = 0; i < count; i++) {
        size_t index = order[i].index;
        const ChangedJob *job = &jobs[index];
        comparer.caused[index] = (CausedJob){
            .job = job->job, .cause = cause_of_job(&comparer, job), .cpu_us = job->growth_us};
        for (uint32_t j = 0; j < job->after->output_count; j++) {
            comparer.makers[job->after->outputs[j].file] = (uint32_t)index + 1;
        }
    }
    Causes causes = cause_set_finish(&comparer.set, comparer.caused, count);
    free(order);
    free(comparer.caused);
    free(comparer.makers);
    ARRAY_FREE(&comparer.changes);
    buffer_free(&comparer.names);
    return causes;
}
