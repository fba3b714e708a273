// Matching each job's inputs with the jobs that wrote them.
#include "profiler/analysis/graph/file_waits.h"

#include "profiler/analysis/graph/slot_use.h"
#include "profiler/support/memory.h"
#include "record/timed_list.h"
#include "toolchain/files/job_files.h"

enum {
    // Of the generators that ended soonest after a file was written, so many are looked at.
    GENERATORS_TRIED = 16,
};

typedef struct {
    int64_t written_ms;
    uint32_t job;
} Version;

typedef struct {
    const Build *build;
    const ProcessTree *tree;
    Names files;       // By tag; archives also by name.
    Buffer versions;   // For each of `files`, the latest Version.
    Buffer generators; // Of SortItem: jobs by their ends.
    uint32_t *reader;  // For each process, the last one that was found to wait for it.
    Buffer scratch;
    FileWaits found;
} Matcher;

static void push_wait(Matcher *matcher, uint32_t reader, uint32_t writer, int64_t written_us)
{
    FileWaits *found = &matcher->found;
    *(FileWait *)memory_push(&found->waits, sizeof(FileWait)) =
        (FileWait){written_us, writer, found->first[reader]};
    found->first[reader] = (uint32_t)(found->waits.size / sizeof(FileWait) - 1);
}

// Moves two tasks up to the two children of their nearest common ancestor.
static void lift(const Process *processes, uint32_t *a, uint32_t *b)
{
    while (processes[*a].parent != processes[*b].parent) {
        uint32_t *deeper = processes[*a].depth >= processes[*b].depth ? a : b;
        *deeper = processes[*deeper].parent;
    }
}

static void add_wait(Matcher *matcher, uint32_t task, uint32_t writing_job, int64_t written_us)
{
    const Process *processes = matcher->tree->processes;
    uint32_t writer = matcher->tree->task_of_job[writing_job];
    if (writer == task) {
        return;
    }
    matcher->found.is_read[writer] = true;
    uint32_t outer_writer = writer;
    uint32_t outer_reader = task;
    lift(processes, &outer_writer, &outer_reader);
    int64_t end_us = processes[outer_writer].end_us;
    if (end_us <= processes[outer_reader].first_us &&
        end_us <= processes[outer_reader].begin_us + CLOCK_TICK_US) {
        writer = outer_writer;
        task = outer_reader;
    }
    if (matcher->reader[writer] != task) {
        matcher->reader[writer] = task;
        push_wait(matcher, task, writer, written_us);
    }
}

// The generator that was running at that time and had ended by `needed_us`, or NO_INDEX. If there
// are several, the first to end: a program writes its output last.
static uint32_t find_generator(const Matcher *matcher, int64_t written_us, int64_t needed_us)
{
    const SortItem *generators = (const SortItem *)matcher->generators.data;
    size_t count = matcher->generators.size / sizeof *generators;
    size_t first = order_count_below(generators, count, written_us);
    for (size_t i = first;
         i < count && i < first + GENERATORS_TRIED && generators[i].value <= needed_us; i++) {
        if (matcher->build->jobs[generators[i].index].start_us <= written_us + CLOCK_TICK_US) {
            return (uint32_t)generators[i].index;
        }
    }
    return NO_INDEX;
}

static const Version *find_version(const Matcher *matcher, Slice file)
{
    uint32_t number = names_find(&matcher->files, file);
    return number == NAME_NOT_FOUND ? NULL : (const Version *)matcher->versions.data + number;
}

static void set_version(Matcher *matcher, Slice file, Version version)
{
    size_t number = names_add(&matcher->files, file);
    if (number * sizeof version == matcher->versions.size) {
        memory_push(&matcher->versions, sizeof version);
    }
    ((Version *)matcher->versions.data)[number] = version;
}

