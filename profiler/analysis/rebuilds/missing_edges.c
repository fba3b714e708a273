// Readers that Ninja's manifest, as it is now, does not put after the writer of a file.
#include "profiler/analysis/rebuilds/checker.h"
#include "profiler/model/ninja/manifest.h"
#include "profiler/support/memory.h"
#include "profiler/support/order.h"

enum {
    NOT_LOOKED_UP = 0,
    NO_NODE = 1,
    FIRST_NODE = 2,
};

// A job read a file that is no input of its own node.
typedef struct {
    uint32_t job;
    uint32_t node;
    uint32_t version;
} Reading;

typedef struct {
    Checker *checker;
    const char *path;
    NinjaManifest manifest;
    uint32_t own_node;      // The one that makes the manifest. Ninja runs it before all others.
    uint32_t *node_of_path; // For each of the records' paths: as in the enum above.
    uint32_t *awaited_by;   // For each node: one more than the last job to wait directly for it.
    ARRAY(Reading) readings;
    ARRAY(SortItem) by_writer;
} EdgeSearch;

// Older logs do not name it.
static const char *manifest_of(const DeclaredGraph *graph)
{
    return graph->manifest ? graph->manifest : NINJA_MANIFEST;
}

static uint32_t node_that_declares(const EdgeSearch *search, const char *path)
{
    const DeclaredGraph *graph = &search->manifest.graph;
    uint32_t node = ninja_manifest_writer(&search->manifest, slice_of(path));
    return node != DECLARED_NONE && !(graph->nodes.items[node].flags & DECLARED_PHONY)
               ? node
               : DECLARED_NONE;
}

// The manifest's node for a job that ran under it, or DECLARED_NONE.
static uint32_t node_of_job(const EdgeSearch *search, uint32_t job)
{
    const DeclaredJobs *declared = &search->checker->records->declared;
    DeclaredPlace place = declared_place(declared, job);
    const DeclaredGraph *graph =
        place.graph == DECLARED_NONE ? NULL : &declared->graphs.items[place.graph];
    if (!graph || strcmp(graph->directory, search->manifest.graph.directory) != 0 ||
        strcmp(manifest_of(graph), search->path) != 0) {
        return DECLARED_NONE;
    }
    for (uint32_t i = 0; i < graph->nodes.items[place.node].link_count; i++) {
        const DeclaredLink *link = declared_link(graph, place.node, i);
        if (link->kind == DECLARED_OUTPUT) {
            return node_that_declares(search, graph->files.items[link->target].path);
        }
    }
    return DECLARED_NONE;
}

static uint32_t find_writer(EdgeSearch *search, uint32_t version)
{
    const Checker *checker = search->checker;
    uint32_t *known = &search->node_of_path[records_path(checker->records, version)];
    if (*known == NOT_LOOKED_UP) {
        uint32_t node =
            node_that_declares(search, records_version(checker->records, version)->path);
        uint32_t write = checker_last_write(checker, version);
        if (node == DECLARED_NONE && write != NO_WRITE &&
            checker->current[checker->writes.items[write].job]) {
            node = node_of_job(search, checker->writes.items[write].job);
        }
        *known = node == DECLARED_NONE || node == search->own_node ? NO_NODE : node + FIRST_NODE;
    }
    return *known == NO_NODE ? DECLARED_NONE : *known - FIRST_NODE;
}

static void add_readings(EdgeSearch *search, uint32_t job, uint32_t node)
{
    const DeclaredGraph *graph = &search->manifest.graph;
    for (uint32_t i = 0; i < graph->nodes.items[node].link_count; i++) {
        uint32_t awaited = declared_awaited(graph, declared_link(graph, node, i));
        if (awaited != DECLARED_NONE) {
            search->awaited_by[awaited] = job + 1;
        }
    }
    for (JobInputs inputs = job_sure_inputs(search->checker->records, job);
         job_inputs_next(&inputs);) {
        uint32_t writer = find_writer(search, inputs.version);
        if (writer != DECLARED_NONE && writer != node && search->awaited_by[writer] != job + 1) {
            ARRAY_PUSH(&search->by_writer, (SortItem){writer, search->readings.count});
            ARRAY_PUSH(&search->readings, (Reading){job, node, inputs.version});
        }
    }
}

static const char *name_writer(const EdgeSearch *search, uint32_t version, uint32_t node)
{
    const Checker *checker = search->checker;
    uint32_t write = checker_last_write(checker, version);
    return write == NO_WRITE
               ? arena_join(checker->arena, "the rule ",
                            search->manifest.graph.nodes.items[node].name, "")
               : job_name_copy(checker->arena,
                               &checker->records->build.jobs[checker->writes.items[write].job]);
}

static void judge_readings(EdgeSearch *search)
{
    const DeclaredGraph *graph = &search->manifest.graph;
    bool *follows =
        arena_array(&search->checker->records->arena, graph->nodes.count, sizeof *follows);
    order_sort(search->by_writer.items, search->by_writer.count);
    for (size_t i = 0; i < search->by_writer.count; i++) {
        SortItem item = search->by_writer.items[i];
        if (!i || item.value != search->by_writer.items[i - 1].value) {
            memset(follows, 0, graph->nodes.count * sizeof *follows);
            follows[item.value] = true;
            declared_mark_dependents(graph, follows);
        }
        Reading reading = search->readings.items[item.index];
        if (!follows[reading.node]) {
            checker_report_unordered(search->checker, reading.version, reading.job,
                                     name_writer(search, reading.version, (uint32_t)item.value),
                                     "These read it, and Ninja's manifest does not make them wait "
                                     "for it:");
        }
    }
}

static void search_manifest(Checker *checker, const char *directory, const char *path)
{
    Records *records = checker->records;
    EdgeSearch search = {
        .checker = checker, .path = path, .manifest = ninja_manifest_read(directory, path)};
    if (!search.manifest.graph.problem) {
        search.own_node = node_that_declares(&search, path);
        search.node_of_path =
            arena_array(&records->arena, records->table.paths.count, sizeof(uint32_t));
        search.awaited_by =
            arena_array(&records->arena, search.manifest.graph.nodes.count, sizeof(uint32_t));
        for (uint32_t job = 0; job < records->build.job_count; job++) {
            uint32_t node = checker->current[job] ? node_of_job(&search, job) : DECLARED_NONE;
            if (node != DECLARED_NONE) {
                add_readings(&search, job, node);
            }
        }
        judge_readings(&search);
    }
    ARRAY_FREE(&search.readings);
    ARRAY_FREE(&search.by_writer);
    ninja_manifest_free(&search.manifest);
}

void missing_edges_find(Checker *checker)
{
    const DeclaredJobs *declared = &checker->records->declared;
    Names searched = {0};
    for (size_t i = 0; i < declared->graphs.count; i++) {
        const DeclaredGraph *graph = &declared->graphs.items[i];
        const char *key = arena_join(checker->arena, graph->directory, "\n", manifest_of(graph));
        if (strcmp(graph->driver, "ninja") == 0 && names_add_new(&searched, slice_of(key))) {
            search_manifest(checker, graph->directory, manifest_of(graph));
        }
    }
    names_free(&searched);
}
