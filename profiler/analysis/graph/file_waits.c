// Matching each job's inputs with the jobs that wrote them.
#include "profiler/analysis/graph/graph_maker.h"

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
    Arena *arena;
    TABLE(Version) versions;    // The latest of each file, by tag; of an archive, also by name.
    ARRAY(SortItem) generators; // Jobs by their ends.
    uint32_t *reader;           // For each process, the last one that was found to wait for it.
    Buffer scratch;
    FileWaits *found;
} Matcher;

static void push_wait(Matcher *matcher, uint32_t reader, FileWait wait)
{
    if (wait.writer != NO_INDEX) {
        if (matcher->reader[wait.writer] == reader && wait.is_inferred) {
            return;
        }
        matcher->reader[wait.writer] = reader;
    }
    ARENA_PUSH(matcher->arena, &matcher->found[reader], wait);
}

// Moves two tasks up to the two children of their nearest common ancestor.
static void lift(const TreeProcess *processes, uint32_t *a, uint32_t *b)
{
    while (processes[*a].parent != processes[*b].parent) {
        uint32_t *deeper = processes[*a].depth >= processes[*b].depth ? a : b;
        *deeper = processes[*deeper].parent;
    }
}

// The task of that owner which holds the process.
static uint32_t task_under(const TreeProcess *processes, uint32_t process, uint32_t owner)
{
    while (processes[process].owner != owner) {
        process = processes[process].owner;
    }
    return process;
}

static void add_wait(Matcher *matcher, uint32_t task, uint32_t writing_job, int64_t written_us)
{
    const TreeProcess *processes = matcher->tree->processes;
    uint32_t writer = matcher->tree->task_of_job[writing_job];
    if (writer == task) {
        return;
    }
    uint32_t outer_writer = writer;
    uint32_t outer_reader = task;
    lift(processes, &outer_writer, &outer_reader);
    uint32_t owner = processes[outer_reader].owner;
    if (processes[owner].declared != NO_INDEX) {
        return;
    }
    writer = task_under(processes, writer, owner);
    task = task_under(processes, task, owner);
    push_wait(matcher, task, (FileWait){.written_us = written_us, .writer = writer});
    int64_t end_us = processes[outer_writer].end_us;
    if ((outer_writer != writer || outer_reader != task) &&
        end_us <= processes[outer_reader].first_us &&
        end_us <= processes[outer_reader].begin_us + CLOCK_TICK_US) {
        bool is_generated = matcher->build->jobs[writing_job].context->kind == ROW_OTHER;
        push_wait(matcher, outer_reader,
                  (FileWait){written_us, outer_writer, .is_inferred = !is_generated});
    }
}

// The generator that was running at that time and had ended by `needed_us`, or NO_INDEX. If there
// are several, the first to end: a program writes its output last.
static uint32_t find_generator(const Matcher *matcher, int64_t written_us, int64_t needed_us)
{
    const SortItem *generators = matcher->generators.items;
    size_t count = matcher->generators.count;
    size_t first = order_count_below(generators, count, written_us);
    for (size_t i = first;
         i < count && i < first + GENERATORS_TRIED && generators[i].value <= needed_us; i++) {
        if (matcher->build->jobs[generators[i].index].start_us <= written_us + CLOCK_TICK_US) {
            return (uint32_t)generators[i].index;
        }
    }
    return NO_INDEX;
}

static void read_inputs(Matcher *matcher, const Job *job, uint32_t task)
{
    int64_t unexplained_us = OS_UNKNOWN;
    Slice list = slice_of(job->facts->inputs);
    for (TimedItem input = {0}; timed_list_next(&list, &input);) {
        int64_t written_us = input.time_ms * 1000;
        slice_accept(&input.tag, OLD_OBJECT); // An earlier make of this run may have written it.
        const Version *version = TABLE_FIND(&matcher->versions, input.tag);
        if (version) {
            add_wait(matcher, task, version->job, written_us);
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
        push_wait(matcher, task, (FileWait){.written_us = unexplained_us, .writer = NO_INDEX});
    }
}

static void match_job(Matcher *matcher, uint32_t index)
{
    const Job *job = &matcher->build->jobs[index];
    uint32_t task = matcher->tree->task_of_job[index];
    read_inputs(matcher, job, task);
    // ranlib, or a second ar, replaces the archive that it reads, so its inputs do not show that.
    if (job->context->kind == ROW_ARCHIVE) {
        Version *archive = TABLE_AT(&matcher->versions, job_identity(job, &matcher->scratch),
                                    (Version){OS_UNKNOWN, index});
        add_wait(matcher, task, archive->job, job->start_us);
        *archive = (Version){OS_UNKNOWN, index};
    }
    Slice list = slice_of(job->facts->outputs);
    for (TimedItem output = {0}; timed_list_next(&list, &output);) {
        *TABLE_AT(&matcher->versions, output.tag, (Version){0}) = (Version){output.time_ms, index};
    }
}

const FileWaits *file_waits_find(GraphMaker *maker)
{
    Arena *arena = &maker->scratch;
    const ProcessTree *tree = &maker->graph->tree;
    Matcher matcher = {.build = maker->build,
                       .tree = tree,
                       .reader = no_indexes(arena, tree->count),
                       .arena = arena,
                       .scratch = BUFFER_ON(arena),
                       .found = arena_array(arena, tree->count, sizeof(FileWaits))};
    for (size_t i = 0; i < maker->timeline->event_count; i++) {
        Event event = maker->timeline->events[i];
        if (tree->task_of_job[event.job] == NO_INDEX) {
            continue;
        }
        if (!event.is_end) {
            match_job(&matcher, event.job);
        } else if (maker->build->jobs[event.job].context->kind == ROW_OTHER) {
            ARENA_PUSH(arena, &matcher.generators,
                       (SortItem){event_time_us(maker->build, event), event.job});
        }
    }
    TABLE_FREE(&matcher.versions);
    return matcher.found;
}
