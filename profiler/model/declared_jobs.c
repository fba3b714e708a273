// A job belongs to the node whose process is its own or the nearest above it. Where the node's
// process was never seen, it belongs to the node that declares its output.
#include "profiler/model/declared_jobs.h"

#include "profiler/model/declared/rows.h"
#include "profiler/model/logged_path.h"
#include "toolchain/ancestors.h"

#include <stdlib.h>

enum {
    // Sampling tells the times of a process only roughly. No system uses an id again so soon.
    SLACK_US = 200000,
};

typedef ARRAY(DeclaredPlace) Places;

typedef struct {
    const Run *run;
    ARRAY(const Row *) rows;
} DriverRows;

typedef struct {
    const Build *build;
    DeclaredJobs found;
    Arena *arena;
    TABLE(Places) nodes; // By a run's number, and then a process's id or an output's path.
    Buffer key;
    Buffer path;
} Joiner;

static Slice make_key(Joiner *joiner, const Run *run, int64_t process, Slice path)
{
    int64_t numbers[] = {run - joiner->build->runs, process};
    buffer_clear(&joiner->key);
    buffer_append(&joiner->key, BYTES_OF(numbers));
    buffer_append(&joiner->key, path);
    return memory_checked(&joiner->key);
}

static Slice key_of_output(Joiner *joiner, const Run *run, const char *directory, const char *path)
{
    return make_key(joiner, run, OS_UNKNOWN, absolute_path(&joiner->path, directory, path));
}

static void add_candidate(Joiner *joiner, Slice key, DeclaredPlace place)
{
    Places *places = TABLE_AT(&joiner->nodes, key, (Places){0});
    ARENA_PUSH(joiner->arena, places, place);
}

static void add_graph(Joiner *joiner, const DriverRows *driver)
{
    const Run *run = driver->run;
    DeclaredPlace place = {.graph = (uint32_t)joiner->found.graphs.count};
    ARRAY_PUSH(&joiner->found.graphs, declared_rows_read(driver->rows.items, driver->rows.count));
    const DeclaredGraph *graph = &joiner->found.graphs.items[place.graph];
    for (; place.node < graph->nodes.count; place.node++) {
        const DeclaredNode *node = &graph->nodes.items[place.node];
        if (node->process != OS_UNKNOWN) {
            add_candidate(joiner, make_key(joiner, run, node->process, (Slice){0}), place);
            continue;
        }
        for (uint32_t i = 0; node->start_us != OS_UNKNOWN && i < node->link_count; i++) {
            const DeclaredLink *link = declared_link(graph, place.node, i);
            if (link->kind == DECLARED_OUTPUT) {
                const char *path = graph->files.items[link->target].path;
                add_candidate(joiner, key_of_output(joiner, run, graph->directory, path), place);
            }
        }
    }
}

static void read_graphs(Joiner *joiner)
{
    const Build *build = joiner->build;
    TABLE(DriverRows) drivers = {0};
    for (size_t i = 0; i < build->side_row_count; i++) {
        const Row *row = build->side_rows[i].whole;
        if (row && row->kind == ROW_GRAPH) {
            const JobContext *context = build->side_rows[i].row.context;
            int64_t key[] = {context->run - build->runs, context->host_number, row->process,
                             row->usage.start_us, (int64_t)names_hash(row->directory)};
            DriverRows *driver =
                TABLE_AT(&drivers, BYTES_OF(key), (DriverRows){.run = context->run});
            ARENA_PUSH(joiner->arena, &driver->rows, row);
        }
    }
    for (size_t i = 0; i < drivers.count; i++) {
        add_graph(joiner, &drivers.items[i]);
    }
    TABLE_FREE(&drivers);
}

// Replaces `*place` if a node with that key was running when the job started.
static void look_up(Joiner *joiner, Slice key, const Job *job, DeclaredPlace *place)
{
    const Places *places = TABLE_FIND(&joiner->nodes, key);
    for (size_t i = places ? places->count : 0; i--;) {
        DeclaredPlace other = places->items[i];
        const DeclaredNode *node = &joiner->found.graphs.items[other.graph].nodes.items[other.node];
        if (job->start_us >= node->start_us - SLACK_US &&
            job->start_us <= node->start_us + node->wall_us + SLACK_US) {
            *place = other;
            return;
        }
    }
}

static DeclaredPlace place_of(Joiner *joiner, const Job *job)
{
    DeclaredPlace place = {DECLARED_NONE, DECLARED_NONE};
    const Run *run = job->context->run;
    Slice list = slice_of(job->facts->ancestors);
    for (Ancestor above = {0}; ancestors_next(&list, &above);) {
        look_up(joiner, make_key(joiner, run, above.id, (Slice){0}), job, &place);
    }
    look_up(joiner, make_key(joiner, run, job->facts->process, (Slice){0}), job, &place);
    if (*job->output) {
        look_up(joiner, key_of_output(joiner, run, job->context->directory, job->output), job,
                &place);
    }
    return place;
}

DeclaredJobs declared_jobs_find(const Build *build)
{
    Arena arena = memory_arena();
    Joiner joiner = {build, .arena = &arena, .key = BUFFER_ON(&arena), .path = BUFFER_ON(&arena)};
    read_graphs(&joiner);
    if (joiner.found.graphs.count) {
        joiner.found.places = memory_array(build->job_count, sizeof(DeclaredPlace));
        for (size_t i = 0; i < build->job_count; i++) {
            joiner.found.places[i] = place_of(&joiner, &build->jobs[i]);
        }
    }
    TABLE_FREE(&joiner.nodes);
    arena_free(&arena);
    return joiner.found;
}

void declared_jobs_free(DeclaredJobs *declared)
{
    for (size_t i = 0; i < declared->graphs.count; i++) {
        declared_graph_free(&declared->graphs.items[i]);
    }
    ARRAY_FREE(&declared->graphs);
    free(declared->places);
}
