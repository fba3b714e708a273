// "Ninja file reference" and "Dyndep file reference" in Ninja's manual.
//
// Ninja has accepted the manifest already, so this refuses only what it cannot make sense of.
#include "profiler/model/ninja/manifest.h"

#include "profiler/model/ninja/tokens.h"
#include "profiler/model/ninja/variables.h"
#include "profiler/support/files.h"
#include "record/tidy_path.h"

#include <stdlib.h>

enum {
    MOST_BYTES = 1 << 30, // Of all the files, and the values that are kept. Chromium's are a fifth.
    DEEPEST_INCLUDE = 64,
    // Each byte of the files may expand to so many. GN's rules, which are the wordiest, need 50.
    WORK_PER_BYTE = 2000,
    LEAST_WORK = 1 << 20,
    BYTES_PER_FILE = 4096, // What a file costs even if it is empty.
};

typedef struct {
    Slice text; // As it was written.
    DeclaredLinkKind kind;
} WrittenPath;

typedef struct {
    DeclaredGraph *graph;
    NinjaVariables *variables;
    NinjaFiles files;
    int64_t bytes_left;
    ARRAY(WrittenPath) paths; // Of the statement being read.
    Names dyndep_files;
    Buffer tidy;
} ManifestReader;

typedef struct {
    ManifestReader *reader;
    NinjaText text;
    uint32_t scope;
    int depth;
    bool is_dyndep;
} ManifestFile;

static void keep_bytes(ManifestFile *file, size_t size)
{
    if ((file->reader->bytes_left -= (int64_t)size) < 0) {
        ninja_fail(&file->text, "the manifest is past the limit of 1 GiB");
    }
}

// ---- Values ----

static Slice checked(ManifestFile *file, Slice expanded)
{
    if (file->reader->variables->problem) {
        ninja_fail(&file->text, file->reader->variables->problem);
        return SLICE("");
    }
    return expanded;
}

static Slice expand(ManifestFile *file, NinjaBlock own, Slice text)
{
    return checked(file, ninja_expand(file->reader->variables, file->scope, own, text));
}

static Slice expand_and_keep(ManifestFile *file, Slice text)
{
    Slice value = expand(file, (NinjaBlock){0}, text);
    if (value.data == text.data) {
        return value;
    }
    keep_bytes(file, value.size);
    return (Slice){arena_string(&file->reader->graph->arena, value), value.size};
}

static Slice tidy(Buffer *scratch, Slice path)
{
    if (path_is_plain(path) && !OS_TRAITS.windows_conventions) {
        return path;
    }
    buffer_clear(scratch);
    path_follow_unchecked(scratch, path, OS_TRAITS.windows_conventions);
    return memory_checked(scratch).size ? buffer_slice(scratch) : SLICE(".");
}

static uint32_t add_file(ManifestFile *file, NinjaBlock own, Slice text)
{
    ManifestReader *reader = file->reader;
    Slice path = tidy(&reader->tidy, expand(file, own, text));
    size_t known = reader->graph->files.count;
    uint32_t number = declared_add_file(reader->graph, path);
    keep_bytes(file, number == known && path.size > text.size ? path.size : 0);
    return number;
}

// <binding> ::= <name> "=" <value> <newline>
static NinjaBinding take_binding(ManifestFile *file, Slice name)
{
    if (!ninja_accept(&file->text, "=")) {
        ninja_fail(&file->text, "an = is missing");
    }
    return (NinjaBinding){name, ninja_take_value(&file->text)};
}

// <block> ::= { <indent> <binding> }
static NinjaBlock take_block(ManifestFile *file, bool expands)
{
    NinjaVariables *variables = file->reader->variables;
    NinjaBlock block = {.first = (uint32_t)variables->bindings.count};
    for (; ninja_skip_to_statement(&file->text); block.count++) {
        NinjaBinding binding = take_binding(file, ninja_take_name(&file->text));
        binding.value = expands ? expand_and_keep(file, binding.value) : binding.value;
        ARRAY_PUSH(&variables->bindings, binding);
    }
    return block;
}

