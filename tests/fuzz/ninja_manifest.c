// Any bytes as Ninja's manifest. What follows the first NUL is every file that it names.
#include "profiler/model/declared/rows.h"
#include "profiler/model/ninja/manifest.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Slice rest;
    int reads;
} Input;

static const char *read_part(void *context, Arena *arena, const char *path, Slice *text)
{
    (void)arena;
    (void)path;
    Input *input = context;
    *text = input->reads ? input->rest : slice_split(&input->rest, '\0');
    return ++input->reads > 100 ? "enough" : NULL;
}

// A graph that fits one row must come back from it.
static void read_back(void *context, const Row *row)
{
    const DeclaredGraph *graph = context;
    DeclaredGraph copy = declared_rows_read(&row, 1);
    if (!copy.problem && copy.nodes.count != graph->nodes.count) {
        abort();
    }
    declared_graph_free(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Slice text = {(const char *)data, size};
    NinjaManifest manifest =
        ninja_manifest_parse("", NINJA_MANIFEST, (NinjaFiles){read_part, &(Input){text, 0}});
    for (uint32_t i = 0; !manifest.graph.problem && i < manifest.graph.nodes.count; i++) {
        ninja_manifest_command(&manifest, i);
        if (declared_link(&manifest.graph, i, 0)->kind != DECLARED_OUTPUT) {
            abort();
        }
    }
    manifest.graph.start_us = 0;
    declared_rows_write(&manifest.graph, read_back, &manifest.graph);
    ninja_manifest_free(&manifest);

    // And as the row of a graph.
    Row row = row_unknown();
    row.usage.start_us = 0;
    row.detail = text;
    DeclaredGraph graph = declared_rows_read(&(const Row *){&row}, 1);
    bool *marks = calloc(graph.nodes.count + 1, sizeof *marks);
    marks[0] = true;
    declared_mark_dependents(&graph, marks);
    free(marks);
    declared_graph_free(&graph);
    return 0;
}
