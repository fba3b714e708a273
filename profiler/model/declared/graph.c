// Putting a declared graph together, and following its waits.
#include "profiler/model/declared/graph.h"

#include <stdlib.h>

DeclaredGraph declared_graph_make(Slice driver, Slice directory)
{
    DeclaredGraph graph = {.process = OS_UNKNOWN,
                           .start_us = OS_UNKNOWN,
                           .slots = OS_UNKNOWN,
                           .arena = memory_arena()};
    graph.driver = arena_string(&graph.arena, driver);
    graph.directory = arena_string(&graph.arena, directory);
    return graph;
}

void declared_add_pool(DeclaredGraph *graph, Slice name, int64_t depth)
{
    (void)TABLE_AT(&graph->pools, name, (DeclaredPool){arena_string(&graph->arena, name), depth});
}

uint32_t declared_add_file(DeclaredGraph *graph, Slice path)
{
    DeclaredFile *file =
        TABLE_AT(&graph->files, path, (DeclaredFile){NULL, OS_UNKNOWN, OS_UNKNOWN, DECLARED_NONE});
    file->path = names_text(&graph->files.names, graph->files.number).data;
    return graph->files.number;
}

DeclaredNode *declared_add_node(DeclaredGraph *graph, Slice name)
{
    ARRAY_PUSH(&graph->nodes, (DeclaredNode){.name = arena_string(&graph->arena, name),
                                             .process = OS_UNKNOWN,
                                             .start_us = OS_UNKNOWN,
                                             .wall_us = OS_UNKNOWN,
                                             .pool = DECLARED_NONE,
                                             .first_link = (uint32_t)graph->links.count});
    return &graph->nodes.items[graph->nodes.count - 1];
}

void declared_add_link(DeclaredGraph *graph, DeclaredLink link)
{
    uint32_t node = (uint32_t)graph->nodes.count - 1;
    ARRAY_PUSH(&graph->links, link);
    graph->nodes.items[node].link_count++;
    if (link.kind == DECLARED_OUTPUT) {
        graph->files.items[link.target].writer = node;
    }
}

void declared_graph_free(DeclaredGraph *graph)
{
    ARRAY_FREE(&graph->nodes);
    ARRAY_FREE(&graph->links);
    TABLE_FREE(&graph->files);
    TABLE_FREE(&graph->pools);
    arena_free(&graph->arena);
}

void declared_mark_dependents(const DeclaredGraph *graph, bool *marks)
{
    // For each node, a list of the links that wait for it. Links are counted from 1 here.
    uint32_t *first = memory_array(graph->nodes.count, sizeof *first);
    struct {
        uint32_t owner;
        uint32_t next;
    } *waits = memory_array(graph->links.count + 1, sizeof *waits);
    for (uint32_t owner = 0, number = 1; owner < graph->nodes.count; owner++) {
        for (uint32_t i = 0; i < graph->nodes.items[owner].link_count; i++, number++) {
            uint32_t awaited = declared_awaited(graph, declared_link(graph, owner, i));
            if (awaited != DECLARED_NONE) {
                waits[number].owner = owner;
                waits[number].next = first[awaited];
                first[awaited] = number;
            }
        }
    }
    ARRAY(uint32_t) open = {0};
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        if (marks[i]) {
            ARRAY_PUSH(&open, i);
        }
    }
    while (open.count) {
        uint32_t *list = &first[open.items[--open.count]];
        for (; *list; *list = waits[*list].next) {
            marks[waits[*list].owner] = true;
            ARRAY_PUSH(&open, waits[*list].owner);
        }
    }
    ARRAY_FREE(&open);
    free(waits);
    free(first);
}