// ---- Statements ----

// <rule> ::= "rule" <name> <newline> <block>
static void parse_rule(ManifestFile *file)
{
    Slice name = ninja_take_name(&file->text);
    ninja_expect_line_end(&file->text);
    ninja_define(file->reader->variables, file->scope, NINJA_RULE, name,
                 (NinjaMeaning){.rule = take_block(file, false)});
}

// <pool> ::= "pool" <name> <newline> <block>
static void parse_pool(ManifestFile *file)
{
    Slice name = ninja_take_name(&file->text);
    ninja_expect_line_end(&file->text);
    NinjaBlock block = take_block(file, true);
    int64_t depth = 0;
    if (!slice_to_integer(slice_trim(expand(file, block, SLICE("$depth"))), &depth)) {
        ninja_fail(&file->text, "a pool has no depth");
    }
    // A depth of 0 is no limit.
    declared_add_pool(file->reader->graph, name, depth && depth < INT32_MAX ? depth : INT32_MAX);
}

static uint32_t take_paths(ManifestFile *file, DeclaredLinkKind kind)
{
    uint32_t count = 0;
    for (Slice text; (text = ninja_take_path(&file->text)).size; count++) {
        ARRAY_PUSH(&file->reader->paths, (WrittenPath){text, kind});
    }
    return count;
}

static bool accept_single_bar(ManifestFile *file)
{
    return !slice_starts_with(file->text.rest, "||") && !slice_starts_with(file->text.rest, "|@") &&
           ninja_accept(&file->text, "|");
}

static void add_links(ManifestFile *file, NinjaBlock own, size_t first)
{
    ManifestReader *reader = file->reader;
    for (size_t i = first; i < reader->paths.count; i++) {
        WrittenPath path = reader->paths.items[i];
        declared_add_link(reader->graph,
                          (DeclaredLink){path.kind, add_file(file, own, path.text), 0});
    }
}

static void add_edge(ManifestFile *file, Slice rule_name, NinjaEdge edge)
{
    ManifestReader *reader = file->reader;
    DeclaredGraph *graph = reader->graph;
    uint32_t index = (uint32_t)graph->nodes.count;
    DeclaredNode *node = declared_add_node(graph, rule_name);
    ARRAY_PUSH(&reader->variables->edges, edge);
    node->flags = slice_is(rule_name, "phony") ? DECLARED_PHONY : 0;
    add_links(file, edge.own, 0);
    Slice pool = checked(file, ninja_evaluate(reader->variables, graph, index, SLICE("pool")));
    if (pool.size && (node->pool = names_find(&graph->pools.names, pool)) == NAME_NOT_FOUND) {
        ninja_fail(&file->text, "a build statement has an unknown pool");
    }
    Slice dyndep = checked(file, ninja_evaluate(reader->variables, graph, index, SLICE("dyndep")));
    if (dyndep.size) {
        keep_bytes(file, dyndep.size);
        names_add(&reader->dyndep_files, tidy(&reader->tidy, dyndep));
    }
}

// A node's links stand together, so they move to the end to have more added.
static void extend_edge(ManifestFile *file, NinjaBlock own)
{
    ManifestReader *reader = file->reader;
    DeclaredGraph *graph = reader->graph;
    uint32_t output = add_file(file, own, reader->paths.items[0].text);
    uint32_t index = graph->files.items[output].writer;
    if (index == DECLARED_NONE) {
        return; // The file is older than the manifest, and this build did not need it.
    }
    DeclaredNode *node = &graph->nodes.items[index];
    keep_bytes(file, node->link_count * sizeof(DeclaredLink));
    uint32_t first = (uint32_t)graph->links.count;
    for (uint32_t i = 0; i < node->link_count; i++) {
        DeclaredLink link = *declared_link(graph, index, i);
        ARRAY_PUSH(&graph->links, link);
    }
    for (size_t i = 1; i < reader->paths.count; i++) {
        WrittenPath path = reader->paths.items[i];
        uint32_t target = add_file(file, own, path.text);
        ARRAY_PUSH(&graph->links, (DeclaredLink){path.kind, target, 0});
        if (path.kind == DECLARED_OUTPUT) {
            graph->files.items[target].writer = index;
        }
    }
    node->first_link = first;
    node->link_count = (uint32_t)graph->links.count - first;
}