// The first link or archive to read an object is its target.
static void note_member(Matcher *matcher, const Job *reader, uint32_t target, uint32_t writing_job)
{
    FileWaits *found = &matcher->found;
    uint32_t member = matcher->tree->task_of_job[writing_job];
    if ((reader->context->kind == ROW_LINK || reader->context->kind == ROW_ARCHIVE) &&
        matcher->build->jobs[writing_job].context->kind == ROW_COMPILE && member != target &&
        found->target[member] == NO_INDEX) {
        found->target[member] = target;
        found->next_member[member] = found->first_member[target];
        found->first_member[target] = member;
    }
}

static void read_inputs(Matcher *matcher, const Job *job, uint32_t task)
{
    int64_t unexplained_us = OS_UNKNOWN;
    Slice list = slice_of(job->facts->inputs);
    for (TimedItem input = {0}; timed_list_next(&list, &input);) {
        int64_t written_us = input.time_ms * 1000;
        slice_accept(&input.tag, OLD_OBJECT); // An earlier make of this run may have written it.
        const Version *version = find_version(matcher, input.tag);
        if (version) {
            add_wait(matcher, task, version->job, written_us);
            note_member(matcher, job, task, version->job);
        }
        // A tool such as strip may have changed the file since.
        if (version && version->written_ms == input.time_ms) {
            continue;
        }
        uint32_t generator = find_generator(matcher, written_us, job->start_us);
        if (generator != NO_INDEX) {
            add_wait(matcher, task, generator, written_us);
        } else if (!version &&
                   written_us < matcher->tree->processes[task].begin_us + CLOCK_TICK_US) {
            unexplained_us = written_us;
        }
    }
    if (unexplained_us != OS_UNKNOWN) {
        push_wait(matcher, task, NO_INDEX, unexplained_us);
    }
}

// ranlib, or a second ar, replaces the archive that it reads, so its inputs do not show that.
static void follow_archive(Matcher *matcher, uint32_t index)
{
    const Job *job = &matcher->build->jobs[index];
    Slice name = job_identity(job, &matcher->scratch);
    const Version *version = find_version(matcher, name);
    if (version) {
        add_wait(matcher, matcher->tree->task_of_job[index], version->job, job->start_us);
    }
    set_version(matcher, name, (Version){OS_UNKNOWN, index});
}

static void match_job(Matcher *matcher, uint32_t index)
{
    const Job *job = &matcher->build->jobs[index];
    read_inputs(matcher, job, matcher->tree->task_of_job[index]);
    if (job->context->kind == ROW_ARCHIVE) {
        follow_archive(matcher, index);
    }
    Slice list = slice_of(job->facts->outputs);
    for (TimedItem output = {0}; timed_list_next(&list, &output);) {
        set_version(matcher, output.tag, (Version){output.time_ms, index});
    }
}

FileWaits file_waits_find(Arena *arena, const Build *build, const Timeline *timeline,
                          const ProcessTree *tree)
{
    Matcher matcher = {.build = build,
                       .tree = tree,
                       .reader = no_indexes(arena, tree->count),
                       .found = {.first = no_indexes(arena, tree->count),
                                 .target = no_indexes(arena, tree->count),
                                 .first_member = no_indexes(arena, tree->count),
                                 .next_member = no_indexes(arena, tree->count),
                                 .is_read = arena_array(arena, tree->count, sizeof(bool))}};
    for (size_t i = 0; i < timeline->event_count; i++) {
        Event event = timeline->events[i];
        if (tree->task_of_job[event.job] == NO_INDEX) {
            continue;
        }
        if (!event.is_end) {
            match_job(&matcher, event.job);
        } else if (build->jobs[event.job].context->kind == ROW_OTHER) {
            *(SortItem *)memory_push(&matcher.generators, sizeof(SortItem)) =
                (SortItem){event_time_us(build, event), event.job};
        }
    }
    names_free(&matcher.files);
    buffer_free(&matcher.versions);
    buffer_free(&matcher.generators);
    buffer_free(&matcher.scratch);
    return matcher.found;
}