// <build> ::= "build" <paths> [ "|" <paths> ] ":" <name> <paths> [ "|" <paths> ] [ "||" <paths> ]
//             [ "|@" <paths> ] <newline> <block>
static void parse_build(ManifestFile *file)
{
    ManifestReader *reader = file->reader;
    reader->paths.count = 0;
    NinjaEdge edge = {.scope = file->scope, .explicit_outputs = take_paths(file, DECLARED_OUTPUT)};
    if (accept_single_bar(file)) {
        take_paths(file, DECLARED_OUTPUT);
    }
    edge.first_input = (uint32_t)reader->paths.count;
    if (!edge.first_input || !ninja_accept(&file->text, ":")) {
        ninja_fail(&file->text, "a build statement needs an output and a colon");
        return;
    }
    Slice rule = ninja_take_name(&file->text);
    const NinjaMeaning *meaning = ninja_look_up(reader->variables, file->scope, NINJA_RULE, rule);
    if (!meaning && !slice_is(rule, file->is_dyndep ? "dyndep" : "phony")) {
        ninja_fail(&file->text, "a build statement has an unknown rule");
    }
    edge.rule = meaning ? meaning->rule : (NinjaBlock){0};
    edge.explicit_inputs = take_paths(file, DECLARED_INPUT);
    if (accept_single_bar(file)) {
        take_paths(file, DECLARED_INPUT);
    }
    if (ninja_accept(&file->text, "||")) {
        take_paths(file, DECLARED_ORDER_ONLY);
    }
    // A validation is built too, but nothing waits for it.
    for (bool more = ninja_accept(&file->text, "|@"); more;) {
        more = ninja_take_path(&file->text).size;
    }
    ninja_expect_line_end(&file->text);
    edge.own = take_block(file, true);
    if (file->is_dyndep) {
        extend_edge(file, edge.own);
    } else {
        add_edge(file, rule, edge);
    }
}

static void parse_file(ManifestFile *file);

// <include> ::= ( "include" | "subninja" ) <path> <newline>
static void parse_include(ManifestFile *file, bool has_own_scope)
{
    ManifestReader *reader = file->reader;
    Slice path = expand(file, (NinjaBlock){0}, ninja_take_path(&file->text));
    keep_bytes(file, path.size + BYTES_PER_FILE);
    if (file->depth == DEEPEST_INCLUDE) {
        ninja_fail(&file->text, "files are included past the limit of 64 deep");
    }
    ManifestFile inner = {
        .reader = reader,
        .text = {.graph = reader->graph, .path = arena_string(&reader->graph->arena, path)},
        .scope = file->scope,
        .depth = file->depth + 1};
    if (has_own_scope) {
        inner.scope = (uint32_t)reader->variables->parents.count;
        ARRAY_PUSH(&reader->variables->parents, file->scope);
    }
    ninja_expect_line_end(&file->text);
    parse_file(&inner);
}

static void parse_statement(ManifestFile *file)
{
    Slice word = ninja_take_name(&file->text);
    if (slice_is(word, "build")) {
        parse_build(file);
    } else if (slice_is(word, "rule")) {
        parse_rule(file);
    } else if (slice_is(word, "pool")) {
        parse_pool(file);
    } else if (slice_is(word, "default")) {
        ninja_take_value(&file->text);
    } else if (slice_is(word, "include") || slice_is(word, "subninja")) {
        parse_include(file, word.data[0] == 's');
    } else {
        Slice value = expand_and_keep(file, take_binding(file, word).value);
        ninja_define(file->reader->variables, file->scope, NINJA_VARIABLE, word,
                     (NinjaMeaning){.value = value});
    }
}

// A dyndep file does not exist until a build has needed it.
static void parse_file(ManifestFile *file)
{
    ManifestReader *reader = file->reader;
    DeclaredGraph *graph = reader->graph;
    if (graph->problem) {
        return;
    }
    const char *problem = reader->files.read(
        reader->files.context, &graph->arena,
        os_path_join(&graph->arena, graph->directory, file->text.path), &file->text.whole);
    if (problem) {
        graph->problem =
            file->is_dyndep ? NULL : arena_join(&graph->arena, file->text.path, ": ", problem);
        return;
    }
    file->text.rest = file->text.whole;
    keep_bytes(file, file->text.whole.size);
    reader->variables->work_left += (int64_t)file->text.whole.size * WORK_PER_BYTE;
    while (file->text.rest.size && !graph->problem) {
        ninja_skip_to_statement(&file->text);
        if (file->text.rest.size && !ninja_skip_newline(&file->text.rest)) {
            parse_statement(file);
        }
    }
}

// ---- The whole ----

NinjaManifest ninja_manifest_parse(const char *directory, const char *path, NinjaFiles files)
{
    NinjaManifest manifest = {.graph = declared_graph_make(SLICE("ninja"), slice_of(directory)),
                              .variables = memory_array(1, sizeof(NinjaVariables))};
    NinjaVariables *variables = manifest.variables;
    ManifestReader reader = {
        .graph = &manifest.graph, .variables = variables, .files = files, .bytes_left = MOST_BYTES};
    variables->work_left = LEAST_WORK;
    ARRAY_PUSH(&variables->parents, DECLARED_NONE);
    declared_add_pool(reader.graph, SLICE("console"), 1);
    parse_file(&(ManifestFile){.reader = &reader, .text = {.graph = reader.graph, .path = path}});
    Arena *arena = &manifest.graph.arena;
    Slice folder = ninja_expand(variables, 0, (NinjaBlock){0}, SLICE("$builddir"));
    manifest.log = os_path_join(arena, arena_string(arena, folder), ".ninja_log");
    for (uint32_t i = 0; i < reader.dyndep_files.count; i++) {
        ARRAY_PUSH(&variables->parents, DECLARED_NONE);
        parse_file(&(ManifestFile){
            .reader = &reader,
            .text = {.graph = reader.graph, .path = names_text(&reader.dyndep_files, i).data},
            .scope = (uint32_t)variables->parents.count - 1,
            .is_dyndep = true});
    }
    names_free(&reader.dyndep_files);
    ARRAY_FREE(&reader.paths);
    buffer_free(&reader.tidy);
    return manifest;
}

static const char *read_from_disk(void *context, Arena *arena, const char *path, Slice *text)
{
    (void)context;
    return file_read_whole(arena, path, text);
}

NinjaManifest ninja_manifest_read(const char *directory, const char *path)
{
    return ninja_manifest_parse(directory, path, (NinjaFiles){read_from_disk, NULL});
}

Slice ninja_manifest_command(NinjaManifest *manifest, uint32_t node)
{
    Slice command = ninja_evaluate(manifest->variables, &manifest->graph, node, SLICE("command"));
    manifest->graph.problem = manifest->variables->problem;
    return command;
}

uint32_t ninja_manifest_find(const NinjaManifest *manifest, Slice path)
{
    return names_find(&manifest->graph.files.names, tidy(&manifest->variables->key, path));
}

uint32_t ninja_manifest_writer(const NinjaManifest *manifest, Slice path)
{
    uint32_t file = ninja_manifest_find(manifest, path);
    return file == DECLARED_NONE ? DECLARED_NONE : manifest->graph.files.items[file].writer;
}

void ninja_manifest_free(NinjaManifest *manifest)
{
    ninja_variables_free(manifest->variables);
    free(manifest->variables);
    declared_graph_free(&manifest->graph);
}
